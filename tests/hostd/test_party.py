"""Death and return, checkpoints, the goal and the objectives."""

from itertools import combinations

import pytest

from hostd.sim import tuning, view
from hostd.sim.bodies import Motion
from hostd.sim.world import World
from levels import loader
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE, Button, Cause, EventKind, Phase, SeatState
from tests.hostd.rig import (
    HOLD_LEFT,
    RIGHT,
    box,
    build,
    hang,
    hazard,
    of_kind,
    place,
    play,
    relic,
    stick,
)
from tests.sample_levels import level, point, rect

FLOOR = box(-1000, 0, 3000, 100)
GIVE_UP = stick(0j, False, False, Button.RESPAWN)
IN_GOAL = 2750 + 974j
OBJECTIVES = [
    {"kind": "clock", "id": "quick"},
    {"kind": "flawless", "id": "clean"},
    {"kind": "haul", "id": "loot", "relicIds": ["relic"]},
]


def shown(world):
    return view.snapshot(world, 1, 0, 0, {}, paused=False)


def carry_to(world, seat, at):
    character = world.party.living[seat]
    for body in character.bodies:
        body.place(Motion(complex(at)))
    return play(world, 1)


def seated(players, **changes):
    world = World(level(**changes))
    for seat in range(players):
        world.join(seat)
    return world


@pytest.mark.parametrize(
    ("changes", "cause", "depth"),
    [
        ({"hazards": [hazard("spikes", -100, 200, 200, 30)]}, Cause.SPIKES, 176),
        ({"hazards": [hazard("void", -100, 200, 200, 30)]}, Cause.VOID, 192),
        ({"bounds": {"x": -8000, "y": -8000, "w": 16000, "h": 8200}}, Cause.BOUNDS, 200),
    ],
)
def test_a_falling_head_dies_where_it_should(changes, cause, depth):
    world = build(**changes)
    place(world, 0j)
    death, wipe = play(world, 40)
    assert (death.kind, death.detail, wipe.kind) == (EventKind.DEATH, cause, EventKind.WIPE)
    assert depth <= death.y < depth + 14
    [seat] = shown(world).seats
    assert (seat.state, seat.head) == (SeatState.DEAD, death.at)


def test_a_hand_in_the_spikes_does_no_harm():
    world = build(FLOOR, hazards=[hazard("spikes", 60, -60, 100, 60)])
    hand = place(world, -26j).arms[0].hand
    assert play(world, TICK_RATE, stick(RIGHT)) == []
    assert hand.at.real > 100


def test_a_hard_landing_is_an_impact_at_the_point_of_contact_and_a_soft_one_is_silent():
    world = build(FLOOR)
    place(world, 50 - 326j)
    place(world, 300 - 50j, seat=1)
    [impact] = play(world, 2 * TICK_RATE)
    assert (impact.kind, impact.seat) == (EventKind.IMPACT, 0)
    assert impact.at == pytest.approx(50, abs=1)
    assert impact.speed == pytest.approx(950, abs=15)


def test_a_dead_player_returns_after_900_ms_while_the_rest_play_on():
    world = seated(2)
    assert [event.kind for event in play(world, 1, GIVE_UP)] == [EventKind.DEATH]
    events = play(world, tuning.RESPAWN_TICKS - 1, stick(), HOLD_LEFT)
    assert [(event.kind, event.seat) for event in events] == [(EventKind.GRAB, 1)]
    [respawn] = play(world, 1, stick(), HOLD_LEFT)
    assert (respawn.kind, respawn.at) == (EventKind.RESPAWN, 200 + 960j)
    assert shown(world).deaths == 1


@pytest.mark.parametrize("how", ["dies", "leaves"])
def test_a_chain_parts_where_a_player_goes(how):
    world = hang(build(), 3)
    play(world, 10, *[HOLD_LEFT] * 3)
    events = world.leave(1) if how == "leaves" else play(world, 1, HOLD_LEFT, GIVE_UP, HOLD_LEFT)
    assert {event.seat for event in of_kind(events, EventKind.RELEASE)} == {1, 2}
    play(world, 30, *[HOLD_LEFT] * 3)
    assert [arm.seat for arm in world.grips.gripping] == [0]
    assert world.party.living[2].head.velocity.imag > 600


def test_checkpoints_only_go_forward_and_ignore_the_optional():
    checkpoints = [{"at": point(x, 960), "optional": x == 1400} for x in (600, 1000, 1400)]
    world = seated(2, checkpoints=checkpoints)
    assert carry_to(world, 0, 860 + 974j) == []
    [reached] = carry_to(world, 0, 880 + 974j)
    assert (reached.kind, reached.seat, reached.detail) == (EventKind.CHECKPOINT, 0, 2)
    assert carry_to(world, 0, 600 + 974j) + carry_to(world, 0, 1400 + 974j) == []
    events = play(world, TICK_RATE, stick(), GIVE_UP)
    assert of_kind(events, EventKind.RESPAWN)[0].at == 1000 + 960j
    assert abs(world.join(2)[0].at - (1000 + 960j)) <= tuning.SPAWN_SPACING


def test_a_checkpoint_is_not_reached_through_a_wall():
    world = build(FLOOR, box(50, -300, 16, 300), checkpoints=[{"at": point(100, -30)}])
    place(world, -26j)
    assert play(world, 10) == []


@pytest.mark.parametrize(
    "surroundings",
    [
        {"geometry": [box(-400, 0, 440, 50)]},
        {"geometry": [box(-40, 0, 80, 50)]},
        {"geometry": [FLOOR, box(40, -500, 16, 500)]},
        {"geometry": [FLOOR], "hazards": [hazard("spikes", 50, -20, 200, 20)]},
    ],
    ids=["edge", "pillar", "wall", "spikes"],
)
@pytest.mark.parametrize("height", [0, 40])
def test_four_players_appear_apart_and_in_safety(surroundings, height):
    world = build(spawn=[point(0, -height)], **surroundings)
    places = [world.join(seat)[0].at for seat in range(4)]
    assert all(abs(one - other) >= 2 * HEAD_RADIUS for one, other in combinations(places, 2))
    assert not of_kind(play(world, 3 * TICK_RATE), EventKind.DEATH)
    for character in world.party.living.values():
        assert character.head.at.real < 40
        assert character.head.at.imag < 0


@pytest.mark.parametrize("level_id", loader.shipped_ids())
def test_four_players_are_safe_at_every_respawn_point_of_a_shipped_level(level_id):
    shipped = loader.load(level_id)
    for checkpoint in [0, *World(shipped).progress.checkpoints]:
        world = World(shipped)
        world.progress.tally.checkpoint = checkpoint
        for seat in range(4):
            world.join(seat)
        assert not of_kind(play(world, 3 * TICK_RATE), EventKind.DEATH)


def test_a_goal_for_all_remembers_who_has_arrived():
    world = seated(2)
    assert [event.kind for event in carry_to(world, 0, IN_GOAL)] == [EventKind.ARRIVE]
    carry_to(world, 0, 500 + 974j)
    assert [seat.arrived for seat in shown(world).seats] == [1, 0]
    assert carry_to(world, 1, IN_GOAL)[-1].kind is EventKind.CLEAR


def test_a_goal_for_all_is_met_when_the_straggler_leaves():
    world = seated(2)
    carry_to(world, 0, IN_GOAL)
    world.leave(1)
    assert play(world, 1)[-1].kind is EventKind.CLEAR


def test_a_goal_for_any_needs_one_head():
    world = seated(3, goal={"shape": rect(2700, 880, 150, 120), "requires": "any"})
    assert carry_to(world, 2, 2680 + 974j)[-1].kind is EventKind.CLEAR


def test_objectives_are_scored_at_the_clear_and_nothing_counts_after_it():
    world = seated(1, objectives=OBJECTIVES, props=[relic(200, 960)])
    play(world, 1)
    events = carry_to(world, 0, IN_GOAL)
    assert [event.detail for event in of_kind(events, EventKind.OBJECTIVE)] == [0, 1, 2]
    assert events[-1].kind is EventKind.CLEAR
    assert not of_kind(play(world, 2 * TICK_RATE, GIVE_UP), EventKind.CLEAR)
    after = shown(world)
    assert (after.phase, after.deaths, after.scored, after.forfeited) == (Phase.CLEARED, 0, 7, 0)


@pytest.mark.parametrize(
    ("changes", "intent", "forfeited"),
    [
        ({"parSeconds": 1}, stick(), 0b01),
        ({"assistBeams": [rect(150, 985, 100, 10)]}, HOLD_LEFT, 0b01),
        ({"assistBeams": [rect(950, 985, 100, 10)]}, HOLD_LEFT, 0b00),
        ({}, GIVE_UP, 0b10),
    ],
    ids=["slow", "beam held", "beam unused", "death"],
)
def test_an_objective_is_forfeited_as_soon_as_it_cannot_be_won(changes, intent, forfeited):
    world = seated(1, objectives=OBJECTIVES, props=[relic(900, 500)], **changes)
    play(world, 2 * TICK_RATE, intent)
    assert shown(world).forfeited == forfeited
    play(world, 1)
    carry_to(world, 0, IN_GOAL)
    assert shown(world).scored == 0b11 & ~forfeited
