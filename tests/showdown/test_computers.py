"""The computer players, in small arenas and through `bumsrush-hostd spar`."""

import re

import msgspec
import pytest
from click.testing import CliRunner

from hostd.cli import main
from hostd.opponents.atlas import MOST_LIFTS, Atlas
from hostd.opponents.team import Team
from hostd.workshop.proofs import fair_play, tape
from hostd.workshop.sparring import bouts
from hostd.workshop.sparring.reports import chance_of
from levels import loader
from protocol.vocabulary import TICK_RATE, EventKind
from tests.hostd.rig import box, hazard, of_kind, peg
from tests.levels import every_kind
from tests.sample_levels import point, rect
from tests.showdown.rig import FLOOR, arena, counting, handed_over, put, started, winners

BANKS = [box(0, FLOOR, 1200, 80), box(1900, FLOOR, 1100, 80)]
PIT = hazard("void", 0, 1300, 3000, 100)
LASER = {"kind": "laser", "id": "gate", "from": point(1500, 0), "to": point(1500, FLOOR)}
FERRY = {"kind": "platformMoving", "id": "ferry", "at": point(1230, FLOOR), "size": point(200, 30)}
HIGH_GOAL = {"shape": rect(1650, 380, 150, 120), "requires": "any"}
LEDGE = [box(0, FLOOR, 3000, 80), box(1600, 500, 400, 40)]
UP = {"at": point(1340, 450), "size": point(240, 550), "dir": point(0, -1), "force": 1.8}
MAT = {"at": point(1320, FLOOR), "size": point(240, 30), "bounce": 1.3}
OBSTACLES = {
    "wall": {"geometry": [box(0, FLOOR, 3000, 80), box(1400, 500, 120, 500)]},
    "pegs": {"geometry": [*BANKS, *(peg(x, 900) for x in (1350, 1550, 1750))], "hazards": [PIT]},
    "gap": {"geometry": [box(0, FLOOR, 1400, 80), box(1690, FLOOR, 1310, 80)], "hazards": [PIT]},
    "laser": {"hazards": [LASER | {"onMs": 2000, "offMs": 1500}]},
    "ferry": {
        "geometry": BANKS,
        "hazards": [PIT],
        "props": [FERRY | {"path": [point(1670, FLOOR)], "speed": 150}],
    },
    "fan": {"geometry": LEDGE, "goal": HIGH_GOAL, "props": [{"kind": "fan", "id": "fan", **UP}]},
    "trampoline": {
        "geometry": [box(0, FLOOR, 1320, 80), box(1560, FLOOR, 1440, 80), LEDGE[1]],
        "goal": HIGH_GOAL,
        "props": [{"kind": "trampoline", "id": "mat", **MAT}],
    },
}


def play_out(world, strengths, luck=0, ticks=None):
    """Returns the events, and the inputs."""
    team, events, inputs = Team(world, strengths, luck), [], []
    while winners(world) is None and len(inputs) != ticks:
        inputs.append(team.press())
        events += world.step(inputs[-1])
    return events, inputs


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_computer_gets_past_with_nothing_but_a_keyboard(obstacle):
    world = counting(arena(**OBSTACLES[obstacle]), 1)
    events, inputs = play_out(world, {0: "hard"})
    assert winners(world) == (0,)
    assert len(of_kind(events, EventKind.DEATH)) <= 1
    fair_play.check_keyboard(tape.of_inputs((row[0],) for row in inputs))


def test_it_finds_its_way_again_after_a_fall_a_death_and_a_change_of_host():
    world = counting(arena(**OBSTACLES["wall"] | {"hazards": [hazard("spikes", 0, 0, 99, 99)]}), 1)
    for mishap in (900 + 300j, 50 + 50j):
        play_out(world, {0: "easy"}, ticks=7 * TICK_RATE)
        for arm in world.party.living[0].arms:
            world.grips.pry(arm, world.clock)
        put(world, 0, mishap)
    events, _ = play_out(world := handed_over(world), {0: "easy"})
    assert (len(of_kind(events, EventKind.DEATH)), winners(world)) == (1, (0,))


def test_a_new_host_does_not_make_it_let_go():
    world = counting(arena(**OBSTACLES["pegs"]), 1)
    team = Team(world, {0: "medium"}, 0)
    while world.party.living[0].head.at.real < 1500 or not any(world.gripping(0)):
        world.step(team.press())
    elsewhere = handed_over(world)
    events, _ = play_out(elsewhere, {0: "medium"})
    assert (of_kind(events, EventKind.DEATH), winners(elsewhere)) == ([], (0,))


def test_it_pulls_the_handle_wherever_that_appears():
    for luck in range(3):
        play_out(world := started(arena("handle"), 1, luck=luck), {0: "medium"})
        assert winners(world) == (0,)


def test_it_gives_up_in_a_pit_that_it_cannot_leave():
    walls = [box(x, 600, 40, 700, "nogrip") for x in (1300, 1660)]
    level = arena(geometry=[box(0, FLOOR, 3000, 80), *walls], parSeconds=20)
    put(world := started(level, 1), 0, 1500 + 970j)
    events, _ = play_out(world, {0: "hard"})
    assert of_kind(events, EventKind.DEATH)


def test_they_play_a_round_out_among_every_toy_with_the_goal_in_a_wall_and_hosts_changing():
    props = [
        every_kind.prop(kind, at=point(900 + 55 * at, 900))
        for at, kind in enumerate(every_kind.PROPS)
    ]
    hazards = [every_kind.hazard(kind) for kind in every_kind.HAZARDS]
    goal = {"shape": rect(2700, FLOOR + 30, 20, 20), "requires": "any"}
    world = started(arena(props=props, hazards=hazards, goal=goal, parSeconds=12), 3)
    for luck in range(4):
        strengths = {0: "easy", 1: "medium", 2: "hard"}
        events, _ = play_out(world := handed_over(world), strengths, luck, 3 * TICK_RATE)
        assert of_kind(events, EventKind.GRAB)
    assert winners(world) is not None


def test_no_more_of_a_ferry_is_charted_than_a_tick_has_time_for():
    path = [point(1300 + stop, 300 + stop % 2 * 500) for stop in range(1000)]
    assert Atlas(arena(props=[FERRY | {"path": path, "speed": 150}])).clutter == MOST_LIFTS


def test_stronger_ones_win_more_from_any_seat_and_they_take_hold_of_each_other():
    level, won, tackles = arena(**OBSTACLES["wall"]), [], 0
    for seed, seats in enumerate([("easy", "hard"), ("hard", "easy"), ("medium", "easy")] * 5):
        played = bouts.play_round(level, bouts.drawn(seats, seed))
        won += [seats[seat] for seat in played.outcome.winners]
        tackles += played.tackles
    assert len(won) == 15
    assert won.count("easy") <= 4  # as a coin would do one time in seventeen
    assert tackles


@pytest.mark.parametrize(
    ("counts", "chance"), [((60, 40), 0.0455), ((20, 20, 20), 1), ((35, 25, 25, 15), 0.046)]
)
def test_the_chance_of_an_uneven_count_is_as_tabulated(counts, chance):
    assert chance_of(counts) == pytest.approx(chance, abs=0.001)


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--jobs", "1"])


def test_an_authors_arena_is_proved_from_each_spawn_and_sparred_in(tmp_path):
    spawns = [point(x, FLOOR - 26) for x in (1500, 1900)]
    level = arena("handle", spawn=spawns, maxPlayers=2)
    (path := tmp_path / "mine.json").write_bytes(msgspec.json.encode(level))
    assert run("verify", path).exit_code == 1
    assert run("solve", path).exit_code == 0
    assert "6 of 6 hold" in run("verify", path).output
    done = run("spar", path, *["--computer", "hard"] * 2, "--trace", tmp_path / "trace.jsonl")
    assert re.search(r"4 rounds in 1 arenas: 0 timed out.*grips on a rival", done.output, re.S)
    assert b'"kind":"clear"' in (tmp_path / "trace.jsonl").read_bytes()
    assert "maxPlayers is 2" in run("spar", path).output
    assert "not an arena" in run("spar", "w1-01").output


def test_a_whole_match_is_played_to_five_in_the_games_arenas():
    match, played = bouts.play_match(("hard", "easy"), seed=1)
    assert (match.winners, match.wins(0)) == ((0,), 5)
    assert {it.outcome.level_id for it in played} <= set(loader.arena_ids())
