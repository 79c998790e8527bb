"""A loop with one click to a bar shows, by when it is heard, how far it is from the run's clock."""

from pathlib import Path

import numpy as np
import orjson
import pytest

import levels
from client.audio.score import score
from client.audio.waves import RATE, frames
from protocol.assists import SLOW_MOTION
from protocol.vocabulary import TICK_RATE
from tests.client.audio.desk import Desk, loop_of, performed

CLICKS = np.zeros(frames(4))
CLICKS[:32] = CLICKS[frames(2) : frames(2) + 32] = 0.5
CLOSE_S = 1 / TICK_RATE  # which is as finely as the game reads its clock


class Dance:
    def __init__(self, bpm=120, offset=0.0, device_speed=1.0):
        self.desk = Desk(lambda _: loop_of(CLICKS), device_speed=device_speed)
        self.desk.audio.set_music("w8")
        self.seconds = 0.77
        self._bpm, self._offset, self._device_speed = bpm, offset, device_speed

    def errors(self, seconds, pace=1.0, fps=60):
        """For each click, in seconds on the run's clock from the nearest start of a bar."""
        desk = self.desk
        began, first, heard = desk.now, self.seconds, desk.heard

        def frame():
            reading = (self.seconds * TICK_RATE // 1 + 0.5) / TICK_RATE
            desk.audio.keep_beat(reading, self._bpm, self._offset)
            self.seconds += pace / fps

        loud = desk.listen(seconds, frame, fps)[:, 0] > 0.05
        clicks = heard + np.flatnonzero(loud[1:] & ~loud[:-1]) / RATE / self._device_speed
        assert len(clicks)
        bar = 240 / self._bpm
        return np.abs((first + (clicks - began) * pace - self._offset + bar / 2) % bar - bar / 2)


@pytest.mark.parametrize("fps", [30, 144])
@pytest.mark.parametrize(("bpm", "offset"), [(120, 0), (100, 0.3), (300, 0)])
def test_it_falls_in_with_the_levels_tempo_and_offset(bpm, offset, fps):
    assert Dance(bpm, offset).errors(6, fps=fps).max() < CLOSE_S


@pytest.mark.parametrize("device_speed", [0.998, 1.002])
def test_it_does_not_drift_with_a_poor_device(device_speed):
    assert Dance(device_speed=device_speed).errors(40).max() < CLOSE_S


def test_it_plays_on_through_a_pause_and_is_in_step_after():
    dance = Dance()
    dance.errors(3)
    assert len(dance.errors(4.6, pace=0)) in (2, 3)
    assert dance.errors(4).max() < CLOSE_S


@pytest.mark.parametrize("leap", [-0.4, 0.04, 7.3])
def test_it_finds_the_beat_after_a_change_of_host(leap):
    dance = Dance()
    dance.errors(3)
    dance.errors(2.3, pace=0)
    dance.seconds += leap
    dance.errors(2)
    assert dance.errors(4).max() < CLOSE_S


@pytest.mark.parametrize("fps", [60, 144])
def test_it_slows_with_slow_motion_and_recovers(fps):
    dance = Dance()
    for pace in (1.0, SLOW_MOTION, 1.0):
        dance.errors(10, pace, fps)
        assert dance.errors(6, pace, fps).max() < CLOSE_S


def test_marker_mosh_is_written_at_its_levels_tempo_with_a_thump_on_every_beat():
    paths = Path(levels.__file__).parent.glob("*/w8-*.json")
    found = [orjson.loads(path.read_bytes()) for path in paths]
    assert {(level["music"], level["bpm"]) for level in found} == {("w8", score("w8").bpm)}
    sixteenths = performed("w8").samples[:, 0].reshape(-1, 4, frames(0.125))
    assert sixteenths[:, :, : frames(0.05)].std(axis=(0, 2)).argmax() == 0
