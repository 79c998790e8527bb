"""What the window tells the mixer in one frame."""

import msgspec


class Hit(msgspec.Struct, frozen=True, array_like=True):
    name: str
    strength: float = 1.0
    pan: float = 0.0
    pitch: float = 1.0


class Beat(msgspec.Struct, frozen=True, array_like=True):
    seconds: float  # on the run's clock, since its first beat
    bpm: float
    when: float  # that was so, by `time.perf_counter`, which all processes share


class Cue(msgspec.Struct, frozen=True, array_like=True):
    """All but `hits` and `duck` hold until the next cue."""

    music_volume: float = 1.0
    effects_volume: float = 1.0
    menu_volume: float = 1.0
    music: str | None = None
    paused: bool = False
    tension: float = 0.0
    whoosh: float = 0.0
    sizzle: float = 0.0
    beat: Beat | None = None
    hits: tuple[Hit, ...] = ()
    duck: bool = False
