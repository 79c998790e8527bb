"""Pose outlines, parcels, and the objectives that need no other toy."""

from dataclasses import replace

from protocol.vocabulary import Button, EventKind, Mode
from tests.hostd.rig import LEFT, RIGHT, stick
from tests.sample_levels import point, rect
from tests.toys.exhibit import FLOOR, Exhibit, booth, steps
from tests.toys.posing import posing

ON_FLOOR = FLOOR - 27


def parcel(x, y, parcel_id="sailor-hat"):
    return {"kind": "parcel", "id": f"parcel {parcel_id}", "at": point(x, y), "parcelId": parcel_id}


def home_straight(**changes):
    goal = {"shape": rect(520, FLOOR - 120, 150, 120), "requires": "all"}
    return booth((400, ON_FLOOR), goal=goal, **changes)


def dash(*first):
    return steps(*first, (25, stick(RIGHT + 0.3j)), (40, stick(RIGHT, True)), (1, stick()))


def cleared_with(bit):
    return lambda take: bool(take.of_kind(EventKind.CLEAR) and take.snapshots[-1].scored >> bit & 1)


EXHIBITS = [
    posing("disco", "Fill it, and hold still", busiest=170),
    replace(posing("pyramid", "Three make a pyramid", busiest=345), kind="objective:pose"),
    Exhibit(
        "parcel",
        "A touch unwraps a sticker",
        booth((360, ON_FLOOR), props=[parcel(490, FLOOR - 30), parcel(720, FLOOR - 30, "crab")]),
        script=steps((1, stick(RIGHT))),
        effect=lambda take: take.modes("parcel sailor-hat") == [Mode.REST, Mode.BUSY, Mode.DONE],
        counter=steps((1, stick(LEFT))),
        ticks=160,
        busiest=45,
    ),
    Exhibit(
        "objective:clock",
        "At the flag within par",
        home_straight(parSeconds=2),
        script=dash(),
        effect=cleared_with(0),
        counter=dash((120, stick())),
        ticks=200,
        busiest=32,
    ),
    Exhibit(
        "objective:flawless",
        "At the flag with no splat",
        home_straight(),
        script=dash(),
        effect=cleared_with(1),
        counter=dash((1, stick(0j, False, False, Button.RESPAWN)), (90, stick())),
        ticks=180,
        busiest=32,
    ),
]
