"""The handle, and the referee who calls each round."""

from levels import rounds
from protocol.vocabulary import TICK_RATE, EventKind, Mode
from tests.hostd.rig import RIGHT, stick
from tests.sample_levels import point, rect
from tests.toys.exhibit import FLOOR, Exhibit, booth
from tests.toys.exhibits.machines import crawl, pull, together

START = round(rounds.START_S * TICK_RATE)
APPEARS = START + round(rounds.HANDLE_AFTER_S * TICK_RATE)
ON_FLOOR = FLOOR - 27


def ring(kind, *spawns, **changes):
    return booth(*spawns, arena=kind, objectives=[], maxPlayers=len(spawns), **changes)


def won_by_the_first_seat(take):
    return [event.seat for event in take.of_kind(EventKind.CLEAR)] == [0]


SPOTS = [
    {"kind": "handle", "id": f"spot-{at}", "at": point(x, FLOOR)}
    for at, x in enumerate((440, 680, 110))
]
FINISH = {"shape": rect(420, FLOOR - 140, 160, 140), "requires": "any"}

EXHIBITS = [
    Exhibit(
        "handle",
        "It appears at one of its spots, and whoever pulls it over wins",
        ring("handle", (330, ON_FLOOR), (820, ON_FLOOR), props=SPOTS),
        script=together(pull(RIGHT, after=APPEARS, hold=110), [stick()]),
        effect=lambda take: won_by_the_first_seat(take) and take.mark("spot-0").mode is Mode.DONE,
        counter=together(pull(RIGHT, after=START, hold=110), [stick()]),
        ticks=APPEARS + 130,
        busiest=APPEARS + 30,
    ),
    Exhibit(
        "referee",
        "The first to the goal after the count is crowned",
        ring("race", (330, ON_FLOOR), (200, ON_FLOOR), goal=FINISH),
        script=together([stick()] * START + crawl(RIGHT), [stick()]),
        effect=won_by_the_first_seat,
        counter=together(crawl(RIGHT), [stick()]),
        ticks=START + 110,
        busiest=START + 90,
    ),
]
