"""What the replay viewer and "show me" share: a film that plays, and a bar to move through it."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from client.input.menu import Command, MenuAction
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL
from client.render.effects import blot
from client.render.lettering import Font
from client.render.scene import Scene
from client.replay.file import ReplayError
from client.replay.projector import Projector
from client.replay.span import Span
from client.screens.films.seek_bar import BAR, START, WIDTH, BarMenu, SeekBar
from client.screens.kit.card import Card
from client.screens.kit.menu import Choice, Entry, box_at
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import (
    clock_text,
    fitting,
    level_title,
    paragraph,
    slip,
    with_decimal_mark,
    written,
)
from client.words import _, pgettext
from protocol.vocabulary import TICK_RATE

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
NUDGE = 2 * TICK_RATE  # ticks that left and right move, or a fiftieth of a long film
PANEL, PANEL_SIZE = 960 + 980j, 1800 + 184j
ROW, ROW_WIDTH = 960 + 996j, 1740.0

Button = tuple[str, str, Callable[[], None]]  # its key, its label and what it does
Loaded = TypeVar("Loaded")


class Cinema(Screen):
    def __init__(self, game: Game, projector: Projector) -> None:
        super().__init__(game)
        self.projector, self.paused, self.speed = projector, False, 1.0
        self._bar = SeekBar(projector.film)
        self.menu = self._menu = BarMenu(self._bar, self.seek, self._nudge)
        self._wanted: float | None = None
        self._title = fitting(level_title(projector.film.level), 40, 350, BLUE, Font.HEADING, 0)
        first = next(iter(game.controls.seats.values()), None)
        self.labels = first.labels if first else game.controls.menu_labels
        projector.stage.scenery.relabel(self.labels._asdict())

    @abstractmethod
    def buttons(self) -> Sequence[Button]: ...

    @property
    def place(self) -> float:
        return self.projector.place if self._wanted is None else self._wanted

    @property
    def stopped(self) -> bool:
        return self.paused or self.place >= self.projector.film.length

    def play_button(self) -> Button:
        return (
            "play",
            pgettext("start a recording", "Play") if self.stopped else _("Pause"),
            self.toggle_pause,
        )

    def toggle_pause(self) -> None:
        self.paused = not self.stopped
        if self.place >= self.projector.film.length:
            self.seek(0)

    def seek(self, place: float) -> None:
        """At the next frame, since a drag asks many times between two."""
        self._wanted = min(max(0.0, place), self.projector.film.length)

    def step(self, way: int) -> None:
        self.paused = True
        self.seek(round(self.place) + way)

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(0, SPEEDS.index(self.speed) + way), len(SPEEDS) - 1)]

    def refresh(self) -> None:
        buttons = self.buttons()
        width = min(300.0, ROW_WIDTH / len(buttons))
        first = ROW - width * (len(buttons) - 1) / 2
        row = [
            Choice(label, act, box_at(first + width * column, width + 54j), key=key)
            for column, (key, label, act) in enumerate(buttons)
        ]
        self._menu.lay_out(self.toggle_pause, row)

    def command(self, command: Command) -> None:
        if command.action is MenuAction.PAUSE:
            self.toggle_pause()
        else:
            super().command(command)

    def roll(self, seconds: float) -> None:
        projector, wanted, self._wanted = self.projector, self._wanted, None
        senses = self.game.senses
        projector.stage.comfort = senses.comfort
        projector.stage.shown.clear()  # what a seek went over is not heard
        if wanted is None:
            projector.advance(0.0 if self.paused else seconds * self.speed * TICK_RATE)
            senses.attend(projector.stage, projector.frame, {})
            if not self.stopped:
                senses.follow(projector.stage, Scene.of(projector.moment), {}, projector.now)
        elif 0 <= wanted - projector.place < 2:
            projector.advance(wanted - projector.place)
        else:
            projector.seek(wanted)

    def paint_film(self, canvas: Canvas, now: float, span: Span | None = None) -> None:
        projector = self.projector
        projector.paint(canvas)
        canvas.put(slip(390 + 104j), 215 + 68j, opacity=0.93)
        canvas.put(self._title, 40 + 44j)
        speed = with_decimal_mark(_("Speed: {speed:g}x").format(speed=self.speed))
        canvas.put(
            written(speed, 34, align=0, width=225),
            42 + 92j,
        )
        canvas.put(blot(0, 0), 300 + 92j, 0.32)
        canvas.put(written(str(projector.moment.snapshot.deaths), 36, align=0), 330 + 92j)
        canvas.put(slip(PANEL_SIZE), PANEL, opacity=0.93)
        self._bar.paint(canvas, projector.place, self.menu.chosen == BAR, span)
        canvas.put(written(clock_text(projector.place / TICK_RATE, 2), 42, align=0), START - 185)
        length = clock_text(projector.film.length / TICK_RATE, 2)
        canvas.put(written(length, 42, PENCIL, align=0), START + WIDTH + 55)
        self.menu.paint(canvas, now)
        canvas.put(written(self._prompts(), 26, PENCIL, width=ROW_WIDTH), ROW + 48j)

    def _prompts(self) -> str:
        labels = self.game.controls.menu_labels
        if self.menu.chosen == BAR:
            prompts = [
                _("{key}: play or pause").format(key=labels.confirm),
                _("Left, Right: step") if self.paused else _("Left, Right: seek"),
                _("Down: the buttons"),
            ]
        else:
            prompts = [_("{key}: choose").format(key=labels.confirm), _("Up: the bar")]
        return "      ".join([*prompts, _("{key}: back").format(key=labels.back)])

    def _nudge(self, way: int) -> None:
        if self.paused:
            self.step(way)
        else:
            self.seek(self.place + way * max(NUDGE, self.projector.film.length / 50))


class WaitingCard(Card, Generic[Loaded]):
    """Gives way to a screen once a film is ready, or says why there will be none."""

    name = "waiting"

    def __init__(
        self, game: Game, title: str, film: Future[Loaded], show: Callable[[Loaded], Screen]
    ) -> None:
        super().__init__(game, title, 220)
        self._film, self._show = film, show
        self._text = _("Threading the film...")

    def entries(self) -> list[Entry]:
        return [Entry(_("Back"), self.back)]

    def refresh(self) -> None:
        super().refresh()
        if self._film.done():
            try:
                screen = self._show(self._film.result())
            except ReplayError as error:
                self._text = str(error)
            else:
                self.game.uncover()
                self.game.cover(screen)

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(paragraph(self._text, 34, 680), top + 85j)
