"""Nobody is held for long, or held the moment that they appear."""

from hostd.sim import view
from hostd.sim.toys.showdown.rivalry import APART_TICKS, HOLD_TICKS, SHIELD_TICKS, SLIPPING_TICKS
from protocol.vocabulary import GRIP_SEAT, TICK_RATE, Button, Condition, EventKind, Intent
from tests.hostd.rig import of_kind, play, stick
from tests.sample_levels import point
from tests.showdown.rig import FLOOR, arena, handed_over, put, started

# Heads side by side, with nothing else to hold.
SLAB = {
    "shape": {"kind": "rect", "x": 0, "y": FLOOR, "w": 3000, "h": 80},
    "material": "nogrip",
    "render": "drawn",
}
HUDDLE = arena(geometry=[SLAB], spawn=[point(x, FLOOR - 26) for x in (200, 260, 900, 1200)])
GRAB = stick(0j, False, True)


def holds(world, seat=0):
    return any(arm.target and arm.target.code >= GRIP_SEAT for arm in world.party.living[seat].arms)


def conditions(world):
    return [Condition(it.condition) for it in view.snapshot(world, 1, 0, 0, {}, False).seats]


def ticks_until_it_holds(world, seat=0):
    """With a fresh press on every other tick."""
    for tick in range(4 * TICK_RATE):
        play(world, 1, *[Intent()] * seat, GRAB if tick % 2 else Intent())
        if holds(world, seat):
            return tick
    return None


def holding():
    play(world := started(HUDDLE), SHIELD_TICKS)
    assert ticks_until_it_holds(world) == 1
    return world


def test_the_limits_are_those_of_the_rules():
    assert [it / TICK_RATE for it in (HOLD_TICKS, APART_TICKS, SHIELD_TICKS)] == [3.5, 1.5, 1.2]


def test_a_hold_is_broken_after_its_time_with_a_warning_even_across_a_change_of_host():
    play(world := holding(), HOLD_TICKS - SLIPPING_TICKS - 1, GRAB)
    assert conditions(world) == [0, 0]
    play(world := handed_over(world), SLIPPING_TICKS - 1, GRAB)
    assert holds(world)
    assert conditions(world) == conditions(handed_over(world)) == [Condition.SLIPPING] * 2
    [slip] = of_kind(play(world, 1, GRAB), EventKind.SLIP)
    assert (slip.seat, holds(world)) == (0, False)


def test_neither_of_the_pair_can_take_hold_again_at_once():
    for seat in (0, 1):
        play(world := holding(), HOLD_TICKS - 1, GRAB)
        put(world, 1 - seat, world.party.living[seat].head.at + 60)
        assert ticks_until_it_holds(world, seat) in (APART_TICKS, APART_TICKS + 1)


def test_letting_go_for_a_moment_buys_no_more_time():
    play(world := holding(), HOLD_TICKS - 21, GRAB)
    play(world, APART_TICKS - 10)
    assert not of_kind(play(world, 19, GRAB), EventKind.SLIP)
    assert of_kind(play(world, 1, GRAB), EventKind.SLIP)


def test_a_player_cannot_be_held_at_the_start_or_just_after_a_respawn():
    world = started(HUDDLE)
    assert ticks_until_it_holds(world) in (SHIELD_TICKS, SHIELD_TICKS + 1)
    play(world, 1, Intent(), stick(0j, False, False, Button.RESPAWN))
    while 1 not in world.party.living:
        play(world, 1)
    assert conditions(world) == [0, Condition.SHIELDED]
    assert ticks_until_it_holds(handed_over(world)) in (SHIELD_TICKS, SHIELD_TICKS + 1)
