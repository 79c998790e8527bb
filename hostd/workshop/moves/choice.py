"""Picks a move that suits where a bot is."""

from hostd.workshop.moves.bot import Bot, Move
from hostd.workshop.moves.flight import coast, fling, fly, may_slide, push_off, ride, slide, vault
from hostd.workshop.moves.gadgets import fire_cannon, jet
from hostd.workshop.moves.handwork import fidget, keep, stride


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
