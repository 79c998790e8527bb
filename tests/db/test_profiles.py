"""A relay's profiles, on both kinds of database: who may touch one, and joining two."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from db import profiles, runs
from protocol import ledger, seals
from protocol.errors import ProtocolError
from protocol.ledger import Cause, Refusal
from protocol.progress import Chosen, Clear, Counts, Progress
from protocol.rooms import Denial, Sealed
from relay import limits, plausibility
from tests.db.callers import Caller, board, honest, office
from tests.db.test_store import AWKWARD, RESULTS

SEAT = ledger.Pass("K7M2QX", "ab" * 16, ("ws://127.0.0.1:1",))


@pytest.fixture
def desk(db):
    with office(db) as it:
        yield it


def with_progress(caller, device, deaths, *results, at=1):
    clears = tuple(Clear.of(it, it.level_id) for it in results)
    progress = Progress(Chosen(caller.name, at), clears=clears).counted(device, Counts(deaths))
    assert caller.ask(ledger.Share(progress)) == ledger.Done()
    for result in results:
        caller.claim(result)
    return progress


def test_a_profile_is_only_ever_its_own_keys(desk):
    ann, eve = Caller(desk), Caller(desk, "Eve")
    kept = with_progress(ann, "desk", 5, honest("a"))
    assert eve.progress() == Progress()
    for request in (ledger.Fetch(0), ledger.Share(Progress(Chosen("Eve", 9))), ledger.AskCode()):
        posing = replace(eve.sealed(request), sender=ann.sender)
        assert desk.send(posing).cause is Denial.MALFORMED
    overheard = desk.send(ann.sealed(ledger.Fetch(0)))  # as anyone on the wire could replay it
    with pytest.raises(ProtocolError):
        eve.seal.answer(overheard.box)
    assert desk.send(overheard).cause is Denial.MALFORMED  # an answer is no request
    assert ann.progress() == kept


def test_what_one_relay_learns_is_useless_at_another(tmp_path):
    with office(str(tmp_path / "one.db")) as desk, office(str(tmp_path / "other.db")) as other:
        ann = Caller(desk)
        abroad = Caller(other, secret=ann.secret)
        with_progress(abroad, "desk", 5)
        assert abroad.sender != ann.sender
        assert desk.send(abroad.sealed(ledger.Fetch(0))).cause is Denial.MALFORMED
        forged = seals.Seal(other.do(runs.identity), ann.sender).close(ledger.Fetch(0))
        assert desk.send(Sealed(1, ann.sender, forged)).cause is Denial.MALFORMED


@pytest.mark.parametrize("box", ["", "é", "AAAA", "!" * 50_000])
@pytest.mark.parametrize("sender", ["00" * 32, "ab" * 32])
def test_a_box_of_rubbish_is_refused(tmp_path, box, sender):
    with office(str(tmp_path / "relay.db")) as desk:
        assert desk.send(Sealed(1, sender, box)).cause is Denial.MALFORMED


@pytest.mark.parametrize("first", [0, 1])
def test_a_link_joins_two_devices_alike_in_either_direction(desk, first):
    both = ann, laptop = Caller(desk), Caller(desk, "Annie")
    shared = honest("shared", 3500, "w1-03", seats=(0, 1))
    one = with_progress(ann, "desk", 5, honest("a", 3000), shared, at=2)
    two = with_progress(laptop, "lap", 7, honest("b", 2800), honest("c", 3300, "w1-02"), shared)
    code = both[first].ask(ledger.AskCode()).code
    assert both[first].ask(ledger.Link(code)) == Refusal(Cause.OWN_CODE)
    assert isinstance(both[1 - first].ask(ledger.Link(code)), ledger.Joined)
    for device, again in zip(both, (one, two), strict=True):
        device.ask(ledger.Share(again))
        assert device.progress() == one.merged(two)
        assert device.progress().totals.deaths == 12
        assert device.ask(ledger.Check()).devices == 2
        assert device.rows(board()) == [("Ann", 2800)]
        assert device.rows(board("w1-03", 2)) == [("Ann", 3500)]
        assert device.rows(ledger.ladder_of(True)) == [("Ann", ledger.ladder_score(2, 6100))]
    assert Caller(desk).ask(ledger.Link(code)) == Refusal(Cause.NO_SUCH_CODE)


def test_a_code_runs_out_and_cannot_be_guessed_at_length(desk):
    ann, eve = Caller(desk), Caller(desk, "Eve")
    code = ann.ask(ledger.AskCode()).code
    tries = [eve.ask(ledger.Link(f"\0{n}")).cause for n in range(limits.LINK_GUESSES.burst)]
    assert set(tries) == {Cause.NO_SUCH_CODE}
    assert Refusal(Cause.TOO_FAST) in [eve.ask(ledger.Link("22222222")) for _ in range(5)]

    async def late():
        joining = await profiles.locked(await profiles.find(eve.sender))
        then = datetime.now(UTC) + timedelta(seconds=ledger.LINK_CODE_LASTS_S + 1)
        return await profiles.link(joining, code, then, plausibility.key_of)

    assert desk.do(late) == Refusal(Cause.NO_SUCH_CODE)
    assert isinstance(eve.ask(ledger.Link(code), network="elsewhere"), ledger.Joined)


def test_a_seat_is_offered_only_while_its_device_is_silent_and_it_is_held(desk):
    ann = Caller(desk)
    with_progress(ann, "desk", 1)
    ann.ask(ledger.Check(True, SEAT))
    id_, now = desk.do(profiles.find, ann.sender), datetime.now(UTC)

    def offered(seconds):
        return desk.do(profiles.status, id_, now + timedelta(seconds=seconds)).seat

    assert [offered(it) for it in (0, 45, 200)] == [None, SEAT, None]
    ann.ask(ledger.Check(True, None))
    assert offered(45) is None


def test_a_long_career_goes_in_parts_up_to_a_limit(desk):
    ann = Caller(desk)

    def career(first, count):
        results = (honest("x", level_key=f"{n:0100}") for n in range(first, first + count))
        return Progress(clears=tuple(Clear.of(it, "") for it in results))

    assert [ann.ask(ledger.Share(it)) for it in career(0, 350).parts()] == [ledger.Done()] * 5
    assert ann.progress() == career(0, 350)
    assert ann.ask(ledger.Share(career(350, 5000))) == Refusal(Cause.TOO_BIG)
    assert ann.ask(ledger.Check()).digest == career(0, 350).digest()


TEXT = st.text(max_size=100) | st.sampled_from(AWKWARD)
HUGE = st.sampled_from([0, 1, 2**52 - 1])
REQUESTS = st.one_of(
    st.builds(ledger.Claim, RESULTS, st.integers(0, 3), TEXT),
    st.builds(ledger.Claim, st.builds(honest, TEXT, HUGE | st.just(3000)), st.just(0), TEXT),
    st.builds(
        ledger.AskBoard,
        st.sampled_from([board(), "é" * 160]),
        st.booleans(),
        st.builds(ledger.Cursor, HUGE, HUGE, st.just(0)),
    ),
    st.builds(
        ledger.Check,
        st.booleans(),
        st.builds(ledger.Pass, st.just(SEAT.code), st.just(SEAT.key), st.tuples(TEXT)),
    ),
    st.builds(
        ledger.Share,
        st.builds(
            Progress,
            st.builds(Chosen, TEXT, HUGE),
            counts=st.dictionaries(TEXT, st.builds(Counts, HUGE)),
        ),
    ),
    st.builds(ledger.Fetch, HUGE),
    st.builds(ledger.Link, TEXT),
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(request_=REQUESTS)
def test_whatever_the_wire_allows_gets_an_answer(desk, request_):
    assert isinstance(Caller(desk, secret="ab" * 32).ask(request_), ledger.Answer)
