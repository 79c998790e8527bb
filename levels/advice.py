"""The warnings: what is probably a mistake in a level that loads and plays."""

from collections.abc import Iterator

from levels import arena_checks, hazards, items, patrols, props, pulses, schema, signals, stock
from levels.contrast import contrast
from levels.faults import Fault
from levels.polygons import box_round
from levels.schema import Level
from levels.set_pieces import Front
from levels.shapes import Region, regions_of
from levels.values import Chain, Shape

CONTRAST_TOLERANCE = 0.5
DEADLY_RANGE = 20.0  # px from a head's centre, within which a beam or a blade kills
MAX_PLATFORM_SPEED = 300.0  # px/s: riders tear off anything faster
MIN_FLASH_MS = 700.0  # from one flash to the next
PAR_SLACK = 1.35  # par over a competent run
MAX_STRETCH_S = 40.0  # of play between checkpoints
MAX_UNBROKEN_S = 45.0  # of play in a level with no checkpoint

_CARRIERS = (props.PlatformMoving, props.Conveyor, props.SkiLift)

Warnings = Iterator[tuple[str, str]]  # each with its place in the file


def warnings(level: Level) -> list[Fault]:
    """Faults in a level that loads. Shipped levels have none."""
    rules = (
        _declared_contrast,
        _objectives,
        _signals,
        _stock,
        _pacing,
        _flashing,
        _respawn_places,
        items.warnings,
        arena_checks.warnings,
    )
    return [Fault(where, cause, fatal=False) for rule in rules for where, cause in rule(level)]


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


def _stock(level: Level) -> Warnings:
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
    if not level.arena and seconds > (most := MAX_STRETCH_S if stretches > 1 else MAX_UNBROKEN_S):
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
            return Chain((hazard.start, hazard.to), 2 * DEADLY_RANGE)
        case hazards.Saw():
            stops = (hazard.at, *(hazard.path or (hazard.at,)), *[hazard.at] * hazard.loop)
            return Chain(stops, 2 * (hazard.r + DEADLY_RANGE))
    return None


def _respawn_places(level: Level) -> Warnings:
    places = [(f"$.spawn[{at}]", point.xy) for at, point in enumerate(level.spawn)]
    places += [(f"$.checkpoints[{at}].at", flag.at.xy) for at, flag in enumerate(level.checkpoints)]
    solids = regions_of(piece.shape for piece in level.geometry)
    around = box_round([point for _where, point in places])
    obstacles = [(f"geometry[{at}]", it) for at, it in enumerate(solids) if it.box.overlaps(around)]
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
