"""Moves that keep hold of something: crawling, waiting, reaching and pressing a button."""

from collections.abc import Callable

from hostd.sim.arm import Arm
from hostd.workshop.fingers import EIGHT_WAYS
from hostd.workshop.moves.bot import TAP, Bot, Move
from hostd.workshop.moves.flight import fling, let_go
from levels.polygons import dot, unit
from protocol.vocabulary import Button

USE, DROP = frozenset({Button.USE}), frozenset({Button.DROP})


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
