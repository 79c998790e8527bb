"""Pulses that overlap become one run of the motor."""

import pytest

from client.feel.rumble import Pulse, Rumbles


def orders(*asked):
    """What the motors are told in half a second, of pulses asked for as (frame, seat, pulse)."""
    told = []
    rumbles = Rumbles(lambda *order: told.append(order))
    for frame in range(50):
        for seat, pulse in (it[1:] for it in asked if it[0] == frame):
            rumbles.add(seat, pulse)
        rumbles.send(frame / 100)
    return [pytest.approx(order) for order in told]


def test_a_tap_does_not_cut_a_crash_short():
    crash, tap = Pulse(0.6, 0.12), Pulse(0.25, 0.015)
    assert orders((0, 0, crash), (0, 0, tap), (3, 0, tap)) == [(0, 0.6, 0.12)]


def test_a_long_pulse_carries_on_after_a_stronger_one():
    asked = (0, 0, Pulse(0.2, 0.3)), (10, 0, Pulse(0.8, 0.045))
    assert orders(*asked) == [(0, 0.2, 0.3), (0, 0.8, 0.045), (0, 0.2, 0.15)]


def test_each_pad_has_its_own():
    assert orders((0, 0, Pulse(0.8, 0.2)), (1, 1, Pulse(0.2, 0.1))) == [
        (0, 0.8, 0.2),
        (1, 0.2, 0.1),
    ]
