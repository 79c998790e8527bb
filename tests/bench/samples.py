"""Levels, replays and data folders, of the usual size and of ten times that."""

import json
import shutil
from itertools import count, islice

import msgspec
from msgspec.structs import replace

from client import shelf
from client.editor.things import moved
from client.profiles.register import Register
from client.replay.archive import Archive
from hostd.sim import view
from hostd.sim.world import World
from levels import loader
from levels.checks import MAX_BODIES
from levels.parts import body_count
from levels.records import record_key
from levels.values import MAX_SPAN
from protocol import wire
from protocol.progress import Clear, Progress
from protocol.vocabulary import MAX_SEATS, TICK_RATE
from tests.client.replay.rig import record, stroll
from tests.hostd.rig import Masher, box
from tests.sample_levels import yard

PROFILES, OWN_LEVELS, REPLAYS = 4, 10, 50  # in a usual data folder
_NAMES = ("id", "relicId")


def by_size():
    """The campaign, from the level with the least in it to the one with the most."""
    return sorted(map(loader.load, loader.shipped_ids()), key=lambda it: len(loader.pack(it)))


def document_of(level):
    return msgspec.json.decode(msgspec.json.encode(level))


def tenfold(level):
    """Ten of everything on the largest page, except moving bodies past their limit."""
    document, bodies = document_of(level), 0
    across, down = MAX_SPAN - level.bounds.w, (MAX_SPAN - level.bounds.h) / 4
    shifts = [complex(across * column, down * row) for row in range(5) for column in range(2)]
    copies = {key: [] for key in ("geometry", "decorations", "props", "hazards")}
    for number, shift in enumerate(shifts):
        for key, entries in copies.items():
            for entry, node in zip(getattr(level, key), document[key], strict=True):
                more = body_count(entry) if key in ("props", "hazards") else 0
                if bodies + more <= MAX_BODIES:
                    bodies += more
                    names = {it: f"{node[it]}-{number}" for it in _NAMES if number and it in node}
                    entries.append(moved(node, shift) | names)
    bounds = document["bounds"] | {"w": MAX_SPAN, "h": MAX_SPAN}
    return document | copies | {"id": "tenfold", "bounds": bounds}


def bricks(shapes):
    """A floor, and a lattice of small blocks below it. 10,000 all but fill a file."""
    places = (divmod(number, 100) for number in range(shapes - 1))
    blocks = [box(99 * column, 1200 + 88 * row, 60 + row % 7, 30) for row, column in places]
    document = yard(id="bricks", bounds={"x": 0, "y": 0, "w": 10_000, "h": 10_100})
    return document | {"geometry": document["geometry"] + blocks}


def written(document, folder):
    """Returns the file's path."""
    path = folder / f"{document['id']}.json"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document, separators=(",", ":")))
    return path


def replay(level, minutes):
    """Four players who press at random, for a minute that repeats. Returns the file's path."""
    world, mashers = World(level), [Masher(seat) for seat in range(MAX_SEATS)]
    for seat in range(MAX_SEATS):
        world.join(seat)
    minute = []
    for tick in range(60 * TICK_RATE):
        events = world.step({seat: masher() for seat, masher in enumerate(mashers)})
        sent = wire.encode(view.snapshot(world, 1, tick, 1, {}, False))
        minute.append((wire.decode(sent), events))
    packets, numbers = [], count()
    for tick, (snapshot, events) in enumerate(minute * minutes):
        packets.append(snapshot._replace(tick=tick, clock=tick))
        packets += [it._replace(tick=tick, number=next(numbers)) for it in events]
    return record(packets, level)


def fill_data_folder(times):
    """As a family leaves it who have all finished the campaign, and that many times over."""
    campaign = by_size()
    clears = [
        Clear(it.id, record_key(it), 1, 3600, 3600, frozenset(), False, True) for it in campaign
    ]
    custom = [
        replace(clears[0], level_id="", level_key=f"{number:024x}")
        for number in range(len(clears) * (times - 1))
    ]
    register = Register()
    for number in range(PROFILES * times):
        own = clears if number else clears + custom
        register.absorb(register.create(f"Player {number}"), Progress(clears=tuple(own)))
    register.last_save.result()
    register.close()
    for number, level in enumerate(islice(campaign[::-1] * times, OWN_LEVELS * times)):
        written(document_of(level) | {"id": f"own-{number}"}, shelf.folder())
    first = record(stroll(300), cleared=True)
    for number in range(1, REPLAYS * times):
        shutil.copy(first, Archive().folder / f"{number}-{first.name}")
