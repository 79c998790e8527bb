"""Crates, ropes, swings, spikes and voids."""

from protocol.vocabulary import Cause
from tests.hostd.rig import LEFT, RIGHT, UP, crate, hazard, stick
from tests.toys.exhibit import FLOOR, Exhibit, booth, steps

ON_FLOOR = FLOOR - 27


def lunge(way):
    """Reaches, grabs the floor, and pulls the head over the hand."""
    return steps((25, stick(way + 0.3j)), (40, stick(way, True)), (1, stick()))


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
        "spikes",
        "A touch splats",
        booth((330, ON_FLOOR), hazards=[hazard("spikes", 480, FLOOR - 44, 180, 44)]),
        script=lunge(RIGHT),
        effect=lambda take: take.died(Cause.SPIKES),
        counter=lunge(LEFT),
        ticks=90,
        busiest=36,
    ),
]
