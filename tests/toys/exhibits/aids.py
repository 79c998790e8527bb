"""The rescue drone, the cat and extra checkpoints."""

from protocol.assists import NO_ASSISTS, Assists
from protocol.vocabulary import Button, Condition, EventKind, SeatState
from tests.hostd.rig import DOWN, RIGHT, box, hazard, stick
from tests.sample_levels import point
from tests.toys.exhibit import FLOOR, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27
USE, GIVE_UP = stick(0j, False, False, Button.USE), stick(0j, False, False, Button.RESPAWN)


def drone(x, y, id_="drone", **more):
    return {"kind": "rescueDrone", "id": id_, "at": point(x, y), **more}


def walled_in(*more_spawns, **changes):
    """The first player is behind a wall, and the second has reached the checkpoint beyond it."""
    defaults = {
        "geometry": [box(0, FLOOR, 960, 80), box(330, 250, 70, FLOOR - 250, "nogrip")],
        "checkpoints": [{"at": point(740, ON_FLOOR)}],
        "props": [drone(220, 120)],
    }
    return booth((190, ON_FLOOR), (840, ON_FLOOR), *more_spawns, **defaults | changes)


def chasm(*more_spawns, **changes):
    defaults = {
        "geometry": [
            box(0, FLOOR, 560, 80),
            box(560, FLOOR + 60, 200, 20),
            box(760, FLOOR, 200, 80),
        ],
        "hazards": [hazard("spikes", 570, FLOOR + 10, 180, 50)],
        "checkpoints": [{"at": point(870, ON_FLOOR)}],
    }
    return booth((440, ON_FLOOR), *more_spawns, **defaults | changes)


def wipes(count):
    return [(1, GIVE_UP), (59, stick())] * count


def fly_across(count):
    return steps(*wipes(count), (200, stick()), (100, stick(RIGHT + DOWN / 10)), (1, stick()))


def _flown_across(take):
    states = [snapshot.seats[0].state for snapshot in take.snapshots]
    landed = states[-1] == SeatState.ALIVE and take.head().real > 760
    return SeatState.DRONE in states and landed and take.snapshots[-1].deaths == 3


def _detour(kind, title):
    """The player crawls up to it, and then gives up."""
    return Exhibit(
        kind,
        title,
        booth((400, ON_FLOOR), checkpoints=[{"at": point(600, ON_FLOOR), "optional": True}]),
        script=(script := steps(*CRAWL, (20, stick()), (1, GIVE_UP), (1, stick()))),
        effect=lambda take: abs(take.of_kind(EventKind.RESPAWN)[-1].x - 600) < 1,
        counter=script,
        ticks=150,
        busiest=80,
        assists=Assists(extra_checkpoints=True),
        counter_assists=NO_ASSISTS,
    )


CRAWL = (25, stick(RIGHT + 0.3j)), (40, stick(RIGHT, True))

EXHIBITS = [
    Exhibit(
        "rescueDrone",
        "Lifts a stranded player out",
        walled_in(),
        script=steps((1230, stick()), (1, USE), (1, stick())),
        effect=lambda take: (
            abs(take.head() - (740 + ON_FLOOR * 1j)) < 10
            and not take.seat().condition & Condition.CARRIED
            and not take.died()
        ),
        counter=steps((1100, stick()), (1, USE), (1, stick())),
        ticks=1420,
        busiest=1335,
    ),
    Exhibit(
        "cat",
        "Bats a failing party into the air",
        chasm(),
        script=fly_across(3),
        effect=_flown_across,
        counter=fly_across(2),
        ticks=540,
        busiest=357,
        assists=Assists(cat_after=3),
    ),
    _detour("extraCheckpoint", "Counts for those who ask"),
    _detour("assist:extraCheckpoints", "A nearer place to come back"),
]
