"""A lantern, which takes up a hand and swings from it."""

import cmath
from typing import Literal

from hostd.sim.arm import Arm
from hostd.sim.character import Character
from hostd.sim.physics import ANY_WALL
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.items.item import Item, Memory
from levels import props
from levels.items import LANTERN_DROP, Carriage
from levels.parts import RELIC_RADIUS
from levels.polygons import unit
from protocol.vocabulary import TICK_RATE, Mode, limit

SWAY_KEPT = 0.94  # of its speed about the hand, each tick: three or four swings
MAX_SWAY = 400.0  # px/s about the hand: it swings, but never whirls


class _Memory(Memory, array_like=True):
    side: Literal[0, 1] | None = None


class Lantern(Item):
    memory: _Memory
    patience = 45 * TICK_RATE  # a lone player throws it ahead, and climbs by its light

    def __init__(self, stage: Stage, number: int, prop: props.Lantern) -> None:
        super().__init__(stage, number, prop, _Memory())

    def accepts(self, taker: Character) -> bool:
        """Nobody is left without a hand to climb with."""
        left, right = taker.arms
        return not ((left.grip and right.grip) or left.busy or right.busy)

    def taken(self, carrier: Character) -> None:
        if self.memory.side is None:
            nearer = min((arm for arm in carrier.arms if not arm.grip), key=self._distance)
            self.memory.side = 1 if nearer.side else 0
        self._arm(carrier).busy = True

    def given_up(self, carrier: Character, clock: int) -> None:
        self._arm(carrier).busy = False
        self.memory.side = None

    def perch(self, carrier: Character, top: complex, up: complex) -> complex:
        arm, body, physics = self._arm(carrier), self.body, self.stage.physics
        arm.busy = True  # a statue that is moved has new arms
        hand = arm.hand
        sway = limit(body.velocity - hand.velocity, MAX_SWAY) * SWAY_KEPT
        drift = (hand.velocity + sway + physics.gravity / TICK_RATE) / TICK_RATE
        at = hand.at + (unit(body.at + drift - hand.at) or -up) * LANTERN_DROP
        if not arm.ghost and (wall := physics.nearest(at, RELIC_RADIUS, ANY_WALL)):
            clear = wall[1] + wall[3] * RELIC_RADIUS
            at = hand.at + (unit(clear - hand.at) or up) * LANTERN_DROP
        body.velocity = hand.velocity + limit((at - body.at) * TICK_RATE - hand.velocity, MAX_SWAY)
        body.at, body.angle = at, cmath.phase((at - hand.at) * -1j)
        return top

    def show_carried(self, carrier: Character, clock: int) -> None:
        self.show(Mode.CARRIED, Carriage(carrier.seat, self._arm(carrier).side).detail)

    def _arm(self, carrier: Character) -> Arm:
        return carrier.arms[self.memory.side or 0]

    def _distance(self, arm: Arm) -> float:
        return abs(arm.hand.at - self.body.at)
