"""Claims and boards, on both kinds of database."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from db import runs
from db.models import Credit, Run
from levels import daily
from levels.records import record_key
from protocol import ledger
from protocol.ledger import PAGE_ROWS, AskBoard
from tests.db.callers import Caller, board, honest, level, office


@pytest.fixture
def desk(db):
    with office(db) as it:
        yield it


def test_a_board_has_each_profiles_best_and_the_first_to_a_time_keeps_the_place(desk):
    ann, bo, zoe = (Caller(desk, name) for name in ("Ann", "Bo", "Zoë 庭\0\n'; --"))
    for number, (who, ticks) in enumerate(
        [(ann, 3300), (bo, 3000), (ann, 3000), (zoe, 2900), (bo, 3100)]
    ):
        assert who.claim(honest(str(number), ticks)) == ""
    page = ann.ask(AskBoard(board()))
    assert [(it.rank, it.name, it.score, it.mine) for it in page.rows] == [
        (1, "Zoë 庭 '; --", 2900, False),
        (2, "Bo", 3000, False),
        (3, "Ann", 3000, True),
    ]
    assert (page.next, page.mine) == (None, 3000)


def test_boards_are_apart_by_level_party_and_help(desk):
    ann = Caller(desk)
    ann.claim(honest("a", 3001))
    ann.claim(honest("b", 3002, assists=("stickyGrip",)))
    ann.claim(honest("c", 3003, seats=(0, 2)))
    ann.claim(honest("d", 3004, "w1-02"))
    names = board(), board(clean=False), board(players=2), board("w1-02"), board("w1-03")
    assert [ann.rows(it) for it in names] == [[("Ann", 3001 + n)] for n in range(4)] + [[]]


def test_paging_shows_every_row_once_through_a_run_of_ties(desk):
    times = [3000 + number // 7 for number in range(2 * PAGE_ROWS + 3)]
    for number, ticks in reversed(list(enumerate(times))):
        Caller(desk, f"p{number}").claim(honest(str(number), ticks))
    stranger, rows, after = Caller(desk), [], None
    for size in (PAGE_ROWS, PAGE_ROWS, 3):
        page = stranger.ask(AskBoard(board(), after=after))
        rows, after = [*rows, *page.rows], page.next
        assert len(page.rows) == size
    assert after is None
    assert [(it.rank, it.score) for it in rows] == list(enumerate(times, 1))
    assert len({it.name for it in rows}) == len(times)


def test_played_with_leaves_out_strangers(desk):
    ann, bo, cy = (Caller(desk, name) for name in ("Ann", "Bo", "Cy"))
    for seat, who in enumerate((ann, bo)):
        who.claim(honest("together", level_id="w1-02", seats=(0, 1)), seat)
    for ticks, who in enumerate((cy, bo, ann), 3000):
        who.claim(honest(who.name, ticks))
    assert ann.rows(board(), played_with=True) == [("Bo", 3001), ("Ann", 3002)]
    assert cy.rows(board(), played_with=True) == [("Cy", 3000)]
    assert Caller(desk).rows(board(), played_with=True) == []


def test_the_ladder_ranks_by_levels_and_then_by_their_sum(desk):
    ann, bo, cy = (Caller(desk, name) for name in ("Ann", "Bo", "Cy"))
    ann.claim(honest("a", 2500))
    ann.claim(honest("pair", 2500, "w1-02", seats=(0, 1)))
    for who, ticks in ((bo, 4000), (cy, 4100), (cy, 3900)):
        who.claim(honest(f"{ticks}-1", ticks))
        who.claim(honest(f"{ticks}-2", 3500, "w1-02"))
    rungs = [(name, *ledger.ladder_standing(it)) for name, it in ann.rows(ledger.ladder_of(True))]
    assert rungs == [("Cy", 2, 7400), ("Bo", 2, 7500), ("Ann", 1, 2500)]
    assert ann.rows(ledger.ladder_of(False)) == []


def test_a_run_counts_once_and_as_it_was_first_reported(desk):
    ann, bo = Caller(desk), Caller(desk, "Bo")
    for ticks in (3000, 3000, 2500):
        assert ann.claim(honest("one", ticks)) == ""
    assert bo.claim(honest("one", seats=(0, 1)), seat=1) == "that seat was not in the run"
    assert ann.rows(board()) == [("Ann", 3000)]
    assert (desk.do(lambda: Run.all().count()), desk.do(lambda: Credit.all().count())) == (1, 1)


def test_a_claim_with_no_name_leaves_the_name_on_the_board(desk):
    ann = Caller(desk)
    ann.claim(honest("one"))
    Caller(desk, "", ann.secret).claim(honest("two", 2900))
    assert ann.rows(board()) == [("Ann", 2900)]


def test_an_implausible_run_is_kept_off_the_boards_and_listed_with_the_reason(desk):
    ann, par = Caller(desk), round(level("w1-01").par_seconds * 60)
    doubtful = {
        "faster than": honest("fast", 60),
        "two hours": honest("slow", 7201 * 60),
        "edited": honest("edit", level_key="0" * 24),
        "not one of the game's": replace(honest("custom"), level_id="../x"),
        "party": honest("alone", 9000, "w1-07"),
        "objective": honest("extra", objectives=("clock", "moon")),
        "over par": honest("late", par + 1, objectives=("clock",)),
        "has deaths": honest("dead", deaths=1, objectives=("flawless",)),
        "parcel": honest("gift", parcels=("comet",)),
    }
    for reason, result in doubtful.items():
        assert reason in ann.claim(result)
    assert ann.rows(board()) == ann.rows(ledger.ladder_of(True)) == []
    listed = desk.do(runs.unranked, 100)
    assert [runs.result_of(it) for it in reversed(listed)] == list(doubtful.values())
    assert ann.claim(honest("on par", par, objectives=("clock", "flawless"))) == ""


@pytest.mark.parametrize(("days_ago", "ranked"), [(0, True), (3, False), (-3, False)])
def test_the_daily_challenge_has_a_board_of_its_own_on_its_day(desk, days_ago, ranked):
    ann, challenge = Caller(desk), daily.challenge(daily.today() - timedelta(days_ago))
    id_, key = challenge.level.id, record_key(challenge.level)
    result = replace(honest("today", 12_000), level_id=id_, level_key=key)
    assert (ann.claim(result) == "") is ranked
    assert ann.rows(ledger.board_of(id_, key, 1, True)) == [("Ann", 12_000)] * ranked
    assert ann.rows(board(challenge.source)) == ann.rows(ledger.ladder_of(True)) == []
