"""Lasers, saws, crushers and heat."""

from protocol.vocabulary import Cause
from tests.hostd.rig import DOWN, LEFT, RIGHT, UP, box, stick
from tests.sample_levels import point, rect
from tests.toys.exhibit import FLOOR, HEIGHT, WIDTH, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
GROUND = box(0, FLOOR, WIDTH, HEIGHT - FLOOR)


def laser(start, to, on_ms=1000, off_ms=0, id_="laser", **more):
    ends = {"from": point(*start), "to": point(*to)}
    return {"kind": "laser", "id": id_, **ends, "onMs": on_ms, "offMs": off_ms, **more}


def saw(at, r, *path, id_="saw", **more):
    path = {"path": [point(*stop) for stop in path]} if path else {}
    return {"kind": "saw", "id": id_, "at": point(*at), "r": r, **path, **more}


def crusher(shape, to, speed, **more):
    path = {"path": [point(*to)], "speed": speed}
    return {"kind": "crusher", "id": "crusher", "shape": shape, **path, **more}


def heat(shape, grace_ms):
    return {"kind": "heat", "id": "heat", "shape": shape, "graceMs": grace_ms}


def lunge(way, wait=0):
    """Reaches, grabs the floor, and pulls the head over the hand."""
    return steps((wait, stick()), (25, stick(way + 0.3j)), (1, stick(way, True)))


GATES = booth(
    (370, ON_FLOOR),
    geometry=[GROUND, box(130, 110, 700, 50)],
    hazards=[
        laser((200, 160), (200, FLOOR), 1200, 1500, "resting", phaseMs=1600),
        laser((470, 160), (470, FLOOR), 1500, 1500),
        laser((740, 160), (740, FLOOR), 1200, 1500, "warning", phaseMs=800),
    ],
)

EXHIBITS = [
    Exhibit(
        "laser",
        "Cross while it is dark",
        GATES,
        script=lunge(RIGHT),
        effect=lambda take: take.died(Cause.LASER),
        counter=lunge(RIGHT, wait=80),
        ticks=170,
        busiest=34,
    ),
    Exhibit(
        "saw",
        "Keep your head down",
        booth(
            (560, ON_FLOOR),
            hazards=[saw((180, 400), 70, (780, 400), speed=260), saw((780, 170), 44, id_="still")],
        ),
        script=steps((20, stick(DOWN)), (1, stick(UP, True, True))),
        effect=lambda take: take.died(Cause.SAW),
        counter=steps((1, stick(UP))),  # hands come to no harm
        ticks=130,
        busiest=62,
    ),
    Exhibit(
        "crusher",
        "It wakes, and then it stamps",
        booth(
            (330, ON_FLOOR), hazards=[crusher(rect(420, 90, 220, 150), (420, 410), 500, phase=0.2)]
        ),
        script=lunge(RIGHT),
        effect=lambda take: take.died(Cause.CRUSHED),
        counter=lunge(LEFT),
        ticks=110,
        busiest=58,
    ),
    Exhibit(
        "heat",
        "There is time to panic",
        booth((300, ON_FLOOR), hazards=[heat(rect(380, FLOOR - 130, 400, 130), 1200)]),
        script=lunge(RIGHT),
        effect=lambda take: take.died(Cause.HEAT),
        counter=steps((25, stick(RIGHT + 0.3j)), (25, stick(RIGHT, True)), (1, stick(LEFT, True))),
        ticks=140,
        busiest=88,
    ),
]
