"""The rules that a level must keep, beyond its schema."""

from collections.abc import Iterator

from levels import hazards, items, patrols, props, pulses, schema, signals, stock
from levels.faults import Fault
from levels.parts import body_count
from levels.polygons import area, crosses_itself
from levels.schema import Level
from levels.set_pieces import Front
from levels.shapes import Region, footprint
from levels.values import Chain, Poly, Shape, channels

MAX_BODIES = 120  # all of them fit one snapshot
MIN_CONTRAST = 7.0
CONTRAST_TOLERANCE = 0.5
SPAWN_CLEARANCE = 20.0  # px: a head squeezes out of any shallower overlap
MAX_PLATFORM_SPEED = 300.0  # px/s: riders tear off anything faster
MIN_FLASH_MS = 700.0  # from one flash to the next
PAR_SLACK = 1.35  # par over a competent run
MAX_STRETCH_S = 40.0  # of play between checkpoints
MAX_UNBROKEN_S = 45.0  # of play in a level with no checkpoint

_CARRIERS = (props.PlatformMoving, props.Conveyor, props.SkiLift)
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
    return list(_broken_shapes(level)) or [
        fault
        for rule in (_palette, _seats, _placement, _repeated_ids, _too_many_bodies, _beats)
        for fault in rule(level)
    ]


def warnings(level: Level) -> list[Fault]:
    """Faults in a level that loads. Shipped levels have none."""
    rules = (
        _declared_contrast,
        _objectives,
        _signals,
        _stand_ins,
        _pacing,
        _flashing,
        _respawn_places,
        items.warnings,
    )
    return [Fault(where, cause, fatal=False) for rule in rules for where, cause in rule(level)]


def contrast(palette: schema.Palette) -> float:
    """Of ink on paper, as WCAG defines it."""

    def luminance(colour: str) -> float:
        red, green, blue = (
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
            for value in channels(colour)
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (palette.ink, palette.paper)))
    return (lighter + 0.05) / (darker + 0.05)


def _shapes(level: Level) -> Iterator[tuple[str, Shape]]:
    yield "$.goal.shape", level.goal.shape
    for key in ("geometry", "hazards", "decorations"):
        for at, entry in enumerate(getattr(level, key)):
            if shape := getattr(entry, "shape", None):
                yield f"$.{key}[{at}].shape", shape
    for at, beam in enumerate(level.assist_beams):
        yield f"$.assistBeams[{at}]", beam


def _broken_shapes(level: Level) -> Iterator[Fault]:
    for where, shape in _shapes(level):
        if isinstance(shape, Poly):
            corners = [point.xy for point in shape.points]  # as written: turning would blur a touch
            if crosses_itself(corners):
                yield Fault(f"{where}.points", "the outline crosses itself")
            elif abs(area(corners)) < 1:
                yield Fault(f"{where}.points", "the outline encloses nothing")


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


Warnings = Iterator[tuple[str, str]]


def _declared_contrast(level: Level) -> Warnings:
    declared, actual = level.palette.contrast_ratio, contrast(level.palette)
    if abs(declared - actual) > CONTRAST_TOLERANCE:
        yield "$.palette.contrastRatio", f"is {declared:g}, but ink on paper gives {actual:.1f}"


def _objectives(level: Level) -> Warnings:
    def provided(field: str) -> set[str]:
        return {getattr(prop, field) for prop in level.props if hasattr(prop, field)}

    for at, objective in enumerate(level.objectives):
        lacks: list[str] = []
        match objective:
            case schema.Haul():
                relics = provided("relic_id")
                lacks = [f"relic {id_!r}" for id_ in objective.relic_ids if id_ not in relics]
            case schema.Pose() if objective.pose_id not in provided("pose_id"):
                lacks = [f"poseOutline {objective.pose_id!r}"]
            case schema.Recipe() if objective.recipe_id not in provided("recipe_id"):
                lacks = [f"plate for {objective.recipe_id!r}"]
            case schema.Snapshot(predicate=schema.Predicate(near_prop_id=subject)):
                lacks = [] if "camera" in provided("kind") else ["camera"]
                lacks += [f"prop {subject!r}"] if subject and subject not in provided("id") else []
        if lacks:
            yield f"$.objectives[{at}]", "nothing can score it: there is no " + ", no ".join(lacks)


def _signals(level: Level) -> Warnings:
    fired = {name for prop in level.props for name in signals.fired_by(prop)}
    for key in ("props", "hazards"):
        for at, entry in enumerate(getattr(level, key)):
            for field, name in signals.awaited_by(entry):
                if name not in fired:
                    yield f"$.{key}[{at}].{field}", f"nothing fires the signal {name!r}"


def _stand_ins(level: Level) -> Warnings:
    if level.music not in stock.MUSIC:
        yield "$.music", f"the game has no music {level.music!r}"
    for at, entry in enumerate(level.decorations):
        if isinstance(entry, schema.Doodle) and entry.sprite not in stock.DOODLES:
            yield f"$.decorations[{at}].sprite", f"the game has no doodle {entry.sprite!r}"
    for at, prop in enumerate(level.props):
        if isinstance(prop, props.PoseOutline) and prop.pose_id not in stock.POSES:
            yield f"$.props[{at}].poseId", f"the game has no pose {prop.pose_id!r}"
        if isinstance(prop, props.Parcel) and prop.parcel_id not in stock.PARCELS:
            yield f"$.props[{at}].parcelId", f"the game has no parcel {prop.parcel_id!r}"


def _pacing(level: Level) -> Warnings:
    stretches = 1 + sum(not checkpoint.optional for checkpoint in level.checkpoints)
    seconds = level.par_seconds / PAR_SLACK / stretches
    if seconds > (most := MAX_STRETCH_S if stretches > 1 else MAX_UNBROKEN_S):
        yield "$.checkpoints", f"par implies {seconds:.0f} s between checkpoints, over {most:.0f}"
    for at, prop in enumerate(level.props):
        if isinstance(prop, _CARRIERS) and abs(prop.speed) > MAX_PLATFORM_SPEED:
            yield f"$.props[{at}].speed", f"riders tear off above {MAX_PLATFORM_SPEED:.0f} px/s"
    fastest = patrols.MAX_CRUSHER_SPEED
    for at, hazard in enumerate(level.hazards):
        if isinstance(hazard, hazards.Crusher) and hazard.speed > fastest:
            yield f"$.hazards[{at}].speed", f"a crusher goes no faster than {fastest:.0f} px/s"


def _flashing(level: Level) -> Warnings:
    for key in ("props", "hazards"):
        for at, toy in enumerate(getattr(level, key)):
            if isinstance(toy, hazards.Laser):
                pulse = pulses.laser_pulse(toy, level)
            elif isinstance(toy, props.Fan | hazards.Wind):
                pulse = pulses.gust_pulse(toy, level)
            else:
                continue
            if pulse.changes and round(pulse.cycle.seconds * 1000) < MIN_FLASH_MS:
                yield f"$.{key}[{at}]", f"flashes more often than every {MIN_FLASH_MS:.0f} ms"


def _deadly_ground(hazard: hazards.Hazard) -> Shape | None:
    match hazard:
        case hazards.Spikes() | hazards.Void() | hazards.Heat():
            return hazard.shape
        case hazards.Laser():
            return Chain((hazard.start, hazard.to), 2 * SPAWN_CLEARANCE)
        case hazards.Saw():
            stops = (hazard.at, *(hazard.path or (hazard.at,)), *[hazard.at] * hazard.loop)
            return Chain(stops, 2 * (hazard.r + SPAWN_CLEARANCE))
    return None


def _respawn_places(level: Level) -> Warnings:
    places = [(f"$.spawn[{at}]", point.xy) for at, point in enumerate(level.spawn)]
    places += [(f"$.checkpoints[{at}].at", flag.at.xy) for at, flag in enumerate(level.checkpoints)]
    obstacles = [(f"geometry[{at}]", Region(g.shape)) for at, g in enumerate(level.geometry)]
    obstacles += [
        (f"the {hazard.kind} {hazard.id!r}", Region(shape))
        for hazard in level.hazards
        if (shape := _deadly_ground(hazard))
    ]
    for where, point in places:
        if not level.bounds.holds(point):
            yield where, "is out of bounds"
        elif name := next((name for name, region in obstacles if region.touches(point)), None):
            yield where, f"is inside {name}"
    for at, tide in enumerate(level.hazards):
        if isinstance(tide, hazards.Tide):
            if tide.start == tide.to:
                yield f"$.hazards[{at}].to", "is the same as from, so the tide faces nowhere"
            elif any(Front.of(tide).lead(spawn.xy) < 0 for spawn in level.spawn):
                yield f"$.hazards[{at}].from", "a spawn lies behind it"
