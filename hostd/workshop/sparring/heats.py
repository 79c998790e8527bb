"""The best run that the strongest computer can put together, alone in an arena.

Each stretch is tried several times from a saved world, and the best try is played on in the
unbroken one. Luck then evens out, so that the times from different spawns can be compared.
"""

from random import Random
from typing import NamedTuple

from hostd.opponents.bearings import bearings_of
from hostd.opponents.opponent import Opponent
from hostd.opponents.strengths import SKILLS
from hostd.sim import saved
from hostd.sim.toys.showdown.referee import START
from hostd.sim.world import World
from hostd.workshop.attempt import Inputs
from hostd.workshop.fingers import Fingers
from levels import rounds
from levels.schema import Level
from protocol.vocabulary import TICK_RATE, Intent

TRIES = 10  # of each stretch: the same for every spawn
STRETCH, LONGEST_STRETCH = 100, 420  # ticks: it ends on a hold
PER_TICK = 4.0  # px: what the time of a stretch costs
HEADWAY = 60.0  # px nearer, for which a stretch that has run its length can end
CONFIRMED = 4  # of the best tries, which it plays in turn until one holds
MOST_SETBACKS = 10
STRIDES = (30, 220)  # px, least and most: each try has its own, so that they differ
DRIFT = 12.0  # px from where a try ended, beyond which it went otherwise in the unbroken world


class _Stretch(NamedTuple):
    cost: float
    inputs: Inputs
    fingers: Fingers  # at its end
    head: complex = 0j


def best_heat(staged: Level, seed: int) -> Inputs | None:
    """The inputs of a win without a death."""
    bearings, dice = bearings_of(staged), Random(seed)
    bearings.learn()
    line = [_Stretch(0, [(Intent(),)] * START, Fingers())]
    world, setbacks = _played(staged, line), 0
    while setbacks <= MOST_SETBACKS and world.clock < START + rounds.limit_s(staged) * TICK_RATE:
        state, fingers = saved.save(world), line[-1].fingers
        tries = (_try(saved.load(World(staged), state), fingers, dice) for _ in range(TRIES))
        for stretch in sorted(filter(None, tries), key=lambda it: it.cost)[:CONFIRMED]:
            _play(world, stretch.inputs)
            if world.progress.tally.cleared_by and not world.progress.tally.deaths:
                return [row for it in (*line, stretch) for row in it.inputs][: world.clock]
            if not _is_over(world) and abs(world.party.living[0].head.at - stretch.head) < DRIFT:
                line.append(stretch)
                break
            world = _played(staged, line)
        else:
            setbacks += 1
            del line[max(1, len(line) - setbacks % 2 - setbacks // 4) :]
            world = _played(staged, line)
    return None


def _try(world: World, fingers: Fingers, dice: Random) -> _Stretch | None:
    bearings, fingers, inputs = bearings_of(world.level), fingers.copy(), Inputs()
    way, head = bearings.ways[-1], world.party.living[0].head
    pause, stride = (0, dice.choice((0, 0, 3))), dice.uniform(*STRIDES)
    skill = SKILLS["hard"]._replace(reaction=(0, 3), pause=pause, stride=stride)
    player, before = Opponent(world, 0, skill, bearings, dice, fingers), way.distance(head.at)
    while len(inputs) < LONGEST_STRETCH:
        inputs.append((player.intent(),))
        world.step({0: inputs[-1][0]})
        if _is_over(world):
            won = world.progress.tally.cleared_by and not world.progress.tally.deaths
            return _Stretch(len(inputs) * PER_TICK, inputs, fingers, head.at) if won else None
        if (
            len(inputs) >= STRETCH
            and player.is_at_ease
            and way.distance(head.at) < before - HEADWAY
        ):
            break
    return _Stretch(way.distance(head.at) + len(inputs) * PER_TICK, inputs, fingers, head.at)


def _is_over(world: World) -> bool:
    return bool(world.progress.tally.deaths) or world.progress.tally.cleared_at is not None


def _played(level: Level, line: list[_Stretch]) -> World:
    world = World(level)
    world.join(0)
    for stretch in line:
        _play(world, stretch.inputs)
    return world


def _play(world: World, inputs: Inputs) -> None:
    for (intent,) in inputs:
        if not _is_over(world):
            world.step({0: intent})
