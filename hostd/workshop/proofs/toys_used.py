"""Which of a level's toys had a part in a run, so that an author can see if it needs its idea."""

from collections.abc import Iterable

from hostd.sim.character import Character
from hostd.sim.physics import ANY_SOLID
from hostd.sim.toys.forces.field import Feeling, Field
from hostd.sim.world import World
from hostd.workshop.proofs.fair_play import TOUCH
from levels import hazards, props, signals
from levels.polygons import dot
from levels.shapes import Region, footprint
from levels.toys import Toy, place_of
from protocol.vocabulary import FIRING, REACH, Mode

WAYS = ("held", "rode", "carried", "fired", "set off", "was pushed by", "passed close to")
HELD, RODE, CARRIED, FIRED, SET_OFF, PUSHED_BY, PASSED = WAYS
CLOSE = 1.5 * REACH  # px from a head
ON_TOP = 0.5  # cosine of the steepest face that a head rides on
LOOK_TICKS = 6  # between looks for what is close


def toys_used(run: Iterable[World]) -> dict[str, list[str]]:
    """Their ids, by the way in which they were used. `run` gives one world, at each tick."""
    used: dict[str, set[int]] = {way: set() for way in WAYS}
    witness = None
    for world in run:
        witness = witness or _Witness(world, used)
        witness.look()
    used[PASSED] -= {number for way in WAYS if way != PASSED for number in used[way]}
    ids = world.layout.ids
    return {way: [ids[it] for it in sorted(numbers)] for way, numbers in used.items() if numbers}


class _Witness:
    def __init__(self, world: World, used: dict[str, set[int]]) -> None:
        self._world, self._used, self._toys = world, used, world.layout.toys
        self._pieces = {toy.piece: toy.number for toy in world.cast.toys}
        self._fields = [toy for toy in world.cast.toys if isinstance(toy, Field)]
        self._awaited = [{name for _, name in signals.awaited_by(toy)} for toy in self._toys]
        self._regions = {at: it for at, toy in enumerate(self._toys) if (it := _region(toy))}

    def look(self) -> None:
        world, used = self._world, self._used
        for number, mark in world.stage.marks.items():
            toy = self._toys[number]
            if mark.mode is Mode.CARRIED:
                used[RODE if isinstance(toy, props.PopCannon) else CARRIED].add(number)
            elif (isinstance(toy, props.Tilt | props.Surge) and mark.amount) or (
                isinstance(toy, hazards.Tide) and mark.mode is Mode.BUSY
            ):
                used[PUSHED_BY].add(number)
            elif (mark.mode in FIRING and signals.fired_by(toy)) or (
                isinstance(toy, props.PopCannon | props.Catapult) and mark.mode is Mode.RECOVERING
            ):
                used[FIRED].add(number)
            elif isinstance(toy, props.Parcel) or (
                isinstance(toy, props.PoseOutline | props.Plate) and mark.mode is Mode.DONE
            ):
                used[SET_OFF].add(number)
        for character in world.party.living.values():
            self._follow(character)
        if world.clock % LOOK_TICKS == 0:
            on = world.stage.signals.senders.keys()
            used[SET_OFF].update(at for at, names in enumerate(self._awaited) if names & on)

    def _follow(self, character: Character) -> None:
        world, used, head = self._world, self._used, character.head
        pieces = self._pieces
        used[HELD].update(
            pieces[it.grip.piece] for it in character.arms if it.grip and it.grip.piece in pieces
        )
        touching, up = world.physics.around(head.at, TOUCH, ANY_SOLID), -1j / world.physics.turn
        under = [surface for surface, _, _, outward in touching if dot(outward, up) > ON_TOP]
        if (bump := world.physics.bumps.get(head)) and bump.surface.bounce:
            under.append(bump.surface)
        for surface in under:
            if surface.piece in pieces:
                used[PUSHED_BY if surface.bounce else RODE].add(pieces[surface.piece])
        for field in self._fields:
            field.act(feeling := Feeling(), head.at, head.velocity, world.clock)
            if feeling != Feeling():
                used[PUSHED_BY].add(field.number)
        if world.clock % LOOK_TICKS == 0 or not character.tangible:
            for number, toy in enumerate(self._toys):
                if self._is_close(number, head.at):
                    inside = isinstance(toy, props.PopCannon | props.RescueDrone)
                    used[RODE if inside and not character.tangible else PASSED].add(number)

    def _is_close(self, number: int, head: complex) -> bool:
        toy, physics = self._toys[number], self._world.physics
        if number >= len(self._world.level.props) + len(self._world.level.hazards):
            return False  # no author named it
        bodies = self._world.cast.toys[number].bodies
        if isinstance(toy, hazards.Crusher):  # which cannot be held, so is not among the movers
            return any(it.body is bodies[0] for it, *_ in physics.around(head, CLOSE, ANY_SOLID))
        if bodies:
            places = (
                physics.nearest_on(b, head)[1] if b in physics.movers else b.at for b in bodies
            )
            return any(abs(place - head) < CLOSE for place in places)
        if region := self._regions.get(number):
            return region.touches(head, CLOSE)
        place = place_of(toy) or 0j
        if isinstance(toy, hazards.Laser):
            return _from_line(head, place, toy.to.xy) < CLOSE
        if isinstance(toy, hazards.Saw):
            line = [place, *(point.xy for point in toy.path or [toy.at])]
            return min(map(_from_line, [head] * len(line), line, line[1:])) < CLOSE + toy.r
        return abs(place - head) < CLOSE


def _region(toy: Toy) -> Region | None:
    if isinstance(toy, props.Boxed):
        return Region(footprint(toy))
    return Region(toy.shape) if isinstance(toy, hazards.Area) else None


def _from_line(point: complex, start: complex, end: complex) -> float:
    along = end - start
    share = dot(point - start, along) / (dot(along, along) or 1.0)
    return abs(start + along * min(max(share, 0.0), 1.0) - point)
