"""The assists that the simulation itself obeys. Each counter-case is the same play without it."""

from protocol.assists import NO_ASSISTS, Assists
from protocol.vocabulary import GRIP_WORLD, Cause, EventKind
from tests.hostd.rig import UP, box, stick
from tests.toys.exhibit import FLOOR, HEIGHT, IDLE, WIDTH, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
REACH_UP = steps((45, stick(UP)), (1, stick(UP, True)))
DROP = 1700  # px: well past the longest fall that anybody survives


def exhibit(kind, title, level, script, effect, ticks, busiest, **assists):
    helped = {"assists": Assists(**assists), "counter_assists": NO_ASSISTS}
    return Exhibit(f"assist:{kind}", title, level, script, effect, script, ticks, busiest, **helped)


def under(gap, material="paper"):
    """A beam this far above the head."""
    beam = box(330, ON_FLOOR - gap - 40, 300, 40, material)
    return booth((480, ON_FLOOR), geometry=[box(0, FLOOR, WIDTH, HEIGHT - FLOOR), beam])


def over_a_pit():
    """A greasy beam, and a ledge that is too narrow to land on again."""
    ledge, beam = box(390, 330, 60, 30), box(330, 150, 360, 40, "grease")
    return booth((420, 303), geometry=[ledge, beam, box(0, FLOOR, WIDTH, HEIGHT - FLOOR)])


EXHIBITS = [
    exhibit(
        "grab",
        "A hand catches from further off",
        under(151),
        REACH_UP,
        lambda take: take.seat().left_grip == GRIP_WORLD,
        ticks=70,
        busiest=50,
        grab=True,
    ),
    exhibit(
        "stickyGrip",
        "Not even grease tears a grip",
        over_a_pit(),
        steps((25, stick(UP + 0.8)), (1, stick(0.8 + UP, True))),
        lambda take: take.seat().left_grip == GRIP_WORLD and not take.of_kind(EventKind.TEAR),
        ticks=120,
        busiest=60,
        sticky_grip=True,
    ),
    exhibit(
        "noFallDamage",
        "No landing is too hard",
        booth(
            (480, FLOOR - DROP),
            bounds={"x": -1100, "y": FLOOR - DROP - 60, "w": 3300, "h": DROP + 500},
            geometry=[box(-1100, FLOOR, 3300, 440)],
        ),
        IDLE,
        lambda take: bool(take.of_kind(EventKind.IMPACT)) and not take.died(Cause.IMPACT),
        ticks=130,
        busiest=74,
        no_fall_damage=True,
    ),
]
