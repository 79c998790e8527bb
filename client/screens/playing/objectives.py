"""A level's three objectives: as a checklist, and as the tray that follows them through a run."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import BLUE, HIGHLIGHTER, INK, PENCIL, RED
from client.render.sketch import Drawing, Sketch
from client.screens.kit.menu import paint_checkbox
from client.screens.kit.writing import lines_of, slip, unscaled, written
from client.screens.playing.wording import wording
from levels import props, schema
from levels.schema import Level, Objective
from protocol.packets import Mark, Snapshot
from protocol.vocabulary import Mode

SWIPE_S = 0.24
MOST_LINES = 4  # for one objective: enough for a photo that asks for everything
LINE_STEP, ROW_GAP, INDENT = 1.0, 0.25, 0.85  # of the text's size
LEAST_TEXT = 19  # px
TRAY_CORNER = 1470 + 16j
FIRST_BOX = TRAY_CORNER + 26 + 23j
TRAY_WIDTH, TRAY_TEXT = 330.0, 25.0  # px
COUNT_WIDTH = 42.0  # px kept clear for a count such as 1/3


class _Line(NamedTuple):
    at: complex
    text: Drawing
    faint: Drawing
    swipe: Drawing
    strike: Drawing


class Checklist:
    def __init__(self, level: Level, size: float, widths: Sequence[float]) -> None:
        """There is a width for each objective."""
        self._size, self.width, self.height = size, 0.0, 0.0
        self._rows: list[list[_Line]] = []
        for objective, width in zip(level.objectives, widths, strict=True):
            lines = lines_of(wording(objective, level), size, width, MOST_LINES)
            first = complex(INDENT * size, self.height)
            self._rows.append(
                [_line(it, first + 1j * LINE_STEP * size * at, size) for at, it in enumerate(lines)]
            )
            self.width = max(
                self.width, *(first.real + lettering.measure(it, size) for it in lines)
            )
            self.height += size * (LINE_STEP * len(lines) + ROW_GAP)

    @classmethod
    def within(cls, level: Level, size: float, room: complex) -> "Checklist":
        """As large as fits the room, from `size` and as the player has enlarged it."""
        for smaller in range(round(lettering.enlarged(size)), LEAST_TEXT - 1, -1):
            checklist = cls(level, smaller, [room.real] * len(level.objectives))
            if checklist.height <= room.imag:
                break
        return checklist

    def drop(self, row: int) -> float:
        """How far a row is below the first."""
        return self._rows[row][0].at.imag

    def paint(self, canvas: Canvas, first: complex, swiped: Sequence[float], lost: int) -> None:
        """`swiped` is how far the highlighter is across each, and `lost` has a bit for each."""
        for row, (lines, share) in enumerate(zip(self._rows, swiped, strict=True)):
            mark = "tick" if share else "cross" if lost >> row & 1 else ""
            paint_checkbox(canvas, first + 1j * self.drop(row), mark, self._size / 42)
            for number, line in enumerate(lines):
                at = first + line.at
                if (across := min(1.0, share * len(lines) - number)) > 0:
                    canvas.put(line.swipe, at, (across + 1) / 2, skew=(across - 1) / 2)
                canvas.put(line.faint + line.strike if mark == "cross" else line.text, at)


def _line(text: str, at: complex, size: float) -> _Line:
    width, swipe, strike = lettering.measure(text, size), Sketch(text), Sketch(text)
    swipe.marker(0.25 * size + 1j, width - 0.15 * size - 1j, HIGHLIGHTER.faded(1.5), size * 0.92)
    strike.line(-3 + 3j, width + 3 - 1j, RED.faded(0.8), size / 11)
    inked, faint = (unscaled(text, size, colour, align=0) for colour in (INK, PENCIL))
    return _Line(at, inked, faint, swipe.done(), strike.done())


class Count:
    """How much of a haul is being carried, or of a recipe is on its plate."""

    def __init__(self, objective: Objective, level: Level) -> None:
        wanted = set(objective.relic_ids) if isinstance(objective, schema.Haul) else set()
        recipe = objective.recipe_id if isinstance(objective, schema.Recipe) else None
        self._relics: dict[int, str] = {}
        self._plates: dict[int, int] = {}
        for number, prop in enumerate(level.props):  # which come first among the toys
            if isinstance(prop, props.Relic) and prop.relic_id in wanted:
                self._relics[number] = prop.relic_id
            elif isinstance(prop, props.Plate) and prop.recipe_id == recipe:
                self._plates[number] = len(prop.slots)
        self.needed = len(wanted) or max(self._plates.values(), default=0)

    def counts(self, toy: int) -> bool:
        return toy in self._relics or toy in self._plates

    def reached(self, marks: Sequence[Mark]) -> int:
        relics, plates = self._relics, self._plates
        carried = {relics[it.toy] for it in marks if it.toy in relics and it.mode == Mode.CARRIED}
        served = (round(it.amount * self.needed) for it in marks if it.toy in plates)
        return max(served, default=len(carried))


class Tray:
    def __init__(self, level: Level) -> None:
        self._counts = [Count(objective, level) for objective in level.objectives]
        widths = [TRAY_WIDTH - 58 - COUNT_WIDTH * bool(count.needed) for count in self._counts]
        self._checklist = Checklist(level, lettering.enlarged(TRAY_TEXT), widths)
        self._size = complex(TRAY_WIDTH, self._checklist.height + 14)
        self._scored_at: Mapping[int, float] | None = None

    def swiped(self, scored: int, now: float) -> list[float]:
        """Whatever was scored before this player arrived is highlighted already."""
        rows, known = range(len(self._counts)), self._scored_at
        self._scored_at = since = {
            row: -math.inf if known is None else known.get(row, now)
            for row in rows
            if scored >> row & 1
        }
        return [min(1.0, (now - since.get(row, now)) / SWIPE_S) for row in rows]

    def row_of(self, toy: int) -> int | None:
        return next((row for row, count in enumerate(self._counts) if count.counts(toy)), None)

    def box_at(self, row: int) -> complex | None:
        return FIRST_BOX + 1j * self._checklist.drop(row) if row < len(self._counts) else None

    def count_at(self, row: int) -> complex:
        return FIRST_BOX + complex(TRAY_WIDTH - 38 - COUNT_WIDTH / 2, self._checklist.drop(row))

    def paint(
        self, canvas: Canvas, snapshot: Snapshot, now: float, awaited: Sequence[int | None] = ()
    ) -> None:
        """A count is one short for each time that its row is `awaited`."""
        canvas.put(slip(self._size), TRAY_CORNER + self._size / 2, opacity=0.93)
        swiped = tuple(self.swiped(snapshot.scored, now))
        canvas.paste(self._checklist.paint, FIRST_BOX, swiped, snapshot.forfeited)
        for row, count in enumerate(self._counts):
            if count.needed and not (snapshot.scored | snapshot.forfeited) >> row & 1:
                reached = max(0, count.reached(snapshot.marks) - awaited.count(row))
                colour, text = BLUE if reached else PENCIL, f"{reached}/{count.needed}"
                canvas.put(written(text, TRAY_TEXT, colour, width=COUNT_WIDTH), self.count_at(row))
