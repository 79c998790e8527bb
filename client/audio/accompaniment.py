"""Keeps the music with a run: its level's beat, on the clock of the tick that is being shown."""

from client.audio.audio import Audio
from client.session.run import Run
from protocol.counters import TICK
from protocol.vocabulary import TICK_RATE, Phase


def accompany(audio: Audio, run: Run) -> None:
    """Call after the frame is drawn."""
    level, snapshot = run.level, run.snapshot
    if level.bpm and snapshot:
        ticks: float = snapshot.clock
        if snapshot.phase == Phase.PLAYING:  # the picture is somewhere in an earlier tick
            ticks += 0.5 - TICK.ahead(snapshot.tick, run.timeline.seen_tick)
        audio.keep_beat(ticks / TICK_RATE, level.bpm, level.beat_offset_ms / 1000)
