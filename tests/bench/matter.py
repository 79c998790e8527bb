"""Our simulation's step against a bare matter-js world's, on the same scenes. It needs npm."""

import gc
import statistics
import subprocess
import time
from pathlib import Path

import orjson

from hostd.sim import tuning, view
from hostd.sim.world import World
from levels.parts import ROPE_LINK
from protocol.vocabulary import MAX_SEATS
from tests.bench.npm import node_with
from tests.hostd.rig import Masher, box, crate, open_level, room, rope, swing
from tests.sample_levels import point

MATTER = "matter-js@0.20"
YARDSTICK = ("node", str(Path(__file__).with_name("matter.js")))
WARM_UP, ROUNDS, ROUND_TICKS = 10, 15, 300  # Node's compiler has settled within the warm-up
HALF_WIDTH, HEIGHT, WALL = 700, 600, 400  # px: so thick that matter-js's bodies stay inside
HEADS = [(-450 + 300 * seat, -40) for seat in range(MAX_SEATS)]


def measure():
    with node_with(MATTER) as node:
        for name, level in (("four players", _room()), ("and 60 props", _room(_props()))):
            mashers = [Masher(seat) for seat in range(MAX_SEATS)]
            rounds = [
                [[masher() for masher in mashers] for _ in range(ROUND_TICKS)]
                for _ in range(WARM_UP + ROUNDS)
            ]
            ours = _medians(list(_ours(level, rounds)))
            theirs = _medians(_theirs(level, rounds, node))
            engine = theirs["step"] * theirs["engineShare"]
            yield f"our step over matter-js's, {name}", ours["step"] / theirs["step"], 1, "x"
            yield "  over its Engine.update alone", ours["step"] / engine, None, "x"
            fine = _medians(_theirs(level, rounds, node, tuning.SUBSTEPS))["step"]
            yield (
                f"  over {tuning.SUBSTEPS} substeps of it, as ours has",
                ours["step"] / fine,
                None,
                "x",
            )
            for side, it in (("ours", ours), ("matter-js", theirs)):
                yield f"  {side}, with {it['awake']} props awake", it["step"], None, "µs"


def _room(props=()):
    ledges = [box(x, -170, 160, 30) for x in (-600, -80, 440)]
    walls = room(HALF_WIDTH, HEIGHT, WALL)
    return open_level(*walls, *ledges, spawn=[point(*at) for at in HEADS], props=list(props))


def _props():
    for at in range(20):
        yield crate(-680 + 68 * at, -260, 40, f"crate {at}")
    for at in range(3):
        yield rope(-300 + 300 * at, -590, 12, f"rope {at}")
    for at in range(4):
        yield swing(-450 + 300 * at, -590, 200, angle=0.6, damping=0, id=f"swing {at}")


def _medians(rounds):
    return {key: statistics.median(it[key] for it in rounds[WARM_UP:]) for key in rounds[0]}


def _ours(level, rounds):
    world = World(level)
    for seat in range(MAX_SEATS):
        world.join(seat)
    gc.freeze()  # as hostd does with what its start-up made
    for ticks in rounds:
        inputs = [dict(enumerate(intents)) for intents in ticks]
        began = time.process_time()
        for intents in inputs:
            world.step(intents)
        step = (time.process_time() - began) * 1e6 / len(ticks)
        assert len(world.party.living) == MAX_SEATS, "a dead player costs nothing"
        yield {"step": step, "awake": len(view.snapshot(world, 0, 0, 0, {}, False).bodies)}


def _theirs(level, rounds, node, substeps=1):
    def each(kind):
        return (prop for prop in level.props if prop.kind == kind)

    def arms(intents):
        pairs = (pair for it in intents for pair in zip(it.aims, it.pulls, strict=True))
        return [(aim.real, aim.imag, pull > 0) for aim, pull in pairs]

    scene = {
        "inside": (-HALF_WIDTH - WALL, -HEIGHT - WALL, HALF_WIDTH + WALL, WALL),
        "walls": [(it.shape.x, it.shape.y, it.shape.w, it.shape.h) for it in level.geometry],
        "crates": [(it.at.x, it.at.y, it.size.x, it.size.y) for it in each("crate")],
        "ropes": [(it.at.x, it.at.y, it.segments) for it in each("rope")],
        "link": ROPE_LINK,
        "swings": [(it.at.x, it.at.y, it.length, it.angle) for it in each("swing")],
        "substeps": substeps,
        "heads": HEADS,
        "rounds": [list(map(arms, ticks)) for ticks in rounds],
    }
    costs = orjson.loads(subprocess.check_output(YARDSTICK, input=orjson.dumps(scene), env=node))
    assert not any(it["strays"] for it in costs), "matter-js's bodies have left the room"
    return costs
