"""What is counted in play, and for whom, from moments that the tests make up."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from client.profiles.register import Register
from client.profiles.scorer import METRE, Scorer
from client.profiles.sofa import Sofa
from client.session.moment import Figure, Moment
from client.settings import SettingsFile
from levels import worlds
from protocol.packets import Event, Hand
from protocol.progress import Counts
from protocol.showdown import Entrant, Match, Rules
from protocol.vocabulary import (
    GRIP_SEAT,
    GRIP_WORLD,
    NO_GRIP,
    EventKind,
    HandPose,
    Phase,
    SeatState,
)
from tests.client.session.snapshots import snapshot
from tests.db.callers import honest, level
from tests.db.matches import after, arena, begun

OURS = 2  # the seat in the run of the one player at this screen


@pytest.fixture
def game():
    run = SimpleNamespace(id="one", level=level("w1-01"), result=None, match=None)
    online = SimpleNamespace(room=None, entering=False)
    session = SimpleNamespace(run=run, seats={0: OURS}, clears={}, online=online)
    with closing(Register()) as register:
        sofa = Sofa(register, SettingsFile())
        scorer = Scorer(session, register, sofa)
        yield SimpleNamespace(run=run, session=session, sofa=sofa, scorer=scorer)


def figure(seat=OURS, grip=NO_GRIP, reach=-50j, speed=0.0, state=SeatState.ALIVE):
    head = complex(500 * seat, 500)
    hands = Hand(head + reach, grip, 0.0, HandPose.OPEN), Hand(head, NO_GRIP, 0.0, HandPose.OPEN)
    return Figure(seat, state, False, head, complex(speed), hands)


def moment(*figures, events=(), phase=Phase.PLAYING):
    return Moment(snapshot(1, phase=phase), 0.0, list(figures), [], list(events))


def counted(game, moments):
    for each in moments:
        game.scorer.watch(each, 0.25)
    game.scorer.tally()
    return game.sofa.lead.career.totals


def test_only_our_own_deaths_count(game):
    events = [Event(EventKind.DEATH, seat) for seat in (0, OURS, 1, OURS)]
    assert counted(game, [moment(figure(), events=events)]) == Counts(deaths=2)


def test_metres_add_up_over_frames_and_only_while_hanging_in_play(game):
    swinging = figure(grip=GRIP_WORLD, speed=METRE)
    others = [
        moment(figure(speed=METRE)),
        moment(figure(grip=GRIP_WORLD, reach=50j, speed=METRE)),
        moment(replace(swinging, seat=0)),
        moment(swinging, phase=Phase.PAUSED),
    ]
    assert counted(game, [moment(swinging), *others] * 13) == Counts(metres=3)


def test_a_chain_counts_each_time_that_all_four_join_up(game):
    def holding(*friends):
        grips = (NO_GRIP if it is None else GRIP_SEAT + it for it in friends)
        return moment(*(figure(seat, grip) for seat, grip in enumerate(grips)))

    four, three, pairs = holding(1, 2, 3, None), holding(1, 2, None, None), holding(1, 0, 3, 2)
    assert counted(game, [pairs, three, four, four, three, pairs, four]) == Counts(chains=2)


def test_a_rescue_counts_once_however_long_the_flight(game):
    flown, standing = moment(figure(state=SeatState.DRONE)), moment(figure())
    friend = moment(figure(), figure(0, state=SeatState.DRONE))
    assert counted(game, [flown, flown, flown, standing, friend]) == Counts(rescues=1)


@pytest.mark.parametrize(
    ("party_mode", "cleared"),
    [((False, True, False), 1), ((True, False, False), 0), ((False, False, True), 0)],
    ids=["on for a moment", "on at the start", "on at the goal"],
)
def test_a_run_that_begins_or_ends_in_party_mode_is_not_saved(game, party_mode, cleared):
    for game.sofa.party_mode in party_mode:
        game.scorer.follow(counting=True)
    game.run.result = honest("one", seats=(0, OURS))
    game.scorer.follow(counting=True)
    assert game.sofa.lead.career.cleared() == cleared


def alone():
    return Match.begin(Rules(computers="easy", wins=1), [Entrant(OURS)])


def shown(game, *matches):
    game.run.level = arena()
    for game.run.match in matches:
        game.scorer.follow(counting=True)
    totals = game.sofa.lead.career.totals
    return totals.matches, totals.wins


@pytest.mark.parametrize(
    ("winner", "wins", "gains"), [("2", 1, ["boxing", "showdown-first"]), ("0", 0, ["boxing"])]
)
def test_a_match_counts_once_though_a_new_host_ends_it_again(game, winner, wins, gains):
    over = after(match := alone(), winner)
    assert shown(game, match, over, over, match, over) == (1, wins)
    takings = game.scorer.match_takings[match.id]
    assert [it.reward.id for it in takings.gains] == gains
    takings.saved.result(60)
    with closing(Register()) as reopened:
        assert reopened.everyone[0].career.totals == Counts(matches=1, wins=wins)


def test_the_twenty_fifth_win_brings_the_crown(game):
    for _ in range(25):
        shown(game, match := alone(), after(match, "2"))
    gains = game.scorer.match_takings[match.id].gains
    assert [it.reward.id for it in gains] == ["bent-crown", "showdown-25"]


def test_sitting_down_at_the_podium_or_during_the_last_round_earns_nothing(game):
    assert shown(game, after(alone(), "2")) == (0, 0)
    a_leavers, a_computers = begun(3, False, wins=1), begun(1, False, wins=1, computers="easy")
    for match in (a_leavers, a_computers):
        assert shown(game, match, after(match, "2")) == (0, 0)
    assert list(game.scorer.match_takings.values()) == [None] * 3


def test_one_who_stands_up_before_the_end_earns_nothing(game):
    shown(game, match := alone())
    game.session.seats = {}
    assert shown(game, after(match, "0")) == (0, 0)


@pytest.mark.parametrize(
    ("party_mode", "counts"),
    [((False, True, False, False), 1), ((True, False, False), 0), ((False, False, True), 0)],
    ids=["on for a moment", "on at the start", "on at the end"],
)
def test_a_match_that_begins_or_ends_in_party_mode_is_not_saved(game, party_mode, counts):
    match = alone()
    for game.sofa.party_mode in party_mode:
        shown(game, match)
    assert shown(game, after(match, "2")) == (counts, counts)


def test_a_round_in_an_arena_is_no_clear(game):
    shown(game, None)
    game.run.result = replace(honest("one", seats=(OURS,)), level_id=arena().id)
    shown(game, None)
    assert (game.scorer.takings, game.sofa.lead.progress.clears) == ({}, ())


def test_only_the_clear_that_opens_a_world_says_so(game):
    opened = []
    for number, name in enumerate([*worlds.ids_in(1)[:8], "w1-01"]):
        game.run.id, game.run.level, game.run.result = f"run{number}", level(name), None
        game.scorer.follow(counting=True)
        game.run.result = replace(honest(game.run.id, seats=(OURS,)), level_id=name)
        game.scorer.follow(counting=True)
        opened.append(game.scorer.takings[game.run.id].opened)
    assert opened == [None] * 6 + [2, None, None]
