"""Grease stays on a hand, and weakens its grip on anything."""

import pytest

from hostd.sim import tuning, view
from protocol.vocabulary import Condition
from tests.hostd.rig import RIGHT, UP, box, build, place, play, stick

FLOOR = box(-500, 0, 1000, 50)


def conditions(world):
    return view.snapshot(world, 1, 0, 0, {}, False).seats[0].condition


def test_a_greased_hand_grips_paper_at_a_quarter_strength_until_it_dries():
    world = build(FLOOR, box(90, -60, 40, 60, "grease"), box(-200, -160, 260, 20))
    _, hand = place(world, -27j).arms
    play(world, 25, stick(RIGHT))
    play(world, 25, stick(UP))
    play(world, 2, stick(0j, False, True))
    assert conditions(world) & Condition.RIGHT_GREASED
    assert hand.grip.limit == pytest.approx(tuning.BREAK_LOAD / 4)
    play(world, tuning.GREASE_TICKS, stick(0j, False, True))
    assert conditions(world) == 0
    assert hand.grip.limit == pytest.approx(tuning.BREAK_LOAD)


def test_grease_on_grease_is_no_weaker_than_grease():
    world = build(box(-500, 0, 1000, 50, "grease"))
    hand, _ = place(world, -27j).arms
    play(world, 40, stick(0j, True))
    assert hand.grip.limit == pytest.approx(tuning.BREAK_LOAD / 4)
