"""What the fuzzer has found, each cut down to its cause."""

import json

import pytest

from hostd.sim.world import World
from levels import loader
from levels.faults import LevelError
from tests.sample_levels import point, yard

TINY = 5e-324  # cmath.phase raises OverflowError for the angle of 108 + 5e-324j


def parse(**prop):
    document = yard(props=[{"id": "it", "at": point(900, 300), **prop}])
    return loader.parse(json.dumps(document).encode(), "yard")


def test_a_crate_too_thin_for_arithmetic_is_refused():
    with pytest.raises(LevelError, match=r"props\[0\].size.y: error: expected a number > 0"):
        parse(kind="crate", size=point(108, TINY))


def test_a_path_with_a_bend_too_slight_for_arithmetic_is_straight():
    path = [point(1000, 0), point(1100, TINY), point(1200, 0)]
    level = parse(kind="platformMoving", at=point(900, 0), size=point(80, 9), path=path, speed=90)
    World(level).step({})
    assert {each.y for each in level.props[0].path} == {0}
