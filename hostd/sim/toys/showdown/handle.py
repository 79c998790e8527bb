"""One of the spots at which the handle can appear. While it is there, it is a lever."""

from collections.abc import Sequence

from hostd.sim.bodies import Motion
from hostd.sim.physics import INTANGIBLE
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.machines.lever import Lever
from levels import levers, props, rounds
from protocol.vocabulary import EventKind, Mode


def spots(stage: Stage) -> list["Handle"]:
    return []


class Handle(Lever):
    """Its mark is WARNING while it is there to be pulled, BUSY in a hand, and DONE once it is."""

    def __init__(self, stage: Stage, number: int, prop: props.Handle) -> None:
        super().__init__(stage, number, levers.of_handle(prop))
        self.pulled_by: list[int] = []  # in this tick
        self._filter = self.shape.filter
        self._set_there(False)
        stage.shared(spots).append(self)

    @property
    def there(self) -> bool:
        return self.number in self.stage.marks

    @property
    def in_hand(self) -> bool:
        return any(arm.target is self._body for arm in self.stage.grips.gripping)

    @property
    def courted(self) -> bool:
        heads = (it.head.at for it in self.stage.party.living.values() if not it.frozen)
        return any(abs(head - self._body.at) < rounds.HANDLE_NEAR for head in heads)

    def appear(self) -> None:
        self._set_there(True)
        self.show(Mode.WARNING)
        self.tell(EventKind.SWITCH, self._body.at)

    def vanish(self, clock: int) -> None:
        self.stage.grips.shake_off([self._body], clock)
        self._set_there(False)
        self._body.place(self._rest)
        self.show(Mode.REST)

    def react(self, presses: Presses, clock: int) -> None:
        if self.latched:
            return
        if abs(self._turn) < self._threshold or not self.in_hand:
            self.show(Mode.BUSY if self.in_hand else Mode.WARNING)
            return
        arms = self.stage.grips.gripping
        grips = [
            (arm.grip.since, arm.seat) for arm in arms if arm.grip and arm.target is self._body
        ]
        self.pulled_by = [seat for since, seat in grips if since == min(grips)[0]]
        self.memory.on = True
        self.show(Mode.DONE)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        self._set_there(self.there)

    def _set_there(self, there: bool) -> None:
        self.shape.filter, self._body.hidden = self._filter if there else INTANGIBLE, not there
