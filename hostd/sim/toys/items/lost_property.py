"""Where a lost item waits for a party that may have no way back to its home."""

from collections.abc import Collection

from hostd.sim.bodies import SPIKES, VOID, WALLS
from hostd.sim.character import Member
from hostd.sim.physics import probe
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.players import plays, upward
from levels.parts import RELIC_RADIUS

# px from the place where heads appear, as (along, up): in reach, but not forced on anybody.
_PEGS = (76j, 42 + 72j, -42 + 72j, 80 + 56j, -80 + 56j, 90 + 0j, -90 + 0j)
_ANY_OBSTACLE = probe(WALLS | SPIKES | VOID)


def furthest_checkpoint(stage: Stage) -> int:
    """That anybody returns to, by its number. The start is 0."""
    leader = _leader(stage)
    return max(stage.progress.tally.checkpoint, leader.checkpoint if leader else 0)


def peg_near_party(stage: Stage, taken: Collection[complex]) -> complex:
    """Beside the furthest checkpoint, or beside a player if a tide has covered that."""
    physics, hazards = stage.physics, stage.hazards
    point = stage.progress.respawn_point(0, _leader(stage))
    if hazards.sunk(point):
        heads = (each.head.at for each in stage.party.living.values() if plays(each))
        point = next((head for head in heads if not hazards.sunk(head)), point)
    for peg in _PEGS:
        at = point + peg.conjugate() * 1j * upward(physics)
        if not (
            any(abs(at - other) < 2 * RELIC_RADIUS for other in taken)
            or hazards.swallows(at)
            or physics.nearest(at, RELIC_RADIUS, _ANY_OBSTACLE)
            or physics.blocked(point, at)
        ):
            return at
    return point


def _leader(stage: Stage) -> Member | None:
    """Among those who have extra checkpoints."""
    members = (each for each in stage.party.members.values() if each.assists.extra_checkpoints)
    return max(members, key=lambda member: member.checkpoint, default=None)
