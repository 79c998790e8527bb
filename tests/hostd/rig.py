"""Builds small worlds, and plays them as a player would."""

import cmath
import math
import random

from hostd.sim.arm import Grip
from hostd.sim.bodies import Motion
from hostd.sim.world import World
from protocol.assists import Assists
from protocol.vocabulary import REACH, Button, EventKind, Intent
from tests.sample_levels import level, point, rect, solid

LEFT, RIGHT, UP, DOWN = -1 + 0j, 1 + 0j, -1j, 1j
HOLD_LEFT = Intent(pulls=(1.0, 0.0))


def stick(aim=0j, left=False, right=False, *buttons):
    """One stick for both arms, and the two grip buttons."""
    return Intent((aim, aim), (float(left), float(right)), frozenset(buttons))


def box(x, y, w, h, material="paper"):
    return solid(rect(x, y, w, h), material)


def peg(x=0, y=0, material="paper"):
    return solid({"kind": "circle", "x": x, "y": y, "r": 8}, material)


def open_level(*geometry, **changes):
    """Nothing but this geometry, in bounds so wide that they play no part."""
    defaults = {
        "bounds": {"x": -8000, "y": -8000, "w": 16000, "h": 16000},
        "spawn": [point(-7000, -7000)],
        "goal": {"shape": rect(7800, -7900, 50, 50), "requires": "all"},
        "geometry": list(geometry),
    }
    return level(**defaults | changes)


def build(*geometry, **changes):
    return World(open_level(*geometry, **changes))


def place(world, at, hands=(-30, 30), seat=0, velocity=0j, grab_assist=False):
    """Seats a player with the hands at these offsets from the head."""
    world.join(seat, Assists(grab_assist), at=complex(at))
    character = world.party.living[seat]
    for arm, offset in zip(character.arms, hands, strict=True):
        arm.hand.place(Motion(complex(at + offset)))
    for body in character.bodies:
        body.set_velocity(velocity)
    return character


def hang(world, players, anchor=0j):
    """Hangs a chain from a point in the air: each left hand holds the right hand above it."""
    body = world.physics.ground
    for seat in range(players):
        at = anchor + DOWN * REACH * (2 * seat + 1)
        upper, lower = place(world, at, (UP * REACH, DOWN * REACH), seat).arms
        world.grips.attach(upper, Grip(body.name, body.name, 0j if seat else anchor, 1.0, 0))
        upper.set_ghost(seat == 0)
        body = lower.hand
    return world


def play(world, ticks, *intents):
    """Holds one intent for each seat, and returns the events."""
    by_seat = dict(enumerate(intents))
    return [event for _ in range(ticks) for event in world.step(by_seat)]


def of_kind(events, kind):
    return [event for event in events if event.kind is kind]


def torn(events):
    return bool(of_kind(events, EventKind.TEAR))


def eight_way(aim):
    """The keys nearest to a direction."""
    return cmath.rect(1, round(cmath.phase(aim) / (math.pi / 4)) * math.pi / 4) if aim else 0j


class Masher:
    """A seeded player who holds anything at all for a moment, and then something else."""

    def __init__(self, seed, grips=True, buttons=False):
        self._random = random.Random(seed)
        self._grips, self._buttons = grips, buttons
        self._intent, self._ticks_left = Intent(), 0

    def __call__(self):
        if not self._ticks_left:
            choice = self._random.choice
            self._ticks_left = choice((1, 2, 5, 10, 20, 40, 60))
            left = self._aim()
            pulls = [choice((0, 0, 0.3, 1, 1, 1)) * self._grips for _ in range(2)]
            buttons = [b for b in Button if self._buttons and self._random.random() < 0.01]
            self._intent = Intent(
                (left, choice((left, self._aim()))), tuple(pulls), frozenset(buttons)
            )
        self._ticks_left -= 1
        return self._intent

    def _aim(self):
        return cmath.rect(self._random.choice((0, 0.5, 1, 1, 1)), self._random.uniform(0, math.tau))


def crate(x, y, size=50, id_="crate", **more):
    return {"kind": "crate", "id": id_, "at": point(x, y), "size": point(size, size), **more}


def rope(x, y, segments, id_="rope", **more):
    return {"kind": "rope", "id": id_, "at": point(x, y), "segments": segments, **more}


def swing(x, y, length, **more):
    return {"kind": "swing", "id": "swing", "at": point(x, y), "length": length, **more}


def relic(x, y, id_="relic"):
    return {"kind": "relic", "id": id_, "at": point(x, y), "relicId": id_}


def platform(x, y, w, h, to, speed):
    path = {"path": [point(*to)], "speed": speed}
    return {"kind": "platformMoving", "id": "lift", "at": point(x, y), "size": point(w, h), **path}


def hazard(kind, x, y, w, h):
    return {"kind": kind, "id": f"{kind} {x}", "shape": rect(x, y, w, h)}


def room(half_width, height, thickness=16, material="paper"):
    """Four walls, with the floor at y=0."""
    left, span = -half_width - thickness, 2 * (half_width + thickness)
    return [
        box(left, 0, span, thickness, material),
        box(left, -height - thickness, span, thickness, material),
        box(left, -height, thickness, height, material),
        box(half_width, -height, thickness, height, material),
    ]


def playground():
    """A closed room with every shape, material, prop and hazard that behaves."""
    dent = [point(*corner) for corner in ((0, 0), (0, -90), (50, -30), (100, -90), (100, 0))]
    cable = [point(-380, -300), point(-250, -260), point(-120, -300)]
    return open_level(
        *room(500, 520),
        solid({"kind": "poly", "x": -400, "y": 0, "points": dent}, "nogrip"),
        solid({"kind": "chain", "points": cable, "thickness": 16}, "rubber"),
        solid(rect(100, -160, 120, 20, angle=0.3), "ice"),
        peg(0, -200, "grease"),
        spawn=[point(-100, -30)],
        checkpoints=[{"at": point(200, -30)}],
        hazards=[hazard("spikes", -500, -20, 60, 20), hazard("void", 420, -520, 80, 80)],
        props=[
            crate(-250, -50),
            crate(60, -70, 70, "safe", mass=8),
            rope(-40, -400, 12),
            swing(250, -400, 280, angle=0.6),
            platform(330, -250, 120, 24, to=(330, -30), speed=120),
            relic(-180, -100),
        ],
    )
