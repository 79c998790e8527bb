"""Swings until letting go would lead somewhere, and then catches hold."""

from typing import NamedTuple

from hostd.opponents.atlas import LOST, Atlas, Footing
from hostd.opponents.flight import ANY_HOLD, Air, is_firm
from hostd.opponents.strengths import Skill
from hostd.opponents.way import Way
from hostd.sim.arm import Arm
from hostd.workshop.fingers import DWELL, Keys
from hostd.workshop.moves import Bot
from levels.polygons import dot, unit
from protocol.vocabulary import HEAD_RADIUS, REACH, TICK_RATE

FLIGHT_S = 2.2  # that it pictures
CATCH_RADIUS = 108.0  # px from the head
GAIN = 150.0  # px nearer, for which it lets go
BOLDER_RADIUS, BOLDER_GAIN, BOLDEST = 7.0, 20.0, 5  # for each swing in vain, up to so many
PER_SECOND = 250.0  # px: what a second in the air costs
TEARING_SPEED = 700.0  # px/s: a faster catch may not hold
DRIFT = 70.0  # px that a hold may move before it gets there
CLOSING_S = 0.2  # before a catch, at which the hands close
TURNING_SPEED = 30.0  # px/s: a swing this slow is at its end
SHORTEST_PUSH, LONGEST_PUSH, LONGEST_ON_A_ROPE = 14, 50, 110  # ticks
WEIGHTLESS = 400.0  # px/s²
OVERHEAD = -0.8  # the cosine, from straight down, of a way that is sprung at and not swung for
STEEP_OFF_A_FLOOR, STEEP_FROM_A_HANG = 0.8, 0.3  # odds that it launches upwards as well


class Catch(NamedTuple):
    cost: float  # px from the target, and the time that it takes
    seconds: float
    head: complex
    hold: complex
    springy: bool = False


class Leaper:
    def __init__(self, bot: Bot, atlas: Atlas, air: Air, skill: Skill) -> None:
        self._bot, self._atlas, self._air, self._skill = bot, atlas, air, skill
        self._physics = bot.world.physics
        self._push, self._pushed_at, self._launch = 0, 0, 0j  # 1 is onward, and -1 back
        self._swings = 0
        self._radius = bot.dice.uniform(0.75, 1.0) * CATCH_RADIUS  # so that no fall is repeated
        self._let_go_at = -DWELL

    @property
    def leaving(self) -> bool:
        """It has only just let go, and must not take hold again."""
        return self._bot.world.clock - self._let_go_at < DWELL + 2

    def start_afresh(self) -> None:
        self._push = self._swings = 0

    def swing(self, way: Way, path: list[complex], anchor: Arm, lean: complex) -> Keys:
        bot, head = self._bot, self._bot.body.head
        bolder = min(self._swings, BOLDEST)
        here = min(
            way.distance(at) for at in (head.at, (head.at + anchor.hand.at) / 2, anchor.hand.at)
        )
        to_beat = here - GAIN + BOLDER_GAIN * bolder
        in_a_draught = self._atlas.footing(head.at) is Footing.LIFT and (
            dot(self._air.pull(head.at, head.velocity), lean) > WEIGHTLESS / 2
        )
        ready = in_a_draught or self._best_catch(
            way, to_beat, self._radius + BOLDER_RADIUS * bolder
        )
        # With the other button down, the grip would linger.
        lingers = any(arm.press.down for arm in bot.body.arms if arm is not anchor)
        if ready and not lingers and bot.dice.random() >= self._skill.fumbles:
            self._let_go_at = bot.world.clock
            return bot.keys(lean)
        return bot.keys(self._pump(anchor, unit(path[-1] - anchor.hand.at)), anchor)

    def fly(self, way: Way) -> Keys:
        bot, head = self._bot, self._bot.body.head
        catch = self._best_catch(way, 2 * LOST, CATCH_RADIUS + 10)
        near = None if self.leaving else self._physics.nearest(head.at, REACH + 20, ANY_HOLD)
        if near and (catch is None or way.distance(head.at) < catch.cost - PER_SECOND / 10):
            catch = Catch(0, 0, head.at, near[1], near[0].bounce > 1)
        if catch is None:
            return bot.keys(unit(head.velocity), *(() if self.leaving else bot.hands()))
        if self._is_being_lifted(way, catch):
            return bot.keys(-bot.down)
        closing = catch.seconds < CLOSING_S and not self.leaving
        origin = head.at + head.velocity * CLOSING_S / 2.5 if closing else catch.head
        return bot.keys(unit(catch.hold - origin) or bot.down, *(bot.hands() if closing else ()))

    def _is_being_lifted(self, way: Way, catch: Catch) -> bool:
        """A bounce that will end higher is worth more than any hold on the trampoline."""
        bot = self._bot
        path = way.path(catch.head, 8) if catch.springy else []
        return bool(path) and dot(path[-1] - catch.head, bot.down) < -REACH

    def _pump(self, anchor: Arm, onward: complex) -> complex:
        """The stick, for a swing or a spring that goes onward."""
        bot, clock, head = self._bot, self._bot.world.clock, self._bot.body.head
        weightless = abs(self._air.pull(head.at, 0j)) < WEIGHTLESS
        across = bot.down * -1j
        straight = weightless or (dot(onward, bot.down) < OVERHEAD and self._swings % 3 < 2)
        axis = onward if straight else across if dot(onward, across) > 0 else -across
        dangling = bool(anchor.target and anchor.target.climbable)
        speed, age = dot(head.velocity, axis), clock - self._pushed_at
        spent = age > SHORTEST_PUSH and speed * self._push < TURNING_SPEED
        if not self._push:
            behind = dot(head.at - anchor.hand.at, axis) < -HEAD_RADIUS
            under_way = dangling or (speed > 6 * TURNING_SPEED and not bot.grounded)
            self._push = 1 if speed > -2 * TURNING_SPEED and (behind or under_way) else -1
        elif spent or age > (LONGEST_ON_A_ROPE if dangling else LONGEST_PUSH):
            self._push = -self._push
            self._swings += self._push < 0
        else:
            return self._launch if self._push > 0 else -axis
        self._pushed_at = clock
        if straight:
            self._launch = bot.veer(axis, 0.5 * (weightless and self._swings > 1))
        else:
            odds = STEEP_OFF_A_FLOOR if bot.grounded else STEEP_FROM_A_HANG
            steep = not dangling and bot.dice.random() < odds
            self._launch = axis - bot.down * steep * bot.dice.choice((1, 1, 3))
        return self._launch if self._push > 0 else -axis

    def _best_catch(self, way: Way, to_beat: float, radius: float) -> Catch | None:
        best, physics, head = None, self._physics, self._bot.body.head
        now = self._bot.world.clock / TICK_RATE
        for seconds, at, velocity in self._air.course(head.at, head.velocity, FLIGHT_S):
            if self._atlas.lookout.strikes(at, now + seconds):
                break
            left = way.distance(at)
            cost = left + PER_SECOND * seconds + max(0.0, abs(velocity) - TEARING_SPEED) / 2
            if left >= to_beat or (best and cost >= best.cost):
                continue
            hit = physics.nearest(at, radius, ANY_HOLD)
            if hit and is_firm(hit[0]) and abs(hit[0].body.velocity) * seconds < DRIFT:
                if not physics.blocked(at, hit[1] + hit[3]):
                    best = Catch(cost, seconds, at, hit[1], hit[0].bounce > 1)
            elif way.wins_on_touch and way.target.touches(at, HEAD_RADIUS / 2):
                return Catch(cost, seconds, at, at)
        return best
