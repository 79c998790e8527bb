"""How things walk and fly, as tables that host and client both read.

A walk's phase comes from the distance covered and never from the clock, so no foot slides.
"""

import math
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

Dials = TypeVar("Dials", bound=msgspec.Struct)

FOOTFALLS = (0.0, 0.25, 0.5, 0.75)  # of a stride: near hind, near fore, far hind, far fore


def checked(preset: Dials) -> Dials:
    """Raises ValueError, naming the dial, if one is out of its range."""
    try:
        return msgspec.convert(msgspec.to_builtins(preset), type(preset))
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


class Walk(msgspec.Struct, frozen=True):
    """Lengths are in heights at the shoulder."""

    speed: Annotated[float, Meta(ge=0.2, le=4)]  # a second
    stride: Annotated[float, Meta(ge=0.3, le=2.2)]  # between two falls of one foot: legs end there
    stance: Annotated[float, Meta(ge=0.25, le=0.75)]  # of a stride spent planted: under half runs
    lift: Annotated[float, Meta(ge=0, le=0.25)]  # of a swinging foot: any higher is a march
    bob: Annotated[float, Meta(ge=0, le=0.06)]  # of the body: any more is a hop

    def foot(self, walked: float, footfall: float) -> complex:
        """From its place when standing, with +x ahead."""
        phase, sweep = (walked / self.stride - footfall) % 1, self.stride * self.stance
        if phase < self.stance:
            return complex(sweep / 2 - phase * self.stride)
        swung = math.pi * (phase - self.stance) / (1 - self.stance)
        return complex(-sweep / 2 * math.cos(swung), -self.lift * math.sin(swung))

    def rise(self, walked: float) -> float:
        """Of the body, twice in a stride."""
        return self.bob * math.sin(2 * math.tau * walked / self.stride)


class Flight(msgspec.Struct, frozen=True):
    speed: Annotated[float, Meta(ge=100, le=3600)]  # px/s: any faster is drawn as a leap
    agility: Annotated[float, Meta(ge=1, le=20)]  # 1/s: how fast it closes on what it wants
    bank: Annotated[float, Meta(ge=0, le=0.6)]  # rad into its speed: any more looks like a crash
    beats: Annotated[float, Meta(ge=1, le=12)]  # turns of a rotor a second: any more would strobe
    bob: Annotated[float, Meta(ge=0, le=8)]  # px, drawn only

    def lean(self, across: float) -> float:
        """At this speed across the screen."""
        return self.bank * math.tanh(2 * across / self.speed)

    def blade(self, seconds: float) -> float:
        """A rotor's width from the side, between -1 and 1."""
        return math.cos(math.tau * self.beats * seconds)

    def rise(self, seconds: float) -> float:
        return self.bob * math.sin(self.beats * seconds)


# Longer in the stride and the stance than a cat with somewhere to be.
STROLL = checked(Walk(speed=1.5, stride=1.05, stance=0.64, lift=0.15, bob=0.02))

# The drone outruns a falling head, and is gentler with one aboard.
DASH = checked(Flight(speed=3000, agility=6, bank=0.5, beats=7, bob=3))
LADEN = checked(Flight(speed=1100, agility=4, bank=0.35, beats=9, bob=0))
# A player with a propeller: a little faster than a good swing, and easy to stop.
WHIRL = checked(Flight(speed=440, agility=9, bank=0.35, beats=6, bob=0))
