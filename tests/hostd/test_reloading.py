"""One saved state, loaded again and again as a search does."""

from hostd.sim import saved
from hostd.sim.world import World
from tests.hostd.rig import Masher
from tests.toys.jumble import jumble

SEATS = range(4)


def romp(world, ticks):
    mashers = {seat: Masher(seat, buttons=True) for seat in SEATS}
    for _ in range(ticks):
        world.step({seat: masher() for seat, masher in mashers.items()})
    return saved.encode(saved.save(world))


def test_a_state_is_untouched_by_play_in_the_world_that_gave_it_or_one_that_took_it():
    level = jumble()
    world = World(level)
    for seat in SEATS:
        world.join(seat)
    romp(world, 90)
    assert world.grips.gripping
    state = saved.save(world)
    before = saved.encode(state)

    romp(world, 120)
    first, second = (romp(saved.load(World(level), state), 120) for _ in range(2))
    from_bytes = romp(saved.load(World(level), saved.decode(before, saved.SavedWorld)), 120)
    assert saved.encode(state) == before
    assert first == second == from_bytes != before
