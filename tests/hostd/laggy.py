"""A scripted player at the far end of a slow link, and the moving holds that it tries for."""

import cmath
import random
from collections import deque
from typing import NamedTuple

from hostd.sim import view
from hostd.sim.tuning import GRAVITY
from hostd.sim.world import World
from protocol.vocabulary import HEAD_RADIUS, REACH, TICK_RATE, HandPose
from tests.hostd.rig import (
    DOWN,
    HOLD_LEFT,
    UP,
    box,
    build,
    peg,
    place,
    platform,
    rope,
    stick,
    swing,
)

REACTION_TICKS = 4  # the most by which a press trails the picture that prompts it
LANDS_TICKS = 6  # after the press arrives: a later catch is luck, on the target's next pass
HOLDS_TICKS = TICK_RATE


class Link(NamedTuple):
    picture_ticks: int = 0  # half of the round trip, and the buffer
    input_ticks: int = 0
    loss: float = 0.0  # a lost input arrives with the next
    compensated: bool = True


DIRECT, LOCAL, DISTANT = Link(), Link(2, 1), Link(7, 5, 0.02)


class Scene(NamedTuple):
    world: World
    aim: complex  # of seat 0, which grabs with its right hand


def _reaching_up(dice, tip, **contents):
    """On a floor that cannot be held, with the hand about where the target's tip will pass."""
    hand = tip + complex(dice.uniform(-40, 40), dice.uniform(-20, 15))
    floor = box(-2000, hand.imag + REACH + HEAD_RADIUS, 4000, 50, "nogrip")
    world = build(floor, *contents.pop("geometry", ()), **contents)
    place(world, hand + DOWN * REACH, (UP * REACH, UP * REACH))
    return Scene(world, UP)


def swinging_rope(dice):
    hung = rope(0, 0, 12, angle=dice.uniform(0.6, 1.4), stiffness=0.1)
    return _reaching_up(dice, 270j, props=[hung])


def swinging_bar(dice):
    return _reaching_up(dice, 290j, props=[swing(0, 0, 300, angle=dice.uniform(0.5, 1.2))])


def moving_platform(dice):
    lift = platform(-300, -55, 60, 20, to=(3000, -55), speed=dice.uniform(250, 650))
    return _reaching_up(dice, -23j, props=[lift])


def swinging_friend(dice):
    scene = _reaching_up(dice, 2 * REACH * DOWN + 25j, geometry=[peg()])
    out = cmath.rect(1, dice.uniform(0.8, 1.5)) * DOWN
    place(scene.world, out * (REACH + 18), (-out * REACH, out * REACH), seat=1)
    return scene


def peg_in_flight(dice):
    world, lead_s, aim = build(peg()), 0.4, cmath.rect(1, dice.uniform(-1.6, 0))
    passing = cmath.rect(dice.uniform(300, 750), dice.uniform(-0.5, 0.5))
    velocity = passing - 1j * GRAVITY * lead_s
    hand = dice.uniform(5, 30) * DOWN - velocity * lead_s - 0.5j * GRAVITY * lead_s**2
    place(world, hand - aim * REACH, (aim * REACH, aim * REACH), velocity=velocity)
    return Scene(world, aim)


SCENES = {
    "a swinging rope": swinging_rope,
    "a swinging bar": swinging_bar,
    "a moving platform": moving_platform,
    "a swinging friend's hand": swinging_friend,
    "a peg passed in flight": peg_in_flight,
}


def attempt(scene, link, seed):
    """Yields the world after each tick from the press's arrival, until the hold has been proved."""
    dice = random.Random(seed)
    world, aim = scene(dice)
    reaction, pictures, sent = dice.randint(0, REACTION_TICKS), deque(), deque()
    press_at, pressed, lag, ticks_left = None, False, 0, HOLDS_TICKS
    while ticks_left and world.clock < 4 * TICK_RATE:
        now = world.clock
        pictures.append(view.snapshot(world, 1, now, 1, {}, paused=False))
        if len(pictures) > link.picture_ticks:
            picture = pictures.popleft()
            if press_at is None and picture.seats[0].right_pose is HandPose.REACHING:
                press_at = now + reaction
            due = now + link.input_ticks + (dice.random() < link.loss)
            sent.append((due, picture.tick, press_at is not None and now >= press_at))
        while sent and sent[0][0] <= now:
            _, seen, down = sent.popleft()
            if not pressed:
                pressed, lag = down, now - seen
        friend = HOLD_LEFT._replace(aims=(0j, DOWN))
        world.step({0: stick(aim, False, pressed), 1: friend}, {0: lag * link.compensated})
        if pressed:
            ticks_left -= 1
            yield world


def lands_and_holds(scene, link, seed):
    held = [world.gripping(0)[1] for world in attempt(scene, link, seed)]
    return len(held) == HOLDS_TICKS and all(held[LANDS_TICKS:])


def success(scene, link, tries):
    """Percent. Every link meets the same seeded scenes."""
    return 100 * sum(lands_and_holds(scene, link, seed) for seed in range(tries)) / tries
