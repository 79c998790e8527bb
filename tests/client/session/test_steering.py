"""When input packets go and what they say, on a fake clock."""

import cmath

import pytest

from client.session.steering import MOTION_GAP_S, REMEMBERED_PACKETS, RESEND_S, Steering
from protocol.aim import TURN_RATE
from protocol.vocabulary import Intent

STICKS, GRIP = (False, False), Intent(pulls=(1.0, 0.0))


@pytest.fixture
def steering():
    steering = Steering()
    steering.seat({0: 0})
    steering.packet(1, 0, now=0.0)
    return steering


def test_a_press_is_due_at_once_and_no_change_is_no_news(steering):
    assert not steering.steer(0, Intent(), STICKS, 0.001)
    assert steering.due == RESEND_S
    assert steering.steer(0, GRIP, STICKS, 0.001)
    assert steering.due == 0.001


def test_a_flood_of_motion_is_thinned_and_loses_no_edge(steering):
    packets = []
    for step in range(1, 8001):
        now, pull = step / 8000, float(step % 400 == 1)
        steering.steer(0, Intent((cmath.rect(1, now), 0j), (pull, 0.0)), STICKS, now)
        if step % 8 == 0 and now >= steering.due:
            packets.append(steering.packet(1, 0, now))
    assert 150 < len(packets) <= 1 / MOTION_GAP_S + 20
    assert packets[-1].seats[0].left_edges == 40


def test_late_wake_ups_do_not_lower_the_rate(steering):
    for _ in range(59):
        steering.packet(1, 0, steering.due + 0.002)
    assert steering.due == pytest.approx(1.0)


def test_keys_sweep_by_the_time_since_they_changed_and_a_stick_does_not(steering):
    steering.steer(0, Intent((1, 1)), (True, False), 1.0)
    assert steering.aims(0) == (1, 1)
    steering.steer(0, Intent((1j, 1j)), (True, False), 2.0)
    swept, direct = steering.packet(1, 0, 2.05).seats[0].aims
    assert (swept, direct) == pytest.approx((cmath.rect(1, TURN_RATE * 0.05), 1j))


def test_a_seat_keeps_its_counters_until_it_leaves(steering):
    def edges():
        return [(row.seat, row.left_edges) for row in steering.packet(1, 0, 0.0).seats]

    for seat in (0, 1):
        steering.steer(seat, GRIP, STICKS, 0.0)
    assert edges() == [(0, 1)]
    steering.seat({0: 0, 1: 1})
    assert edges() == [(0, 1), (1, 1)]
    steering.seat({1: 1})
    steering.seat({0: 0, 1: 1})
    assert edges() == [(0, 0), (1, 1)]


def test_only_recent_packets_are_remembered(steering):
    steering.steer(0, Intent((1j, 0j)), STICKS, 0.0)
    sequences = [steering.packet(1, 0, 0.0).sequence for _ in range(REMEMBERED_PACKETS + 1)]
    assert steering.sent_aims(0, sequences[0]) is None
    assert steering.sent_aims(0, sequences[1]) == (1j, 0j)
