"""Matches, entries and ratings, at the desk of each kind of database."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from db import matches, ratings
from db.models import Contest, Run
from levels.records import record_key
from protocol import ledger
from protocol.control import Result
from protocol.ledger import Pending, Ratings, Rerating
from relay import scrutiny
from tests.db.callers import Caller, office
from tests.db.matches import KEYS, after, arena, begun, enter, keep, played, without

WIN, LOSS = Rerating(0, 1000, 1012), Rerating(1, 1000, 988)


@pytest.fixture
def desk(db):
    with office(db) as opened:
        yield opened


@pytest.fixture
def no_waiting(monkeypatch):
    """As if the match had lasted longer than a moved room is given to enter."""
    monkeypatch.setattr(matches, "LATE_ENTRY", timedelta(0))


@pytest.fixture
def pair(desk, monkeypatch):
    monkeypatch.setattr(matches, "LATE_ENTRY", timedelta(hours=1))
    return Caller(desk, "Ann"), Caller(desk, "Bob")


def outcome(caller, match):
    return caller.ask(ledger.AskRatings(match.id))


def contest(desk, callers, winners, hosts=()):
    match = begun(len(callers))
    for seat, caller in enumerate(callers):
        enter(caller, match, seat)
    keep(desk, match := after(match, winners, hosts))
    return match


def board(caller, **options):
    rows = caller.rows(ledger.SHOWDOWN, **options)
    return [(name, ledger.rating_score(score)) for name, score in rows]


def test_a_match_is_kept_whole_and_rated_once_however_it_is_retold(desk, pair):
    ann, bob = pair
    match = contest(desk, pair, "01-0000", hosts=(1,))
    keep(desk, match)
    keep(desk, replace(match, winners=(1,)))
    enter(bob, match, 1)
    assert desk.do(matches.match_of, desk.do(matches.find, match.id)) == match
    assert outcome(bob, match) == Ratings((WIN, LOSS))
    assert outcome(ann, contest(desk, pair, "11111")).seats == (
        Rerating(0, 1012, 999),
        Rerating(1, 988, 1001),
    )
    assert board(ann) == [("Bob", 1001), ("Ann", 999)]
    assert desk.do(ratings.standings, 10) == [("Bob", 1001, 2, 1), ("Ann", 999, 2, 1)]


def test_a_casual_match_is_kept_and_moves_nothing(desk, pair):
    match = begun(1, ranked=False, computers="easy", wins=1)
    enter(pair[0], match, 0)
    keep(desk, match := match.after(played(0, 0, level_id="mine\0", ticks=1)))
    kept = desk.do(matches.match_of, desk.do(matches.find, match.id))
    assert (kept.entrants, kept.rounds[0].level_id) == (match.entrants, "mine\ufffd")
    assert outcome(pair[0], match) == Ratings((), "it was a casual match")
    assert board(pair[0]) == desk.do(matches.unranked, 10) == []


def test_a_quitter_loses_and_one_who_waits_for_the_outcome_is_a_guest(desk, pair, no_waiting):
    (ann, bob), match = pair, begun()
    enter(bob, match, 1)
    assert outcome(bob, match) == Pending()
    keep(desk, without(after(match, "1111"), 1))
    enter(ann, match, 0)
    assert outcome(ann, match) == Ratings((LOSS,))
    assert board(ann) == [("Bob", 988)]


def test_a_seat_takes_its_members_key_and_one_profile_which_takes_no_other(desk, pair, no_waiting):
    (ann, bob), cat, match = pair, Caller(desk, "Cat"), begun(3)
    enter(cat, match, 0, key=KEYS[1])
    enter(ann, match, 0)
    enter(ann, match, 1)
    enter(bob, match, 0)
    keep(desk, after(match, "00000"))
    assert outcome(ann, match) == Ratings((WIN,))
    assert board(ann) == [("Ann", 1012)]


def test_a_room_that_moved_here_at_the_end_is_given_time_to_enter(desk, pair):
    ann, bob = pair
    keep(desk, match := after(begun(), "00000"))
    enter(ann, match, 0)
    assert outcome(ann, match) == Pending()
    enter(bob, match, 1)
    assert outcome(ann, match) == Ratings((WIN, LOSS))


def test_a_match_that_waited_in_vain_is_rated_when_the_board_is_read(desk, pair):
    keep(desk, match := after(begun(), "00000"))
    enter(pair[0], match, 0)
    assert board(pair[0]) == []
    ended = desk.do(matches.find, match.id).ended_at
    desk.do(lambda: Contest.all().update(open_until=ended))
    assert board(pair[0]) == [("Ann", 1012)]


def test_a_host_who_always_wins_is_flagged_and_still_pays_for_a_loss(desk, pair, caplog):
    caplog.set_level(logging.INFO, "relay")
    fought = [contest(desk, pair, "00000", hosts=(0,)) for _ in range(scrutiny.HOSTING_WINDOW)]
    assert outcome(pair[1], fought[-1]) == Ratings((), scrutiny.FLAGGED)
    assert [it.match_id for it in desk.do(matches.unranked, 99)] == [fought[-1].id]
    assert f"match {fought[-1].id} is unranked: flagged" in caplog.text
    assert outcome(pair[0], contest(desk, pair, "11111", hosts=(0,))).seats
    assert outcome(pair[0], contest(desk, pair, "00000", hosts=(1,))).seats


def test_linking_pools_ratings_and_carries_an_entry_over(desk, pair):
    (ann, bob), laptop, cat = pair, Caller(desk, "Ann"), Caller(desk, "Cat")
    contest(desk, (ann, bob), "00000")
    contest(desk, (laptop, cat), "11111")
    enter(laptop, unfinished := begun(), 0)
    enter(cat, unfinished, 1)
    assert isinstance(laptop.ask(ledger.Link(ann.ask(ledger.AskCode()).code)), ledger.Joined)
    assert board(ann, played_with=True) == [("Cat", 1012), ("Ann", 1000), ("Bob", 988)]
    assert board(bob, played_with=True) == [("Ann", 1000), ("Bob", 988)]
    keep(desk, after(unfinished, "00000"))
    assert desk.do(ratings.standings, 1) == [("Ann", 1012, 3, 2)]


def test_two_relays_on_one_database_rate_each_match_once(db, desk, pair):
    fought = [after(begun(), "00000") for _ in range(8)]
    for match in fought:
        for seat, caller in enumerate(pair):
            enter(caller, match, seat)
    with office(db) as other, ThreadPoolExecutor() as threads:
        list(threads.map(lambda it: [keep(it, match) for match in fought], (desk, other)))
    told = [outcome(pair[0], match).seats[0] for match in fought]
    assert [it.before for it in told] == [1000, *(it.after for it in told[:-1])]
    assert desk.do(ratings.standings, 1) == [("Ann", told[-1].after, 8, 8)]


def test_a_round_is_never_kept_as_a_clear(desk, pair):
    result = Result("run", arena().id, 600, 0, (), (0,), level_key=record_key(arena()))
    assert "not a clear" in pair[0].claim(result)
    desk.do(desk.desk.keep, result, None, None, {})
    assert desk.do(lambda: Run.all().count()) == 0


def test_no_match_that_a_member_can_make_up_holds_up_later_writes(desk, pair, no_waiting):
    dice, fair = Random(3), after(begun(4), "0123-0000")
    for number in range(40):
        some = partial(dice.sample, range(4))
        made_up = replace(
            fair,
            id=f"{number}\0",
            rules=replace(fair.rules, partner=dice.randrange(4)),
            entrants=fair.entrants[: dice.randint(0, 4)],
            rounds=fair.rounds[: dice.choice((0, 5, 9))],
            forfeits=tuple(some(dice.randint(0, 4))),
            winners=tuple(some(dice.randint(0, 2))),
        )
        enter(pair[0], made_up, 0)
        keep(desk, made_up)
    assert desk.do(lambda: Contest.all().count()) == 40
    assert outcome(pair[0], contest(desk, pair, "00000")).seats
