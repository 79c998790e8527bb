"""Every check of a match can fail: each test doctors a sound record in one way."""

import pytest
from msgspec.structs import replace

from client.bot_lines import Details
from client.drill.match_checks import MATCH_CHECKS
from client.drill.record import Fate, Frame, Happening, Head, Record, View
from protocol.control import Round
from protocol.showdown import Entrant, Match, Rules

RUNS = ("first", "second")
TICKS = 80  # of each round
BEGUN = Match("match", 1, Rules(wins=2), (Entrant(0), Entrant(1), Entrant(2, computer=True)))


def view(seat):
    frames, details, match = [], [], BEGUN
    for run in RUNS:
        for tick in range(TICKS):
            heads, events = {2: Head("alive", tick, 0j, None)}, (Happening("clear"),) * (tick == 70)
            frames.append(Frame(0, run, tick, tick, 2, "playing", heads, events, "busy"))
        match = match.after(Round(run, "arena", "key", "race", TICKS, (0,)))
        details.append(Details(False, False, False, 0, (0, 1), (), run, None, (), match))
    return View(f"Bot {seat}", seat, "guest", Fate.SURVIVED, frames, [], details)


def rescore(record, at, **changes):
    details = record.views[0].details
    details[at] = replace(details[at], match=replace(details[at].match, **changes))


def reframe(record, **changes):
    record.views[0].frames[:] = [it._replace(**changes) for it in record.views[0].frames]


@pytest.mark.parametrize(
    ("doctor", "failed"),
    [
        (lambda record: None, set()),
        (lambda record: record.views[0].details.pop(), {"score", "rounds"}),
        (lambda record: rescore(record, 1, seed=2), {"score"}),
        (
            lambda record: rescore(record, 0, rounds=(Round("lost", "", "", "race", 0, ()),)),
            {"score"},
        ),
        (lambda record: record.foretold.append((1,)), {"score"}),
        (lambda record: reframe(record, events=()), {"rounds"}),
        (lambda record: record.views[0].frames.append(record.views[0].frames[70]), {"rounds"}),
        (lambda record: reframe(record, heads={}), {"computers"}),
        (lambda record: reframe(record, heads={2: Head("alive", 0j, 0j, None)}), {"computers"}),
        (lambda record: record.stored.append([*RUNS]), {"stored"}),
        (lambda record: record.stored[0].pop(), {"stored"}),
    ],
)
def test_each_check_finds_its_fault(doctor, failed):
    views = [view(0), view(1)]
    record = Record(epoch=1, views=views, match="match", foretold=[(0,)] * 2, stored=[[*RUNS]])
    doctor(record)
    assert {check.__name__ for check in MATCH_CHECKS if any(check(record))} == failed
