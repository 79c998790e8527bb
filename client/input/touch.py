"""What a seat's hands have hold of, for the assists that work them."""

from typing import NamedTuple

from levels.parts import Layout
from protocol.packets import Hand, Snapshot
from protocol.vocabulary import GRIP_BODY, GRIP_WORLD, NO_GRIP, HandPose

LOOSE_KINDS = frozenset({"crate"})  # a hand can take one along, so it is nothing to hang from


class Touch(NamedTuple):
    at: complex = 0j
    holding: bool = False
    firm: bool = False  # what it holds will bear the player: it is no friend, and nothing loose
    in_reach: bool = False  # it is open, and would catch something


Touches = tuple[Touch, Touch]
NUMB = (Touch(), Touch())


def touches(snapshot: Snapshot, seat: int, layout: Layout) -> Touches:
    for view in snapshot.seats:
        if view.seat == seat:
            left, right = view.hands
            return _touch(left, layout), _touch(right, layout)
    return NUMB


def _touch(hand: Hand, layout: Layout) -> Touch:
    grip = hand.grip
    return Touch(hand.at, grip != NO_GRIP, _is_firm(grip, layout), hand.pose == HandPose.REACHING)


def _is_firm(grip: int, layout: Layout) -> bool:
    if grip < GRIP_BODY:
        return grip == GRIP_WORLD
    spans = zip(layout.toys, layout.toy_spans, strict=True)
    return not any(grip - GRIP_BODY in span and toy.kind in LOOSE_KINDS for toy, span in spans)
