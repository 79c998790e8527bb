"""A part of the HUD fades over a head, and comes back."""

from types import SimpleNamespace

from client.screens.playing.shyness import FADED, Shy
from levels.polygons import Box


def test_it_fades_over_a_head_stays_faded_through_a_swing_and_comes_back():
    canvas, shy, seen = SimpleNamespace(opacity=1.0), Shy(Box(0, 0, 100, 100)), []
    for tenth, head in enumerate([500] + [50, 50, 500, 500] * 3 + [500] * 12):
        with shy.over(canvas, [head + 50j], tenth / 10):
            seen.append(canvas.opacity)
    assert (seen[0], set(seen[3:15]), seen[-1], canvas.opacity) == (1, {FADED}, 1, 1)
