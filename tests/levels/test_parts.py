"""Host and client agree on the order and the poses of the moving bodies."""

import math

import pytest

from levels import checks, tempo
from levels.parts import ROPE_LINK, Layout, body_count
from protocol import vocabulary
from tests.levels.every_kind import prop
from tests.sample_levels import level

LEVEL = level(
    props=[prop("crate", angle=0.5), prop("fan"), prop("rope", segments=2), prop("platformMoving")]
)


def test_parts_follow_the_order_of_the_file():
    layout = Layout(LEVEL)
    assert layout.owners == ["crate", "rope", "rope", "platformMoving"]
    assert len(layout.parts) == sum(map(body_count, LEVEL.props))


def test_a_body_that_a_snapshot_leaves_out_is_at_rest_or_on_its_route():
    layout, at = Layout(LEVEL), 900 + 300j
    poses = layout.by_prop(layout.poses(1.25, {}))
    assert poses["crate"] == [(at, 0.5)]
    assert poses["rope"] == [(at + ROPE_LINK * 1j, 0), (at + ROPE_LINK * 2j, 0)]
    assert poses["platformMoving"] == [(pytest.approx(at + 90), 0)]


def test_a_snapshot_moves_the_bodies_that_the_level_has():
    poses = Layout(LEVEL).poses(0, {0: (7j, math.tau - 0.25), 99: (0j, 0)})
    assert len(poses) == 4
    assert poses[0] == (7j, pytest.approx(-0.25))


def test_the_limits_that_levels_repeat_are_the_protocol_s():
    assert (tempo.TICK_RATE, checks.MAX_BODIES) == (vocabulary.TICK_RATE, vocabulary.MAX_BODIES)
