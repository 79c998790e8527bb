"""What every sender of a signal shares: it can latch, and it never chatters."""

from collections.abc import Sequence

import msgspec

from hostd.sim.bodies import Tick
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels.parts import Pose
from protocol.packets import Mark
from protocol.vocabulary import EventKind, Mode

DWELL_TICKS = 21  # 350 ms on or off at least, so that nothing wired to it flashes within 700 ms


class Contact(msgspec.Struct, array_like=True):
    on: bool = False
    steady_until: Tick = 0


class Switch(Behaviour):
    memory: Contact

    def __init__(self, stage: Stage, number: int, signal: str, latching: bool) -> None:
        super().__init__(stage, number)
        self.memory = Contact()
        self.signal, self._latching = signal, latching
        self.firing = Mode.DONE if latching else Mode.ON

    @property
    def latched(self) -> bool:
        return self._latching and self.memory.on

    def throw(self, on: bool, clock: int, click_at: complex | None = None) -> None:
        """Goes on or off, if it may yet."""
        contact = self.memory
        if on != contact.on and clock >= contact.steady_until and not self.latched:
            contact.on, contact.steady_until = on, clock + DWELL_TICKS
            self.fire(self.signal, on)
            if on and click_at is not None:
                self.tell(EventKind.SWITCH, click_at)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        if self._latching and mark.mode == Mode.DONE:
            self.throw(True, clock)
            self.show(Mode.DONE)
