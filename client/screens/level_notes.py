"""What the world map says of one level: its objectives, its parcel and the best time."""

import cmath

from client.progress import Clear
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.stickers import sticker
from client.screens.objectives import Checklist
from client.screens.writing import clock_text, fitting, level_title, taped_card, written
from client.words import _
from levels import props
from levels.schema import Level
from protocol.vocabulary import TICK_RATE

SIZE = 430 + 640j
TEXT = 29.0  # px


def fewest_players(level: Level, prize: str) -> int:
    """With which an objective or a parcel has been proved."""
    plans = (plan for plan in level.plans if prize in plan.proves)
    return min((plan.players for plan in plans), default=level.min_players)


class LevelNotes:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._checklist = Checklist(level, TEXT, [SIZE.real - 170] * len(level.objectives))
        self._parcels = [it.parcel_id for it in level.props if isinstance(it, props.Parcel)]

    def paint(self, canvas: Canvas, centre: complex, clear: Clear | None) -> None:
        level, top = self.level, centre - 0.5j * SIZE.imag
        canvas.put(taped_card(SIZE), centre)
        canvas.put(fitting(level_title(level), 50, SIZE.real - 40, font=Font.HEADING), top + 70j)
        if level.min_players > 1:
            needs = _("Needs {count} players").format(count=level.min_players)
            canvas.put(written(needs, 32, RED), top + 122j)
        first = top - SIZE.real / 2 + 44 + 185j
        won = [float(bool(clear and it.id in clear.objectives)) for it in level.objectives]
        self._checklist.paint(canvas, first, won, 0)
        for row, objective in enumerate(level.objectives):
            self._paint_company(canvas, objective.id, first + 335 + 1j * self._checklist.drop(row))
        for parcel in self._parcels[:1]:
            self._paint_parcel(canvas, parcel, top + 490j, bool(clear and parcel in clear.parcels))
        best = _("Not cleared yet")
        if clear:
            best = _("Best time {time}").format(time=clock_text(clear.ticks / TICK_RATE, 2))
        canvas.put(written(best, 40, BLUE if clear else PENCIL, Font.HEADING), top + 588j)

    def _paint_parcel(self, canvas: Canvas, parcel: str, at: complex, found: bool) -> None:
        if found:
            canvas.put(sticker(parcel), at - 130, cmath.rect(0.75, -0.1))
        else:
            for part in ("carton", "lid"):
                canvas.put(drawing("prizes", part, Pens()), at - 130, 0.9, 0.45)
        text = _("Parcel found") if found else _("A parcel is hidden here")
        canvas.put(fitting(text, TEXT, 210, PENCIL), at + 20)
        self._paint_company(canvas, parcel, at + 164)

    def _paint_company(self, canvas: Canvas, prize: str, at: complex) -> None:
        if (count := fewest_players(self.level, prize)) > self.level.min_players:
            text = _("for {count}").format(count=count)
            canvas.put(written(text, 30, RED, Font.HEADING), at, cmath.rect(1, -0.1))
