"""The camera's frame holds the party, and stays on the page."""

import cmath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levels.framing import HEADROOM, MAX_LOOKAHEAD, PARTY_ZOOM, SOLO_ZOOM, frame
from levels.polygons import rectangle
from levels.schema import Bounds
from levels.set_pieces import Front

BOUNDS = Bounds(-1000, -1000, 16_000, 6000)
MIDDLE = 7000 + 2000j
HEADS = st.builds(complex, st.floats(-999, 14_999), st.floats(-999, 4999))


def test_a_lone_player_sees_further_ahead_at_speed():
    still, fast = (frame([MIDDLE], velocity, BOUNDS, solo=True) for velocity in (0j, 3000 + 0j))
    assert (fast.zoom, still.zoom) == pytest.approx(SOLO_ZOOM)
    above = MIDDLE - HEADROOM * 1j
    assert (still.centre, fast.centre) == pytest.approx((above, above + MAX_LOOKAHEAD))


def test_the_view_widens_as_the_party_spreads():
    spreads = [[MIDDLE, MIDDLE + gap] for gap in (0, 1500, 2900)]
    frames = [frame(heads, 0j, BOUNDS, solo=False) for heads in spreads]
    assert PARTY_ZOOM[1] == frames[0].zoom > frames[1].zoom > frames[2].zoom >= PARTY_ZOOM[0]
    assert all(map(frames[2].box.holds, spreads[2]))


def test_a_level_smaller_than_the_view_is_centred():
    assert frame([10 + 10j], 0j, Bounds(0, 0, 800, 600), solo=True).centre == 400 + 300j


@given(st.lists(HEADS, min_size=1, max_size=4), st.complex_numbers(max_magnitude=3000))
def test_somebody_is_always_in_view_and_the_view_is_in_bounds(heads, velocity):
    view = frame(heads, velocity, BOUNDS, solo=len(heads) == 1).box
    assert any(map(view.holds, heads))
    inner = view.grown(-1e-6)
    assert BOUNDS.holds(complex(inner.left, inner.top))
    assert BOUNDS.holds(complex(inner.right, inner.bottom))


@given(HEADS, st.complex_numbers(max_magnitude=3000), st.floats(-4, 4))
def test_a_lone_head_is_in_a_turned_view_and_the_box_holds_all_of_that_view(head, velocity, angle):
    turned = frame([head], velocity, BOUNDS, solo=True, turn=cmath.rect(1, angle))
    seen = turned.upright.box
    assert seen.grown(1e-6).holds(head * turned.turn)
    for corner in rectangle(complex(seen.left, seen.top), seen.size):
        assert turned.box.grown(1e-6).holds(corner / turned.turn)


def test_a_chaser_pushes_the_view_along_but_is_lost_before_a_head_is():
    def view(behind):
        return frame([MIDDLE], 0j, BOUNDS, True, chaser=Front(MIDDLE - behind, 1)).box

    assert view(200).left - view(900).left == pytest.approx(700)
    assert view(900).holds(MIDDLE - 900)
    assert view(4000).holds(MIDDLE)
