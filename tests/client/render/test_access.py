"""Nothing flashes, and no seat depends on colour vision. See docs/access.md."""

from unittest.mock import patch

import numpy as np
import pytest

from client.render import colours, inks
from levels.pulses import Pulse
from tests.client.feel.strips import film_of as film_of_take
from tests.client.render import flashes, seat_sight
from tests.client.render.flashes import MOST_AREA, RATE, flashing, frames_of
from tests.client.render.sight import VISIONS
from tests.sample_levels import point
from tests.toys.exhibit import IDLE, Take, booth

NIGHT = {"paper": "#1b1822", "ink": "#f4f1e4", "accent": "#ff4fa3", "contrastRatio": 15.5}
DISTINCT = 8  # ΔE*ab: between three and four times the least that can be seen


def strobe(turns_a_second, columns=100, dark=0, light=255):
    frames = np.full((2 * RATE, 4, 100, 3), dark, np.uint8)
    frames[np.arange(2 * RATE) * turns_a_second // RATE % 2 == 1, :, :columns] = light
    return frames


@pytest.mark.parametrize(
    ("frames", "area"),
    [
        (strobe(4), 1),
        (strobe(3), 0),
        (strobe(30, columns=11), 0.11),
        (strobe(10, light=92), 1),  # a luminance of 0.107
        (strobe(10, light=87), 0),
        (strobe(10, dark=232), 0),  # 0.807
    ],
)
def test_the_meter_goes_by_rate_area_and_luminance(frames, area):
    assert flashing(frames) == pytest.approx((area, area))


def test_the_meter_sees_a_flash_that_fades_in_and_out():
    wave = 140 + 40 * np.sin(np.arange(2 * RATE) / RATE * 2.5 * 2 * np.pi)
    assert flashing(wave.astype(np.uint8).reshape(-1, 1, 1, 1).repeat(3, 3)).together == 1


def test_a_wall_of_lasers_is_within_the_limit_unless_it_is_made_to_strobe(hidden_window):
    """At the quickest that a level may ask for."""
    lasers = [
        {"kind": "laser", "id": f"at {y}", "from": point(0, y), "to": point(960, y)}
        | {"onMs": 350, "offMs": 350}
        for y in range(20, 400, 30)
    ]
    level = booth((480, 534), hazards=lasers, palette=NIGHT | {"flashSafe": True})
    film = film_of_take(Take(level).play(IDLE, 120))
    assert flashing(frames_of(hidden_window, film, 0.5, 1.3)).at_all < MOST_AREA
    with patch.object(Pulse, "on", lambda _, seconds: seconds * 5 % 1 < 0.5):
        assert flashing(frames_of(hidden_window, film, 0.5, 1.3)).together > MOST_AREA


@pytest.mark.parametrize("name", ["w8-01", "w8-a"])
def test_a_stretch_of_marker_mosh_is_within_the_limit(hidden_window, name):
    film = flashes.film_of(name)
    [stretch] = flashes.stretches(film, 1)
    assert flashing(frames_of(hidden_window, film, *stretch)).together < MOST_AREA


@pytest.mark.parametrize("world", seat_sight.WORLDS)
def test_the_seats_differ_in_colour_and_in_mark_to_every_eye(hidden_window, world):
    figures = seat_sight.measure(hidden_window, world, seat_sight.PARTY_ZOOM[0])
    for vision in VISIONS:
        faces, mittens, mark_contrast, marks_read = figures[vision]
        assert min(faces, mittens) > DISTINCT, vision
        assert (mark_contrast > 4.5, marks_read) == (True, 1), vision


def test_the_measure_sees_that_a_plain_green_would_be_red_to_some(hidden_window):
    from client.screens.kit.typesetter import _forget_drawings

    with patch.object(inks, "SEATS", (colours.RED, colours.BLUE, colours.GREEN, colours.ORANGE)):
        _forget_drawings()
        figures = seat_sight.measure(hidden_window, 1, 1.0)
    _forget_drawings()
    assert figures["deuteranopia"].faces < DISTINCT < figures["typical"].faces
