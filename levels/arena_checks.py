"""What an arena must keep to, besides all that any level must."""

from collections.abc import Iterator

from levels import hazards, props, rounds
from levels.faults import Fault
from levels.framing import PARTY_ZOOM, STAGE
from levels.polygons import edges, rectangle
from levels.schema import Level
from levels.set_pieces import TIDE_TELL_S, Front

OBJECTIVES = 3
SCREEN = STAGE / PARTY_ZOOM[0]  # px: the most that the camera ever shows


def errors(level: Level) -> Iterator[Fault]:
    if level.arena is None:
        if len(level.objectives) != OBJECTIVES:
            yield Fault("$.objectives", f"has {len(level.objectives)}, and a level needs three")
    else:
        yield from _as_an_arena(level)
    if level.arena != "handle":
        for at, prop in enumerate(level.props):
            if isinstance(prop, props.Handle):
                yield Fault(f"$.props[{at}]", 'a handle needs a level whose arena is "handle"')


def _as_an_arena(level: Level) -> Iterator[Fault]:
    if level.objectives:
        yield Fault("$.objectives", "an arena has none")
    if level.plans:
        yield Fault("$.plans", "an arena has none: it is proved from each spawn")
    if len(level.spawn) < level.max_players:
        yield Fault("$.spawn", f"an arena needs one for each of its {level.max_players} players")
    if level.arena == "handle" and not rounds.handles_of(level):
        yield Fault("$.props", "this kind of arena needs a handle at each of three spots")
    if level.arena == "survive" and (level.bounds.w > SCREEN.real or level.bounds.h > SCREEN.imag):
        size = f"{SCREEN.real:.0f} by {SCREEN.imag:.0f}"
        yield Fault("$.bounds", f"a survive arena must fit one screen, which is {size}")


def warnings(level: Level) -> Iterator[tuple[str, str]]:
    if level.arena is None:
        return
    if level.par_seconds > (most := rounds.LONGEST_S[level.arena]):
        yield "$.parSeconds", f"is the round's time limit, and plays as {most:.0f}"
    if level.arena == "handle" and (count := len(rounds.handles_of(level))) != rounds.HANDLE_SPOTS:
        yield "$.props", f"has {count} handles, and should have three"
    if level.arena == "survive" and (dry := _left_dry(level)):
        place = f"({dry[0].real:.0f}, {dry[0].imag:.0f})"
        yield "$.hazards", f"no tide reaches {place} in time, so a round may be drawn"


def _left_dry(level: Level) -> list[complex]:
    """The corners of what the tides have not covered when time is up."""
    page = level.bounds
    dry = rectangle(complex(page.x, page.y), complex(page.w, page.h))
    seconds = rounds.limit_s(level) - TIDE_TELL_S
    for tide in level.hazards:
        if isinstance(tide, hazards.Tide) and tide.signal is None and dry:
            start = Front.of(tide)
            travelled = min(tide.speed * seconds, start.lead(tide.to.xy))
            dry = _ahead_of(Front(start.at + start.way * travelled, start.way), dry)
    return dry


def _ahead_of(front: Front, corners: list[complex]) -> list[complex]:
    kept = []
    for one, other in edges(corners):
        lead, next_lead = front.lead(one), front.lead(other)
        if lead > 1:
            kept.append(one)
        if (lead > 1) != (next_lead > 1):
            kept.append(one + (other - one) * (lead - 1) / (lead - next_lead))
    return kept
