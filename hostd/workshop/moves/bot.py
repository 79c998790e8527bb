"""A seat as a move sees it: where it is, what it holds, and the keys that it can ask for."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from hostd.sim.arm import Arm
from hostd.sim.character import Character
from hostd.sim.physics import ANY_SOLID
from hostd.sim.world import World
from hostd.workshop.fingers import BEAT, DWELL, Fingers, Keys
from levels import props
from levels.shapes import Region, footprint
from protocol.vocabulary import GRIP_SEAT, HEAD_RADIUS, MAX_SEATS

TAP = DWELL // BEAT  # beats
TOUCH = HEAD_RADIUS + 2.0  # px from a head's centre

Move = Iterator[Keys]


@dataclass(slots=True)
class Bot:
    world: World
    seat: int
    fingers: Fingers
    dice: Random
    burden: str | None = None  # a piece that a hand must not let go of

    @property
    def body(self) -> Character:
        return self.world.party.living[self.seat]

    @property
    def head(self) -> complex:
        return self.body.head.at

    @property
    def down(self) -> complex:
        return 1j / self.world.physics.turn

    @property
    def grounded(self) -> bool:
        return bool(self.world.physics.nearest(self.head, TOUCH, ANY_SOLID))

    @property
    def weightless(self) -> bool:
        rooms = (it for it in self.world.level.props if isinstance(it, props.ZeroG) and it.g < 0.2)
        return any(Region(footprint(room)).touches(self.head) for room in rooms)

    def hands(self) -> list[Arm]:
        """Those that it may use."""
        return [
            arm
            for arm in self.body.arms
            if not (arm.busy or (arm.grip and arm.grip.piece == self.burden))
        ]

    def keys(self, way: complex, *closed: Arm) -> Keys:
        """`way` is across the page. The other hands open, unless they have a burden."""
        free = self.hands()
        left, right = (
            arm in closed or bool(arm.grip and arm not in free) for arm in self.body.arms
        )
        return Keys(way * self.world.physics.turn, left, right)

    def holding(self) -> list[Arm]:
        return [arm for arm in self.hands() if arm.grip]

    def needed_holds(self) -> list[Arm]:
        """A friend is let go by whoever has anything else to rest on."""
        held = self.holding()
        own = [
            arm for arm in held if arm.target and not 0 <= arm.target.code - GRIP_SEAT < MAX_SEATS
        ]
        return own if own or not held or self.grounded else held

    def veer(self, way: complex, odds: float) -> complex:
        """Now and then, an eighth or a quarter of a turn off."""
        if self.dice.random() >= odds:
            return way
        return way * cmath.rect(1, self.dice.choice((-2, -1, -1, -1, 1, 1, 1, 2)) * math.pi / 4)
