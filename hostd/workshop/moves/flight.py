"""Moves that let go: by a swing, a spring, a slide or a bounce."""

import math
from collections.abc import Iterator, Sequence

from hostd.sim.bodies import Surface
from hostd.sim.physics import ANY_SOLID
from hostd.sim.tuning import MATERIALS
from hostd.workshop.moves.bot import TAP, TOUCH, Bot, Move
from levels.polygons import dot, unit
from protocol.vocabulary import REACH

TURNING_SPEED = 30.0  # px/s: a swing this slow is at its end
RESTING_SPEED = 40.0  # px/s
FLYING_SPEED = 200.0  # px/s: worth letting go at
LONGEST_FLIGHT = 36  # beats, after which a flight is judged as it stands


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
    hit = bot.world.physics.nearest(bot.head, REACH, ANY_SOLID)
    if not (hit and _slippery(hit[0]) and dot(hit[3], bot.down) < 0):
        return False
    downhill = hit[3] - bot.down * dot(hit[3], bot.down)
    return dot(downhill, way) > 0.03 or dot(bot.body.head.velocity, way) > FLYING_SPEED


def slide(bot: Bot, way: complex) -> Move:
    """With hands open and up, for as long as the ice and the flight after it last."""
    for beat in range(bot.dice.choice((LONGEST_FLIGHT, 3 * LONGEST_FLIGHT, 3 * LONGEST_FLIGHT))):
        yield bot.keys(-bot.down)
        hit = bot.world.physics.nearest(bot.head, 2 * TOUCH, ANY_SOLID)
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
