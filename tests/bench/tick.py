"""Times a whole tick of hostd: input, physics, snapshot, encoding, and its share of a handover."""

import gc
import statistics
import time
from itertools import cycle, islice

import msgspec

from hostd.collector import no_full_collections
from hostd.host import Host
from levels import loader, rounds
from levels.parts import body_count
from protocol import control, wire
from protocol.edges import EdgeWriter
from protocol.packets import Input, LevelFile, Packet, Snapshot
from protocol.vocabulary import MAX_BODIES, MAX_SEATS, TICK_RATE
from tests.hostd.rig import Masher, box, crate, open_level, room, rope, swing
from tests.sample_levels import point
from tests.toys.exhibit import exhibits
from tests.toys.jumble import jumble

ROUNDS, ROUND_TICKS = 9, 300
RICH_LEVEL = "w1-03"  # three long ropes, crates and a lift
BOUT_S = 10  # of each arena, after its count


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
        *with_computers(),
    ]


def with_computers():
    """Over single ticks in one arena of each kind from each world."""
    arenas = {(it.world, it.arena): it for it in map(loader.load, loader.arena_ids())}
    with no_full_collections():
        bouts = list(map(_bout_ms, arenas.values()))
    start = round(rounds.START_S * TICK_RATE)
    for stage, span in (("count", slice(start)), ("play", slice(start, None))):
        ticks = [ms for bout in bouts for ms in bout[span]]
        name = f"hostd tick, three hard computers, in the {stage}"
        yield f"{name}, median", statistics.median(ticks), None, "ms"
        yield f"{name}, p99", statistics.quantiles(ticks, n=100)[-1], None, "ms"
        yield f"{name}, worst", max(ticks), round(1000 / TICK_RATE, 1), "ms"


def _bout_ms(arena):
    host, computers = Host(), tuple((seat, "hard") for seat in range(1, MAX_SEATS))
    host.receive(control.Reign(1))
    host.receive(LevelFile(loader.pack(arena)))
    bout = control.Bout(tuple(range(MAX_SEATS)), computers=computers)
    assert not host.receive(control.Start(1, "bench", (control.Player(0),), bout=bout))
    gc.collect()  # as hostd does before a round's first tick
    ticks = []
    for packet in islice(_inputs([0]), round((rounds.START_S + BOUT_S) * TICK_RATE)):
        began = time.process_time()
        sent = _tick(host, packet)
        ticks.append((time.process_time() - began) * 1000)
        if any(type(message) is control.Round for message in sent):
            break
    return ticks


def _tick(host, packet):
    host.receive(packet)
    sent = [message for message, _ in host.tick()]
    for message in sent:
        if isinstance(message, Packet):
            wire.encode(message)
    return sent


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
    times = []
    for _ in range(count):
        inputs = [next(packets) for _ in range(ROUND_TICKS)]
        bodies, began = 0, time.process_time()
        for packet in inputs:
            for message in _tick(host, packet):
                if type(message) is Snapshot:
                    bodies += len(message.bodies)
        times.append((time.process_time() - began) * 1000 / ROUND_TICKS)
        assert bodies >= 0.95 * awake * ROUND_TICKS, "the props have come to rest"
    return statistics.median(times)


def _inputs(seats):
    players = [(Masher(seat), EdgeWriter(seat)) for seat in seats]
    for sequence in range(ROUNDS * ROUND_TICKS):
        rows = []
        for masher, writer in players:
            intent = masher()
            writer.note(intent)
            rows.append(writer.row(intent.aims))
        yield Input(1, sequence, max(0, sequence - 3), tuple(rows))
