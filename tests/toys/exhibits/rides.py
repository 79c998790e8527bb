"""Cannons, catapults, trampolines, ski lifts, and all that gives way."""

from protocol.vocabulary import EventKind, Mode
from tests.hostd.rig import LEFT, RIGHT, UP, box, crate, hazard, stick
from tests.sample_levels import point
from tests.toys.exhibit import FLOOR, IDLE, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
LIMP, HOLD = stick(), stick(0j, True)
UP_RIGHT = (1 - 1j) / 2**0.5


def cannon(x, y, **more):
    fields = {"angle": -0.7, "power": 900, "cooldownMs": 900, "arc": 1.0} | more
    return {"kind": "popCannon", "id": "cannon", "at": point(x, y), **fields}


def catapult(x, y, **more):
    fields = {"length": 230, "power": 900, "heading": -0.9} | more
    return {"kind": "catapult", "id": "catapult", "at": point(x, y), **fields}


def trampoline(x, y, w=220, h=56, **more):
    fields = {"size": point(w, h), "bounce": 1.2} | more
    return {"kind": "trampoline", "id": "mat", "at": point(x, y), **fields}


def ski_lift(x, y, *path, **more):
    fields = {"path": [point(*it) for it in path], "speed": 200, "chairs": 5} | more
    return {"kind": "skiLift", "id": "lift", "at": point(x, y), **fields}


def falling(x, y, w=220, h=40, **more):
    fields = {"size": point(w, h), "delayMs": 700} | more
    return {"kind": "platformFalling", "id": "slab", "at": point(x, y), **fields}


def crumble(x, y, w=220, h=50, **more):
    return hazard("crumble", x, y, w, h) | {"id": "ledge", "delayMs": 700} | more


def with_floor(*pieces):
    return [*booth((0, 0))["geometry"], *pieces]


def furthest(take, seat=0):
    return max(head.real for head in take.heads(seat))


def broke(take):
    return bool(take.of_kind(EventKind.CRUMBLE))


def gunner(last):
    reach = stick(UP_RIGHT * 0.5)
    return steps(
        (15, LIMP, reach),
        (15, LIMP, HOLD),
        (12, LIMP, stick(UP, True)),
        (20, LIMP, HOLD),
        (1, LIMP, last),
    )


EXHIBITS = [
    Exhibit(
        "popCannon",
        "A friend aims, and lets go",
        booth((280, FLOOR - 150), (110, ON_FLOOR), props=[cannon(240, FLOOR - 60, power=880)]),
        script=gunner(LIMP),
        effect=lambda take: furthest(take) > 780,
        counter=gunner(HOLD),
        ticks=135,
        busiest=55,
    ),
    Exhibit(
        "popCannon",
        "Alone, it fires half as far",
        booth((280, FLOOR - 150), props=[cannon(240, FLOOR - 60)]),
        script=steps((45, LIMP), (25, HOLD), (1, LIMP)),
        effect=lambda take: furthest(take) > 600,
        counter=steps((45, LIMP), (60, stick(-UP_RIGHT)), (1, LIMP)),
        ticks=135,
        busiest=80,
    ),
    Exhibit(
        "catapult",
        "Hold hands to go the distance",
        booth((110, ON_FLOOR), (220, ON_FLOOR), props=[catapult(400, FLOOR - 80, power=960)]),
        script=steps((15, stick(RIGHT * 0.45), stick(LEFT * 0.45)), (1, HOLD, LIMP)),
        effect=lambda take: min(take.head(0).real, take.head(1).real) > 620,
        counter=IDLE,
        ticks=190,
        busiest=100,
    ),
    Exhibit(
        "trampoline",
        "Each bounce is higher",
        booth((480, 330), props=[trampoline(370, FLOOR - 56)]),
        script=IDLE,
        effect=lambda take: min(head.imag for head in take.heads()) < 270,
        counter=steps((1, stick(1j, True, True))),
        ticks=130,
        busiest=38,
    ),
    Exhibit(
        "skiLift",
        "Grab a chair, and ride",
        booth((185, ON_FLOOR), props=[ski_lift(130, 380, (480, 280), (840, 140))]),
        script=steps((18, stick(UP)), (25, stick(UP, True)), (1, HOLD)),
        effect=lambda take: take.head().real > 600,
        counter=steps((1, stick(UP))),
        ticks=210,
        busiest=162,
    ),
    Exhibit(
        "platformFalling",
        "It shakes, then drops",
        booth((480, 180), props=[falling(370, 260)]),
        script=IDLE,
        effect=lambda take: (
            take.modes("slab")[:4] == [Mode.REST, Mode.WARNING, Mode.BUSY, Mode.GONE]
        ),
        counter=IDLE,
        counter_level=booth((300, 180), props=[falling(370, 260)]),
        ticks=120,
        busiest=50,
    ),
    Exhibit(
        "crumble",
        "One grip, and it is going",
        booth((480, 273), hazards=[crumble(370, 300), crumble(650, 220, 160, id="next")]),
        script=steps((15, LIMP), (5, HOLD), (1, LIMP)),
        effect=lambda take: broke(take) and take.head().imag > 500,
        counter=IDLE,
        ticks=110,
        busiest=64,
    ),
    Exhibit(
        "crumbly",
        "It cracks while it is held",
        booth((480, 320), geometry=with_floor(box(350, 200, 260, 70, "crumbly"))),
        script=steps((12, stick(UP, True)), (1, HOLD)),
        effect=broke,
        counter=steps((12, stick(UP, True)), (40, HOLD), (1, LIMP)),
        ticks=110,
        busiest=66,
    ),
    Exhibit(
        "material:crumbly",
        "Held for 1.2 s, it breaks",
        booth((400, ON_FLOOR), props=[crate(480, FLOOR - 80, 80, mass=0.3, material="crumbly")]),
        script=steps(
            (20, stick(RIGHT)), (5, stick(RIGHT, False, True)), (1, stick(UP_RIGHT, False, True))
        ),
        effect=broke,
        counter=steps((20, stick(RIGHT)), (40, stick(RIGHT, False, True)), (1, LIMP)),
        ticks=120,
        busiest=80,
    ),
]
