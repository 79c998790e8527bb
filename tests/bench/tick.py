"""Times a whole tick of hostd: input, physics, snapshot, encoding, and its share of a handover."""

import statistics
import time
from itertools import cycle, islice

import msgspec

from hostd.host import Host
from levels import loader
from levels.parts import body_count
from protocol import control, wire
from protocol.edges import EdgeWriter
from protocol.packets import Input, LevelFile, Packet, Snapshot
from protocol.vocabulary import MAX_BODIES, MAX_SEATS
from tests.hostd.rig import Masher, box, crate, open_level, room, rope, swing
from tests.sample_levels import point
from tests.toys.exhibit import exhibits
from tests.toys.jumble import jumble

ROUNDS, ROUND_TICKS = 9, 300
RICH_LEVEL = "w1-03"  # three long ropes, crates and a lift


def measure() -> list[tuple[str, float, float, str]]:
    """Each figure's name, value, target and unit."""
    slowest = _slowest(map(loader.load, loader.shipped_ids()))
    rich = _tick_ms(tripled(loader.load(RICH_LEVEL)))
    return [
        ("hostd tick, four players, slowest shipped level", slowest, 0.25, "ms"),
        (f"hostd tick, four players, {RICH_LEVEL} three times over", rich, 0.25, "ms"),
        ("hostd tick, four players, busiest exhibit", _busiest_exhibit(), 0.25, "ms"),
        ("hostd tick, four players, every kind at once", _tick_ms(jumble()), 0.6, "ms"),
        ("hostd tick, four players, 60 awake props", _tick_ms(_busy_level(), awake=60), 0.6, "ms"),
    ]


def tripled(level):
    """With two more of everything, further down a longer page, and the most bodies allowed."""
    document, height = msgspec.json.decode(msgspec.json.encode(level)), level.bounds.h
    document["bounds"]["h"] *= 3
    for key in ("geometry", "props", "hazards"):
        document[key] += [_lowered(it, height * times) for times in (1, 2) for it in document[key]]
    ropes = [prop for prop in document["props"][len(level.props) :] if prop["kind"] == "rope"]
    too_many = 3 * sum(map(body_count, level.props)) - MAX_BODIES
    for shortened in islice(cycle(ropes), max(0, too_many)):
        shortened["segments"] -= 1
    return loader.from_document(document, level.id)


def _lowered(value, drop):
    if isinstance(value, list):
        return [_lowered(each, drop) for each in value]
    if not isinstance(value, dict):
        return value
    if "y" in value:
        return value | {"y": value["y"] + drop}
    names = {key: f"{value[key]}-{drop:.0f}" for key in ("id", "relicId") if key in value}
    places = ("shape", "at", "path", "points")
    return value | names | {key: _lowered(value[key], drop) for key in places if key in value}


def _busiest_exhibit():
    levels = [loader.from_document(exhibit.level, exhibit.kind) for exhibit in exhibits()]
    return _slowest(levels)


def _slowest(levels):
    return _tick_ms(max(levels, key=lambda level: _tick_ms(level, count=1)))


def _busy_level():
    """Crates that ride a lift, ropes that started level, and swings that never stop."""
    lift = {"kind": "platformMoving", "id": "lift", "at": point(-700, -330), "speed": 60}
    props = [lift | {"size": point(1400, 20), "path": [point(-700, -400)]}]
    props += [crate(-660 + 65 * at, -370, 40, f"crate {at}") for at in range(20)]
    props += [rope(400 * at, -900, 12, f"rope {at}", angle=1.5, stiffness=0) for at in (-1, 0, 1)]
    props += [swing(200 * at, -290, 200, angle=1, damping=0, id=f"swing {at}") for at in range(4)]
    return open_level(
        *room(900, 1000), box(-600, -160, 300, 30), spawn=[point(0, -30)], props=props
    )


def _tick_ms(level, awake=0, count=ROUNDS):
    """The median round. Processor time is used, as other programs may share the cores."""
    host, seats = Host(), range(MAX_SEATS)
    host.receive(control.Reign(1))
    players = tuple(control.Player(seat) for seat in seats)
    host.receive(LevelFile(loader.pack(level)))
    assert not host.receive(control.Start(1, "bench", players))
    packets = _inputs(seats)
    rounds = []
    for _ in range(count):
        inputs = [next(packets) for _ in range(ROUND_TICKS)]
        bodies, began = 0, time.process_time()
        for packet in inputs:
            host.receive(packet)
            for message, _ in host.tick():
                if isinstance(message, Packet):
                    wire.encode(message)
                if type(message) is Snapshot:
                    bodies += len(message.bodies)
        rounds.append((time.process_time() - began) * 1000 / ROUND_TICKS)
        assert bodies >= 0.95 * awake * ROUND_TICKS, "the props have come to rest"
    return statistics.median(rounds)


def _inputs(seats):
    players = [(Masher(seat), EdgeWriter(seat)) for seat in seats]
    for sequence in range(ROUNDS * ROUND_TICKS):
        rows = []
        for masher, writer in players:
            intent = masher()
            writer.note(intent)
            rows.append(writer.row(intent.aims))
        yield Input(1, sequence, max(0, sequence - 3), tuple(rows))
