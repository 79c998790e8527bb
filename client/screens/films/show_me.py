"""A ghost who shows the way on from the party's checkpoint, and the offer of one."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache, partial

from client.input.device import Labels
from client.render.canvas import Canvas
from client.render.colours import CARD, INK, PENCIL, YELLOW
from client.render.ghost import ghost_head
from client.render.sketch import Drawing, Sketch
from client.replay.background import in_background
from client.replay.lesson import Lesson, best_suited, course_of, play_out
from client.replay.projector import Projector
from client.screens.films.cinema import Button, Cinema, WaitingCard
from client.screens.kit.screen import Game
from client.screens.kit.writing import slip, written
from client.screens.playing.offers import Offer
from client.session.moment import Moment
from client.words import N_, _, pgettext
from levels.playthroughs import Stored
from levels.polygons import unit
from levels.schema import Level
from protocol import vocabulary
from protocol.vocabulary import GRIP_PULL, EventKind, Intent

STUCK_DEATHS = 4  # for each player at this screen, since the party's last checkpoint
LINGER_S = 1.5  # at the end, before play comes back
KEYS, KEYS_SIZE = 1570 + 90j, 650 + 136j


class Coach:
    """One run's. It offers once at each checkpoint, and not where it has been asked already."""

    def __init__(self, game: Game, level: Level) -> None:
        self._game, self._level = game, level
        self._course = course_of(level, game.session.online.chosen)
        self._lessons: dict[Stored, Future[Lesson]] = {}
        self._checkpoint, self._players, self._deaths = 0, 1, 0
        self._spent = False
        self._offer = Offer(N_("Stuck? A ghost knows the way."), N_("Show me"))

    @property
    def able(self) -> bool:
        return bool(self._course.playthroughs)

    @property
    def offering(self) -> bool:
        return self._offer.up

    def notice(self, moment: Moment, ours: Sequence[int]) -> None:
        self._players = len(moment.figures)
        if moment.snapshot.checkpoint != self._checkpoint:
            self._checkpoint, self._deaths, self._spent = moment.snapshot.checkpoint, 0, False
            self._offer.withdraw()
        self._deaths += sum(it.kind == EventKind.DEATH and it.seat in ours for it in moment.events)
        if self._deaths >= STUCK_DEATHS * max(1, len(ours)) and self.able and not self._spent:
            self._spent = True
            self._offer.make()

    def paint_offer(self, canvas: Canvas, seconds: float) -> None:
        self._offer.paint(canvas, self._game.controls.menu_labels.pause, seconds)

    def show(self, resume: Callable[[], None]) -> None:
        """`resume` is called once the ghost has gone."""
        game, checkpoint = self._game, self._checkpoint
        self._spent = True
        self._offer.withdraw()
        name, playthroughs = self._course
        chosen = best_suited(playthroughs, self._players)
        lesson = self._lessons.get(chosen)
        if lesson is None or (lesson.done() and lesson.exception()):
            lesson = in_background(partial(play_out, self._level, name, chosen))
            self._lessons[chosen] = lesson
        screen = partial(ShowMeScreen, game, checkpoint=checkpoint, resume=resume)
        game.cover(WaitingCard(game, _("Show me"), lesson, screen))


class ShowMeScreen(Cinema):
    name = "show-me"

    def __init__(
        self, game: Game, lesson: Lesson, checkpoint: int, resume: Callable[[], None]
    ) -> None:
        self._lesson, self._from, self._resume = lesson, lesson.start(checkpoint), resume
        super().__init__(game, Projector(lesson.film, self._from, pencilled=True))
        self._lingered = 0.0

    def buttons(self) -> Sequence[Button]:
        return [
            ("back", _("Back to play"), self.back),
            ("skip", _("Skip ahead"), self._skip),
            ("again", _("Again"), partial(self.seek, self._from)),
            self.play_button(),
            ("slower", _("Slower"), partial(self.change_speed, -1)),
            ("faster", _("Faster"), partial(self.change_speed, 1)),
        ]

    def back(self) -> None:
        self.game.uncover()
        self._resume()

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.roll(seconds)
        self.paint_film(canvas, now)
        figures = self.projector.moment.figures
        inputs = self._lesson.inputs[math.ceil(self.projector.place)]
        for row, (figure, intent) in enumerate(zip(figures, inputs, strict=False)):
            at = KEYS + 1j * (KEYS_SIZE.imag + 12) * row
            _paint_keys(canvas, at, figure.seat, intent, self.labels)
        self._lingered = self._lingered + seconds if self.projector.ended and not self.paused else 0

    def refresh(self) -> None:
        super().refresh()
        if self._lingered > LINGER_S:
            self.back()

    def _skip(self) -> None:
        film = self.projector.film
        self.seek(min((at for at, _it in film.checkpoints if at > self.place), default=film.length))


def _paint_keys(canvas: Canvas, at: complex, seat: int, intent: Intent, labels: Labels) -> None:
    """What the ghost is holding, by the names on this player's own device."""
    canvas.put(slip(KEYS_SIZE), at, opacity=0.93)
    canvas.put(ghost_head(seat, "calm"), at - 278, 0.9)
    canvas.put(_dial(), at - 186)
    if way := unit(sum(intent.aims)):
        canvas.put(_pointer(), at - 186, way)
    keys = [
        (labels.left, pgettext("hand", "left"), intent.pulls[0] >= GRIP_PULL),
        (labels.right, pgettext("hand", "right"), intent.pulls[1] >= GRIP_PULL),
        (labels.use, _("use"), vocabulary.Button.USE in intent.buttons),
        (labels.drop, _("drop"), vocabulary.Button.DROP in intent.buttons),
    ]
    for column, (key, purpose, down) in enumerate(keys):
        middle, ink = at - 72 + 110 * column - 14j + 5j * down, INK if down else PENCIL
        canvas.put(slip(102 + 58j, YELLOW if down else CARD), middle)
        canvas.put(written(key, 38, ink, width=94), middle)
        canvas.put(written(purpose, 26, PENCIL, width=104), at - 72 + 110 * column + 42j)


@cache
def _dial() -> Drawing:
    sketch = Sketch("dial")
    sketch.ring(0j, 50 + 50j, PENCIL, 2.5)
    sketch.disc(0j, 4 + 4j, PENCIL)
    return sketch.done()


@cache
def _pointer() -> Drawing:
    sketch = Sketch("pointer")
    sketch.marker(0j, 26, INK, 8)
    sketch.fill([22 - 15j, 47, 22 + 15j], INK)
    return sketch.done()
