"""Thrusters, paperweights, stretch ink, lanterns and cameras."""

import pytest

from hostd.sim.toys.items.stretch_ink import STRETCH_TICKS
from levels.items import Carriage, Weighing
from protocol.vocabulary import REACH, STRETCHED_REACH, TICK_RATE, EventKind, Mode
from tests.hostd.rig import (
    DOWN,
    HOLD_LEFT,
    LEFT,
    RIGHT,
    UP,
    box,
    build,
    crate,
    hang,
    of_kind,
    place,
    platform,
    play,
    stick,
)
from tests.hostd.test_party import GIVE_UP
from tests.hostd.test_saved import reloaded, shown
from tests.toys.exhibits.items import aiming_for, drop, item, thruster, use
from tests.toys.test_items import mark, press, where

FLOOR = box(-4000, 0, 8000, 100)


def holding(kind, at=-26j, *more, geometry=(FLOOR,), **changes):
    """A world in which seat 0 has just picked one up. `kind` may be a whole prop."""
    prop = item(kind, at.real, at.imag) if isinstance(kind, str) else kind
    world = build(*geometry, props=[prop, *more], **changes)
    character = place(world, at)
    play(world, 1)
    return world, character


def count(world):
    return Carriage.of(mark(world).detail).tally


def test_a_thruster_has_so_many_puffs_between_one_footing_and_the_next():
    world, character = holding(thruster(0, -26, charges=2))
    puffs, top = 0, 0
    for _ in range(8):
        puffs += len(of_kind(press(world, use(DOWN), 12), EventKind.USE))
        top = min(top, character.head.at.imag)
    assert (puffs, count(world)) == (2, 0)
    assert -650 < top < -450
    play(world, 2 * TICK_RATE)
    assert count(world) == 2


def test_a_hold_refills_a_thruster_and_a_wall_that_is_only_brushed_does_not():
    def charges_after(intent):
        wall = box(27, -5000, 50, 5000)
        world, _ = holding(thruster(0, -2000, impulse=1), -2000j, geometry=[wall])
        press(world, use())
        play(world, 45, intent)
        return count(world)

    assert (charges_after(stick(RIGHT, False, True)), charges_after(stick())) == (3, 2)


def test_with_no_aim_a_thruster_and_its_pile_go_up_the_screen():
    world, character = holding(thruster(0, -900), -900j)
    world.physics.turn = 1j
    press(world, use())
    assert character.head.velocity.real == pytest.approx(-700, abs=20)
    assert where(world) - character.head.at == pytest.approx(-42)


def pinned(*more, **changes):
    world, character = holding("paperweight", -900j, *more, **changes)
    press(world, use())
    return world, character


@pytest.mark.parametrize(("intent", "ticks"), [(use(), 1), (drop(), 1), (stick(), 6 * TICK_RATE)])
def test_a_pin_lasts_until_use_drop_or_its_time(intent, ticks):
    world, character = pinned()
    play(world, TICK_RATE)
    assert character.head.at == pytest.approx(-900j, abs=3)
    play(world, ticks, intent)
    play(world, 20)
    assert character.head.at.imag > -850
    assert not character.head.anchored


def test_a_paperweight_works_once_between_one_footing_and_the_next():
    world, _ = pinned()
    play(world, 15)
    uses = [of_kind(press(world, use(), 12), EventKind.USE) for _ in range(3)]
    assert (uses, count(world)) == ([[], [], []], Weighing.SPENT)
    play(world, TICK_RATE)
    assert count(world) == Weighing.READY


def test_a_friend_climbs_on_the_ledge_but_refills_nothing_and_falls_with_it():
    world, character = pinned(thruster(150, -1000, impulse=1))
    corner = character.head.at + 70 - 36j
    place(world, 150 - 1000j, (corner - (150 - 1000j), 30), seat=1)
    play(world, 1, stick(), HOLD_LEFT)
    play(world, 1, stick(), use(0j, True))
    world = reloaded(world)
    play(world, 2 * TICK_RATE, stick(), stick(UP, True))
    friend = world.party.living[1]
    assert friend.head.at.imag < corner.imag - 80
    assert Carriage.of(mark(world, 1).detail).tally == 2
    play(world, 1, use(), stick(UP, True))
    assert world.gripping(1) == (False, False)


def test_use_unpins_whatever_has_been_picked_up_since():
    world, character = pinned(item("camera", 110, -900))
    assert of_kind(play(world, 30, stick(RIGHT)), EventKind.PICKUP)
    assert not of_kind(press(world, use()), EventKind.PHOTO)
    assert not character.head.anchored


def test_a_platform_unpins_whoever_is_in_its_way():
    world, character = pinned(platform(-200, -1000, 100, 200, to=(400, -1000), speed=200))
    play(world, TICK_RATE)
    assert not character.head.anchored
    assert character.head.at.real > 0


def test_a_pinned_player_who_gives_up_leaves_nothing_behind():
    world, _ = pinned()
    press(world, GIVE_UP)
    assert (world.physics.space.constraints, world.physics.movers) == ([], {})
    assert mark(world).mode is Mode.REST


@pytest.mark.parametrize(
    ("friend_at", "aim", "stretched"),
    [(300, RIGHT, [1]), (300, LEFT, []), (300, 0j, []), (900, RIGHT, [0]), (-300, LEFT, [0])],
    ids=["aimed at", "missed", "no aim", "out of range", "behind a wall"],
)
def test_stretch_ink_goes_to_the_friend_aimed_at_or_to_a_lone_player(friend_at, aim, stretched):
    world, _ = holding("stretchInk", geometry=[FLOOR, box(-200, -300, 20, 300)])
    place(world, friend_at - 26j, seat=1)
    press(world, use(aim))
    living = world.party.living
    assert [seat for seat in living if living[seat].arms[0].length == STRETCHED_REACH] == stretched


def test_stretch_ink_wears_off():
    world, character = holding("stretchInk")
    press(world, use(), STRETCH_TICKS - 5)
    assert character.arms[0].length == STRETCHED_REACH
    play(world, 10)
    assert character.arms[0].length == REACH


def test_a_lantern_takes_one_hand_until_it_is_dropped_and_a_second_is_left():
    world, _ = holding("lantern", -26j, item("lantern", 0, -26, id="second"))
    world = reloaded(world)
    play(world, 30, stick(0j, True, True))
    assert sorted(world.gripping(0)) == [False, True]
    assert mark(world, 1).mode is Mode.REST
    assert where(world).imag < -10


def test_a_dropped_lantern_frees_the_hand():
    world, _ = holding("lantern")
    press(world, drop(), 30)
    play(world, 1, stick(0j, True, True))
    assert world.gripping(0) == (True, True)


def test_a_camera_needs_a_second_between_photos():
    world, _ = holding("camera")
    events = [event for _ in range(50) for event in press(world, use())]
    assert len(of_kind(events, EventKind.PHOTO)) == 2


def snaps(predicate, *places, frozen=(), dead=()):
    objectives = aiming_for("snapshot", predicate=predicate)
    world, _ = holding("camera", places[0], crate(1000, -50), objectives=objectives)
    for seat, at in enumerate(places[1:], 1):
        place(world, at, seat=seat)
        world.set_frozen(seat, seat in frozen)
    world.step(dict.fromkeys(dead, GIVE_UP))
    press(world, use())
    return bool(shown(world).scored)


@pytest.mark.parametrize(
    ("predicate", "good", "bad"),
    [
        ({"minSeats": 2}, (-26j, 900 - 26j), (-26j, 3900 - 26j)),
        ({"minSeats": 2}, (-26j, 90 - 26j, 3900 - 26j), (-26j, 3800 - 26j, 3900 - 26j)),
        ({"allSeatsInFrame": True}, (-26j, 2000 - 26j), (-26j, 90 - 26j, 3900 - 26j)),
        ({"allAirborne": True}, (-300j, 90 - 300j), (-300j, 90 - 26j)),
        ({"nearPropId": "crate"}, (-26j, 800 - 26j), (-26j, 700 - 26j)),
    ],
)
def test_each_predicate_tells_a_good_photo_from_a_bad_one(predicate, good, bad):
    assert snaps(predicate, *good)
    assert not snaps(predicate, *bad)


def test_a_statue_spoils_no_photo_but_a_dead_friend_does():
    everyone = {"allSeatsInFrame": True, "allAirborne": True}
    assert snaps(everyone, -300j, 90 - 26j, 3900 - 26j, frozen=(1, 2))
    assert not snaps(everyone, -300j, 90 - 300j, dead=(1,))


@pytest.mark.parametrize(
    ("predicate", "scored"),
    [({"chainedSeats": 3}, 1), ({"chainedSeats": 4}, 0), ({"allAirborne": True}, 0)],
)
def test_a_hanging_chain_counts_its_links_and_is_not_airborne(predicate, scored):
    objectives = aiming_for("snapshot", predicate=predicate)
    world = hang(build(props=[item("camera", 0, REACH)], objectives=objectives), 3)
    place(world, 300 + 0j, seat=3)
    play(world, 2, *[HOLD_LEFT] * 3)
    assert of_kind(play(world, 1, use(0j, True), HOLD_LEFT, HOLD_LEFT), EventKind.PHOTO)
    assert shown(world).scored == scored
