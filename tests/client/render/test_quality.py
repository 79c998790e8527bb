"""The quality ladder, on made-up machines, and what its rungs do to a real frame."""

import math

import numpy as np
import pytest

from client.render import photos
from client.render.canvas import Canvas
from client.render.colours import PAPER
from client.render.enlarger import Enlarger
from client.render.quality import BEST, RUNGS, Ladder, Pacer
from client.screens.kit.writing import heading

LAST = len(RUNGS) - 1


class Machine:
    """Each frame waits for the next refresh of its display."""

    def __init__(self, hertz=60):
        self.ladder, self.now, self.hertz = Ladder(), 0.0, hertz
        self.steps, self.timed = [], 0

    def run(self, seconds, python_ms=3, pixels_ms=0):
        ladder, end = self.ladder, self.now + seconds
        while self.now < end:
            quality, rung, timed = ladder.quality, ladder.rung, ladder.wants_cost(self.now)
            cost = (python_ms + pixels_ms * quality.resolution**2) / 1000
            ladder.note(self.now, cost if timed else None)
            self.timed += timed
            if ladder.rung != rung:
                self.steps.append((self.now, ladder.rung))
            self.now += math.ceil(max(cost, quality.frame_s) * self.hertz - 1e-9) / self.hertz
        return ladder.rung


@pytest.mark.parametrize("hertz", [50, 60, 144])
def test_a_machine_that_keeps_up_loses_nothing_and_is_never_timed(hertz):
    machine = Machine(hertz)
    machine.run(30, 4, 12)
    assert (machine.steps, machine.timed) == ([], 0)


def test_a_slow_display_is_not_a_slow_machine():
    assert Machine(30).run(30, 3, 5) == 0


def test_long_frames_and_short_spells_are_not_slowness():
    machine = Machine()
    for _ in range(10):
        machine.run(1)
        machine.run(0.1, 5000)
        machine.run(1)
        machine.run(1.5, 30)
    assert machine.steps == []


def test_frames_that_are_looked_away_from_do_not_add_up():
    machine = Machine()
    for _ in range(10):
        machine.run(1.5, 40)
        machine.ladder.look_away()
    assert machine.steps == []


def test_a_hopeless_machine_goes_down_a_rung_every_two_seconds():
    machine = Machine()
    assert machine.run(30, 30) == LAST
    times, rungs = zip(*machine.steps, strict=True)
    assert rungs == tuple(range(1, LAST + 1))
    assert np.diff([0, *times]) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("hertz", [50, 60, 144])
@pytest.mark.parametrize("pixels_ms", range(10, 90, 4))
def test_a_slow_gpu_settles_and_stays_settled(hertz, pixels_ms):
    machine = Machine(hertz)
    machine.run(60, 3, pixels_ms)
    assert [rung for _, rung in machine.steps] == list(range(1, machine.ladder.rung + 1))


def test_a_slow_gpu_gives_up_pixels_before_frames():
    machine = Machine()
    machine.run(30, 3, 40)
    assert (machine.ladder.quality.resolution, machine.ladder.quality.frame_s) == (0.5, 0)


def test_each_rung_comes_back_after_ten_seconds_of_recovery():
    machine = Machine()
    machine.run(15, 30)
    assert machine.run(10) == LAST
    assert machine.run(2) == LAST - 1
    machine.run(45)
    assert machine.ladder.quality == BEST


def test_a_step_up_that_fails_is_tried_less_and_less_often():
    machine = Machine()
    while machine.now < 400:
        machine.run(0.5, 5 if machine.ladder.rung else 25)
    waits = np.diff([when for when, rung in machine.steps if rung == 0])
    assert len(waits) >= 3
    assert all(waits[1:] > 1.5 * waits[:-1])


def test_the_last_rung_lets_thirty_even_frames_through_and_the_others_hold_none_back():
    offers = [*np.arange(0, 2, 0.0031), *np.arange(3, 5, 0.0031)]
    held, free = Pacer(), Pacer()
    drawn = [now for now in offers if held.lets_through(now, RUNGS[LAST].frame_s)]
    assert len(drawn) == pytest.approx(120, abs=2)
    assert np.diff([now for now in drawn if now > 3.01]) == pytest.approx(1 / 30, abs=0.0031)
    assert all(free.lets_through(now, RUNGS[LAST - 1].frame_s) for now in offers)


def test_a_small_window_keeps_its_pixels():
    assert [RUNGS[LAST].share_of(width) for width in (480, 800, 2560)] == [1, 0.8, 0.5]


def test_an_enlarged_frame_is_the_same_picture_and_its_photo_is_sharp(hidden_window):
    context, area = hidden_window.ctx, (40, 10, 320, 180)
    canvas, enlarger = Canvas(context), Enlarger(context)

    def draw(share):
        window = context.framebuffer(color_attachments=[context.texture((400, 200))])
        with window.activate():
            window.clear()
            window.viewport = area
            with enlarger.enlarging(area, share):
                canvas.begin(320, 0, share=share)
                canvas.lay_paper(PAPER, 170)
                canvas.put(heading("Bum's Rush", 300, 1500), 900 + 300j)
                photo = photos.capture(canvas, 900 + 300j, 900 + 600j)
            shown = np.frombuffer(window.read(viewport=(0, 0, 400, 200)), np.uint8)
        return shown.astype(int), np.asarray(photo, int)

    (sharp, photo), (soft, photo_of_soft) = draw(1), draw(0.5)
    assert 0.3 < np.abs(sharp - soft).mean() < 4
    assert np.abs(photo - photo_of_soft).mean() < 2.5
