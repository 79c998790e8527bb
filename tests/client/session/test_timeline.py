"""What is shown between snapshots, on a fake clock."""

import gc
import math
import random
import tracemalloc
from itertools import pairwise

import pytest

from client.session.arrivals import MAX_DELAY_TICKS
from client.session.mend import MEND_S
from client.session.playhead import MAX_SLEW
from client.session.timeline import KEPT_EVENTS, Timeline
from levels.parts import Layout
from protocol.packets import Event
from protocol.vocabulary import EventKind, Phase, SeatState
from tests.client.session.snapshots import seat, snapshot
from tests.levels.every_kind import prop
from tests.sample_levels import level

LAYOUT = Layout(level(props=[prop("crate"), prop("rope", segments=2), prop("platformMoving")]))
CRATE, TOP_LINK, END_LINK, PLATFORM = range(4)


def gliding(tick, **changes):
    """A head whose x is the tick, so that it tells which instant is shown."""
    return snapshot(tick, seat(complex(tick), 60), **changes)


def watch(arrivals, hertz, seconds, timeline=None):
    """The time and moment of each frame, given the time of each snapshot."""
    timeline, arrivals, frames = timeline or Timeline(LAYOUT), list(arrivals), []
    for frame in range(round(seconds * hertz)):
        now = frame / hertz
        while arrivals and arrivals[0][0] <= now:
            arrival, arrived = arrivals.pop(0)
            timeline.add_snapshot(arrived, arrival)
        if moment := timeline.moment(now):
            frames.append((now, moment))
    return frames


def shown_ticks(frames, after=0.0):
    return [(now, moment.figures[0].head.real) for now, moment in frames if now >= after]


def speeds(shown):
    return [(b - a) / (later - now) / 60 for (now, a), (later, b) in pairwise(shown)]


def jittered(seconds, jitter, host_hertz=60.0):
    chance = random.Random(13)
    ticks = range(round(seconds * 61))
    return [(tick / host_hertz + chance.uniform(0, jitter), gliding(tick)) for tick in ticks]


def between(before, after):
    """The moments shown on the way from one snapshot to the next."""
    frames = watch([(0, before), (1 / 60, after)], 1000, 0.05)
    moments = [moment for _, moment in frames if moment.snapshot is before]
    assert frames[-1][1].snapshot is after
    return moments[-12:]


def test_nothing_is_shown_until_a_snapshot_comes():
    assert Timeline(LAYOUT).moment(5.0) is None


@pytest.mark.parametrize("hertz", [60, 75, 144])
@pytest.mark.parametrize("jitter", [0.0, 0.004, 0.014])
def test_motion_is_even_and_about_one_tick_plus_the_jitter_behind(hertz, jitter):
    shown = shown_ticks(watch(jittered(12, jitter), hertz, 12), after=2)
    assert speeds(shown) == pytest.approx([1] * (len(shown) - 1), abs=MAX_SLEW)
    assert all(1 <= now * 60 - tick <= 1.2 + jitter * 60 for now, tick in shown)


@pytest.mark.parametrize("host_hertz", [59.95, 60.05])
def test_it_follows_a_host_whose_clock_drifts(host_hertz):
    shown = shown_ticks(watch(jittered(40, 0.002, host_hertz), 75, 40), after=2)
    assert speeds(shown) == pytest.approx([1] * (len(shown) - 1), abs=MAX_SLEW)
    assert all(1 <= now * host_hertz - tick <= 1.4 for now, tick in shown)


def test_the_delay_shrinks_gently_when_the_jitter_ends():
    arrivals = jittered(3, 0.015)[:180] + jittered(9, 0)[180:]
    shown = shown_ticks(watch(arrivals, 144, 9), after=2)
    assert max(speeds(shown)) <= 1 + MAX_SLEW
    assert shown[-1][0] * 60 - shown[-1][1] < 1.15


def test_one_stall_leaves_no_lasting_delay():
    arrivals = [(1.3 if 1 < at < 1.3 else at, sent) for at, sent in jittered(2, 0)]
    frames = watch(arrivals, 60, 2)
    assert min(speeds(shown_ticks(frames))) >= 0
    assert all(now * 60 - moment.seconds * 60 < 1.3 for now, moment in frames if now > 1.35)
    assert all(now * 60 - tick < 1.3 for now, tick in shown_ticks(frames, after=1.32 + MEND_S))


@pytest.mark.parametrize("epoch", [1, 2], ids=["the same host", "a new host"])
def test_after_an_outage_play_goes_on_from_where_it_stood(epoch):
    resumed = [(tick / 60 + 0.5, gliding(tick, epoch=epoch)) for tick in range(122, 240)]
    frames = watch(jittered(2, 0) + resumed, 75, 4)
    assert 0 <= min(speeds(shown_ticks(frames))) <= max(speeds(shown_ticks(frames))) < 2.5
    settled = speeds(shown_ticks(frames, after=2.58 + MEND_S))
    assert settled == pytest.approx([1] * len(settled), abs=MAX_SLEW + 1e-9)


def test_ticks_wrap_and_stale_snapshots_are_ignored():
    first = 2**32 - 30
    arrivals = []
    for n in range(60):
        arrivals += [(n / 60, snapshot(first + n - lag, seat(complex(n - lag)))) for lag in (0, 2)]
    shown = speeds(shown_ticks(watch(arrivals, 144, 0.95), after=0.1))
    assert shown == pytest.approx([1] * len(shown))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (snapshot(0, seat(0j, state=SeatState.DEAD)), snapshot(1, seat(9 + 0j))),
        (snapshot(0, seat(0j)), snapshot(1, seat(300 + 0j))),
        (snapshot(0, seat(0j)), snapshot(1, seat(9 + 0j), run=2)),
        (snapshot(0, seat(0j)), snapshot(1)),
    ],
    ids=["respawned", "put elsewhere", "started over", "left"],
)
def test_a_head_is_not_drawn_along_a_way_that_it_never_went(before, after):
    assert {moment.figures[0].head for moment in between(before, after)} == {0}


def test_the_fastest_head_is_blended_hands_and_all():
    figure = between(snapshot(0, seat(0j, 2400)), snapshot(1, seat(40 + 0j, 0j)))[5].figures[0]
    assert 0 < figure.head.real < 40
    assert figure.hands[1].at == pytest.approx(figure.head + 30)


def test_a_body_leaves_its_rest_smoothly_but_is_reset_at_once():
    rest, _ = LAYOUT.parts[CRATE].rest
    moved = {CRATE: (rest + 9, 0.0)}
    leaving = between(snapshot(0), snapshot(1, moved=moved))
    assert all(0 < (moment.poses[CRATE][0] - rest).real < 9 for moment in leaving)
    assert {m.poses[CRATE] for m in between(snapshot(0, moved=moved), snapshot(1))} == {
        moved[CRATE]
    }


def test_a_prop_is_reset_whole():
    before = {TOP_LINK: (0j, 0.0), END_LINK: (24j, 0.0)}
    after = {TOP_LINK: (9j, 0.0), END_LINK: (200j, 0.0)}
    for moment in between(snapshot(0, moved=before), snapshot(1, moved=after)):
        assert moment.poses[TOP_LINK:PLATFORM] == list(before.values())


@pytest.mark.parametrize("middle", [0, math.pi])
def test_an_angle_turns_the_short_way(middle):
    before, after = ({CRATE: (0j, (middle + off) % math.tau)} for off in (-0.1, 0.1))
    moments = between(snapshot(0, moved=before), snapshot(1, moved=after))
    angles = [math.remainder(moment.poses[CRATE][1] - middle, math.tau) for moment in moments]
    assert -0.1 < angles[0] < angles[-1] < 0.1


def test_a_platform_follows_the_fractional_clock_and_stands_in_a_pause():
    moment = between(snapshot(0, clock=90), snapshot(1, clock=91))[5]
    assert 90 < moment.seconds * 60 < 91
    assert moment.poses[PLATFORM][0] == LAYOUT.parts[PLATFORM].route.at(moment.seconds)
    paused = between(*(snapshot(tick, clock=90, phase=Phase.PAUSED) for tick in (0, 1)))
    assert {moment.seconds for moment in paused} == {1.5}


def test_an_event_is_shown_once_with_its_snapshot_or_as_soon_after_as_it_comes():
    timeline, on_time, late = (
        Timeline(LAYOUT),
        Event(EventKind.DEATH, tick=20),
        Event(EventKind.GRAB),
    )
    timeline.add_events([on_time])
    moments = [moment for _, moment in watch(jittered(1, 0), 144, 1, timeline)]
    [showing] = [moment for moment in moments if moment.events]
    assert showing.events == [on_time]
    assert showing is next(moment for moment in moments if moment.snapshot.tick == 20)
    timeline.add_events([late])
    assert [timeline.moment(1.0).events for _ in range(2)] == [[late], []]


def test_memory_is_bounded_while_nothing_is_drawn():
    timeline, sizes = Timeline(LAYOUT), []
    tracemalloc.start()
    for tick in range(3000):
        timeline.add_snapshot(gliding(tick), tick / 60)
        timeline.add_events([Event(EventKind.GRAB, tick=tick)])
        if tick % 1000 == 999:
            gc.collect()  # which also empties the interpreter's free lists
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[2] - sizes[1] < 10_000
    moment = timeline.moment(50.0)
    assert moment.snapshot.tick >= 2999 - MAX_DELAY_TICKS
    assert len(moment.events) <= KEPT_EVENTS
