"""What the game asks of its sound. A frame's requests leave as one cue, and nothing here waits."""

from typing import Protocol

from msgspec.structs import replace

from client.audio.catalogue import effect_names, music_names
from client.audio.cue import Beat, Cue, Hit
from client.settings import Settings

WHOOSH_SPEEDS = (450.0, 1800.0)  # px/s: where it is first heard, and where it is loudest
PITCHES = (0.25, 4.0)


class Outlet(Protocol):
    def send(self, cue: Cue) -> None: ...

    def close(self) -> None: ...


def _within(value: float, least: float = 0.0, most: float = 1.0) -> float:
    """NaN becomes `least`."""
    return float(min(most, max(least, value)))


class Audio:
    """With no outlet it is silent. It reads the volumes from `settings` in every frame."""

    def __init__(self, settings: Settings, outlet: Outlet | None = None) -> None:
        self._settings, self._outlet = settings, outlet
        self._effects, self._scores = effect_names(), music_names()
        self._focused = True
        self._music: str | None = None
        self._paused = False
        self._standing: Cue | None = None
        self._begin_frame()

    def _begin_frame(self) -> None:
        self._hits: list[Hit] = []
        self._tension = self._whoosh = self._sizzle = 0.0
        self._beat: tuple[float, float] | None = None
        self._duck = False

    def play(self, name: str, strength: float = 1.0, pan: float = 0.0, pitch: float = 1.0) -> None:
        """`strength` is 0 to 1, `pan` is -1 (left) to 1, and a `pitch` of 2 is an octave up."""
        if name not in self._effects:
            raise ValueError(f"assets/sounds/effects.toml has no effect {name!r}")
        self._hits.append(Hit(name, _within(strength), _within(pan, -1), _within(pitch, *PITCHES)))

    def set_tension(self, amount: float) -> None:
        """From 0, at ease, to 1, at the tear. It lasts for this frame, and the greatest counts."""
        self._tension = max(self._tension, _within(amount))

    def set_whoosh(self, speed: float) -> None:
        """Of a head, in px/s. It lasts for this frame, and the greatest counts."""
        slow, fast = WHOOSH_SPEEDS
        self._whoosh = max(self._whoosh, _within((speed - slow) / (fast - slow)))

    def set_sizzle(self, amount: float) -> None:
        """From 0, cold, to 1, toast. It lasts for this frame, and the greatest counts."""
        self._sizzle = max(self._sizzle, _within(amount))

    def set_music(self, name: str | None, paused: bool = False) -> None:
        """A name with no score, which a player's own level may give, is silence."""
        self._music, self._paused = name if name in self._scores else None, paused

    def duck(self) -> None:
        """Lowers the music for a moment. Jingles do so by themselves."""
        self._duck = True

    def keep_beat(self, seconds: float, bpm: float, offset: float = 0.0) -> None:
        """Call in every frame with the run's clock as drawn. Its first beat is at `offset` s."""
        self._beat = seconds - offset, bpm

    def set_focused(self, focused: bool) -> None:
        self._focused = focused
        if not focused:  # a hidden window may draw no more frames
            self.update(0.0)

    def update(self, now: float) -> None:
        """Ends the frame that was drawn for `now`, by `time.perf_counter`."""
        if self._outlet is not None:
            cue = self._cue(now)
            if cue != self._standing:
                self._outlet.send(cue)
                self._standing = replace(cue, hits=(), duck=False)
        self._begin_frame()

    def close(self) -> None:
        if self._outlet is not None:
            self._outlet.close()
            self._outlet = None

    def _cue(self, now: float) -> Cue:
        settings = self._settings
        if settings.muted or not self._focused:
            return Cue(0.0, 0.0, 0.0, self._music)
        return Cue(
            _within(settings.music_volume),
            _within(settings.effects_volume),
            _within(settings.menu_volume),
            self._music,
            self._paused,
            self._tension,
            self._whoosh,
            self._sizzle,
            Beat(*self._beat, now) if self._beat else None,
            tuple(self._hits),
            self._duck,
        )
