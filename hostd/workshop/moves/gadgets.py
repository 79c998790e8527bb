"""Moves that work a cannon or a thruster."""

from hostd.workshop.moves.bot import TAP, Bot, Move
from hostd.workshop.moves.flight import fly, let_go, ride
from hostd.workshop.moves.handwork import USE, keep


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
