"""The cards that interrupt play: pause, results, and the news that it cannot go on."""

import cmath
from collections.abc import Callable
from functools import cache, partial

from client.input.menu import Command, MenuAction
from client.render.canvas import SCREEN, Canvas
from client.render.colours import BLUE, INK, PENCIL
from client.render.effects import blot
from client.render.lettering import Font
from client.render.puppet import head
from client.render.sketch import Drawing, Sketch
from client.screens.controls import ControlsScreen
from client.screens.menu import Menu, column
from client.screens.objectives import Checklist
from client.screens.screen import Game, Screen
from client.screens.writing import (
    clock_text,
    heading,
    level_title,
    paragraph,
    player_name,
    taped_card,
    written,
)
from client.words import _
from levels import loader
from levels.framing import STAGE, Frame
from levels.polygons import rectangle
from levels.schema import Level
from protocol.control import Result
from protocol.vocabulary import TICK_RATE

SLIDE_S = 0.18
ROW = 620 + 80j
MIDDLE = STAGE / 2

Entries = list[tuple[str, Callable[[], None]]]


@cache
def _shade() -> Drawing:
    sketch = Sketch()
    sketch.fill(rectangle(-10 - 10j, STAGE + 20 + 20j), INK.faded(0.32))
    return sketch.done()


class Card(Screen):
    """A heading, `body_height` px for `paint_body`, and choices that end in a way out."""

    opaque = False

    def __init__(
        self, game: Game, level: Level, title: str, body_height: float, entries: Entries
    ) -> None:
        super().__init__(game)
        entries = [*entries, (_("Choose a level"), partial(game.to_levels, level.id))]
        self._level, self._title = level, title
        self._size = complex(780, 250 + body_height + ROW.imag * len(entries))
        self._top = MIDDLE - 0.5j * self._size.imag
        self.menu = Menu(column(self._top + 1j * (205 + body_height), ROW, entries))
        self._age = 0.0

    def back(self) -> None:
        self.game.to_levels(self._level.id)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self._age += seconds
        arrived = min(1.0, self._age / SLIDE_S)
        canvas.look(SCREEN)
        canvas.put(_shade(), opacity=arrived)
        canvas.look(Frame(MIDDLE - 160j * (1 - arrived) ** 3, 1.0))
        canvas.put(taped_card(self._size, angle=-0.008), MIDDLE)
        canvas.put(heading(self._title, 100, 680), self._top + 85j, cmath.rect(1, -0.02))
        self.paint_body(canvas, self._top + 180j)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, self._top + 1j * (self._size.imag - 42))

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(written(level_title(self._level), 48, BLUE, Font.HEADING, width=680), top)


class PauseCard(Card):
    name = "pause"

    def __init__(self, game: Game, level: Level, seat: int | None) -> None:
        """`seat` is whoever paused."""
        self._seat = seat
        entries: Entries = [
            (_("Resume"), self.back),
            (_("Start again"), partial(game.to_level, level)),
            (_("Controls"), lambda: game.cover(ControlsScreen(game))),
        ]
        seats = game.controls.seats
        entries += [
            (_("{player} leaves").format(player=player_name(leaver)), partial(self._leave, leaver))
            for leaver in (seats if len(seats) > 1 else ())
        ]
        super().__init__(game, level, _("Paused"), 55, entries)
        game.session.set_paused(True)

    def back(self) -> None:
        self.game.session.set_paused(False)
        self.game.uncover()

    def command(self, command: Command) -> None:
        if command.action is MenuAction.PAUSE:
            self.back()
        else:
            super().command(command)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        super().paint(canvas, now, seconds)
        if self._seat is not None and self._seat not in self.game.controls.seats:
            self.back()  # they held the button down to leave, and the rest play on

    def _leave(self, seat: int) -> None:
        self.game.controls.leave(seat)
        self.back()


class ResultsCard(Card):
    name = "results"

    def __init__(self, game: Game, level: Level, result: Result) -> None:
        entries: Entries = [(_("Play again"), partial(game.to_level, level))]
        title = _("Cleared!")
        if following := _following(level):
            entries.insert(0, (_("Next level"), partial(game.to_level, following)))
        super().__init__(game, level, title, 425, entries)
        self._result = result
        self._checklist = Checklist(level, 42, 480)
        won = (objective.id in result.objectives for objective in level.objectives)
        self._scored = sum(scored << bit for bit, scored in enumerate(won))

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        super().paint_body(canvas, top)
        result = self._result
        for place, seat in enumerate(result.seats):
            hop = cmath.rect(1, self._age * 7 + place * 1.7)
            at = top + 92j + 100 * (place - (len(result.seats) - 1) / 2) - 9j * abs(hop.imag)
            canvas.put(head(seat, "cheer"), at, cmath.rect(1.35, 0.14 * hop.real))
        time = written(clock_text(result.ticks / TICK_RATE, 2), 78, font=Font.HEADING)
        canvas.put(time, top - 120 + 185j)
        canvas.put(blot(0, 0), top + 110 + 185j, 0.55)
        canvas.put(written(str(result.deaths), 62, PENCIL, Font.HEADING, 0), top + 158 + 185j)
        self._checklist.paint(canvas, top - 205 + 268j, self._scored, ~self._scored)


class FailureCard(Card):
    name = "failure"

    def __init__(self, game: Game, level: Level, reason: str) -> None:
        entries: Entries = [(_("Try again"), partial(game.to_level, level))]
        super().__init__(game, level, _("The pen ran dry"), 220, entries)
        self._reason = reason

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(paragraph(self._reason, 34, 680), top + 85j)


def _following(level: Level) -> Level | None:
    ids = loader.shipped_ids()
    return loader.load(ids[ids.index(level.id) + 1]) if level.id in ids[:-1] else None
