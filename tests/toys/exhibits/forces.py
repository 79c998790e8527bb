"""Fans, winds, magnets and rooms without gravity."""

from tests.hostd.rig import DOWN, LEFT, RIGHT, UP, box, crate, rope, stick
from tests.sample_levels import point, rect
from tests.toys.exhibit import FLOOR, HEIGHT, WIDTH, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
GROUND = box(0, FLOOR, WIDTH, HEIGHT - FLOOR)


def fan(x, y, w, h, force, way=(0, -1), id_="fan", **more):
    place = {"at": point(x, y), "size": point(w, h)}
    return {"kind": "fan", "id": id_, **place, "dir": point(*way), "force": force, **more}


def wind(shape, force, way=(1, 0), id_="wind", **more):
    return {"kind": "wind", "id": id_, "shape": shape, "dir": point(*way), "force": force, **more}


def magnet(x, y, radius, force, polarity=1, id_="magnet", **more):
    pull = {"radius": radius, "force": force, "polarity": polarity}
    return {"kind": "magnet", "id": id_, "at": point(x, y), **pull, **more}


def zero_g(x, y, w, h, g=0, id_="zeroG", **more):
    return {"kind": "zeroG", "id": id_, "at": point(x, y), "size": point(w, h), "g": g, **more}


def hop(way, pull=25):
    """Pulls the head over a hand on the floor, and lets go."""
    return steps((25, stick(way + 0.3j)), (pull, stick(way, True)), (1, stick()))


def highest(take):
    return min(head.imag for head in take.heads())


HOLD_ON = (15, stick(DOWN)), (1, stick(0j, True, True))

EXHIBITS = [
    Exhibit(
        "fan",
        "Ride the draught",
        booth((290, ON_FLOOR), props=[fan(340, 150, 400, FLOOR - 150, 2)]),
        script=hop(RIGHT, 12),
        effect=lambda take: highest(take) < 250,
        counter=hop(LEFT),
        ticks=150,
        busiest=82,
    ),
    Exhibit(
        "wind",
        "Hold on when the arrows fill",
        booth(
            (380, ON_FLOOR),
            props=[rope(560, 110, 9)],
            hazards=[wind(rect(120, 90, 780, FLOOR - 90), 1.0, periodMs=4000, phase=0.15)],
        ),
        script=steps((15, stick(DOWN)), (60, stick(0j, True, True)), (1, stick())),
        effect=lambda take: take.head().real > 600,
        counter=steps(*HOLD_ON),
        ticks=130,
        busiest=100,
    ),
    Exhibit(
        "magnet",
        "It takes heads and crates",
        booth((270, ON_FLOOR), props=[magnet(530, 310, 300, 2.2), crate(665, FLOOR - 50)]),
        script=hop(RIGHT),
        effect=lambda take: abs(take.head() - (530 + 310j)) < 60,
        counter=hop(LEFT),
        ticks=150,
        busiest=72,
    ),
    Exhibit(
        "zeroG",
        "Push off, and drift",
        booth(
            (380, ON_FLOOR), props=[zero_g(170, 70, 640, FLOOR - 70), crate(600, 220, angle=0.4)]
        ),
        script=steps((15, stick(DOWN)), (10, stick(UP, True, True)), (1, stick(UP))),
        effect=lambda take: highest(take) < 200,
        counter=steps((1, stick())),
        ticks=110,
        busiest=50,
    ),
]
