"""What every item does: piling up, being thrown, getting lost and coming back."""

from itertools import product

import msgspec
import pytest

from client.render.drawings import book
from hostd.sim import saved
from hostd.sim.toys.items.item import PATIENCE_TICKS
from hostd.sim.world import World
from levels import checks
from levels.items import INGREDIENTS, Carriage
from protocol.assists import Assists
from protocol.packets import Mark
from protocol.vocabulary import HEAD_RADIUS, REACH, TICK_RATE, EventKind, Mode
from tests.hostd.rig import RIGHT, UP, Masher, box, hazard, of_kind, play, relic, room, stick
from tests.hostd.rig import build as build_world
from tests.hostd.test_party import GIVE_UP, IN_GOAL, carry_to, seated
from tests.hostd.test_saved import packed, reloaded, shown
from tests.sample_levels import level, point
from tests.toys.exhibits.items import aiming_for, door, drop, item, plate, thruster, use

START, FLAG = 200 + 974j, 1500 + 974j
FLAGS = [{"at": point(1500, 974)}, {"at": point(2200, 974)}]
KEY = item("key", 600, 974, lockId="gate")
GATE = door(2500, 780)


def mark(world, number=0):
    return world.stage.marks.get(number, Mark(number))


def where(world, number=0):
    return world.cast.toys[number].body.at


def press(world, intent, then=1):
    return play(world, 1, intent) + play(world, then)


def resumed(world):
    return saved.from_checkpoint(World(world.level), shown(world))


def test_drop_takes_the_newest_only_and_use_the_newest_that_it_works():
    props = [relic(1000, 974), item("camera", 800, 974), thruster(600, 974)]
    world = seated(1, props=props)
    for x in (600, 800, 1000):
        carry_to(world, 0, x + 974j)
    world = reloaded(world)
    play(world, 1)
    assert where(world, 0).imag < where(world, 1).imag < where(world, 2).imag
    assert [Carriage.of(mark(world, it).detail).prompt for it in range(3)] == [False, True, False]
    assert [(it.kind, it.detail) for it in press(world, use())] == [(EventKind.PHOTO, 1)]
    assert not Carriage.of(mark(world, 1).detail).prompt
    assert [it.detail for _ in range(3) for it in press(world, drop())] == [0, 1, 2]


def test_a_friend_catches_what_is_thrown():
    world = seated(2, props=[relic(600, 974)])
    carry_to(world, 1, 920 + 974j)
    carry_to(world, 0, 600 + 974j)
    assert [it.seat for it in of_kind(press(world, drop(RIGHT + UP), 60), EventKind.PICKUP)] == [1]
    assert (mark(world).mode, mark(world).detail) == (Mode.CARRIED, 1)


def test_items_at_rest_show_nothing_and_wake_nothing():
    world = seated(0, props=[KEY, thruster(700, 900), plate(900, 1000, "relic")])
    play(world, TICK_RATE)
    assert (world.cast.marks(), world.cast.moved(), world.physics.awake) == ((), (), [])


@pytest.mark.parametrize("by_friend", [False, True])
def test_one_that_is_lost_past_a_checkpoint_waits_in_reach_of_it(by_friend):
    world = seated(2, props=[KEY, GATE, relic(600, 974)], checkpoints=FLAGS)
    carry_to(world, 0, 600 + 974j)
    carry_to(world, int(by_friend), FLAG)
    carry_to(world, int(by_friend), FLAG + 400)
    press(world, GIVE_UP, 2 * TICK_RATE)
    assert (mark(world).mode, mark(world, 2).mode) == (Mode.RECOVERING, Mode.RECOVERING)
    assert abs(where(world) - where(world, 2)) > HEAD_RADIUS
    assert max(abs(where(world, it) - FLAG) for it in (0, 2)) < REACH
    assert of_kind(play(world, 30, stick(UP)), EventKind.PICKUP)


def test_one_that_was_found_after_the_checkpoint_goes_home():
    world = seated(1, props=[relic(1800, 974)], checkpoints=FLAGS)
    carry_to(world, 0, FLAG)
    carry_to(world, 0, 1800 + 974j)
    press(world, GIVE_UP)
    assert (where(world), mark(world).mode) == (1800 + 974j, Mode.REST)


def test_an_extra_checkpoint_counts_for_whoever_has_them():
    world = seated(1, props=[KEY, GATE], checkpoints=[FLAGS[0] | {"optional": True}])
    world.party.set_assists(0, Assists(extra_checkpoints=True))
    carry_to(world, 0, 600 + 974j)
    world.party.members[0].checkpoint = 1
    press(world, GIVE_UP)
    assert abs(where(world) - FLAG) < REACH


def test_a_found_key_follows_the_party_but_a_prize_or_an_unfound_key_does_not():
    unfound = KEY | {"id": "other", "at": point(900, 500)}
    world = seated(1, props=[KEY, relic(600, 974), unfound, GATE], checkpoints=FLAGS)
    carry_to(world, 0, 600 + 974j)
    press(world, GIVE_UP, TICK_RATE)
    carry_to(world, 0, FLAG)
    play(world, 10)
    assert abs(where(world) - FLAG) < REACH
    assert (where(world, 1), where(world, 2)) == (600 + 974j, 900 + 500j)


def test_a_key_whose_home_a_tide_has_covered_moves_to_the_checkpoint():
    world = seated(1, props=[KEY, GATE], checkpoints=FLAGS)
    carry_to(world, 0, FLAG)
    world.hazards.sinks.append(lambda at: at.real < 1000)
    assert play(world, 10) == []
    assert abs(where(world) - FLAG) < REACH


@pytest.mark.parametrize(("dropped_at", "returns"), [(1000 + 974j, True), (IN_GOAL, False)])
def test_one_that_is_left_lying_fades_and_goes_back_unless_it_is_in_the_goal(dropped_at, returns):
    world = seated(2, props=[relic(600, 974)])
    carry_to(world, 0, 600 + 974j)
    carry_to(world, 0, dropped_at)
    press(world, drop(), PATIENCE_TICKS - TICK_RATE)
    assert (mark(world).mode is Mode.WARNING) == returns
    play(world, 2 * TICK_RATE)
    assert (where(world) == 600 + 974j) == returns


def test_one_that_falls_among_spikes_goes_back_at_once():
    world = seated(1, props=[relic(600, 974)], hazards=[hazard("spikes", 800, 960, 300, 40)])
    carry_to(world, 0, 600 + 974j)
    play(world, 1, drop(RIGHT + UP))
    carry_to(world, 0, START)
    play(world, TICK_RATE)
    assert where(world) == 600 + 974j


def test_a_statue_does_not_keep_the_key_from_the_party():
    world = seated(2, props=[KEY, GATE])
    carry_to(world, 1, 600 + 974j)
    carry_to(world, 1, 1200 + 974j)
    world.set_frozen(1, True)
    play(world, PATIENCE_TICKS + 10)
    assert where(world) == 600 + 974j


def test_one_whose_home_is_on_a_belt_rides_it_and_starts_again_when_it_is_lost():
    belt = item("conveyor", 500, 600, size=point(300, 30), speed=200)
    world = seated(0, props=[relic(540, 580), belt], hazards=[hazard("void", 800, 800, 600, 150)])
    path = [play(world, 1) or where(world).real for _ in range(3 * TICK_RATE)]
    assert max(path) > 800
    assert 540 < path[-1] < 800


def test_a_fan_blows_one_that_is_loose():
    fan = item("fan", 700, 500, size=point(900, 500), dir=point(1, 0), force=1.5)
    world = seated(1, props=[relic(600, 974), fan])
    carry_to(world, 0, 600 + 974j)
    press(world, drop(RIGHT + UP), TICK_RATE)
    assert where(world).real > 1200


def test_a_resumed_run_keeps_its_dish_its_open_door_and_what_was_carried():
    spare = KEY | {"id": "spare", "lockId": "other", "at": point(1300, 974)}
    props = [KEY, spare, plate(900, 1000, "a", "b"), relic(700, 974, "a"), relic(900, 500, "b")]
    doors = [door(1100, 780), door(2500, 780, "other", id="second")]
    world = seated(1, props=props + doors, checkpoints=FLAGS)
    for x in (600, 700, 900, 1060, 1300, 1500):
        carry_to(world, 0, x + 974j)
    world = resumed(world)
    play(world, 10)
    assert set(world.stage.signals.senders) == {"gate"}
    assert abs(where(world, 1) - FLAG) < REACH
    assert (mark(world, 2).detail, mark(world, 3).mode) == (0b01, Mode.GONE)


def test_a_plate_takes_only_what_it_wants_and_fires_when_it_is_full():
    props = [plate(1500, 1000, "a", "b", signal="served"), *(relic(600, 974, it) for it in "abc")]
    world = seated(1, props=props, objectives=aiming_for("recipe", recipeId="sashimi"))
    carry_to(world, 0, 600 + 974j)
    assert "served" not in world.stage.signals
    kinds = [it.kind for it in carry_to(world, 0, 1450 + 974j)]
    assert kinds == [EventKind.SERVE, EventKind.SERVE, EventKind.OBJECTIVE]
    assert mark(world, 3).mode is Mode.CARRIED
    assert all("served" in it.stage.signals for it in (world, reloaded(world), resumed(world)))


def test_nothing_is_served_through_a_wall():
    walls = [box(0, 1000, 3000, 80), box(1470, 800, 16, 200)]
    world = seated(1, props=[plate(1520, 1000, "a"), relic(1440, 974, "a")], geometry=walls)
    assert [it.kind for it in carry_to(world, 0, 1440 + 974j) + play(world, 9)] == [
        EventKind.PICKUP
    ]


@pytest.mark.parametrize(
    ("slots", "hauled", "mode"),
    [("a", "b", Mode.GONE), ("aa", "b", Mode.REST), ("a", "a", Mode.REST)],
)
def test_a_served_relic_comes_back_if_another_is_wanted(slots, hauled, mode):
    props = [relic(600, 974, "a"), plate(1500, 1000, *slots)]
    world = seated(1, props=props, objectives=aiming_for("haul", relicIds=[hauled]))
    carry_to(world, 0, 600 + 974j)
    assert of_kind(carry_to(world, 0, FLAG), EventKind.SERVE)
    play(world, 10)
    assert mark(world).mode is mode


@pytest.mark.parametrize(("signal", "opens"), [("gate", True), ("both", True), ("other", False)])
def test_a_key_fits_its_own_door_and_one_behind_a_relay(signal, opens):
    relay = item("signalRelay", 0, 0, op="and", inputs=["gate", "more"], out="both")
    world = seated(1, props=[KEY, GATE, door(1100, 780, signal, id="near"), relay])
    carry_to(world, 0, 600 + 974j)
    carry_to(world, 0, 1060 + 974j)
    press(world, GIVE_UP)
    assert ("gate" in world.stage.signals) == opens


def test_a_key_with_no_door_fires_when_it_is_found():
    world = seated(1, props=[KEY])
    play(world, 10)
    assert "gate" not in world.stage.signals
    carry_to(world, 0, 600 + 974j)
    play(world, 1)
    assert "gate" in world.stage.signals


def test_check_warns_of_unknown_looks_and_plates_that_cannot_be_filled():
    props = [relic(1, 1, "a") | {"look": "durian"}, plate(9, 9, *"aaaaaaaab"), relic(1, 1, "tofu")]
    faults = [it.where for it in checks.warnings(level(props=props)) if "props" in it.where]
    assert faults == ["$.props[0].look", "$.props[1].slots", "$.props[1].slots"]


def test_every_ingredient_has_a_drawing():
    assert set(book("ingredients")) == INGREDIENTS


def jumble(extreme):
    tools = [
        item(kind, 60 * at, -40) for at, kind in enumerate(("camera", "stretchInk", "lantern"))
    ]
    props = [
        *tools,
        thruster(-60, -40, 1_000_000 if extreme else 2, 1e9 if extreme else 700),
        item("paperweight", -120, -40, durationMs=0 if extreme else 900),
        item("paperweight", 0, -40, id="second", durationMs=1e9, angle=1000),
        item("key", -180, -40, lockId="gate"),
        relic(0, -80, "a"),
        plate(250, 0, *("" if extreme else "aaaaaaaaaa")),
    ]
    world = build_world(*room(300, 400), props=props, spawn=[point(0, -30)])
    for seat in range(4):
        world.join(seat)
    return world


@pytest.mark.parametrize("extreme", [False, True])
def test_random_play_keeps_everything_in_the_room_and_saves_exactly(extreme):
    world, mashers = jumble(extreme), [Masher(seed) for seed in range(4)]
    buttons = [use().buttons, frozenset(), use().buttons, drop().buttons, frozenset()]
    for turn in range(36):
        world.set_frozen(turn % 4, turn % 7 == 0)
        for tick in range(20):
            pressed = GIVE_UP.buttons if (turn % 9, tick) == (0, 0) else None
            world.step(
                {
                    seat: masher()._replace(buttons=pressed or buttons[(turn + seat) % 5])
                    for seat, masher in enumerate(mashers)
                }
            )
        for body in world.physics.awake:
            assert "hand" in body.name or (abs(body.at.real) < 300 and -400 < body.at.imag < 0)
        copy = reloaded(world)
        assert (shown(copy), packed(copy)) == (shown(world), packed(world))


@pytest.mark.parametrize(
    "prop", [item("paperweight", 0, 0), item("lantern", 0, 0), thruster(0, 0), plate(0, 0, "a")]
)
def test_a_forged_memory_is_refused_or_harmless(prop):
    world = build_world(props=[prop])
    world.join(0, at=0j)
    play(world, 1)
    press(world, use())
    state, refused = saved.save(world), 0
    fields = msgspec.msgpack.decode(state.toys[0].memory)
    for at, forgery in product(range(len(fields)), (None, True, 0, 1, 3, 2**31 - 1, [99])):
        state.toys[0].memory = msgspec.msgpack.encode([*fields[:at], forgery, *fields[at + 1 :]])
        try:
            copy = saved.load(World(world.level), state)
        except saved.StateError:
            refused += 1
            continue
        for intent in (use(), drop(), GIVE_UP):
            press(copy, intent)
        assert copy.party.living == {}
    assert refused
