"""Shows a film on the real stage, through the real camera, from any place in it."""

import math

from client.render.camera import Camera
from client.render.canvas import SCREEN, Canvas
from client.render.effects import MAX_SPLATS
from client.render.scene import Scene
from client.render.stage import Stage
from client.replay.film import Film
from client.session.moment import Moment
from client.session.timeline import EVENTS_AT_ONCE
from levels.framing import Frame
from protocol.packets import Event
from protocol.vocabulary import TICK_RATE

RUN_UP = 2 * TICK_RATE  # ticks before a seek's end that are gone over: no effect lasts longer
RUN_UP_STEP = 4  # ticks
FORGETTING_S = 20.0  # that a seek adds to the stage's time, after which no toy shows an old event


class Projector:
    """The stage's time runs with the film's, so effects slow down and stop with it."""

    def __init__(self, film: Film, place: float = 0.0, pencilled: bool = False) -> None:
        self.film, self.stage = film, Stage(film.level)
        self.place, self.now = 0.0, 0.0
        self._pencilled = pencilled
        self._unpainted_s = 0.0
        self.seek(place)

    @property
    def ended(self) -> bool:
        return self.place >= self.film.length

    @property
    def frame(self) -> Frame:
        return self._camera.frame

    def seek(self, place: float) -> None:
        film = self.film
        place = min(max(0.0, place), film.length)
        self.place, self.now = max(0.0, place - RUN_UP), self.now + FORGETTING_S
        self.stage.wipe(film.moment(place).snapshot.checkpoint)
        self._camera, self._entrances = Camera(film.level), False
        deaths, checkpoints = (
            [each for each in lasting if each[0] < self.place]
            for lasting in (film.deaths, film.checkpoints)
        )
        for at, event in (*deaths[-MAX_SPLATS:], *checkpoints[-MAX_SPLATS:]):
            self.stage.show(event, [], self.now - (self.place - at) / TICK_RATE)
        self._look(film.events(math.ceil(self.place) - 1, self.place), 0.0)
        while self.place < place:
            self._move_to(min(place, self.place + RUN_UP_STEP))

    def advance(self, ticks: float) -> None:
        self._move_to(min(self.film.length, self.place + ticks))

    def paint(self, canvas: Canvas) -> None:
        stage, scene = self.stage, Scene.of(self.moment)
        frame = stage.shaken(self.frame, self.now)
        stage.paint_level(canvas, frame, frame.box, scene, self.now)
        seconds, self._unpainted_s = self._unpainted_s, 0.0
        stage.paint_players(canvas, scene, self.now, seconds, self._entrances, self._pencilled)
        self._entrances = True
        canvas.look(SCREEN)

    def _move_to(self, place: float) -> None:
        events, seconds = self.film.events(self.place, place), (place - self.place) / TICK_RATE
        self.place, self.now = place, self.now + seconds
        self._look(events, seconds)

    def _look(self, events: list[tuple[int, Event]], seconds: float) -> None:
        self.moment: Moment = self.film.moment(self.place)
        for at, event in events[:EVENTS_AT_ONCE]:
            self.stage.show(event, self.moment.figures, self.now - (self.place - at) / TICK_RATE)
        scene, self._camera.calm = Scene.of(self.moment), self.stage.comfort.calm
        self.stage.watch(scene, self.now)
        self._camera.follow(self.moment.figures, seconds, scene)
        self._unpainted_s += seconds
