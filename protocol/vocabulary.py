"""The words and limits that every program shares.

A point or vector is a complex number, x + yj, in pixels with y down.
"""

from enum import IntEnum, IntFlag
from typing import NamedTuple

TICK_RATE = 60  # Hz
MAX_SEATS = 4
MAX_BODIES = 120  # moving bodies in one level, besides the players
MAX_MARKS = 40  # in one snapshot: those nearest to a player, if a level has more
NO_SEAT = 255  # the seat of an event that belongs to the whole party
LEFT, RIGHT = SIDES = (0, 1)

GRAVITY = 1500.0  # px/s²
HEAD_RADIUS = 26.0  # px
HAND_RADIUS = 10.0  # px
REACH = 118.0  # px from the centre of a head to the centre of its hand
STRETCHED_REACH = 176.0  # px, after a dab of stretch ink
PLAYER_MASS = 1.4  # a head and both hands
HEAVY_MASS = 4.0  # a crate that no arm can lift: it is drawn darker, and steers like the ground
GRIP_PULL = 0.25  # of a trigger's travel: any less holds nothing
STRAIN_WARNING = 0.7  # of a grip's break force: the arm thins and the pad shakes

# What a hand holds, in one byte.
NO_GRIP = 0
GRIP_WORLD = 1
GRIP_SEAT = 2  # plus the seat
GRIP_BODY = GRIP_SEAT + MAX_SEATS  # plus the index of the level's moving body


class Button(IntEnum):
    USE = 0
    DROP = 1
    HOLLER = 2
    RESPAWN = 3


class Intent(NamedTuple):
    """What one seat asks of its character. Pairs are (left, right)."""

    aims: tuple[complex, complex] = (0j, 0j)  # no longer than 1
    pulls: tuple[float, float] = (0.0, 0.0)  # 0 to 1; a key or button pulls all the way
    buttons: frozenset[Button] = frozenset()


class Lane(IntEnum):
    WS = 0
    UDP = 1


class SeatState(IntEnum):
    ALIVE = 0
    DEAD = 1
    FROZEN = 2
    DRONE = 3


class Condition(IntFlag):
    """What has been done to a living player."""

    STRETCHED = 1
    LEFT_GREASED = 2
    RIGHT_GREASED = 4
    ANCHORED = 8  # by a paperweight
    CARRIED = 16  # by the drone, or in a barrel: nothing can touch them
    STRANDED = 32  # long enough to call the drone
    SHIELDED = 64  # in Showdown: nobody can take hold of them yet
    SLIPPING = 128  # in Showdown: a hold between them and another player is about to be broken


class Mode(IntEnum):
    """What a toy is doing. Each kind uses a few of these."""

    REST = 0
    ON = 1
    WARNING = 2
    BUSY = 3
    RECOVERING = 4
    GONE = 5
    CARRIED = 6
    DONE = 7


FIRING = (Mode.ON, Mode.DONE)  # a toy shows one of these while it fires a signal; DONE is for good


class HandPose(IntEnum):
    OPEN = 0
    REACHING = 1  # a press now would catch something
    GRASPING = 2  # the button is down, with nothing to hold
    FIST = 3


class Phase(IntEnum):
    PLAYING = 0
    PAUSED = 1
    CLEARED = 2


class Cause(IntEnum):
    """Why a player died."""

    BOUNDS = 0
    IMPACT = 1
    SPIKES = 2
    VOID = 3
    CRUSHED = 4
    GAVE_UP = 5
    LASER = 6
    SAW = 7
    HEAT = 8
    TIDE = 9


class EventKind(IntEnum):
    GRAB = 0
    RELEASE = 1
    TEAR = 2
    MISS = 3
    IMPACT = 4
    DEATH = 5
    RESPAWN = 6
    WIPE = 7
    CHECKPOINT = 8
    ARRIVE = 9
    OBJECTIVE = 10
    CLEAR = 11
    JOIN = 12
    LEAVE = 13
    PICKUP = 14
    DROP = 15
    USE = 16
    PHOTO = 17
    SERVE = 18
    PARCEL = 19
    SWITCH = 20
    LAUNCH = 21
    BOUNCE = 22
    CRUMBLE = 23
    RESCUE = 24
    SWAT = 25
    COUNT = 26  # each second before a round starts
    GO = 27
    SLIP = 28  # that seat has held another player for too long


# The detail of each of these is the number of a toy.
TOY_EVENTS = frozenset(kind for kind in EventKind if kind >= EventKind.PICKUP)


# build(Kind, values) makes a NamedTuple from all of its values, in half of Kind(*values)'s time.
build = tuple.__new__


def limit(vector: complex, length: float = 1.0) -> complex:
    """The vector, shortened to `length` if it is longer."""
    size = abs(vector)
    return vector if size <= length else vector * (length / size)
