"""The rules that a level must keep to load, beyond its schema."""

from collections.abc import Iterator

from levels import arena_checks, plan_checks, props
from levels.advice import warnings as warnings
from levels.contrast import contrast
from levels.faults import Fault
from levels.parts import body_count
from levels.polygons import area, crosses_itself
from levels.recall import Recall
from levels.schema import Level
from levels.shapes import Region, footprint
from levels.values import Poly

MAX_BODIES = 120  # all of them fit one snapshot
MIN_CONTRAST = 7.0
SPAWN_CLEARANCE = 20.0  # px: a head squeezes out of any shallower overlap

_SOLID_PROPS = {
    "crate",
    "platformMoving",
    "platformFalling",
    "door",
    "conveyor",
    "trampoline",
    "button",
}


def errors(level: Level) -> list[Fault]:
    """Faults that stop the level from loading."""
    # The later rules measure shapes, so those must be sound first.
    rules = (_palette, _seats, _placement, _repeated_ids, _too_many_bodies, _beats)
    return list(_broken_shapes(level)) or [
        fault for rule in (*rules, arena_checks.errors, plan_checks.errors) for fault in rule(level)
    ]


def _polys(level: Level) -> Iterator[tuple[str, Poly]]:
    if isinstance(level.goal.shape, Poly):
        yield "$.goal.shape", level.goal.shape
    for key in ("geometry", "hazards", "decorations"):
        for at, entry in enumerate(getattr(level, key)):
            if isinstance(shape := getattr(entry, "shape", None), Poly):
                yield f"$.{key}[{at}].shape", shape
    for at, beam in enumerate(level.assist_beams):
        if isinstance(beam, Poly):
            yield f"$.assistBeams[{at}]", beam


def _broken_shapes(level: Level) -> Iterator[Fault]:
    polys = dict(_polys(level))
    for where, flaw in zip(polys, _flaws(polys.values()), strict=True):
        if flaw:
            yield Fault(f"{where}.points", flaw)


@Recall
def _flaws(poly: Poly) -> str | None:
    corners = [point.xy for point in poly.points]  # as written: turning would blur a touch
    if crosses_itself(corners):
        return "the outline crosses itself"
    return "the outline encloses nothing" if abs(area(corners)) < 1 else None


def _palette(level: Level) -> Iterator[Fault]:
    if (ratio := contrast(level.palette)) < MIN_CONTRAST:
        cause = f"ink on paper has a contrast of {ratio:.2f}:1, under {MIN_CONTRAST:.0f}:1"
        yield Fault("$.palette", cause)
    if not level.palette.flash_safe:
        yield Fault("$.palette.flashSafe", "must be true: no level may flash")


def _seats(level: Level) -> Iterator[Fault]:
    if len(level.spawn) < level.min_players:
        cause = f"has {len(level.spawn)} of the {level.min_players} points that minPlayers needs"
        yield Fault("$.spawn", cause)
    if level.max_players < level.min_players:
        yield Fault("$.maxPlayers", f"is less than minPlayers, {level.min_players}")


def _placement(level: Level) -> Iterator[Fault]:
    if not level.bounds.holds(Region(level.goal.shape).box.centre):
        yield Fault("$.goal.shape", "the goal is out of bounds")
    for at, spawn in enumerate(level.spawn):
        if not level.bounds.holds(spawn.xy):
            yield Fault(f"$.spawn[{at}]", "the spawn is out of bounds")
    for index, prop in enumerate(level.props):
        if prop.kind in _SOLID_PROPS and isinstance(prop, props.Boxed):
            covered = Region(footprint(prop))
            for at, spawn in enumerate(level.spawn):
                if covered.touches(spawn.xy, SPAWN_CLEARANCE):
                    cause = f"the {prop.kind} {prop.id!r} overlaps spawn[{at}]"
                    yield Fault(f"$.props[{index}]", cause)


def _repeated_ids(level: Level) -> Iterator[Fault]:
    for namespace in (("props", "hazards"), ("objectives",)):
        first_use: dict[str, str] = {}
        for key in namespace:
            for at, entry in enumerate(getattr(level, key)):
                where = f"$.{key}[{at}].id"
                if first_use.setdefault(entry.id, where) != where:
                    yield Fault(where, f"the id {entry.id!r} repeats {first_use[entry.id]}")


def _too_many_bodies(level: Level) -> Iterator[Fault]:
    if (count := sum(map(body_count, (*level.props, *level.hazards)))) > MAX_BODIES:
        yield Fault("$.props", f"{count} moving bodies, over the limit of {MAX_BODIES}")


def _beats(level: Level) -> Iterator[Fault]:
    for key in ("props", "hazards"):
        for at, entry in enumerate(getattr(level, key)):
            if getattr(entry, "beats", None) and not level.bpm:
                yield Fault(f"$.{key}[{at}].beats", "the level has no bpm to count beats by")
