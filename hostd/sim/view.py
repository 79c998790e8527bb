"""What a world looks like from outside, as a snapshot."""

from collections.abc import Mapping

from hostd.sim.arm import Arm
from hostd.sim.character import Character
from hostd.sim.world import World
from levels.schema import Level
from protocol.packets import SeatView, Snapshot
from protocol.vocabulary import NO_GRIP, Condition, HandPose, Phase, SeatState, build
from protocol.wire import origin_for

_OPEN, _REACHING, _GRASPING, _FIST = HandPose
_ALIVE = SeatState.ALIVE  # an enum's members are slow to look up
_STRETCHED, _LEFT_GREASED, _RIGHT_GREASED, _ANCHORED, _CARRIED, _STRANDED, _SHIELDED, _SLIPPING = (
    map(int, Condition)
)


def snapshot(
    world: World, epoch: int, tick: int, run: int, sequences: Mapping[int, int], paused: bool
) -> Snapshot:
    """`sequences` holds the newest input packet that each seat has been given."""
    tally, living = world.progress.tally, world.party.living
    seats = []
    for seat, member in world.party.members.items():
        arrived, sequence = 1 if seat in tally.arrived else 0, sequences.get(seat, 0)
        if character := living.get(seat):
            at, velocity = character.head.at, character.head.velocity
            state = SeatState.FROZEN if member.frozen else _ALIVE
            left, right = character.arms
            state = SeatState.DRONE if character.flying and not member.frozen else state
            hands = _hand(left) + _hand(right) + (_condition(character, world.clock),)
        else:
            at, velocity, state = member.fell_at, 0j, SeatState.DEAD
            limp = (at.real, at.imag, NO_GRIP, 0.0, _OPEN)
            hands = (*limp, *limp, 0)
        head = (seat, state, arrived, sequence, at.real, at.imag, velocity.real, velocity.imag)
        seats.append(build(SeatView, head + hands))
    if tally.cleared_at is not None:
        phase = Phase.CLEARED
    else:
        phase = Phase.PAUSED if paused else Phase.PLAYING
    return Snapshot(
        epoch,
        tick,
        run,
        world.clock,
        phase,
        tally.checkpoint,
        tally.deaths,
        tally.scored,
        world.progress.forfeited(world.clock),
        *origin(world.level),
        tuple(seats),
        world.cast.moved(),
        world.cast.marks(),
    )


def origin(level: Level) -> tuple[int, int]:
    return origin_for(level.bounds.x, level.bounds.y)


def _condition(character: Character, clock: int) -> int:
    left, right = character.arms
    return (
        (_STRETCHED if character.stretched_until > 0 else 0)
        + (_LEFT_GREASED if clock < left.greased_until else 0)
        + (_RIGHT_GREASED if clock < right.greased_until else 0)
        + (_ANCHORED if character.head.anchored else 0)
        + (0 if character.tangible else _CARRIED)
        + (_STRANDED if character.stranded else 0)
        + (_SHIELDED if character.shielded else 0)
        + (_SLIPPING if character.slipping else 0)
    )


def _hand(arm: Arm) -> tuple[float, float, int, float, HandPose]:
    at, grip = arm.hand.at, arm.grip
    if grip and arm.target:
        load = grip.load / grip.limit
        return at.real, at.imag, arm.target.code, load if load < 1.0 else 1.0, _FIST
    if arm.busy:
        return at.real, at.imag, NO_GRIP, 0.0, _FIST
    pose = _GRASPING if arm.press.down else _REACHING if arm.reaching else _OPEN
    return at.real, at.imag, NO_GRIP, 0.0, pose
