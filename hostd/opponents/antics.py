"""What a computer does besides travelling: pulling, tackling, holding its ground, floundering."""

from hostd.opponents.climber import Climber
from hostd.opponents.eye import SPAN
from hostd.opponents.way import Way
from hostd.sim.character import Character
from hostd.sim.physics import ANY_WALL
from hostd.sim.toys.machines.lever import Lever
from hostd.sim.toys.set_pieces.tide import Tide
from hostd.sim.toys.showdown.handle import Handle
from hostd.workshop import moves
from hostd.workshop.fingers import Keys
from hostd.workshop.moves import Bot, Move
from hostd.workshop.moves.handwork import stride
from levels.polygons import cross, dot, unit
from protocol.vocabulary import GRIP_SEAT, REACH, Mode

REACHING_BEATS, PULLING_BEATS = 9, 14
TACKLING_BEATS, TUSSLING_BEATS = 6, (4, 10)  # of reaching for a rival, and of holding one
LAST_DITCH = 3  # times as long, for which it holds one near the end
LEVER_RANGE = SPAN - 30  # px from its hold
KNOB_ALONG = 0.75  # of a lever's length, at which it reaches
CLOSING_ON_A_LEVER, CLOSING_ON_A_RIVAL = 26.0, 66.0  # px from the hand
TACKLE_RANGE = 190.0  # px from its hold to a rival's head
NEAR_THE_END = 450.0  # px from the target, within which any rival is in the way
HIGHER = 14.0  # px further from a tide, for which it changes its hold
LAST_STAND = 70.0  # px from a tide, at which a rival's head is the highest hold there is
SETTLED_SPEED, STILL_SPEED = 100.0, 10.0  # px/s on a trampoline: to think of a bounce, and to begin
BOUNCE_CELLS, STEEP = 9, 2.4  # of the way ahead, and how much more it must rise than go across


def pull(bot: Bot, climber: Climber, lever: Lever) -> Move | None:
    """If the lever is within reach."""
    physics, anchor = bot.world.physics, climber.anchor
    _, point, gap, outward = physics.nearest_on(lever.bodies[0], bot.head)
    near = abs(point - anchor.hand.at) < LEVER_RANGE if anchor else gap < REACH
    if not near or physics.blocked(bot.head, point + outward):
        return None
    return _pull(bot, climber, lever)


def _pull(bot: Bot, climber: Climber, lever: Lever) -> Move:
    [bar] = lever.bodies
    for _ in range(REACHING_BEATS):
        if any(arm.target is bar for arm in bot.body.arms):
            break
        anchor = climber.anchor
        mover, knob = climber.mover(anchor), bar.to_world(-1j * KNOB_ALONG * (lever.radius or 0))
        gap = bot.world.physics.nearest_on(bar, mover.hand.at)[2]
        closed = [*filter(None, [anchor]), *[mover] * (gap < CLOSING_ON_A_LEVER and not mover.grip)]
        yield bot.keys(climber.aim_at(knob, mover), *closed)
    across = bar.to_world(1) - bar.at
    side = 1 if dot(bot.head - bar.at, across) > 0 else -1
    for beat in range(2 * PULLING_BEATS):
        holding = [arm for arm in bot.body.arms if arm.target is bar]
        mark = bot.world.stage.marks.get(lever.number)
        if not holding or (mark and mark.mode in (Mode.ON, Mode.DONE)):
            return
        yield bot.keys(across * (side if beat < PULLING_BEATS else -side), *holding)


def pull_any_lever(bot: Bot, climber: Climber) -> Move | None:
    """An arena's own levers open a short cut, or a trap for whoever follows."""
    marks = bot.world.stage.marks
    for toy in bot.world.cast.toys:
        if not isinstance(toy, Lever) or isinstance(toy, Handle) or toy.number in marks:
            continue
        if move := pull(bot, climber, toy):
            return move
    return None


def tackle(bot: Bot, climber: Climber, way: Way) -> Move | None:
    """If a rival who is in the way is within reach."""
    world, anchor, left = bot.world, climber.anchor, way.distance(bot.head)
    if anchor is None or world.referee is None:
        return None
    for rival in world.party.living.values():
        head = rival.head.at
        if (
            world.referee.are_rivals(bot.seat, rival.seat)
            and not rival.shielded
            and abs(head - anchor.hand.at) < TACKLE_RANGE
            and (left < NEAR_THE_END or way.distance(head) < left)
            and not world.physics.blocked(bot.head, head)
        ):
            return _tackle(bot, climber, rival, way)
    return None


def _tackle(bot: Bot, climber: Climber, rival: Character, way: Way) -> Move:
    """One who holds on is climbed over, and one who does not is thrown back."""
    anchor, living = climber.anchor, bot.world.party.living
    mover = climber.mover(anchor)

    def caught() -> bool:
        return mover.target is not None and mover.target.code == GRIP_SEAT + rival.seat

    for _ in range(TACKLING_BEATS):
        if caught() or not (anchor and anchor.grip) or living.get(rival.seat) is not rival:
            break
        near = abs(mover.hand.at - rival.head.at) < CLOSING_ON_A_RIVAL and not mover.grip
        yield bot.keys(unit(rival.head.at - bot.head), anchor, *[mover] * near)
    beats = bot.dice.randint(*TUSSLING_BEATS)
    for _ in range(beats * LAST_DITCH if way.distance(bot.head) < NEAR_THE_END else beats):
        if not (caught() and anchor and anchor.grip):
            return
        onward = unit(_onward(bot, way, 4)) or -bot.down
        firm = any(arm.grip and arm.target and arm.target.anchored for arm in rival.arms)
        yield bot.keys(onward if firm else bot.down / 2 - onward, anchor, mover)


def stand(bot: Bot, climber: Climber) -> Keys:
    """At the last refuge it keeps as far from the tide as it can. Elsewhere it only waits."""
    tides = [toy for toy in bot.world.cast.toys if isinstance(toy, Tide)]
    anchor = climber.anchor
    if not (tides and anchor and bot.world.party.one_life):
        return bot.keys(0j, *bot.holding())
    front = min((tide.front for tide in tides), key=lambda it: it.lead(bot.head))
    mover = climber.mover(anchor)
    on_a_rival = mover.target is not None and not mover.target.anchored
    desperate = front.lead(anchor.hand.at) < LAST_STAND - REACH
    higher = front.lead(mover.hand.at) > front.lead(anchor.hand.at) + HIGHER
    closes = (desperate and on_a_rival) or (mover.reaching and (higher or desperate))
    return bot.keys(front.way, anchor, *[mover] * closes)


def bounce(bot: Bot, way: Way) -> Move | None:
    """If it lies on a trampoline, under where the way goes up."""
    under = bot.world.physics.nearest(bot.head, moves.TOUCH + 4, ANY_WALL)
    settled = abs(dot(bot.body.head.velocity, bot.down)) < SETTLED_SPEED
    if not (under and under[0].bounce > 1 and settled):
        return None
    rise = _onward(bot, way, BOUNCE_CELLS)
    steep = -dot(rise, bot.down) > STEEP * abs(cross(rise, bot.down)) + REACH / 2
    return _push_up(bot) if steep else None


def _push_up(bot: Bot) -> Move:
    """From dead still, as a bounce keeps any drift."""
    hand = bot.hands()[0]
    for beat in range(16):
        off = abs(cross(hand.hand.at - bot.head, bot.down))
        if beat >= 2 and abs(bot.body.head.velocity) < STILL_SPEED and off < 1.5:
            break
        yield bot.keys(bot.down)
    for aim in (bot.down, 0j, 0j, -bot.down, -bot.down, -bot.down):
        yield bot.keys(aim, hand)
    for _ in range(4):
        yield bot.keys(-bot.down)


def fire(bot: Bot) -> Move:
    """From inside a barrel, which it leaves as it lies."""
    for beat in range(16):
        yield Keys(left=8 <= beat < 14)


def flounder(bot: Bot, way: complex) -> Move:
    """A few of the solver's moves, by chance."""
    if bot.dice.random() < 0.3:
        yield from moves.travel(bot, way, daring=0.7)
    for _ in range(2):
        yield from stride(bot, bot.veer(way, 0.5))


def _onward(bot: Bot, way: Way, cells: int) -> complex:
    """From its head to that far along the way, or 0 if no way is known."""
    return (way.path(bot.head, cells) or [bot.head])[-1] - bot.head
