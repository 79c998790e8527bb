"""What is picked up, and the objectives that are won with it."""

from protocol.vocabulary import REACH, Button, Condition, EventKind, Mode
from tests.hostd.rig import DOWN, LEFT, RIGHT, UP, box, relic, stick
from tests.sample_levels import point, rect
from tests.toys.exhibit import FLOOR, WIDTH, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
GROUND = box(0, FLOOR, WIDTH, 80)


def item(kind, x, y, **fields):
    return {"kind": kind, "id": kind, "at": point(x, y), **fields}


def plate(x, y, *slots, recipe="sashimi", **fields):
    return item("plate", x, y, recipeId=recipe, slots=list(slots), **fields)


def thruster(x, y, charges=3, impulse=700):
    return item("thruster", x, y, impulse=impulse, charges=charges)


def door(x, y, signal="gate", **fields):
    return (
        item("door", x, y, size=point(40, 220), signal=signal, openOffset=point(0, -200), speed=300)
        | fields
    )


def aiming_for(kind, **fields):
    """The objectives of a level, with this one first."""
    others = [{"kind": "clock", "id": "quick"}, {"kind": "flawless", "id": "clean"}]
    return [{"kind": kind, "id": "task", **fields}, *others]


def use(aim=0j, left=False, right=False):
    return stick(aim, left, right, Button.USE)


def drop(aim=0j):
    return stick(aim, False, False, Button.DROP)


def crawl(way, lunges):
    return [(25, stick(way + 0.3j)), (35, stick(way, True))] * lunges + [(1, stick())]


def scored(take):
    return bool(take.snapshots[-1].scored & 1)


def highest(take, seat=0):
    return min(head.imag for head in take.heads(seat))


def ingredients(x, y, *names, spacing=0):
    return [relic(x + at * spacing, y, name) for at, name in enumerate(names)]


def sandwich_bar(filling):
    """The filling lies in the way, and there is more tofu out of reach."""
    return booth(
        (260, ON_FLOOR),
        props=[
            plate(700, FLOOR, "bread", "tofu", "pickle", recipe="vegan-sandwich"),
            *ingredients(330, FLOOR - 30, "bread", filling, "pickle", spacing=60),
            relic(300, 260, "tofu") | {"id": "more"},
        ],
        objectives=aiming_for("recipe", recipeId="vegan-sandwich"),
    )


EXHIBITS = [
    Exhibit(
        "relic",
        "Whatever you touch piles up on your head",
        booth(
            (330, ON_FLOOR),
            props=[
                *ingredients(380, FLOOR - 40, "bread", "lettuce", "tomato", spacing=30),
                relic(640, 400, "gold"),
                *ingredients(160, 300, "avocado", "prawn", "friend", spacing=150),
            ],
        ),
        script=steps((25, stick(RIGHT)), (1, stick(RIGHT + UP / 2))),
        effect=lambda take: (
            take.mark("tomato").mode is Mode.CARRIED and take.pose("tomato")[0].imag < FLOOR - 110
        ),
        counter=steps((1, stick(LEFT))),
        ticks=60,
        busiest=50,
    ),
    Exhibit(
        "plate",
        "It catches what its recipe lists",
        booth(
            (240, ON_FLOOR),
            props=[
                plate(570, FLOOR, "salmon", "tuna", "prawn"),
                *ingredients(240, ON_FLOOR, "tuna", "salmon"),
                relic(800, 420, "prawn"),
            ],
        ),
        script=steps(*[(19, stick(RIGHT + UP)), (1, drop(RIGHT + UP))] * 2, (1, stick(RIGHT))),
        effect=lambda take: take.mark("plate").detail == 0b011,
        counter=steps(*[(19, stick(LEFT + UP)), (1, drop(LEFT + UP))] * 2, (1, stick())),
        ticks=100,
        busiest=66,
    ),
    Exhibit(
        "key",
        "Bring it to the door with the same badge",
        booth(
            (300, ON_FLOOR),
            props=[item("key", 390, ON_FLOOR, lockId="gate"), door(620, FLOOR - 220)],
            geometry=[GROUND, box(590, 0, 100, FLOOR - 220)],
        ),
        script=steps(*crawl(RIGHT, 2)),
        effect=lambda take: take.mark("key").mode is Mode.DONE and take.pose("door")[0].imag < 250,
        counter=steps((25, stick(RIGHT)), *crawl(LEFT, 1)),
        ticks=170,
        busiest=48,
    ),
    Exhibit(
        "thruster",
        "Each charge is a puff away from the aim",
        booth((300, ON_FLOOR), props=[thruster(300, ON_FLOOR)]),
        script=steps(
            (20, stick(DOWN)),
            (1, use(DOWN)),
            (20, stick(DOWN + LEFT)),
            (1, use(DOWN + LEFT)),
            (1, stick(DOWN + LEFT)),
        ),
        effect=lambda take: highest(take) < FLOOR - 300 and take.head().real > 450,
        counter=steps((20, stick(UP)), (1, use(UP)), (1, stick())),
        ticks=75,
        busiest=48,
    ),
    Exhibit(
        "paperweight",
        "It pins you in mid-air, as a ledge for a friend",
        booth((480, 290), (520, 90), props=[item("paperweight", 480, 290)]),
        script=steps((4, stick(), stick()), (1, use(), stick()), (1, stick(), stick(UP + RIGHT))),
        effect=lambda take: take.head(0).imag < 320 and take.head(1).imag < 260,
        counter=steps((1, stick(), stick(UP + RIGHT))),
        ticks=130,
        busiest=110,
    ),
    Exhibit(
        "stretchInk",
        "Flick it at a friend for longer arms",
        booth((260, ON_FLOOR), (640, ON_FLOOR), props=[item("stretchInk", 260, ON_FLOOR)]),
        script=steps(
            (20, stick(RIGHT), stick(UP)), (1, use(RIGHT), stick(UP)), (1, stick(RIGHT), stick(UP))
        ),
        effect=lambda take: (
            take.seat(1).condition & Condition.STRETCHED
            and abs(take.seat(1).hands[0].at - take.head(1)) > REACH + 40
        ),
        counter=steps((20, stick(LEFT), stick(UP)), (1, use(LEFT), stick(UP))),
        ticks=60,
        busiest=27,
    ),
    Exhibit(
        "lantern",
        "It takes up a hand, and swings from it",
        booth((400, ON_FLOOR), props=[item("lantern", 500, ON_FLOOR - 10)]),
        script=steps((25, stick(RIGHT)), (1, stick(RIGHT + 0.6 * UP))),
        effect=lambda take: (
            take.mark("lantern").mode is Mode.CARRIED
            and abs(take.pose("lantern")[0] - take.seat().hands[0].at - 34j) < 8
        ),
        counter=steps((1, stick(LEFT))),
        ticks=120,
        busiest=70,
    ),
    Exhibit(
        "camera",
        "Use takes a photo",
        booth((400, ON_FLOOR), (560, ON_FLOOR), props=[item("camera", 400, ON_FLOOR)]),
        script=steps((30, stick(UP + LEFT), stick(UP)), (1, use(UP + LEFT), stick(UP))),
        effect=lambda take: [round(it.x, -1) for it in take.of_kind(EventKind.PHOTO)] == [480],
        counter=steps((30, stick(), stick()), (1, stick(), use())),
        ticks=50,
        busiest=34,
    ),
    Exhibit(
        "objective:haul",
        "Bring the gold staple to the goal",
        booth(
            (330, ON_FLOOR),
            props=[relic(330, FLOOR - 140, "gold")],
            goal={"shape": rect(600, FLOOR - 130, 200, 130), "requires": "all"},
            objectives=aiming_for("haul", relicIds=["gold"]),
        ),
        script=steps((25, stick(UP)), *crawl(RIGHT, 2)),
        effect=scored,
        counter=steps(*crawl(RIGHT, 2)),
        ticks=160,
        busiest=75,
    ),
    Exhibit(
        "objective:recipe",
        "Fill the plate",
        sandwich_bar("tofu"),
        script=steps(*crawl(RIGHT, 2)),
        effect=scored,
        counter=steps(*crawl(RIGHT, 2)),
        counter_level=sandwich_bar("sausage"),
        ticks=150,
        busiest=92,
    ),
    Exhibit(
        "objective:snapshot",
        "Photograph a handstand",
        booth(
            (480, ON_FLOOR),
            props=[item("camera", 480, ON_FLOOR)],
            objectives=aiming_for("snapshot", predicate={"anyInverted": True}),
        ),
        script=steps((10, stick()), (60, stick(UP, True, True)), (1, use(UP, True, True))),
        effect=scored,
        counter=steps((70, stick(UP)), (1, use(UP))),
        ticks=90,
        busiest=74,
    ),
]
