"""What each probe does with its keys.

A policy is a generator that looks at the party and yields everyone's keys for the next tick. It is
begun afresh after each death.
"""

from collections.abc import Iterator
from itertools import repeat
from random import Random

from hostd.sim.physics import grab_probe
from hostd.workshop import moves
from hostd.workshop.attempt import Attempt
from hostd.workshop.errands import Errand
from hostd.workshop.fingers import BEAT, DWELL, Keys
from hostd.workshop.moves import Bot, Move
from hostd.workshop.probes.foresight import Foresight, held
from hostd.workshop.probes.lines import Row, follow
from hostd.workshop.probes.temperaments import HESITATION
from protocol.vocabulary import REACH

MASHING = (DWELL, 30)  # ticks between one random pair of grips and the next
WAITING = 20  # ticks between looks, while there is nothing to be done
GAP_AHEAD = 1.5 * REACH  # px: where the taught probe looks for its next hold

Policy = Iterator[Row]


def idle(party: Attempt, dice: Random) -> Policy:
    return repeat((Keys(),) * len(party.fingers))


def naive(party: Attempt, dice: Random) -> Policy:
    """Holds straight toward the goal, and mashes."""
    world = party.world
    goal = world.progress.goal.box.centre
    while True:
        ways = ((goal - it.head.at) * world.physics.turn for it in world.party.living.values())
        row = tuple(Keys(way, dice.random() < 0.5, dice.random() < 0.5) for way in ways)
        yield from repeat(row, dice.randint(*MASHING))


def taught(party: Attempt, dice: Random) -> Policy:
    """Does the right kind of thing for where it is, without a thought for when."""
    bots = [Bot(party.world, seat, each, dice) for seat, each in enumerate(party.fingers)]
    doing: dict[int, Move] = {}
    while True:
        errand = party.errands[party.errand]
        pending = errand.pending(party.world) or errand.seats
        for bot in bots:
            bot.burden = errand.burden
        if errand.together and not doing:
            doing = dict(enumerate(moves.heave(bots, errand.way(bots[pending[0]]))))
        elif not errand.together:
            doing = {seat: doing.get(seat) or _lesson(bots[seat], errand) for seat in pending}
        wanted = {seat: keys for seat, move in doing.items() if (keys := next(move, None))}
        doing = {seat: doing[seat] for seat in wanted}
        row = tuple(wanted.get(bot.seat) or bot.keys(0j, *bot.holding()) for bot in bots)
        yield from repeat(row, BEAT if wanted else 1)


UNPRACTISED = {"idle": idle, "naive": naive, "taught": taught}


def _lesson(bot: Bot, errand: Errand) -> Move:
    if knack := errand.knack(bot):
        return knack
    way, physics = errand.way(bot), bot.world.physics
    next_hold = physics.nearest(bot.head + way * GAP_AHEAD, REACH, grab_probe(bot.seat + 1))
    if bot.holding() and not next_hold:
        return moves.fling(bot, way, pumps=1)
    return moves.travel(bot, way, daring=0.0)


def practised(party: Attempt, dice: Random, foresight: Foresight) -> Policy:
    """Pictures a way forward, plays it with its own errors, and looks again."""
    temperament = foresight.temperament
    while True:
        pause = dice.randint(*temperament.reaction)
        if dice.random() < temperament.hesitation:
            pause += dice.randint(*HESITATION)
        line = foresight.choose(pause)
        yield from repeat(held(party), pause)
        if line:
            yield from follow(line, party.world, dice, temperament)
            foresight.survived()
        else:
            yield from repeat(
                tuple(it._replace(left=True, right=True) for it in held(party)), WAITING
            )
