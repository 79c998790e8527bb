"""What a bot can do with its keys, each with some luck in it.

A move is a generator that looks at its player and yields the keys for the next beat.
"""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import tee
from random import Random

from hostd.sim.arm import Arm
from hostd.sim.bodies import SOLIDS, Surface
from hostd.sim.character import Character
from hostd.sim.physics import probe
from hostd.sim.tuning import MATERIALS
from hostd.sim.world import World
from hostd.workshop.fingers import BEAT, DWELL, EIGHT_WAYS, Fingers, Keys
from levels import props
from levels.polygons import dot, unit
from levels.shapes import Region, footprint
from protocol.vocabulary import GRIP_SEAT, HEAD_RADIUS, MAX_SEATS, REACH, Button

TAP = DWELL // BEAT  # beats
TURNING_SPEED = 30.0  # px/s: a swing this slow is at its end
RESTING_SPEED = 40.0  # px/s
FLYING_SPEED = 200.0  # px/s: worth letting go at
LONGEST_FLIGHT = 36  # beats, after which a flight is judged as it stands
TOUCH = HEAD_RADIUS + 2.0  # px from a head's centre
USE, DROP = frozenset({Button.USE}), frozenset({Button.DROP})

Move = Iterator[Keys]

_ANY_SOLID = probe(SOLIDS)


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
        return bool(self.world.physics.nearest(self.head, TOUCH, _ANY_SOLID))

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


def keep(bot: Bot, beats: int, way: complex = 0j) -> Move:
    """Holds on to whatever it holds."""
    for _ in range(beats):
        yield bot.keys(way, *bot.holding())


def tap(bot: Bot, buttons: frozenset[Button], way: complex) -> Move:
    yield from keep(bot, TAP + 1, way)
    for keys in keep(bot, TAP, way):
        yield keys._replace(buttons=buttons)
    yield from keep(bot, TAP, way)


def fidget(bot: Bot) -> Move:
    dice = bot.dice
    closed = [arm for arm in bot.hands() if dice.random() < (0.8 if arm.grip else 0.4)]
    way = dice.choice(EIGHT_WAYS)
    for _ in range(dice.randint(TAP, 9)):
        yield bot.keys(way, *closed)


def stride(bot: Bot, way: complex) -> Move:
    """One hand holds on, while the other goes on ahead and takes hold."""
    dice, hands = bot.dice, bot.hands()
    held = sorted(bot.holding(), key=lambda arm: dot(arm.hand.at, way))[-1:]
    free = [arm for arm in hands if arm not in held]
    if not free or (held and not held[0].supported and dice.random() < 0.7):
        yield from fling(bot, way, pumps=0) if not free else let_go(bot, way)
        return
    mover = max(free, key=lambda arm: dot(arm.hand.at, way))
    start = held[0].hand.at if held else bot.head
    length = dice.choice((40, 90, 130, 170, 170, 200) if held else (20, 70, 100))
    for beat in range(dice.randint(4, 12)):
        is_open = not mover.press.down
        if is_open and beat and dot(mover.hand.at - start, way) > length:
            break
        yield bot.keys(way, *held)
    # A hand that finds nothing ahead curls round to where the last hold was, or the floor is.
    side = unit(start - bot.head) if held else bot.down
    curl = way * (1j if dot(way * 1j, side) > 0 else -1j)
    gropes = (way, dice.choice((way + curl, way + curl, way - curl)), dice.choice((curl, -curl)))
    for grope in gropes:
        for _ in range(dice.randint(2, 4)):
            yield bot.keys(grope, mover, *held)
            if mover.grip:
                return


def let_go(bot: Bot, way: complex) -> Move:
    for _ in range(TAP):
        yield bot.keys(way)


def pump(bots: Sequence[Bot], way: complex, swings: int) -> Iterator[complex]:
    """The stick, for that many swings of which the last is away from `way`."""
    across = bots[0].down * -1j
    push = across * math.copysign(1, dot(way, across)) * (-1) ** swings
    for _ in range(swings):
        for beat in range(24):
            yield push
            speed = max(dot(bot.body.head.velocity, push) for bot in bots)
            if beat > 3 and speed < TURNING_SPEED:
                break
        push = -push


def fling(bot: Bot, way: complex, pumps: int) -> Move:
    """Swings, lets go, and catches whatever comes."""
    dice, held = bot.dice, bot.holding()
    if held:
        if dice.random() < 0.8:
            held = [max(held, key=lambda arm: dot(arm.hand.at, way))]
        for push in pump([bot], way, pumps):
            yield bot.keys(push, *held)
        launch, climb = bot.veer(way, 0.4), dice.choice((0, 0, 0.9))
        beats = dice.randint(TAP, 18 if pumps else 8)
        rise = dice.uniform(0, 0.9) if pumps and dice.random() < 0.7 else None  # as a sine
        for beat in range(beats if rise is None else 24):
            yield bot.keys(launch - bot.down * climb * (beat >= beats / 2), *held)
            velocity = bot.body.head.velocity
            onward = beat >= TAP and dot(velocity, way) > 0 and abs(velocity) > FLYING_SPEED
            if rise is not None and onward and -dot(unit(velocity), bot.down) > rise:
                break
    yield from fly(bot, way)


def fly(bot: Bot, way: complex) -> Move:
    dice = bot.dice
    aim, opened = bot.veer(way, 0.5), dice.choice((2, 2, 3, 4, 6, 9, 14))
    hands = bot.hands()
    catchers = hands if dice.random() < 0.6 else hands[-1:]
    for beat in range(LONGEST_FLIGHT):
        yield bot.keys(aim, *(catchers if beat >= opened else ()))
        body = bot.body
        if beat >= opened and (bot.holding() or abs(body.head.velocity) < RESTING_SPEED):
            return
        if not body.tangible:
            return


def coast(bot: Bot, way: complex) -> Move:
    """With open hands to the top of the next arc, which may follow a bounce."""
    aim, rose = bot.dice.choice((-bot.down, way, way - bot.down)), False
    for beat in range(LONGEST_FLIGHT):
        yield bot.keys(aim)
        velocity = bot.body.head.velocity
        rising = dot(velocity, bot.down) < -RESTING_SPEED
        if (rose and not rising) or (beat > TAP and bot.grounded and abs(velocity) < RESTING_SPEED):
            return
        rose = rising


def may_slide(bot: Bot, way: complex) -> bool:
    """Whether it is on something slippery that would carry it that way."""
    hit = bot.world.physics.nearest(bot.head, REACH, _ANY_SOLID)
    if not (hit and _slippery(hit[0]) and dot(hit[3], bot.down) < 0):
        return False
    downhill = hit[3] - bot.down * dot(hit[3], bot.down)
    return dot(downhill, way) > 0.03 or dot(bot.body.head.velocity, way) > FLYING_SPEED


def slide(bot: Bot, way: complex) -> Move:
    """With hands open and up, for as long as the ice and the flight after it last."""
    for beat in range(bot.dice.choice((LONGEST_FLIGHT, 3 * LONGEST_FLIGHT, 3 * LONGEST_FLIGHT))):
        yield bot.keys(-bot.down)
        hit = bot.world.physics.nearest(bot.head, 2 * TOUCH, _ANY_SOLID)
        stopped = abs(bot.body.head.velocity) < RESTING_SPEED
        if beat > 5 * TAP and (stopped or (hit and not _slippery(hit[0]))):
            break
    yield from fly(bot, way)


def _slippery(surface: Surface) -> bool:
    return 0 < surface.strength <= MATERIALS["ice"].grip


def ride(bot: Bot) -> Move:
    """With open hands through every bounce, until it comes down on something dead."""
    landed = 0
    for _ in range(4 * LONGEST_FLIGHT):
        yield bot.keys(-bot.down)
        landed = landed + 1 if bot.grounded else 0
        if landed > TAP or not bot.body.tangible:
            return


def push_off(bot: Bot, way: complex) -> Move:
    """With no weight: draws back, and springs straight along the way."""
    held, launch = bot.holding(), bot.veer(way, 0.2)
    for _ in range(bot.dice.randint(0, 5)):
        yield bot.keys(-launch, *held)
    for _ in range(bot.dice.randint(TAP, 5)):
        yield bot.keys(launch, *held)
    yield from fly(bot, way)


def vault(bot: Bot, way: complex) -> Move:
    """From a floor: draws back from a hold, and springs over it."""
    dice, held = bot.dice, bot.holding()
    if dice.random() < 0.5:
        held = [max(held, key=lambda arm: dot(arm.hand.at, way))]
    across = way - bot.down * dot(way, bot.down)
    back = dice.choice((-across, bot.down - across, bot.down))
    for _ in range(dice.randint(0, 8)):
        yield bot.keys(back, *held)
    launch = dice.choice((unit(across) - bot.down, unit(across) - bot.down, -bot.down))
    for _ in range(dice.randint(TAP, 7)):
        yield bot.keys(launch, *held)
    yield from fly(bot, way) if dice.random() < 0.8 else coast(bot, way)


def seize(
    bot: Bot,
    where: Callable[[complex], complex],
    within: float = 26.0,
    keeping: list[Arm] | None = None,
) -> Move:
    """Takes a hold that may be moving. `where` gives its nearest point to a place."""
    held = (
        keeping
        or sorted(bot.holding(), key=lambda arm: -abs(where(arm.hand.at) - arm.hand.at))[-1:]
    )
    free = [arm for arm in bot.hands() if arm not in held]
    if not free:
        held, free = [], held
    if not free:
        return
    mover, closing = free[0], 0
    for _ in range(bot.dice.choice((8, 16, 40))):
        near = abs(where(mover.hand.at) - mover.hand.at) < within
        closing += bool(closing or (near and not mover.press.down))
        yield bot.keys(unit(where(bot.head) - bot.head), *held, *[mover] * bool(closing))
        if closing and (mover.grip or closing > 3):
            return


def fire_cannon(bot: Bot, way: complex) -> Move:
    """From inside the barrel."""
    aim = bot.veer(way - bot.down, 0.6)
    yield from let_go(bot, aim)
    for _ in range(bot.dice.randint(6, 14)):
        yield bot.keys(aim, *bot.hands()[:1])
    yield from let_go(bot, aim)
    yield from ride(bot) if bot.dice.random() < 0.5 else fly(bot, way)


def jet(bot: Bot, way: complex) -> Move:
    """Puffs of a thruster, and then a catch."""
    dice = bot.dice
    lift = 0 if bot.weightless else dice.choice((0, 1, 1, 3))
    back = -bot.veer(way - bot.down * lift, 0.2)
    if bot.grounded or bot.holding():  # where it refills
        yield from keep(bot, dice.choice((0, 8, 16, 24)))
    yield from keep(bot, 2 * TAP, back)
    pause = dice.randint(TAP, 6)
    for _ in range(dice.choice((1, 2, 3, 3, 4))):
        for beat in range(TAP + pause):
            yield bot.keys(back)._replace(buttons=USE if beat < TAP else frozenset())
    yield from fly(bot, way)


def heave(bots: Sequence[Bot], way: complex) -> list[Move]:
    """A chain swings as one. Then its free hands close, or an end of it lets go."""
    dice = bots[0].dice
    pinned = [arm for bot in bots for arm in bot.holding() if arm.target and arm.target.anchored]
    trailing = min(pinned, key=lambda arm: dot(arm.hand.at, way), default=None)
    spare = trailing if len(pinned) > 1 and dice.random() < 0.7 else None
    thrown = dice.choice(pinned) if pinned and dice.random() < 0.25 else None
    close_at, throw_at = dice.randint(0, 14), dice.randint(2, 16)

    def move(bot: Bot, pushes: Iterator[tuple[complex, int]]) -> Move:
        closed = [arm for arm in bot.holding() if arm is not spare]
        reaches = dice.random() < 0.7
        for push, forward in pushes:
            if forward == throw_at and thrown in closed:
                closed.remove(thrown)
            if (reaches and forward == close_at) or (thrown and forward == throw_at + TAP + 2):
                closed = bot.hands()
            yield bot.keys(push, *closed)

    return list(map(move, bots, tee(_heave_stick(bots, way), len(bots))))


def _heave_stick(bots: Sequence[Bot], way: complex) -> Iterator[tuple[complex, int]]:
    """With the count of beats since the last swing forward began, or -1 before."""
    bot = bots[0]
    for push in pump(bots, way, bot.dice.choice((0, 0, 1, 1, 2, 3))):
        yield push, -1
    launch, climb = bot.veer(way, 0.4), bot.dice.choice((0, 0, 0.9))
    beats = bot.dice.randint(8, 30)
    for beat in range(beats):
        yield launch - bot.down * climb * (beat > beats / 2), beat


def travel(bot: Bot, way: complex, daring: float, has_thruster: bool = False) -> Move:
    """Any move that might lead that way. With no `daring`, it nearly always strides."""
    dice, body = bot.dice, bot.body
    if not body.tangible:
        return fire_cannon(bot, way)
    if bot.holding() and bot.weightless and dice.random() < 0.4:
        return push_off(bot, way)
    if may_slide(bot, way) and dice.random() < 0.5:
        return slide(bot, way)
    if not (body.linked or bot.grounded) and dice.random() < 0.9:
        if has_thruster and dice.random() < 0.3:
            return jet(bot, way)
        if dice.random() < 0.6:
            return fly(bot, way)
        return coast(bot, way) if dice.random() < 0.6 else ride(bot)
    if has_thruster and dice.random() < 0.1:
        return jet(bot, way)
    if dice.random() >= daring:
        return stride(bot, bot.veer(way, 0.15 + daring))
    luck = dice.random()
    if has_thruster and luck < 0.4:
        return jet(bot, way)
    if luck < 0.6 and bot.holding():
        if dice.random() < (0.5 if bot.grounded else 0.15):
            return vault(bot, way)
        dangling = any(arm.target and arm.target.climbable for arm in body.arms)
        return fling(bot, way, dice.choice((1, 2, 3, 4, 5) if dangling else (0, 0, 1, 1, 1, 2, 3)))
    if luck < 0.8:
        return keep(bot, dice.choice((3, 6, 12, 24)), dice.choice((0j, 0j, way, -bot.down)))
    return fidget(bot) if luck < 0.93 else fly(bot, way)
