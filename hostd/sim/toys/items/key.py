"""A key, which fires its signal for good once it is brought to a door that waits for it."""

from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.items.item import Item, Memory
from levels import props
from levels.parts import RELIC_RADIUS
from levels.schema import Level
from levels.shapes import Region, footprint
from levels.signals import downstream
from protocol.vocabulary import HEAD_RADIUS, NO_SEAT, EventKind, Mode

LOCK_GAP = 30.0  # px from the shut door, to its carrier's head or hand or to a thrown key


class Key(Item):
    spent_mode = Mode.DONE

    def __init__(self, stage: Stage, number: int, prop: props.Key) -> None:
        super().__init__(stage, number, prop, Memory())
        self._lock_id = prop.lock_id
        self._doors = _doors_of(prop.lock_id, stage.layout.level)

    def travel(self, carrier: Character | None, presses: Presses, clock: int) -> None:
        at = self.body.at
        # With no door to bring it to, finding it is enough.
        if self._at_a_door(carrier) if self._doors else carrier:
            self.spend(clock)
            self.tell(EventKind.USE, at, carrier.seat if carrier else NO_SEAT)

    def spend(self, clock: int) -> None:
        super().spend(clock)
        self.fire(self._lock_id, True)

    def _at_a_door(self, carrier: Character | None) -> bool:
        if not carrier:
            return any(door.touches(self.body.at, RELIC_RADIUS + LOCK_GAP) for door in self._doors)
        return any(
            door.touches(carrier.head.at, HEAD_RADIUS + LOCK_GAP)
            or any(door.touches(arm.hand.at, LOCK_GAP) for arm in carrier.arms)
            for door in self._doors
        )


def _doors_of(lock_id: str, level: Level) -> list[Region]:
    """Directly or by way of relays, as when a door needs two keys."""
    signals = downstream([lock_id], level.props)
    doors = (prop for prop in level.props if isinstance(prop, props.Door))
    return [Region(footprint(door)) for door in doors if door.signal in signals]
