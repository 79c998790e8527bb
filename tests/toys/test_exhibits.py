"""Each exhibit works, fails when it should, and survives a change of host."""

import pytest

from client.session.vetting import Vet
from levels import checks
from protocol.vocabulary import EventKind
from tests.toys.exhibit import exhibits

GLANCE = 12  # ticks after a change of host, in which a jump would be noticed
UNNOTICED = 4.0  # px

each_exhibit = pytest.mark.parametrize(
    "exhibit", exhibits(), ids=lambda it: f"{it.kind}: {it.title}"
)


@each_exhibit
def test_a_guest_sees_the_effect(exhibit):
    take = exhibit.play()
    vet = Vet(take.layout, take.level)
    assert exhibit.effect(take)
    assert all(map(vet.snapshot, take.snapshots))
    assert all(map(vet.event, take.events))
    assert [it for it in checks.warnings(take.level) if "objectives" not in it.where] == []


@each_exhibit
def test_the_counter_case_has_no_effect(exhibit):
    assert not exhibit.effect(exhibit.play_counter())


@each_exhibit
def test_a_new_host_in_mid_action_changes_nothing_that_shows(exhibit):
    unbroken, broken = exhibit.play(), exhibit.play(handovers=[exhibit.busiest])
    end = min(exhibit.busiest + GLANCE, exhibit.ticks)
    for tick in range(exhibit.busiest, end + 1):
        was, now = unbroken.snapshots[tick], broken.snapshots[tick]
        for before, after in zip(was.seats, now.seats, strict=True):
            assert abs(before.head - after.head) < UNNOTICED
            assert _standing(before) == _standing(after)
        for (before, _), (after, _) in zip(unbroken.poses(tick), broken.poses(tick), strict=True):
            assert abs(before - after) < UNNOTICED
        assert [mark[:3] for mark in was.marks] == [mark[:3] for mark in now.marks]
        assert [it.amount for it in now.marks] == pytest.approx(
            [it.amount for it in was.marks], abs=0.05
        )
    assert _news(unbroken, end) == _news(broken, end)
    assert exhibit.effect(broken)


@each_exhibit
def test_it_still_works_with_a_new_host_three_times_a_second(exhibit):
    assert exhibit.effect(exhibit.play(handovers=range(7, exhibit.ticks, 20)))


def _standing(seat):
    return seat.state, seat.condition, seat.left_grip, seat.right_grip


def _news(take, until):
    events = (event for event in take.events if event.tick <= until)
    return [event[:3] for event in events if event.kind is not EventKind.IMPACT]
