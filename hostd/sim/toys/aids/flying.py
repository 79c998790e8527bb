"""A player with a propeller: steering, staying on the page, and where it is safe to land."""

from hostd.sim import tuning
from hostd.sim.bodies import GROUND, SOLIDS, SPIKES, VOID, Motion
from hostd.sim.character import Character
from hostd.sim.physics import probe
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.players import upward
from levels.gaits import WHIRL
from levels.polygons import Box
from protocol.vocabulary import HEAD_RADIUS, limit

THRUST = 4200.0  # px/s² besides hovering: it can climb with one friend, and lower two gently
HOMING_RATE = 6.0  # 1/s: how fast a landing closes on its spot
GOAL_DROP = 300.0  # px: how far under a head in the goal a floor is looked for
LEVEL_ENOUGH = 8.0  # px of difference across a head: on any steeper floor it would slide off

_ANY_LANDING = probe(SOLIDS | SPIKES | VOID)


def stick(character: Character) -> complex:
    """The velocity that its player asks for, with one stick or with two."""
    aims = [arm.aim for arm in character.arms if abs(arm.aim) >= tuning.DEAD_ZONE]
    return sum(aims) / len(aims) * WHIRL.speed if aims else 0j


def toward(character: Character, spot: complex) -> complex:
    return limit((spot - character.head.at) * HOMING_RATE, WHIRL.speed)


def propel(stage: Stage, character: Character, velocity: complex) -> None:
    thrust = limit((velocity - character.head.velocity) * WHIRL.agility, THRUST)
    character.push(thrust - stage.physics.gravity)


def keep_within(character: Character, page: Box) -> None:
    """The page's edge is a wall to a flyer, however fast it was thrown."""
    if back := page.nearest(character.head.at) - character.head.at:
        for body in character.bodies:
            x, y = body.velocity.real, body.velocity.imag
            velocity = complex(x if x * back.real >= 0 else 0, y if y * back.imag >= 0 else 0)
            body.place(Motion(body.at + back, velocity))


def floor_spot(stage: Stage, head: complex) -> complex | None:
    """Where a head would rest on level ground just below, if there is any."""
    down, depths = -upward(stage.physics), []
    for side in (-HEAD_RADIUS, 0, HEAD_RADIUS):
        cheek = head + side * down * 1j
        hit = stage.physics.first_along(cheek, cheek + down * GOAL_DROP, _ANY_LANDING)
        if not hit or hit[0].layer != GROUND:
            return None
        depths.append(hit[1])
    spot = head + down * (min(depths) - HEAD_RADIUS)
    safe = max(depths) - min(depths) <= LEVEL_ENOUGH and not stage.hazards.swallows(spot)
    return spot if safe else None


def set_down(character: Character, spot: complex) -> None:
    """At rest. A hand that is left in a wall is reeled in."""
    shift = spot - character.head.at
    for body in character.bodies:
        body.place(Motion(body.at + shift))
    for arm in character.arms:
        arm.set_ghost(arm.cut_off())
