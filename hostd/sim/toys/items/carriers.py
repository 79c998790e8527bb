"""What an item needs to know about a player: their touch and their footing."""

from hostd.sim.character import Character
from hostd.sim.physics import ANY_SOLID, ANY_WALL, Physics
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.players import upward
from levels.parts import RELIC_RADIUS
from levels.polygons import dot
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS

RESTING_GAP = 3.0  # px between a head and the floor that bears it
FLOOR_SLOPE = 0.5  # cosine: a face steeper than 60° is a wall
AIR_GAP = 10.0  # px round a head, for it to be seen in the air


def touches(character: Character, item_at: complex) -> bool:
    for arm in character.arms:
        if abs(arm.hand.at - item_at) <= HAND_RADIUS + RELIC_RADIUS and not arm.cut_off():
            return True
    return abs(character.head.at - item_at) <= HEAD_RADIUS + RELIC_RADIUS


def has_footing(character: Character, stage: Stage) -> bool:
    """On a floor or a hold. A pinned friend is neither, or two could leapfrog across the sky."""
    if holds := [arm.target for arm in character.arms if arm.supported]:
        pinned = [each.head for each in stage.party.living.values() if each.head.anchored]
        if not pinned or any(hold and hold.anchored and hold not in pinned for hold in holds):
            return True
    floor = stage.physics.nearest(character.head.at, HEAD_RADIUS + RESTING_GAP, ANY_WALL)
    return floor is not None and dot(floor[3], upward(stage.physics)) > FLOOR_SLOPE


def is_airborne(character: Character, physics: Physics) -> bool:
    head, held_up = character.head, any(arm.supported for arm in character.arms)
    return not (
        held_up or head.anchored or physics.nearest(head.at, HEAD_RADIUS + AIR_GAP, ANY_SOLID)
    )
