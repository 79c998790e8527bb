"""What is counted in play, and for whom, from moments that the tests make up."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from client.profiles.register import Register
from client.profiles.scorer import METRE, Scorer
from client.profiles.sofa import Sofa
from client.session.moment import Figure, Moment
from client.settings import SettingsFile
from protocol.packets import Event, Hand
from protocol.progress import Counts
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

OURS = 2  # the seat in the run of the one player at this screen


@pytest.fixture
def game():
    run = SimpleNamespace(id="one", level=level("w1-01"), result=None, match=None)
    online = SimpleNamespace(room=None, entering=False)
    session = SimpleNamespace(run=run, seats={0: OURS}, clears={}, online=online)
    with closing(Register()) as register:
        sofa = Sofa(register, SettingsFile())
        yield SimpleNamespace(run=run, sofa=sofa, scorer=Scorer(session, register, sofa))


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
        moment(swinging._replace(seat=0)),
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
