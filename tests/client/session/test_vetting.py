"""Honest packets pass, and those that name what the level lacks do not."""

import pytest

from client.session.vetting import Vet
from levels import loader
from levels.parts import Layout
from protocol.packets import Event
from protocol.vocabulary import GRIP_BODY, NO_SEAT, Cause, EventKind
from tests.client.session.real_play import flail
from tests.client.session.snapshots import seat, snapshot
from tests.levels.every_kind import prop
from tests.sample_levels import level, point

YARD = level(props=[prop("crate")], checkpoints=[{"at": point(900, 960)}])
VET = Vet(Layout(YARD), YARD)


@pytest.mark.parametrize("id_", loader.shipped_ids())
def test_nothing_from_an_honest_host_is_refused(id_):
    played = loader.load(id_)
    vet, kinds = Vet(Layout(played), played), set()
    for sent, events in flail(played, 400, seed=1):
        assert vet.snapshot(sent)
        assert all(map(vet.event, events))
        kinds |= {event.kind for event in events}
    assert kinds >= {EventKind.JOIN, EventKind.GRAB, EventKind.RELEASE}


@pytest.mark.parametrize(
    ("last_good", "first_bad"),
    [
        (snapshot(0), snapshot(0, origin_x=2**31 - 1)),
        (snapshot(0, seat(0j)), snapshot(0, seat(0j), seat(9j))),
        (snapshot(0, checkpoint=1), snapshot(0, checkpoint=2)),
        tuple(snapshot(0, moved={body: (0j, 0)}) for body in (0, 1)),
        tuple(snapshot(0, seat(0j, left_grip=GRIP_BODY + body)) for body in (0, 1)),
    ],
    ids=["origin", "seat twice", "checkpoint", "body", "grip"],
)
def test_a_snapshot_must_fit_the_level(last_good, first_bad):
    assert VET.snapshot(last_good)
    assert not VET.snapshot(first_bad)


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        (EventKind.TEAR, [0, 1]),
        (EventKind.DEATH, list(Cause)),
        (EventKind.CHECKPOINT, [1]),
        (EventKind.OBJECTIVE, [0, 1, 2]),
        (EventKind.PICKUP, [0, 1]),
        (EventKind.SWAT, [0, 1]),
    ],
)
def test_an_event_must_name_a_seat_and_a_detail_that_exist(kind, details):
    assert [n for n in range(256) if VET.event(Event(kind, 0, n))] == details
    assert [n for n in range(256) if VET.event(Event(kind, n, details[0]))] == [0, 1, 2, 3, NO_SEAT]
