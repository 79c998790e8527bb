"""A vast level's small blocks are sketched together, and look as they would one by one."""

import numpy as np
import pytest

from client.render import blocks, terrain
from client.render.colours import Pens
from client.render.sketch import DASH_BOW, VAST, Sketch
from levels.schema import Geometry
from levels.values import Circle, Rect

PLAIN = [
    Geometry(Rect(10, 20, 60, 30), "paper", "drawn"),
    Geometry(Rect(-900, 7000.5, 4, 129, 2.2), "ice", "drawn", tint="#c33"),
    Geometry(Rect(300, -40, 100, 100, -0.4), "crumbly", "drawn", grabbable=False),
]
OTHERS = [
    Geometry(Rect(0, 0, 300, 30), "paper", "drawn"),
    Geometry(Rect(0, 0, 60, 30), "paper", "torn"),
    Geometry(Rect(0, 0, 60, 30), "crumbly", "drawn"),
    Geometry(Circle(0, 0, 20), "paper", "drawn"),
]


def marks(drawing):
    return np.frombuffer(drawing, np.float32).reshape(-1, 20)


@pytest.mark.parametrize("number", range(len(PLAIN)))
def test_a_block_differs_from_one_sketched_alone_only_in_its_flaws(number):
    sketch, piece = Sketch(1, Pens().ink, VAST), PLAIN[number]
    terrain.geometry(sketch, piece, Pens(), 0)
    alone, together = marks(sketch.done()), marks(blocks.sketched(PLAIN, Pens(), VAST)[number])
    slack = np.full(alone.shape, 0.001)
    slack[2:, 2:6] = DASH_BOW * max(piece.shape.w, piece.shape.h) / 3  # a side's bow
    slack[2:, 15] = 50  # its grain's seed
    assert together.shape == alone.shape
    assert (abs(together - alone) <= slack).all()


def test_only_plain_blocks_of_a_vast_level_are_taken_and_each_keeps_its_flaws():
    drawn = blocks.sketched(OTHERS + PLAIN[1:], Pens(), VAST)
    assert list(drawn) == [4, 5]
    assert drawn[4] == blocks.sketched(PLAIN, Pens(), VAST)[1]
    assert blocks.sketched(PLAIN, Pens(), VAST - 0.1) == {}
