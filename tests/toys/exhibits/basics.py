"""Crates, ropes, swings, spikes, voids, the plain materials, and assist beams."""

from protocol.vocabulary import GRIP_BODY, Cause, Condition, EventKind
from tests.hostd.rig import LEFT, RIGHT, UP, box, crate, hazard, rope, stick, swing
from tests.sample_levels import rect, solid
from tests.toys.exhibit import FLOOR, IDLE, WIDTH, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
GROUND = box(0, FLOOR, WIDTH, 80)


def lunge(way):
    """Reaches, grabs the floor, and pulls the head over the hand."""
    return steps((25, stick(way + 0.3j)), (40, stick(way, True)), (1, stick()))


def sway(holding):
    """Catches what hangs above, and pumps."""
    pumps = [(54, stick(way, holding)) for way in (LEFT, RIGHT) * 3]
    return steps((20, stick(UP)), (10, stick(UP, holding)), *pumps)


def swung(take):
    return take.seat().left_grip >= GRIP_BODY and max(it.real for it in take.heads()) > 600


def under(material):
    """A player on a plinth, in reach of a roof of this material."""
    return booth(
        (480, 393), geometry=[GROUND, box(440, 420, 80, 140), box(300, 220, 360, 70, material)]
    )


def hang_and(*aims):
    return steps((20, stick(UP)), (4, stick(UP, True)), *[(40, stick(aim, True)) for aim in aims])


def hangs(take):
    return bool(take.seat().left_grip) and not take.of_kind(EventKind.TEAR)


def slide(material):
    return booth((180, 240), geometry=[GROUND, solid(rect(100, 260, 620, 40, angle=0.3), material)])


def smeared(material):
    return booth((380, ON_FLOOR), geometry=[GROUND, box(470, FLOOR - 120, 110, 120, material)])


EXHIBITS = [
    Exhibit(
        "crate",
        "A light one can be lifted",
        booth((400, ON_FLOOR), props=[crate(480, FLOOR - 60, 60, mass=0.3)]),
        script=steps(
            (20, stick(RIGHT)), (5, stick(RIGHT, False, True)), (1, stick(UP, False, True))
        ),
        effect=lambda take: take.pose("crate")[0].imag < FLOOR - 110,
        counter=steps((25, stick(RIGHT)), (1, stick(UP))),
        ticks=110,
        busiest=42,
    ),
    Exhibit(
        "rope",
        "Hang on and pump",
        booth((480, 393), geometry=[GROUND, box(450, 420, 60, 140)], props=[rope(480, 40, 10)]),
        script=sway(True),
        effect=swung,
        counter=sway(False),
        ticks=200,
        busiest=140,
    ),
    Exhibit(
        "swing",
        "A rigid bar on a pin",
        booth((480, 393), geometry=[GROUND, box(450, 420, 60, 140)], props=[swing(480, 40, 240)]),
        script=sway(True),
        effect=swung,
        counter=sway(False),
        ticks=200,
        busiest=140,
    ),
    Exhibit(
        "spikes",
        "A touch splats",
        booth((370, ON_FLOOR), hazards=[hazard("spikes", 520, FLOOR - 44, 180, 44)]),
        script=lunge(RIGHT),
        effect=lambda take: take.died(Cause.SPIKES),
        counter=lunge(LEFT),
        ticks=90,
        busiest=36,
    ),
    Exhibit(
        "void",
        "A hole in the page",
        booth(
            (330, 333),
            geometry=[box(0, 360, 440, 280), box(760, 360, 200, 280)],
            hazards=[hazard("void", 440, 470, 320, 170)],
        ),
        script=lunge(RIGHT),
        effect=lambda take: take.died(Cause.VOID),
        counter=lunge(LEFT),
        ticks=130,
        busiest=66,
    ),
    Exhibit(
        "material:paper",
        "Holds a swinging player",
        under("paper"),
        script=hang_and(LEFT, RIGHT, LEFT),
        effect=hangs,
        counter=steps((1, stick(UP))),
        ticks=140,
        busiest=50,
    ),
    Exhibit(
        "material:rubber",
        "Holds a head on a steep slope",
        booth((300, 200), geometry=[GROUND, solid(rect(220, 190, 560, 40, angle=0.62), "rubber")]),
        script=IDLE,
        effect=lambda take: take.head().real < 380,
        counter=IDLE,
        counter_level=booth(
            (300, 200), geometry=[GROUND, solid(rect(220, 190, 560, 40, angle=0.62))]
        ),
        ticks=150,
        busiest=60,
    ),
    Exhibit(
        "material:ice",
        "A head slides, unless it holds on",
        slide("ice"),
        script=IDLE,
        effect=lambda take: take.head().real > 600,
        counter=steps((1, stick(0j, True))),
        ticks=130,
        busiest=70,
    ),
    Exhibit(
        "material:grease",
        "Coats a hand for six seconds",
        smeared("grease"),
        script=steps((25, stick(RIGHT)), (1, stick(UP + LEFT))),
        effect=lambda take: bool(take.seat().condition & Condition.RIGHT_GREASED),
        counter=steps((25, stick(LEFT)), (1, stick(UP + LEFT))),
        ticks=200,
        busiest=50,
    ),
    Exhibit(
        "material:nogrip",
        "Cannot be held",
        under("nogrip"),
        script=hang_and(UP),
        effect=lambda take: not take.of_kind(EventKind.GRAB),
        counter=hang_and(UP),
        counter_level=under("paper"),
        ticks=60,
        busiest=40,
    ),
    Exhibit(
        "assistBeam",
        "Holding one forfeits the clock",
        booth(
            (480, 393),
            geometry=[GROUND, box(440, 420, 80, 140)],
            assistBeams=[rect(300, 262, 360, 26)],
        ),
        script=hang_and(LEFT, RIGHT),
        effect=lambda take: take.snapshots[-1].forfeited == 1,
        counter=steps((1, stick(UP))),
        ticks=100,
        busiest=50,
    ),
]
