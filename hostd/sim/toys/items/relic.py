"""A gold staple or an ingredient, to be brought to the goal or to a plate."""

from collections.abc import Collection
from functools import cached_property

from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.items.item import Item, Memory, State
from hostd.sim.toys.items.plate import Kitchen, Plate
from levels import props, schema
from levels.parts import RELIC_RADIUS
from levels.shapes import Region
from protocol.vocabulary import NO_SEAT

SERVING_REACH = 110.0  # px from a plate to a head that brings something: about an arm
CATCHING_REACH = 76.0  # px from a plate to something thrown: its rim, and a little luck


class Relic(Item):
    def __init__(self, stage: Stage, number: int, prop: props.Relic) -> None:
        super().__init__(stage, number, prop, Memory())
        self.relic_id = prop.relic_id
        self._kitchen = stage.shared(Kitchen)
        self._servings_seen = -1
        plates = (each for each in stage.layout.level.props if isinstance(each, props.Plate))
        self.vital = any(plate.signal and prop.relic_id in plate.slots for plate in plates)

    def delivered(self, goal: Region, arrived: Collection[int]) -> str | None:
        carrier, in_play = self.carrier, self.memory.state in (State.LOOSE, State.CARRIED)
        brought = carrier and (not carrier.frozen or carrier.seat in arrived)
        lies_there = in_play and goal.touches(self.body.at, RELIC_RADIUS)
        return self.relic_id if brought or lies_there else None

    def travel(self, carrier: Character | None, presses: Presses, clock: int) -> None:
        at, reach = (carrier.head.at, SERVING_REACH) if carrier else (self.body.at, CATCHING_REACH)
        for plate in self._plates:
            if (
                abs(plate.at - at) <= reach
                and plate.room_for(self.relic_id)
                and not self.stage.physics.blocked(at, plate.at)
            ):
                self.spend(clock)
                plate.serve(self.relic_id, carrier.seat if carrier else NO_SEAT)
                return

    def check_lost(self, clock: int) -> None:
        super().check_lost(clock)
        if self.memory.state is State.SPENT and self._servings_seen != self._kitchen.servings:
            self._servings_seen = self._kitchen.servings
            if self._in_short_supply():
                self.come_back(clock)

    @cached_property
    def _plates(self) -> list[Plate]:
        return [plate for plate in self._kitchen.plates if self.relic_id in plate.prop.slots]

    def _in_short_supply(self) -> bool:
        """Whether plates and hauls want more of its kind than are left."""
        id_, objectives = self.relic_id, self.stage.layout.level.objectives
        wanted = sum(len(plate.room_for(id_)) for plate in self._plates)
        wanted += any(isinstance(it, schema.Haul) and id_ in it.relic_ids for it in objectives)
        return wanted > sum(
            isinstance(item, Relic) and item.relic_id == id_
            for item in self.luggage.items.values()
            if item.memory.state is not State.SPENT
        )
