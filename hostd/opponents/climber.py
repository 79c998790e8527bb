"""Gets one head along a way: hand over hand where it can, and by letting go where it must."""

import cmath

from hostd.opponents.atlas import CELL, LOST, Atlas, Footing
from hostd.opponents.eye import LEAST_GAIN, Eye
from hostd.opponents.flight import ANY_HOLD, Air
from hostd.opponents.leaper import Leaper
from hostd.opponents.strengths import Skill
from hostd.opponents.way import Way
from hostd.sim.arm import Arm
from hostd.sim.physics import ANY_WALL
from hostd.workshop.fingers import EIGHT_WAYS, Keys
from hostd.workshop.moves import TOUCH, Bot
from levels.polygons import cross, dot, unit
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS, REACH, TICK_RATE

PATH_CELLS = 10
BRINK_GAIN = 40.0  # px more for a hold at a brink: groping for the very edge only tips it over
CLOSING = 48.0  # px from its hold, at which a hand closes
ON_TARGET_TICKS = 14  # of reaching, after which any gain will do, and the aim is corrected
WRIGGLE_TICKS = 70  # on one hold with more all round, after which it tries other directions
WRIGGLE_EACH = 20  # ticks
CRAWL_SPEED = 330.0  # px/s
SLIDING_SPEED = 260.0  # px/s over a floor: any faster is as good as flying
BOUNCING_SPEED = 120.0  # px/s
RECKLESS_TICKS, FRESH_LOOK_TICKS = 70, 30  # for which it ignores hazards; before it may again
MARGINS_S = (-0.15, 0.1, 0.35)  # about when it would pass a hazard: all must be safe
CLIMBING_TIME = 1.5  # of the same distance on the flat
MOST_TRIM, TRIM_RATE = 0.9, 0.8  # radians, and the share of a miss that each thought corrects
SHEER = 0.85  # the cosine of a way so nearly straight down that it is dropped, not climbed
HANG_TICKS, HANG_EVERY = 70, 150  # above such a drop, it hangs still between swings


class Climber:
    def __init__(self, bot: Bot, atlas: Atlas, air: Air, skill: Skill) -> None:
        self.waiting = False  # for a ferry or a hazard, which is no sign of being stuck
        self.urgent = False  # each tick counts, as it is about to let go or to catch
        self._bot, self._atlas, self._skill = bot, atlas, skill
        self._physics, self._leaper = bot.world.physics, Leaper(bot, atlas, air, skill)
        self._eye = Eye(bot)
        self._held_since = -1  # when its newest hold was taken
        self._sets_off_at = self._reckless_until = self._looked_at = 0
        self._trim = 0.0  # radians by which the stick is off, so that eight ways can hit anything
        self._wriggle = 0j

    @property
    def anchor(self) -> Arm | None:
        """Of the hands that hold on to something firm, the one that took hold last."""
        firm = [arm for arm in self._bot.body.arms if arm.supported and arm.press.down]
        newest = max(firm, key=lambda arm: arm.grip.since if arm.grip else -1, default=None)
        return newest if newest and newest.grip else None

    @property
    def airborne(self) -> bool:
        return self._leaper.leaving or not (self.anchor or self._lying())

    def keys(self, way: Way) -> Keys:
        bot, clock, anchor = self._bot, self._bot.world.clock, self.anchor
        self.waiting, self.urgent = False, self.airborne
        if self.urgent:
            self._sets_off_at = clock
            return self._leaper.fly(way)
        path = way.path(bot.head, PATH_CELLS) or self._beeline(way)
        if anchor and anchor.grip:
            if anchor.grip.since != self._held_since:
                self._begin_stride(anchor.grip.since)
            if (back := self._hang_back(path)) is not None:
                self.waiting, self._sets_off_at = True, clock
                return bot.keys(back, *bot.holding())
            if clock < self._sets_off_at:
                lies = bot.grounded and self._eye.is_safe(bot.head + bot.body.head.velocity / 3)
                return bot.keys(0j if lies else self._lean(way, path, anchor), *bot.holding())
        here = self._eye.worth(way, anchor.hand.at) if anchor else LOST
        if anchor and any(self._atlas.footing(at) is Footing.AIR for at in path[2:8:2]):
            here -= BRINK_GAIN
        hold = self._eye.next_hold(way, path, anchor, here)
        if anchor is None:
            return self._first_hold(hold, path)
        if hold is None or self._age > 2 * WRIGGLE_TICKS:
            return self._cross(way, path, anchor, here)
        return self._reach(way, path, anchor, hold, here)

    def mover(self, anchor: Arm | None) -> Arm:
        left, right = self._bot.body.arms
        if anchor:
            return right if anchor is left else left
        return right if left.busy or (right.press.down and not right.grip) else left

    def aim_at(self, point: complex, mover: Arm) -> complex:
        """With a correction for as long as the hand keeps missing to one side."""
        wanted, arm = unit(point - self._bot.head), mover.hand.at - self._bot.head
        if self._age > ON_TARGET_TICKS and abs(arm) > HEAD_RADIUS:
            trim = self._trim + TRIM_RATE * cross(unit(arm), wanted)
            self._trim = max(-MOST_TRIM, min(MOST_TRIM, trim))
        return wanted * cmath.rect(1, self._trim)

    @property
    def _age(self) -> int:
        return self._bot.world.clock - self._sets_off_at

    def _begin_stride(self, since: int) -> None:
        bot = self._bot
        hurried = self._atlas.lookout.risk(bot.head) or self._atlas.is_hot(bot.head)
        pause = 0 if hurried else bot.dice.randint(*self._skill.pause)
        self._held_since, self._sets_off_at, self._trim = since, bot.world.clock + pause, 0.0
        self._leaper.start_afresh()

    def _beeline(self, way: Way) -> list[complex]:
        step = unit(way.target.box.centre - self._bot.head) * CELL
        return [self._bot.head + step * cells for cells in range(1, PATH_CELLS + 1)]

    def _lying(self) -> bool:
        head = self._bot.body.head
        under = self._physics.nearest(head.at, TOUCH + 2, ANY_WALL)
        if under and under[0].bounce and abs(dot(head.velocity, under[3])) > BOUNCING_SPEED:
            return False
        return under is not None and abs(head.velocity - under[0].body.velocity) < SLIDING_SPEED

    def _lean(self, way: Way, path: list[complex], anchor: Arm) -> complex:
        lean = self._eye.lean(way, anchor.hand.at) or unit(path[1] - self._bot.head)
        return self._eye.over_the_top(way, lean, anchor.hand.at)

    def _first_hold(self, hold: complex | None, path: list[complex]) -> Keys:
        """Of a head that lies on the ground."""
        bot, mover = self._bot, self.mover(None)
        if hold is None or self._age > WRIGGLE_TICKS:
            hit = self._physics.nearest(bot.head, REACH + 2 * HAND_RADIUS, ANY_HOLD)
            hold = hit[1] if hit else path[2]
        closes = abs(mover.hand.at - hold) < CLOSING or self._age > ON_TARGET_TICKS
        return bot.keys(self.aim_at(hold, mover), *[mover] * (closes and _can_close(mover)))

    def _reach(
        self, way: Way, path: list[complex], anchor: Arm, hold: complex, here: float
    ) -> Keys:
        bot, mover = self._bot, self.mover(anchor)
        hand = mover.hand.at + mover.hand.velocity * 2 / TICK_RATE
        closes = abs(hand - hold) < CLOSING or self._gains(way, mover, here)
        gap = abs(hold - bot.head) - REACH
        near_enough = bot.head + unit(hold - bot.head) * gap
        clear = gap < HAND_RADIUS or self._physics.has_room(bot.head, near_enough, HEAD_RADIUS - 7)
        if clear and self._age % WRIGGLE_TICKS <= WRIGGLE_TICKS / 2:
            aim = self.aim_at(hold, mover)
        else:
            aim = self._lean(way, path, anchor)
        return self._stride(self._eye.over_the_top(way, aim, anchor.hand.at), anchor, mover, closes)

    def _gains(self, way: Way, mover: Arm, here: float) -> bool:
        wanted = self._skill.stride if self._age < 2 * ON_TARGET_TICKS else LEAST_GAIN
        return here - self._eye.worth(way, mover.hand.at) > wanted

    def _stride(self, aim: complex, anchor: Arm, mover: Arm, closes: bool) -> Keys:
        aim = self._eye.steer_clear(aim, anchor.hand.at)
        return self._bot.keys(aim, anchor, *[mover] * (closes and _can_close(mover)))

    def _cross(self, way: Way, path: list[complex], anchor: Arm, here: float) -> Keys:
        """No better hold is in reach, or none that it can hit."""
        bot, lean, mover = self._bot, self._lean(way, path, anchor), self.mover(anchor)
        footings = [self._atlas.footing(at) for at in path]
        ferried = Footing.FERRY in footings[:7] or self._atlas.is_ferry(anchor)
        near = self._physics.nearest(mover.hand.at, CLOSING, ANY_HOLD)
        slides = near and self._eye.only_slides(anchor, near[0].piece, path[-1] - anchor.hand.at)
        gains = not slides and self._gains(way, mover, here)
        if ferried or (gains and mover.reaching):
            self.waiting = ferried
            return self._stride(lean, anchor, mover, gains and mover.reaching)
        drops = dot(unit(path[-1] - anchor.hand.at), bot.down) > SHEER
        if all(it is Footing.HOLD for it in footings) and not drops:
            turn, into = divmod(self._age, WRIGGLE_TICKS)
            if turn % 4 == 0:
                return self._stride(lean, anchor, mover, gains)
            if turn % 4 < 3:
                if into % WRIGGLE_EACH < 4 or not self._wriggle:
                    self._wriggle = lean * bot.dice.choice([*EIGHT_WAYS[-2:], *EIGHT_WAYS[:3]])
                return self._stride(self._wriggle, anchor, mover, gains)
        self.urgent = True
        keys = self._leaper.swing(way, path, anchor, lean)
        if self._leaper.leaving:
            return keys
        hangs = drops and self._age % HANG_EVERY < HANG_TICKS
        return self._stride(lean if hangs else keys.way / self._physics.turn, anchor, mover, False)

    def _hang_back(self, path: list[complex]) -> complex | None:
        """Which way to lean while a hazard goes by, if it should wait for one."""
        bot, lookout, clock = self._bot, self._atlas.lookout, self._bot.world.clock
        if not lookout.any_near(bot.head, 5 * CELL) or clock < self._reckless_until:
            return None
        if clock - self._looked_at > FRESH_LOOK_TICKS and bot.dice.random() >= self._skill.heed:
            self._reckless_until = clock + RECKLESS_TICKS
            return None
        self._looked_at = clock
        risky = [bool(lookout.risk(at)) for at in path]
        if lookout.risk(bot.head) or not any(risky[:4]):
            return None
        first, due, before = risky.index(True), clock / TICK_RATE, bot.head
        for cell, at in enumerate(path):
            climbs = dot(at - before, bot.down) < -CELL / 2
            due += abs(at - before) * (CLIMBING_TIME if climbs else 1) / CRAWL_SPEED
            before = at
            if cell > first and not risky[cell]:
                break
            if risky[cell] and lookout.strikes(at, *(due + it for it in MARGINS_S)):
                return unit(bot.head - path[first]) if first < 2 else 0j
        return None


def _can_close(hand: Arm) -> bool:
    """One that is already shut on something loose, or that has torn, must open first."""
    return not (hand.grip or hand.press.spent)
