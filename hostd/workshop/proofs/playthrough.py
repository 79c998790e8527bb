"""A playthrough: a tape, and the keyframes that cut it into pieces. A recording has none yet."""

from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from hostd.workshop.proofs.tape import WIDTH, Tape
from levels.files import replace_whole
from levels.playthroughs import envelope
from levels.playthroughs.envelope import Label

LANDING_STEPS = 256  # to a pixel


class Keyframe(msgspec.Struct, frozen=True, array_like=True):
    # Of the unbroken run. It stays packed, so that a tape outlives a change to SavedWorld.
    state: bytes
    # Where the piece before it leaves each head, from that head here: x and y, in LANDING_STEPS.
    landing: tuple[tuple[int, int], ...] = ()


class Playthrough(NamedTuple):
    label: Label
    tape: Tape
    keyframes: tuple[Keyframe, ...] = ()  # the first is the spawn, and the last the clear

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises PlaythroughError."""
        label, body = envelope.read(path)
        try:
            tape, keyframes = msgspec.msgpack.decode(body, type=tuple[Tape, tuple[Keyframe, ...]])
        except (ValueError, RecursionError):
            raise envelope.damaged() from None
        seats = [track.seat for track in tape]
        whole = all(len(track.columns) == label.ticks * WIDTH for track in tape)
        if not whole or len(seats) != label.players or seats != sorted(set(seats)):
            raise envelope.damaged()
        return cls(label, tape, keyframes)

    def sealed(self) -> bytes:
        return envelope.seal(self.label, msgspec.msgpack.encode((self.tape, self.keyframes)))

    def write(self, path: Path) -> None:
        replace_whole(path, self.sealed())
