"""What is shown when snapshots are lost, late and out of order, and when the host changes."""

import statistics
from itertools import pairwise

import pytest

from client.session.coast import MAX_COAST_TICKS
from client.session.mend import MEND_S
from client.session.timeline import EVENTS_AT_ONCE, Timeline
from levels import loader
from levels.parts import Layout
from levels.shapes import Region
from protocol.packets import Event
from protocol.vocabulary import (
    GRIP_BODY,
    GRIP_SEAT,
    GRIP_WORLD,
    HEAD_RADIUS,
    REACH,
    EventKind,
    Phase,
    SeatState,
)
from tests.client.session.links import FAR, FAR_WEBSOCKET, LAN, play, view
from tests.client.session.real_play import flail
from tests.client.session.snapshots import seat, snapshot
from tests.client.session.test_timeline import (
    CRATE,
    LAYOUT,
    gliding,
    jittered,
    shown_ticks,
    speeds,
    watch,
)


def coasted(*snapshots, layout=LAYOUT):
    """What is shown long after the last of these."""
    timeline = Timeline(layout)
    for sent in snapshots:
        timeline.add_snapshot(sent, sent.tick / 60)
    return timeline.moment(snapshots[-1].tick / 60 + 1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("hertz", [60, 30, 20])
def test_under_half_a_percent_of_frames_starve_on_a_far_link(hertz, seed):
    viewing = play(FAR, hertz, 60, seed)
    assert viewing.starved < 0.005
    assert statistics.median(viewing.buffers) < 0.03 + 2.2 / hertz


def test_a_clean_link_has_a_buffer_of_about_one_tick():
    viewing = play(LAN, 60, 20, 0)
    assert viewing.starved == 0
    assert max(viewing.buffers) < 0.021


def test_a_websocket_that_keeps_stalling_gets_the_longest_buffer():
    viewing = play(FAR_WEBSOCKET, 60, 60, 0)
    assert statistics.median(viewing.buffers) == max(viewing.buffers) == pytest.approx(0.2)
    assert viewing.starved < 0.05


def test_the_buffer_grows_at_once_when_snapshots_are_thinned_and_shrinks_slowly_after():
    ticks = [*range(120), *range(120, 300, 3), *range(300, 1800)]
    assert view(LAN.carry(ticks)).starved < 0.005
    shown = shown_ticks(watch([(at, gliding(tick)) for at, tick in LAN.carry(ticks)], 60, 29.9))
    behind = [now * 60 - tick for now, tick in shown]
    assert behind[100] < 1.4 < 4 < behind[160]
    assert behind[330] > 4 > 1.4 > behind[-1]
    assert max(speeds(shown[200:])) <= 1.04 + 1e-9


def test_a_late_snapshot_is_used_if_it_is_still_ahead():
    timeline = Timeline(LAYOUT)
    watch([(tick / 60, gliding(tick)) for tick in range(0, 61, 3)], 60, 1.01, timeline)
    late = snapshot(59, seat(59 + 10j, 60))
    assert [timeline.add_snapshot(each, 1.0) for each in (late, late, gliding(2))] == [False] * 3
    heads = [timeline.moment(1 + step / 600).figures[0].head for step in range(70)]
    assert max(head.imag for head in heads) == pytest.approx(10, abs=0.6)
    assert timeline.add_snapshot(gliding(63), 1.12)


def test_a_later_epoch_is_newer_whatever_its_tick():
    timeline = Timeline(LAYOUT)
    sent = [gliding(50, epoch=65535), gliding(48, epoch=0), gliding(51, epoch=65535)]
    assert [timeline.add_snapshot(each, 0) for each in sent] == [True, True, False]


def test_seen_tick_is_the_one_drawn_or_else_the_newest():
    timeline = Timeline(LAYOUT)
    assert timeline.stalled_s(9) == 0
    *_, (_, last) = watch([(at, gliding(t)) for at, t in FAR.carry(range(200))], 60, 3, timeline)
    assert timeline.seen_tick == int(last.seconds * 60)
    timeline.add_snapshot(gliding(190), 3.0)
    assert timeline.seen_tick < 180
    timeline.add_snapshot(gliding(240), 4.0)
    assert (timeline.seen_tick, timeline.stalled_s(4.5)) == (240, 0.5)


def test_a_starved_picture_coasts_for_120_ms_and_then_holds():
    timeline = Timeline(LAYOUT)
    shown = shown_ticks(watch(jittered(1, 0), 60, 2, timeline))
    assert speeds(shown[5:68]) == pytest.approx([1] * 62)
    assert {tick for _, tick in shown[70:]} == {60 + MAX_COAST_TICKS}
    assert (timeline.frames, timeline.starved_frames) == (120, 58)


def test_nothing_coasts_in_a_pause():
    moment = coasted(gliding(5, phase=Phase.PAUSED))
    assert (moment.figures[0].head, moment.seconds) == (5, 5 / 60)


def test_a_coasting_head_slides_along_the_floor():
    head = coasted(snapshot(0, seat(500 + 900j, 500 + 2000j))).figures[0].head
    assert head == pytest.approx(560 + (1000 - HEAD_RADIUS) * 1j, abs=1.5)


def test_a_coasting_hand_rides_the_body_that_it_holds():
    holder = seat(500 + 500j, left_grip=GRIP_BODY + CRATE)
    moment = coasted(*(snapshot(n, holder, moved={CRATE: (400 + 9j * n, 0)}) for n in (0, 1)))
    shift = 9j * MAX_COAST_TICKS
    assert moment.poses[CRATE][0] == pytest.approx(400 + 9j + shift)
    assert moment.figures[0].hands[0].at == pytest.approx(holder.hands[0].at + shift)


def test_real_play_coasts_with_its_holds_kept_its_arms_in_reach_and_its_heads_out_of_walls():
    played = loader.load("w1-01")
    layout, solids = Layout(played), [Region(piece.shape) for piece in played.geometry]
    sent, grips = [each for each, _ in flail(played, 900, seed=2)], set()
    for before, last in list(pairwise(sent))[::3]:
        for was, figure in zip(
            last.seats, coasted(before, last, layout=layout).figures, strict=True
        ):
            if was.state == SeatState.ALIVE:
                assert not any(solid.touches(figure.head, HEAD_RADIUS - 5) for solid in solids)
            for old, hand in zip(was.hands, figure.hands, strict=True):
                grips.add(hand.grip)
                assert hand.grip != GRIP_WORLD or hand.at == old.at
                assert abs(hand.at - figure.head) < max(REACH, abs(old.at - was.head)) + 5
    assert {GRIP_WORLD, GRIP_SEAT} <= grips


@pytest.mark.parametrize("silence", [0.05, 0.2, 0.6])
def test_a_wrong_guess_is_taken_back_with_no_snap(silence):
    def bouncing(tick):
        """It turns round just as the snapshots stop."""
        return snapshot(tick, seat(complex(1000 - 5 * abs(tick - 60)), 300 if tick <= 60 else -300))

    arrivals = [(max(n / 60, 1 + silence) if n > 60 else n / 60, bouncing(n)) for n in range(180)]
    shown = shown_ticks(watch(arrivals, 144, 2.5))
    error = 5 * (MAX_COAST_TICKS + silence * 60)
    assert max(abs(b - a) for (_, a), (_, b) in pairwise(shown)) < 300 / 144 + error / 15
    for now, x in shown[round(144 * (1.02 + silence + MEND_S)) :]:
        assert x == pytest.approx(1000 - 5 * (now * 60 - 61.1), abs=1)


@pytest.mark.parametrize("link", [LAN, FAR], ids=["LAN", "far"])
@pytest.mark.parametrize("gap", [0.03, 0.3, 1.0])
@pytest.mark.parametrize("skip", [0, -2, 500, 2**31 + 5])
def test_the_picture_carries_on_under_a_new_host(link, gap, skip):
    old = [(at, gliding(tick)) for at, tick in link.carry(range(180))]
    new = [
        (at + gap, gliding(tick, epoch=2)._replace(tick=(tick + skip) % 2**32))
        for at, tick in link.carry(range(180, 400))
    ]
    timeline = Timeline(LAYOUT)
    shown = shown_ticks(watch(sorted(old + new), 60, 5 + gap, timeline))
    assert -0.3 < min(speeds(shown)) <= max(speeds(shown)) < 1.5
    assert speeds(shown[-30:]) == pytest.approx([1] * 29, abs=0.15)
    assert timeline.seen_tick == (int(shown[-1][1]) + skip) % 2**32
    assert 290 < shown[-1][1] < 300


def test_events_out_of_order_wait_for_their_own_snapshots_and_for_no_other():
    timeline = Timeline(LAYOUT)
    timeline.add_events(Event(EventKind.GRAB, tick=tick) for tick in (2**30, 30, 10, 20))
    frames = watch(jittered(1, 0), 144, 1, timeline)
    shown = [(moment.snapshot.tick, event.tick) for _, moment in frames for event in moment.events]
    assert shown == [(10, 10), (20, 20), (30, 30)]


def test_a_flood_of_events_is_spread_over_frames():
    timeline, flood = Timeline(LAYOUT), [Event(EventKind.GRAB, number=n) for n in range(200)]
    timeline.add_events(flood)
    batches = [moment.events for _, moment in watch(jittered(1, 0), 60, 1, timeline)]
    assert max(map(len, batches)) == EVENTS_AT_ONCE
    assert [event for batch in batches for event in batch] == flood
