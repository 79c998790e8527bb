"""Shipped levels made strange: mostly still legal, so that they get as far as being played."""

import cmath
import json
import math
import zlib
from functools import cache
from random import Random
from typing import Any, NamedTuple

from client.fuzz.inputs.drafts import Drafter
from client.fuzz.inputs.mutations import spoil_bytes, spoil_json
from levels import loader
from levels.hazards import Hazard
from levels.parts import PARTS
from levels.props import Prop
from levels.schema import Geometry, Level
from levels.values import MAX_POINTS
from protocol.rooms import LevelCard, level_digest
from protocol.vocabulary import MAX_BODIES
from protocol.wire import origin_for

BROKEN_CHANCE = 0.15
ARENA_CHANCE = 0.35
CROWD = 300  # copies of one entry

_ENTRIES = {"props": Prop, "hazards": Hazard, "geometry": Geometry}


class HostileLevel(NamedTuple):
    """A packed level, and what a snapshot must agree with in order to be believed."""

    packed: bytes
    origin: tuple[int, int]
    bodies: int
    toys: int
    checkpoints: int
    arena: bool

    @property
    def card(self) -> LevelCard:
        return LevelCard(level_digest(self.packed), "fuzz", "Fuzz")


@cache
def _shipped(arenas: bool) -> list[Any]:
    folder = loader.ARENAS if arenas else loader.CAMPAIGN
    return [json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))]


def _any_shipped(chance: Random) -> Any:
    return chance.choice(_shipped(arenas=chance.random() < ARENA_CHANCE))


def shipped_level(chance: Random) -> HostileLevel:
    document = _any_shipped(chance)
    return _described(document, zlib.compress(json.dumps(document).encode()))


def hostile_level(chance: Random, broken_chance: float = BROKEN_CHANCE) -> HostileLevel:
    document = strange_document(chance)
    if chance.random() > broken_chance:
        return _described(document, zlib.compress(json.dumps(document).encode()))
    packed = zlib.compress(spoil_json(chance, document).encode())
    match chance.randrange(20):
        case 0:
            packed = zlib.compress(b" " * (loader.MAX_UNPACKED_BYTES + 1))
        case 1 | 2 | 3:
            packed = spoil_bytes(chance, packed, packed)
    return _described(document, packed)


def strange_document(chance: Random) -> Any:
    document = _any_shipped(chance)
    if "arena" in document and chance.random() < 0.3:  # or no round would last until its time is up
        document = {**document, "parSeconds": chance.choice((1e-9, 0.05, 0.2))}
    spawn = document["spawn"][0]
    near = [{key: at + chance.uniform(-200, 200) for key, at in spawn.items()} for _ in range(4)]
    drafter = Drafter(chance, {"at": near, "segments": (1, 2, 12, 60), "chairs": (1, 3)})
    for number in range(chance.randint(1, 4)):
        key = chance.choice(("props", *_ENTRIES))
        match chance.randrange(20):
            case 0:
                added = [drafter.draft(Geometry)] * CROWD if key == "geometry" else []
                added = [entry for entry in added if len(entry["shape"].get("points", ())) < 9]
            case 1 | 2:
                key, added = (
                    "geometry",
                    [{**drafter.draft(Geometry), "shape": _star(chance, spawn)}],
                )
            case 3 | 4 | 5 | 6 | 7 | 8 | 9:
                document, added = drafter.alter(document, Level), []
            case _:
                entry = drafter.draft(_ENTRIES[key])
                added = [{**entry, "id": f"{entry['id'][:90]}{number}"} if "id" in entry else entry]
        document = {**document, key: [*document.get(key, ()), *added]}
    return document


def _star(chance: Random, centre: dict[str, float]) -> dict[str, Any]:
    """An outline drafted by chance nearly always crosses itself. This one never does."""
    count = chance.choice((3, 4, 7, 7, 40, 40, MAX_POINTS))
    size = chance.choice((2, 100, 100, 5000, 1e6))
    corners = (
        cmath.rect(size * chance.choice((1, 1, 0.5, 0.01)), math.tau * at / count)
        for at in range(count)
    )
    points = [{"x": round(it.real, 6), "y": round(it.imag, 6)} for it in corners]
    return {"kind": "poly", **centre, "points": points}


def _described(document: Any, packed: bytes) -> HostileLevel:
    x, y = origin_for(document["bounds"]["x"], document["bounds"]["y"])
    toys = [toy for toy in (*document["props"], *document["hazards"]) if toy["kind"] in PARTS]
    bodies = sum(toy.get("segments", toy.get("chairs", 1)) for toy in toys)
    least_toys = len(document["props"]) + len(document["hazards"]) + 1  # with the cat
    checkpoints = len(document["checkpoints"])
    arena = bool(document.get("arena"))
    return HostileLevel(packed, (x, y), min(bodies, MAX_BODIES), least_toys, checkpoints, arena)
