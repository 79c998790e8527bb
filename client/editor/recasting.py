"""Turns a level into an arena, an arena into another kind, or either back again."""

import math
from collections.abc import Callable, Iterable

from client.editor import stamps, things, tree
from client.editor.manuscript import level_of
from client.editor.starting_values import STARTING, TIME_LIMITS, new_level
from client.editor.tree import Node, point, xy
from levels import arena_checks, checks, props
from levels.polygons import Box
from levels.set_pieces import TIDE_TELL_S
from levels.shapes import Region, footprint
from protocol.vocabulary import HEAD_RADIUS, MAX_SEATS

LEVEL = "level"  # as against each kind of arena
KINDS = (LEVEL, *TIME_LIMITS)
ARENA_MUSIC = "showdown"
TIDE_ID = "closing-tide"  # the one that is added here, and so may be taken away again
TIDE_SPARE_S = 6.0  # of the round, once it has covered the page
SPAWN_PITCH = 64  # px
HANDLE_SHARES = (0.5, 0.75, 1.0)  # of the way from the first spawn to the goal
PROBE_STEP = 4  # px
_ONLY_A_LEVELS = ("objectives", "plans", "parSeconds", "minPlayers", "maxPlayers")


def kind_of(document: Node) -> str:
    return document.get("arena") or LEVEL


def recast(document: Node, kind: str, history: Iterable[Node]) -> Node:
    """What a level had before it was an arena comes back from its `history`, newest first."""
    if kind == kind_of(document):
        return document
    document = document | {
        "props": [it for it in document["props"] if it["kind"] != "handle"],
        "hazards": [it for it in document["hazards"] if it["id"] != TIDE_ID],
    }
    if kind == LEVEL:
        return _as_a_level(document, next((it for it in history if kind_of(it) == LEVEL), None))
    return _FITTINGS[kind](_as_an_arena(document, kind))


def _as_a_level(arena: Node, earlier: Node | None) -> Node:
    document = _without(arena, "arena")
    if document["music"] == ARENA_MUSIC:
        document |= {"music": f"w{document['world']}"}
    if earlier:
        document |= {key: earlier[key] for key in _ONLY_A_LEVELS if key in earlier}
        if checks.errors(level_of(document)):  # a plan may name a toy that has gone since
            document = _without(document, "plans")
        return document
    fresh = new_level("", "")
    relic = fresh["props"][0] | {"at": point(_goal_of(document))}
    if not any(it.get("relicId") == relic["relicId"] for it in document["props"]):
        document = stamps.added(document, ("props",), relic)[0]
    return document | {"objectives": fresh["objectives"], "parSeconds": STARTING["parSeconds"]}


def _as_an_arena(document: Node, kind: str) -> Node:
    document = _without(document, "plans")
    usual_music = document["music"] == f"w{document['world']}"
    return document | {
        "arena": kind,
        "goal": document["goal"] | {"requires": "any"},
        "objectives": [],
        "parSeconds": TIME_LIMITS[kind],
        "minPlayers": 1,
        "maxPlayers": MAX_SEATS,
        "music": ARENA_MUSIC if usual_music else document["music"],
        "spawn": _four_spawns(document),
    }


def _four_spawns(document: Node) -> list[Node]:
    """Any that are missing go in the nearest clear places, on the ground if there is any."""
    level, spawns = level_of(document), list(map(xy, document["spawn"]))
    solids = [Region(piece.shape) for piece in level.geometry]
    solids += [Region(footprint(it)) for it in level.props if isinstance(it, props.Boxed)]

    def drawbacks(at: complex) -> tuple[bool, bool, float]:
        crowded = any(abs(at - other) < 2 * HEAD_RADIUS for other in spawns)
        blocked = any(it.touches(at, HEAD_RADIUS - 2) for it in solids)
        grounded = any(it.touches(at + SPAWN_PITCH * 1j, HEAD_RADIUS) for it in solids)
        return crowded or blocked or not level.bounds.holds(at), not grounded, abs(at - spawns[0])

    near = [spawns[0] + SPAWN_PITCH * complex(x, -y) for y in range(3) for x in range(-4, 5)]
    while len(spawns) < MAX_SEATS:
        spawns.append(min(near, key=drawbacks))
    return [*document["spawn"], *map(point, spawns[len(document["spawn"]) :])]


def _with_a_tide(document: Node) -> Node:
    document = _on_one_screen(document)
    if all(where != "$.hazards" for where, _ in arena_checks.warnings(level_of(document))):
        return document
    page, seconds = document["bounds"], document["parSeconds"] - TIDE_TELL_S - TIDE_SPARE_S
    top = xy(page) + page["w"] / 2
    tide = {"kind": "tide", "id": TIDE_ID, "from": point(top + page["h"] * 1j), "to": point(top)}
    return tree.appended(document, ("hazards",), tide | {"speed": math.ceil(page["h"] / seconds)})[
        0
    ]


def _on_one_screen(document: Node) -> Node:
    """Larger bounds close in round the spawns, and bring the goal with them."""
    page, screen = document["bounds"], arena_checks.SCREEN
    if page["w"] <= screen.real and page["h"] <= screen.imag:
        return document
    size = complex(min(page["w"], int(screen.real)), min(page["h"], int(screen.imag)))
    corners = _box(xy(page), complex(page["w"], page["h"]) - size)
    inside = _box(corner := corners.nearest(xy(document["spawn"][0]) - size / 2), size)
    goal = _goal_of(document)
    return document | {
        "bounds": things.reframed(page, corner, size),
        "goal": things.moved(document["goal"], inside.grown(-SPAWN_PITCH).nearest(goal) - goal),
        "checkpoints": [it for it in document["checkpoints"] if inside.holds(xy(it["at"]))],
    }


def _with_handles(document: Node) -> Node:
    start, goal = xy(document["spawn"][0]), _goal_of(document)
    for share in HANDLE_SHARES:
        at = _on_the_ground(document, things.snapped(start + (goal - start) * share))
        document = stamps.added(document, ("props",), {"kind": "handle", "at": point(at)})[0]
    return document


def _on_the_ground(document: Node, at: complex) -> complex:
    """The nearest top of anything that is straight above or below, if there is one."""
    level = level_of(document)
    solids = [Region(piece.shape) for piece in level.geometry]
    solids = [it for it in solids if it.box.left <= at.real <= it.box.right]

    def solid(y: float) -> bool:
        return any(it.touches(complex(at.real, y)) for it in solids)

    heights = range(int(level.bounds.y), int(level.bounds.y + level.bounds.h), PROBE_STEP)
    nearest_first = sorted(heights, key=lambda y: abs(y - at.imag))
    tops = (y for y in nearest_first if solid(y + 1) and not solid(y + 1 - PROBE_STEP))
    return complex(at.real, next(tops, at.imag))


def _without(document: Node, key: str) -> Node:
    return {name: it for name, it in document.items() if name != key}


def _goal_of(document: Node) -> complex:
    return Region(level_of(document).goal.shape).box.centre


def _box(corner: complex, size: complex) -> Box:
    return Box(corner.real, corner.imag, corner.real + size.real, corner.imag + size.imag)


_FITTINGS: dict[str, Callable[[Node], Node]] = {
    "race": lambda document: document,
    "survive": _with_a_tide,
    "handle": _with_handles,
}
