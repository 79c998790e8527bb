"""Eight-way keys sweep round like a stick."""

import cmath

import pytest

from protocol.aim import TURN_RATE, AimSweep


def test_the_first_key_aims_at_once_and_letting_go_forgets_it():
    sweep = AimSweep()
    assert sweep.turn(1 + 1j) == pytest.approx(cmath.rect(1, cmath.pi / 4))
    assert sweep.turn(0j) == 0
    assert sweep.turn(-1j, 0) == pytest.approx(-1j)


def test_it_turns_the_short_way_at_a_steady_rate_and_stops():
    sweep = AimSweep()
    sweep.turn(-1 + 0j)
    assert sweep.turn(-1j, 0.05) == pytest.approx(-cmath.rect(1, TURN_RATE * 0.05))
    assert sweep.turn(-1j, 9) == pytest.approx(-1j)


@pytest.mark.parametrize("start", [1 + 0j, -1 + 0j, 1 - 1j, -1 - 1j])
@pytest.mark.parametrize("seconds", [0.001, 1 / 60])
def test_a_reversal_goes_through_down(start, seconds):
    sweep = AimSweep()
    sweep.turn(start)
    aims = [sweep.turn(-start, seconds) for _ in range(round(0.3 / seconds))]
    assert max(aim.imag for aim in aims) > 0.99
    assert aims[-1] == pytest.approx(-start / abs(start))
