"""Outlines are checked and cut up correctly, however awkward."""

import cmath
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levels import polygons
from levels.polygons import area, clockwise, convex_pieces, cross, crosses_itself, edges, triangles
from tests.levels.outlines import comb, spiral, star

AWKWARD = {
    "collinear points": [0, 1, 2, 3, 3 + 1j, 3 + 2j, 2 + 2j, 2 + 1j, 1 + 1j, 1 + 2j, 2j, 1j],
    "a repeated point": [0, 4, 4, 4 + 4j, 2 + 1j, 4j, 0],
    "a hole, by a slit": [0, 6, 6 + 6j, 6j, 0, 2 + 2j, 2 + 4j, 4 + 4j, 4 + 2j, 2 + 2j],
    "a corner on an edge": [0, 6, 6 + 4j, 3, 4j],
    "a corner on a corner": [0, 2 + 2j, 4, 4 + 4j, 2 + 2j, 4j],
    "edges that overlap": [0, 6, 6 + 4j, 4 + 4j, 4, 2, 2 + 4j, 4j],
    "a whisker": [0, 4, 4 + 2j, 7 + 2j, 4 + 2j, 4 + 4j, 4j],
}
CROSSING = {
    "a bow tie": [0, 4 + 4j, 4, 4j],
    "at a corner": [0, 2 + 2j, 6 + 6j, 6 - 2j, 2 + 2j, 4j],
    "through an edge, at a corner": [0, 2 + 2j, 6 + 6j, 6 - 2j, 4j],
    "twice round": [0, 4, 4 + 4j, 4j] * 2,
    "a pentagram": [cmath.rect(9, math.tau * 2 * n / 5) for n in range(5)],
}


def winding(outline, point):
    return round(sum(cmath.phase((b - point) / (a - point)) for a, b in edges(outline)) / math.tau)


def assert_tiled(outline, pieces, samples=40):
    box, chance = polygons.box_round(outline), random.Random(1)
    for piece in pieces:
        sides = [polygons.unit(b - a) for a, b in edges(piece)]
        assert area(piece) > 0
        assert all(cross(a, b) > -1e-6 for a, b in edges(sides))
    for _ in range(samples):
        point = complex(chance.uniform(box.left, box.right), chance.uniform(box.top, box.bottom))
        covers = sum(polygons.encloses(piece, point) for piece in pieces)
        assert covers == (winding(outline, point) != 0)


def assert_cut_up(outline):
    for pieces in (triangles(outline), polygons.quick_triangles(outline), convex_pieces(outline)):
        assert_tiled(outline, pieces)
        assert sum(map(area, pieces)) == pytest.approx(abs(area(outline)), abs=0.05)


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_outline_is_legal_and_cut_up_at_any_angle(name):
    outline = [complex(point) * 50 for point in AWKWARD[name]]
    assert not crosses_itself(outline)
    assert not crosses_itself(outline[::-1])
    for step in range(24):
        turn = cmath.rect(1, step * math.pi / 12)
        assert_cut_up(clockwise([700.1 + point * turn for point in outline]))


@pytest.mark.parametrize("name", CROSSING)
def test_an_outline_that_crosses_itself_is_found_out_and_can_still_be_filled(name):
    outline = [complex(point) for point in CROSSING[name]]
    assert crosses_itself(outline)
    assert crosses_itself(outline[::-1])
    assert_tiled(outline, triangles(outline))
    assert_tiled(outline, polygons.quick_triangles(outline))


def test_scribbles_on_a_small_grid_meet_every_kind_of_touch():
    chance, legal = random.Random(2), 0
    for _ in range(1500):
        count = chance.randint(3, 9)
        outline = [complex(chance.randrange(4), chance.randrange(4)) * 30 for _ in range(count)]
        if not polygons.box_round(outline).size.real * polygons.box_round(outline).size.imag:
            continue
        if crosses_itself(outline):
            assert_tiled(outline, triangles(outline), samples=5)
            assert_tiled(outline, polygons.quick_triangles(outline), samples=5)
        else:
            legal += 1
            assert_cut_up(outline)
    assert legal > 400


@given(st.lists(st.floats(5, 500), min_size=4, max_size=40), st.floats(0, math.tau))
def test_any_star_is_cut_up(radii, angle):
    outline = [cmath.rect(r, angle + math.tau * n / len(radii)) for n, r in enumerate(radii)]
    assert not crosses_itself(outline)
    assert len(triangles(outline)) <= len(outline) - 2
    assert_cut_up(outline)


@pytest.mark.parametrize("draw", [comb, spiral, star])
def test_a_thousand_points_are_cut_up(draw):
    outline = draw()
    assert len(outline) == 1000
    assert not crosses_itself(outline)
    assert_cut_up(outline)


def test_pieces_are_few():
    circle = [cmath.rect(300, math.tau * n / 200) for n in range(200)]
    assert [len(piece) for piece in convex_pieces(circle)] == [200]
    assert len(convex_pieces([0j, 40 + 0j, 40 + 10j, 10 + 10j, 10 + 40j, 40j])) == 2


def test_clockwise_turns_an_outline_round_and_drops_repeats():
    assert clockwise([0j, 4j, 4j, 4 + 0j]) == [4, 4j, 0]
