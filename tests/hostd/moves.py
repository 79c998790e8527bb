"""Scripted moves, shared by the tests and by the figures in docs/physics.md."""

import random

from hostd.sim.tuning import GRAB_RADIUS, GRAVITY
from levels.polygons import dot, unit
from protocol.aim import AimSweep
from protocol.vocabulary import HEAD_RADIUS, REACH, TICK_RATE, EventKind
from tests.hostd.rig import (
    DOWN,
    HOLD_LEFT,
    LEFT,
    RIGHT,
    UP,
    box,
    build,
    eight_way,
    hang,
    of_kind,
    peg,
    place,
    play,
    rope,
    stick,
    torn,
)

STRIDE = 170  # px that the free hand leads by before it grabs
STRIDE_TIMEOUT = 50  # ticks

SURFACES = {
    "floor": ({"geometry": [box(-500, 0, 8000, 100)]}, UP, (25 + 15j, -25 + 15j), RIGHT),
    "ceiling": ({"geometry": [box(-500, -100, 8000, 100)]}, DOWN, (25 - 15j, -25 - 15j), RIGHT),
    "wall": ({"geometry": [box(0, -7500, 100, 8000)]}, LEFT, (15 - 10j, 15 + 10j), UP),
    "rope": ({"props": [rope(0, -2700, 120)]}, 0j, (-10j, 10j), UP),
}


def device(keys):
    """Turns the direction that a player wants into the aim that their device sends."""
    sweep = AimSweep()
    return (lambda aim: sweep.turn(eight_way(aim))) if keys else unit


def swing_reaches(gap, release_tick, back_ticks=40):
    """From one handhold: left, then right, let go, and reach for the ledge."""
    world, aim_by = hang(build(box(gap, 0, 400, 40)), 1), device(keys=True)
    character = world.party.living[0]
    free = character.arms[1]
    for tick in range(release_tick + 50):
        if tick < release_tick:
            aim = aim_by(LEFT if tick < back_ticks else RIGHT)
            play(world, 1, stick(aim, True, free.hand.at.real > gap - 40))
        else:
            play(world, 1, stick(aim_by(gap + 20j - character.head.at), False, True))
        if free.grip:
            return True
    return False


def chain_crosses(gap, back_ticks=0):
    """The lower of two takes the far lip, the anchor lets go, and both hang. Seconds, or None."""
    world = hang(build(box(-600, 0, 600, 40), box(gap, 0, 600, 40)), 2, 10 + 10j)
    aim_by, free = device(keys=True), world.party.living[1].arms[1]
    while not free.grip:
        aim = aim_by(LEFT if world.clock < back_ticks else RIGHT)
        near = free.hand.at.real > gap - 40 and free.hand.at.imag < 70
        events = play(world, 1, stick(aim, True), stick(aim, True, near))
        if torn(events) or world.clock > 15 * TICK_RATE:
            return None
    seconds = world.clock / TICK_RATE
    events = play(world, 2 * TICK_RATE, stick(), stick(0j, True, True))
    return None if torn(events) else seconds


def four_hang(seconds, half_period=None):
    """Four hang from one hand, and the lowest may rock. The world, and when it tore if it did."""
    world = hang(build(), 4)
    for tick in range(seconds * TICK_RATE):
        aim = 0j if half_period is None else RIGHT if tick // half_period % 2 else LEFT
        if torn(play(world, 1, HOLD_LEFT, HOLD_LEFT, HOLD_LEFT, stick(aim, True))):
            return world, tick / TICK_RATE
    return world, None


def fall(height, aim=0j):
    """The first IMPACT or DEATH of a drop onto a thin floor."""
    world = build(box(-500, 0, 1000, 16))
    place(world, UP * (height + HEAD_RADIUS))
    events = play(world, 2 * TICK_RATE, stick(aim))
    return (of_kind(events, EventKind.DEATH) or of_kind(events, EventKind.IMPACT))[0]


def travel(surface, keys, seconds=10):
    """px/s hand over hand, with the stick held along the surface."""
    contents, side, hands, way = SURFACES[surface]
    world, aim_by, start = build(**contents), device(keys), side * HEAD_RADIUS
    character = place(world, start, hands)
    lean = 0 if keys else -side * 0.15  # a thumb is never exact
    holding, last_swap = 0, 0
    for tick in range(seconds * TICK_RATE):
        anchor, free = character.arms[holding], character.arms[1 - holding]
        lead = dot(free.hand.at - anchor.hand.at, way)
        grab = lead > STRIDE or tick - last_swap > STRIDE_TIMEOUT
        play(world, 1, stick(aim_by(way + lean), holding == 0 or grab, holding == 1 or grab))
        if grab and free.grip:
            holding, last_swap = 1 - holding, tick
    return dot(character.head.at - start, way) / seconds


def mantles(thickness, below_lip, keys):
    """From hanging on a ledge's face to lying on its top, with both hands free."""
    world, aim_by = build(box(0, 0, 900, thickness)), device(keys)
    character = place(world, complex(-27, below_lip + 100), (17 - 100j, -10))
    free = character.arms[1]
    play(world, 30, HOLD_LEFT)
    for _ in range(4 * TICK_RATE):
        if free.grip:
            break
        head, hand = character.head.at, free.hand.at
        if head.imag < -HEAD_RADIUS:
            aim = RIGHT + DOWN * (hand.real > 60)
        elif head.real > -HEAD_RADIUS + 1 and head.imag > thickness:
            aim = LEFT  # out from under it first
        else:
            aim = UP + RIGHT * (hand.imag < -30)
        play(world, 1, stick(aim_by(aim), True, hand.real > 50 and hand.imag < 0))
    for _ in range(TICK_RATE):
        play(world, 1, stick(aim_by(RIGHT), False, True))
    play(world, TICK_RATE)
    head = character.head.at
    return head.real > 0 and abs(head.imag + HEAD_RADIUS) < 2


def blind_swaps_fall(seed, swaps=10):
    """Along a ceiling by rhythm alone, trading one button for the other in the same instant."""
    contents, side, hands, way = SURFACES["ceiling"]
    world, rhythm = build(**contents), random.Random(seed)
    character = place(world, side * HEAD_RADIUS, hands)
    for swap in range(swaps):
        play(world, rhythm.randint(20, 45), stick(unit(way + UP), swap % 2 == 0, swap % 2 == 1))
        if character.head.at.imag > 200:
            return True
    return False


def catches_in_passing(delay, speed=600):
    """Flies past a peg, and presses once the hand has been out of its reach for `delay` ticks."""
    world, lead_s = build(peg()), 0.25
    start = -REACH - speed * lead_s + 0.5j * GRAVITY * lead_s**2 + 20j
    character = place(world, start, (REACH, REACH), velocity=speed - 1j * GRAVITY * lead_s)
    hand = character.arms[1].hand
    while hand.at.real < 0 or abs(hand.at) < GRAB_RADIUS + 8:
        play(world, 1, stick(RIGHT))
    play(world, delay - 1, stick(RIGHT))
    return bool(of_kind(play(world, 1, stick(RIGHT, False, True)), EventKind.GRAB))


def fling_delay(release_tick):
    """Ticks from letting go of a swing, with the other button down, to flying. And the speed."""
    world, aim_by = build(peg()), device(keys=True)
    character = place(world, 136j, (-118j, 30))
    for tick in range(release_tick):
        play(world, 1, stick(aim_by(LEFT if tick < 40 else RIGHT), True))
    speed, delay = abs(character.head.velocity), 0
    while not of_kind(play(world, 1, stick(RIGHT, False, True)), EventKind.RELEASE):
        delay += 1
    return delay, speed


def paddled(material, intents, seconds=10):
    """px/s that open hands move a head along a floor. `intents` is a function of the tick."""
    world = build(box(-4000, 0, 8000, 100, material))
    head = place(world, UP * HEAD_RADIUS).head
    for tick in range(seconds * TICK_RATE):
        play(world, 1, intents(tick))
    return abs(head.at.real) / seconds
