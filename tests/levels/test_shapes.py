"""What each shape covers."""

import math
import random

import pytest

from levels.polygons import area
from levels.shapes import Region, outline
from levels.values import Chain, Circle, Point, Poly, Rect
from tests.levels.outlines import spiral


def points(corners):
    return tuple(Point(corner.real, corner.imag) for corner in corners)


SHAPES = [
    Rect(10, 20, 300, 40, 0.7),
    Circle(0, 0, 9000),
    Poly(50, 50, points([0, 90j, 40 + 30j, 90 + 90j, 90]), 2.0),
    Poly(0, 0, points(spiral()[400:600])),
    Chain(points([0, 400, 400, 10 + 30j]), 300),
    Chain(points([5, 5]), 20),
]


def test_a_rect_turns_clockwise_about_its_top_left_corner():
    corners = outline(Rect(100, 100, 50, 10, math.pi / 2))
    assert corners == pytest.approx([100 + 100j, 100 + 150j, 90 + 150j, 90 + 100j])


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.kind)
def test_an_outline_goes_clockwise_along_the_edge_of_its_region(shape):
    assert area(outline(shape)) > 0
    assert all(Region(shape).touches(corner, 1e-6) for corner in outline(shape))


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.kind)
def test_touching_agrees_with_distance(shape):
    region, chance = Region(shape), random.Random(4)
    left, top, right, bottom = region.box.grown(40)
    for _ in range(400):
        point = complex(chance.uniform(left, right), chance.uniform(top, bottom))
        for radius in (0, 26):
            assert region.touches(point, radius) == (region.distance(point) <= radius)


def test_distance_is_to_the_nearest_edge_and_nothing_inside():
    region = Region(Rect(0, 0, 100, 50))
    assert [region.distance(point) for point in (50 + 25j, 50 - 7j, 103 + 54j)] == [0, 7, 5]
    assert Region(Circle(0, 0, 10)).distance(30 + 40j) == 40
    assert Region(Chain(points([0, 100]), 20)).distance(130 + 40j) == 40


def test_a_sharp_bend_in_a_thick_chain_is_round():
    assert Region(Chain(points([0, 400, 30j]), 300)).touches(549 + 0j)
