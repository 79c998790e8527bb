"""What the world map says of one level: its objectives, its parcel and the best times."""

import cmath
from functools import cache

from client.render.canvas import Canvas
from client.render.colours import PENCIL, RED
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.render.stickers import sticker
from client.screens.career.podium import paint_podium
from client.screens.career.tallies import PARTIES, paint_best_times, paint_party, party_column
from client.screens.kit import stamps
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, level_title, taped_card, written
from client.screens.playing.objectives import Checklist
from client.words import _
from levels import props
from levels.schema import Level
from protocol.progress import Clear

SIZE = 430 + 700j
TEXT = 29.0  # px
LIST_SIZE, LIST_HEIGHT = 31.0, 185.0  # px
RECORD_STEP = 100.0  # px


def fewest_players(level: Level, prize: str) -> int:
    """With which an objective or a parcel has been proved."""
    plans = (plan for plan in level.plans if prize in plan.proves)
    return min((plan.players for plan in plans), default=level.min_players)


def paint_records(canvas: Canvas, records: dict[int, Clear], centre: complex) -> None:
    """The best time of each size of party, under a huddle of so many."""
    for players in PARTIES:
        paint_party(canvas, players, party_column(players, centre, RECORD_STEP))
    paint_best_times(canvas, records, centre + 36j, RECORD_STEP)


class LevelNotes:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._checklist = Checklist.within(level, LIST_SIZE, complex(SIZE.real - 150, LIST_HEIGHT))
        self._parcels = [it.parcel_id for it in level.props if isinstance(it, props.Parcel)]

    def paint(self, canvas: Canvas, centre: complex, game: Game) -> None:
        level, top, career = self.level, centre - 0.5j * SIZE.imag, game.sofa.lead.career
        canvas.put(taped_card(SIZE) + _rules(), centre)
        canvas.put(
            written(level_title(level), 48, font=Font.HEADING, width=SIZE.real - 40), top + 52j
        )
        if level.min_players > 1:
            needs = _("Needs {count} players").format(count=level.min_players)
            canvas.put(written(needs, 27, RED, width=SIZE.real - 40), top + 103j)
        first, standing = top - SIZE.real / 2 + 40 + 142j, career.levels.get(level.id)
        won = [float(bool(standing and it.id in standing.objectives)) for it in level.objectives]
        self._checklist.paint(canvas, first, won, 0)
        for row, objective in enumerate(level.objectives):
            self._paint_company(canvas, objective.id, first + 339 + 1j * self._checklist.drop(row))
        for parcel in self._parcels[:1]:
            self._paint_parcel(canvas, parcel, top + 342j, parcel in career.parcels)
        paint_records(canvas, career.records(level), top + 420j)
        paint_podium(canvas, game, level, top + 512j, SIZE.real - 60)

    def _paint_parcel(self, canvas: Canvas, parcel: str, at: complex, found: bool) -> None:
        if found:
            canvas.put(sticker(parcel), at - 130, cmath.rect(0.75, -0.1))
        else:
            canvas.put(stamps.pencilled(stamps.parcel()), at - 130, 0.9)
        text = _("Parcel found") if found else _("A parcel is hidden here")
        canvas.put(fitting(text, TEXT, 210, PENCIL), at + 20)
        self._paint_company(canvas, parcel, at + 164)

    def _paint_company(self, canvas: Canvas, prize: str, at: complex) -> None:
        if (count := fewest_players(self.level, prize)) > self.level.min_players:
            text = _("for {count}").format(count=count)
            canvas.put(written(text, 30, RED, Font.HEADING, width=62), at, cmath.rect(1, -0.1))


@cache
def _rules() -> Drawing:
    sketch = Sketch("notes")
    for y in (386j, 488j):
        middle = y - 0.5j * SIZE.imag
        sketch.line(middle - 190, middle + 190, PENCIL.faded(0.5), 2, grain=0.4)
    return sketch.done()
