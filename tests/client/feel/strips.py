"""Frame strips of a grab, a tear, a death and a clear, each played by the real simulation.

python -m tests.client.feel.strips docs/feel.jpg
"""

import argparse
import os
from dataclasses import dataclass

from PIL import Image

from client.replay.film import Film
from levels.framing import Frame
from protocol.vocabulary import TICK_RATE, EventKind, Intent
from tests.hostd.rig import RIGHT, UP, hazard, peg, stick
from tests.sample_levels import rect, solid
from tests.toys.exhibit import FLOOR, IDLE, Take, booth, steps

CELL = (232, 196)
GROUND = solid(rect(0, FLOOR, 960, 80))
TIMES_MS = (-50, 0, 33, 67, 100, 167, 267, 450)


@dataclass(frozen=True)
class Sample:
    kind: EventKind
    level: dict
    script: object
    ticks: int
    zoom: float = 1.0
    lift: complex = 0j  # from the event to the middle of the picture
    times_ms: tuple = TIMES_MS

    def play(self):
        """The film, and its first such event."""
        take = Take(self.level).play(self.script, self.ticks)
        return film_of(take), take.of_kind(self.kind)[0]


def film_of(take):
    places, events = range(len(take.snapshots)), [(event.tick, event) for event in take.events]
    return Film(take.layout, places, places, take.snapshots.__getitem__, events)


SAMPLES = {
    "grab": Sample(
        EventKind.GRAB,
        booth((480, 534), geometry=[GROUND, peg(530, 432)]),
        steps((50, stick(UP + RIGHT / 2)), (1, stick(UP + RIGHT / 2, False, True))),
        100,
        lift=-25 + 45j,
    ),
    "tear": Sample(
        EventKind.TEAR,
        booth((480, 40), geometry=[GROUND, peg(590, 250)]),
        steps((1, Intent((UP, RIGHT), (0.0, 0.25)))),
        76,
        0.6,
        35 + 25j,
        (-100, -33, 0, 33, 67, 100, 167, 300),
    ),
    "death": Sample(
        EventKind.DEATH,
        booth((480, 200), hazards=[hazard("spikes", 380, 530, 200, 30)]),
        IDLE,
        90,
        0.75,
        -45j,
    ),
    "clear": Sample(
        EventKind.CLEAR,
        booth((480, 200), goal={"shape": rect(420, 440, 120, 120), "requires": "all"}),
        IDLE,
        130,
        0.3,
        -130j,
        (-50, 0, 67, 133, 250, 450, 800, 1250),
    ),
}


class Screening:
    """Shows a film as the play screen would, at any frame rate."""

    def __init__(self, window, film, frame, rate=60, size=CELL):
        from client.render.canvas import Canvas
        from client.render.stage import Stage

        self.stage, self.now = Stage(film.level), 0.0
        self._film, self._frame, self._rate, self._size = film, frame, rate, size
        self._canvas = Canvas(window.ctx)
        self._target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)])

    def at(self, seconds, caption=""):
        """Plays on until then."""
        with self._target.activate():
            while True:
                self._paint(min(seconds, (int(self.now * self._rate + 1e-6) + 1) / self._rate))
                if self.now >= seconds:
                    break
                self._canvas.finish()
            self._caption(caption)
            self._canvas.finish()
            picture = Image.frombytes("RGB", self._size, self._target.read(components=3))
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _paint(self, now):
        from client.render.scene import Scene

        film, stage, canvas = self._film, self.stage, self._canvas
        after, until = (time * TICK_RATE + 1e-6 for time in (self.now, now))
        moment = film.moment(until)._replace(events=[it for _, it in film.events(after, until)])
        scene, seconds, self.now = Scene.of(moment), now - self.now, now
        stage.show_moment(moment, scene, now)
        canvas.begin(self._size[0], 0, complex(*self._size))
        stage.paint_level(canvas, stage.shaken(self._frame, now), stage.page, scene, now)
        stage.paint_players(canvas, scene, now, seconds, entrances=False)

    def _caption(self, text):
        from client.screens.kit.writing import slip, written

        if text:
            size = complex(*self._size)
            self._canvas.look(Frame(size / 2, 1.0))
            note = slip(size.real + 10 + 26j) + written(text, 20)
            self._canvas.put(note, size.real / 2 + 1j * (size.imag - 12))


def strip(window, name):
    sample = SAMPLES[name]
    film, event = sample.play()
    screening = Screening(window, film, Frame(event.at + sample.lift, sample.zoom))
    return [
        screening.at(
            event.tick / TICK_RATE + ms / 1000,
            f"{ms:+} ms" if ms else f"{name.upper()}, tick {event.tick}",
        )
        for ms in sample.times_ms
    ]


def main():
    os.environ["ARCADE_HEADLESS"] = "1"
    from client.shot import open_hidden_window
    from tests.toys.sheet import tiled

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    out, window = parser.parse_args().out, open_hidden_window()
    pictures = [picture for name in SAMPLES for picture in strip(window, name)]
    tiled(pictures, len(TIMES_MS)).save(out, quality=80, optimize=True)


if __name__ == "__main__":
    main()
