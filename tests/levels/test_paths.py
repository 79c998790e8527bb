"""Routes are smooth, keep to their speed, and come round again."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levels.paths import RAMP_S, Route

CORNERS = st.builds(complex, st.integers(-9, 9), st.integers(-9, 9)).map(lambda point: point * 40)


def test_a_shuttle_eases_out_cruises_and_comes_back():
    route = Route([0j, 400 + 0j], 100, loop=False)
    one_way = 4 + RAMP_S
    assert route.at(0) == 0
    assert route.at(3) - route.at(2) == pytest.approx(100)
    assert route.at(one_way) == pytest.approx(400)
    assert route.at(2 * one_way - 1) == pytest.approx(route.at(1))
    assert route.at(2000 * one_way + 1) == pytest.approx(route.at(1))


def test_a_loop_goes_on_to_its_start_and_stops_at_sharp_corners():
    route = Route([0j, 100 + 0j, 100 + 100j, 100j], 100, loop=True)
    stops = [route.at(side * (1 + RAMP_S)) for side in range(5)]
    assert stops == pytest.approx([0, 100, 100 + 100j, 100j, 0], abs=1e-6)


@pytest.mark.parametrize(
    ("points", "speed"), [([5j], 90), ([5j, 5j], 90), ([5j, 9], 0), ([5j, 5j + 9e-7], 90)]
)
def test_a_route_with_nowhere_to_go_stands_still(points, speed):
    assert Route(points, speed, loop=False).at(12.3) == 5j


def test_points_a_hair_apart_do_no_harm():
    assert Route([0j, 9e-7, 1.8e-6, 0j, 50], 90, loop=True).at(0) == 0


@given(st.lists(CORNERS, min_size=1, max_size=6), st.floats(20, 600), st.booleans())
def test_no_route_jumps_or_goes_over_its_speed(points, speed, loop):
    route = Route(points, speed, loop)
    places = [route.at(step / 10) for step in range(300)]
    assert places[0] == points[0]
    assert max(abs(b - a) for a, b in pairwise(places)) <= speed / 10 + 1e-6
