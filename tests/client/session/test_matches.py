"""A real session keeps a match going, alone and on its way into and out of a room."""

import psutil
import pytest
from msgspec.structs import replace

from client.fuzz.inputs.script import IDS, room_state
from client.session.recollection import Recollection
from levels import playlist
from protocol.control import Round
from protocol.rooms import LevelCard, Running
from protocol.showdown import Entrant, Match, Rules
from protocol.vocabulary import Button, Intent, Mode
from tests.client.session.rig import SOLO, Watched, until
from tests.e2e.company import LOOPBACK, loopback_company
from tests.showdown.rig import arena

RULES = Rules(computers="easy", size=2, kinds=("race",))
BRIEF = [arena(id=name, parSeconds=0.1) for name in "ab"]


def skip_the_tally(session):
    run = session.run

    def holler():
        for buttons in ({Button.HOLLER}, ()):
            session.steer(0, Intent(buttons=frozenset(buttons)))
            session.play(2)
        return session.run is not run

    until(holler)


def test_a_match_begun_alone_outlives_its_hostd_moves_into_a_room_and_is_left_there():
    with Watched(bind=LOOPBACK) as session, loopback_company() as company:
        assert session.start_match(RULES, SOLO, BRIEF)
        until(lambda: session.run.referee.mode is Mode.RECOVERING and session.match.rounds)
        match, epoch = session.match, session.run.snapshot.epoch
        psutil.Process(session.hostd_pid).kill()
        session.show(lambda moment: moment.snapshot.epoch > epoch)
        assert (session.match, session.run.referee.mode) == (match, Mode.RECOVERING)

        session.online.host(company.address)
        until(lambda: session.online.room)
        skip_the_tally(session)
        running = session.online.room.state.run
        assert (running.match.id, running.match.rounds) == (match.id, match.rounds)
        assert {running.level.id, match.rounds[0].level_id} == {"a", "b"}

        session.online.leave()
        until(lambda: session.online.membership is None)
        assert session.match is None


def test_alone_a_match_is_never_ranked_and_leaves_out_an_arena_that_hostd_would_refuse():
    broken = replace(BRIEF[0], spawn=BRIEF[0].spawn[:1])
    with Watched() as session:
        assert session.start_match(Rules(ranked=True, kinds=("race",)), SOLO, [broken])
        session.show()
        assert (session.match.rules.ranked, session.run.level.id == broken.id) == (False, False)


def test_no_match_starts_if_no_arena_suits_it(monkeypatch, tmp_path):
    monkeypatch.setattr(playlist.loader, "ARENAS", tmp_path)
    with Watched() as session:
        assert not session.start_match(replace(RULES, kinds=("handle",)), SOLO, BRIEF)
        assert session.run is None


def room_after(*runs, id_="match"):
    rounds = tuple(Round(run, "a", "key", "race", 1, (0,)) for run in runs)
    match = Match(id_, 1, Rules(), (Entrant(0), Entrant(1)), rounds)
    return room_state(IDS[:2], Running(1, "run", LevelCard("ab" * 8, "a", "A"), match=match))


@pytest.mark.parametrize(
    ("rebuilt", "shown"),
    [
        (room_after("first"), room_after("first", "second")),
        (room_after("other"), room_after("other")),
        (room_after(id_="another"), room_after(id_="another")),
    ],
    ids=["behind", "another history", "another match"],
)
def test_a_room_that_was_rebuilt_behind_us_never_shows_a_lower_score(rebuilt, shown):
    assert Recollection(room_after("first", "second")).complete(rebuilt) == shown
