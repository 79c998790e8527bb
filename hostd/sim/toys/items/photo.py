"""Who is in a photo, and whether it shows what a snapshot objective asks for."""

from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.items.carriers import is_airborne
from hostd.sim.toys.items.item import Luggage
from hostd.sim.toys.players import upward
from levels import framing, props, schema
from levels.polygons import Box, box_round, dot
from levels.shapes import Region, footprint
from levels.values import Rect
from protocol.vocabulary import GRIP_SEAT

NEAR = 260.0  # px from a head to a prop: two arms' length
INVERTED_DROP = 50.0  # px below the head, for both hands: lying on a floor cannot do it


class Photo:
    """It shows the screen. Statues count among its subjects, but can never spoil it."""

    def __init__(self, stage: Stage, photographer: Character) -> None:
        self._stage = stage
        everyone = list(stage.party.living.values())
        frame = self._frame([photographer, *(it for it in everyone if it is not photographer)])
        if not frame.holds(photographer.head.at):  # the screen has stayed with a larger group
            frame = self._frame([photographer])
        self._subjects = [it for it in everyone if it is photographer or frame.holds(it.head.at)]
        self.middle = box_round([it.head.at for it in self._subjects]).centre

    def earns(self, objective: schema.Objective) -> bool:
        if not isinstance(objective, schema.Snapshot):
            return False
        wanted, subjects = objective.predicate, self._subjects
        return (
            len(subjects) >= (wanted.min_seats or 0)
            and self._longest_chain() >= (wanted.chained_seats or 0)
            and (not wanted.all_seats_in_frame or self._has_everyone())
            and (not wanted.all_airborne or self._all_airborne())
            and (not wanted.any_inverted or any(map(self._is_inverted, subjects)))
            and (not wanted.near_prop_id or self._is_near(wanted.near_prop_id))
        )

    def _frame(self, characters: list[Character]) -> Box:
        heads = [it.head.at for it in characters]
        velocity = sum(it.head.velocity for it in characters) / len(heads)
        return framing.frame(heads, velocity, self._stage.layout.level.bounds, len(heads) == 1).box

    def _has_everyone(self) -> bool:
        shown = {it.seat for it in self._subjects}
        return all(it.frozen or seat in shown for seat, it in self._stage.party.members.items())

    def _all_airborne(self) -> bool:
        return all(it.frozen or is_airborne(it, self._stage.physics) for it in self._subjects)

    def _is_inverted(self, subject: Character) -> bool:
        up, head = upward(self._stage.physics), subject.head.at
        return all(dot(head - arm.hand.at, up) >= INVERTED_DROP for arm in subject.arms)

    def _longest_chain(self) -> int:
        chains = {it.seat: {it.seat} for it in self._subjects}
        for arm in (arm for it in self._subjects for arm in it.arms):
            if arm.target and (held := chains.get(arm.target.code - GRIP_SEAT)):
                joined = chains[arm.seat] | held
                chains.update(dict.fromkeys(joined, joined))
        return max(map(len, chains.values()))

    def _is_near(self, prop_id: str) -> bool:
        ids = self._stage.layout.ids[: len(self._stage.layout.level.props)]
        return prop_id in ids and any(
            self._distance(it.head.at, ids.index(prop_id)) <= NEAR for it in self._subjects
        )

    def _distance(self, point: complex, number: int) -> float:
        """To that prop as it is now, if it moves."""
        stage, physics = self._stage, self._stage.physics
        if item := stage.shared(Luggage).items.get(number):
            return abs(item.body.at - point)
        parts = (physics.bodies.get(f"body {index}") for index in stage.layout.toy_spans[number])
        if gaps := [physics.nearest_on(it, point)[2] for it in parts if it in physics.movers]:
            return min(gaps)
        prop = stage.layout.level.props[number]
        if not isinstance(prop, props.Boxed):
            return abs(prop.at.xy - point)
        span = stage.layout.toy_spans[number]
        if span and (body := physics.bodies.get(f"body {span.start}")):  # it cannot be held
            return Region(Rect(0, 0, prop.size.x, prop.size.y)).distance(body.to_local(point))
        return Region(footprint(prop)).distance(point)
