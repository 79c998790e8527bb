"""Tilts, surges, tides and darkness."""

from protocol.vocabulary import Cause, EventKind, Mode
from tests.hostd.rig import DOWN, LEFT, RIGHT, UP, box, crate, hazard, peg, stick
from tests.sample_levels import point, rect
from tests.toys.exhibit import FLOOR, HEIGHT, IDLE, WIDTH, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
GROUND = box(0, FLOOR, WIDTH, HEIGHT - FLOOR)


def tilt(turn, seconds, id_="tilt", **more):
    return {
        "kind": "tilt",
        "id": id_,
        "at": point(250, 190),
        "turn": turn,
        "seconds": seconds,
    } | more


def surge(way, force, seconds, id_="surge", **more):
    push = {"dir": point(*way), "force": force, "seconds": seconds}
    return {"kind": "surge", "id": id_, "at": point(200, 220)} | push | more


def tide(start, to, speed, id_="tide", **more):
    course = {"from": point(*start), "to": point(*to), "speed": speed}
    return {"kind": "tide", "id": id_} | course | more


def darkness(**more):
    return {
        "kind": "darkness",
        "id": "dark",
        "at": point(0, 0),
        "size": point(WIDTH, HEIGHT),
    } | more


def lantern(x, y, radius):
    return {"kind": "lantern", "id": f"lantern {x}", "at": point(x, y), "radius": radius}


def trigger(x, y, w, h, **more):
    area = {"at": point(x, y), "size": point(w, h)}
    return {"kind": "trigger", "id": "trigger", "signal": "go"} | area | more


def haul(way):
    """Takes the floor at arm's length, and goes over the hand to the far side of it."""
    return steps((25, stick(way + 0.3j)), (1, stick(way, True)))


HOLD_FLOOR = steps((20, stick(DOWN)), (5, stick(DOWN, True)), (1, stick(0j, True)))
HOLD_PEG = steps((20, stick(UP)), (5, stick(UP, True)), (1, stick(0j, True)))
CLIMB_PEG = steps((20, stick(UP)), (1, stick(UP, True)))


def drowned(take):
    return take.died(Cause.TIDE)


EXHIBITS = [
    Exhibit(
        "tilt",
        "Whoever lets go slides",
        booth(
            (330, ON_FLOOR),
            geometry=[box(0, FLOOR, WIDTH, HEIGHT - FLOOR, "ice"), box(860, 400, 60, 160)],
            props=[tilt(0.3, 1), crate(520, FLOOR - 70, 70)],
        ),
        script=steps((1, stick(UP))),
        effect=lambda take: take.head().real > 600,
        counter=HOLD_FLOOR,
        ticks=230,
        busiest=160,
    ),
    Exhibit(
        "surge",
        "Everything is left behind",
        booth(
            (480, ON_FLOOR),
            geometry=[GROUND, peg(480, FLOOR - 150), box(860, 200, 60, 360)],
            props=[surge((1, 0), 1.2, 0.5)],
        ),
        script=HOLD_PEG,
        effect=lambda take: 530 < take.head().real < 640 and take.head().imag < ON_FLOOR - 8,
        counter=IDLE,
        ticks=330,
        busiest=225,
    ),
    Exhibit(
        "tide",
        "A flood takes whoever stays low",
        booth(
            (480, 393),
            geometry=[GROUND, box(380, 420, 200, 140), peg(480, 280)],
            hazards=[tide((0, 540), (0, 370), 100)],
        ),
        script=steps((1, stick(UP))),
        effect=drowned,
        counter=CLIMB_PEG,
        ticks=300,
        busiest=230,
    ),
    Exhibit(
        "tide",
        "An avalanche gives chase",
        booth(
            (520, ON_FLOOR),
            hazards=[tide((200, 0), (560, 0), 200, look="avalanche", scroll=True)],
        ),
        script=steps((1, stick(UP + RIGHT))),
        effect=drowned,
        counter=haul(RIGHT),
        ticks=310,
        busiest=240,
    ),
    Exhibit(
        "tide",
        "A torn sheet has nothing to hold",
        booth(
            (400, ON_FLOOR),
            hazards=[tide((760, 0), (470, 0), 200, look="tear")],
            goal={"shape": rect(0, 0, 40, 40), "requires": "all"},
        ),
        script=steps((25, stick(RIGHT + 0.3j)), (2, stick(RIGHT, True)), (1, stick(0j, True))),
        effect=lambda take: bool(take.of_kind(EventKind.RELEASE)) and not take.died(),
        counter=haul(LEFT),
        ticks=290,
        busiest=230,
    ),
    Exhibit(
        "darkness",
        "Only lanterns show the way",
        booth(
            (300, ON_FLOOR),
            (620, ON_FLOOR),
            geometry=[GROUND, box(150, 330, 240, 30), box(690, 200, 200, 30)],
            props=[
                darkness(signal="go"),
                lantern(210, FLOOR - 30, 290),
                lantern(800, 170, 170),
                trigger(400, 440, 100, 120),
            ],
            hazards=[hazard("spikes", 730, FLOOR - 44, 180, 44)],
        ),
        script=steps((25, stick(RIGHT + 0.3j), stick(UP)), (1, stick(RIGHT, True), stick(UP))),
        effect=lambda take: take.mark("dark")[1::2] == (Mode.ON, 1.0),
        counter=haul(LEFT),
        ticks=130,
        busiest=24,
    ),
]
