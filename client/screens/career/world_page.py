"""One world in the Scrapbook: its levels, its stickers, and the things to wear that it gives."""

import cmath
from functools import cache

from client.profiles import rewards
from client.profiles.career import Career
from client.render.canvas import Canvas
from client.render.colours import INK, PENCIL, RED, STICKY
from client.render.cosmetics import swatch
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.render.stickers import RADIUS, sticker, sticker_name
from client.screens.career.tallies import PARTIES, paint_best_times, paint_party, party_column
from client.screens.choosing.campaign import shipped, world_name
from client.screens.kit import stamps
from client.screens.kit.menu import paint_checkbox
from client.screens.kit.writing import fitting, level_title, taped_card, written
from client.words import _
from levels import stock, worlds
from levels.schema import Level
from protocol.outfits import SLOTS
from protocol.progress import Clear

LEDGER, LEDGER_AT = 1090 + 800j, 745 + 572j
FIRST_ROW, ROW_STEP = 345j, 72j
STAMP_X, TITLE_X, TICKS_X, TIMES_X, TIME_STEP = 252.0, 295.0, 735.0, 1045.0, 114.0
ALBUM, ALBUM_AT = 540 + 470j, 1600 + 407j
STICKERS = (-170 - 80j, -70j, 170 - 84j, -95 + 105j, 95 + 112j)
PRIZES, PRIZES_AT = 540 + 290j, 1600 + 827j
PRIZES_A_ROW = 5


class WorldPage:
    def __init__(self, world: int) -> None:
        self.world = world
        self._levels = [shipped(id_) for id_ in worlds.ids_in(world)]
        self._prizes = [
            it for it, feat in rewards.feats().items() if feat.world == world and it.kind in SLOTS
        ]
        self._career: Career | None = None
        self._records: list[dict[int, Clear]] = []

    def paint(self, canvas: Canvas, career: Career, seat: int) -> None:
        if career is not self._career:
            self._career, self._records = career, [career.records(it) for it in self._levels]
        canvas.put(taped_card(LEDGER), LEDGER_AT)
        canvas.put(_rules(len(self._levels)))
        canvas.put(fitting(world_name(self.world), 80, 400, RED, Font.HEADING, 0), 232 + 250j)
        canvas.put(written(_("Objectives"), 28, PENCIL, width=150), TICKS_X + 278j)
        canvas.put(written(_("Best times"), 28, PENCIL, width=300), TIMES_X + 230j)
        for players in PARTIES:
            paint_party(canvas, players, party_column(players, TIMES_X + 278j, TIME_STEP), 0.52)
        for row, (level, records) in enumerate(zip(self._levels, self._records, strict=True)):
            y = FIRST_ROW + ROW_STEP * row
            _paint_level(canvas, level, career, y)
            paint_best_times(canvas, records, TIMES_X + y, TIME_STEP, 33)
        self._paint_stickers(canvas, career)
        self._paint_prizes(canvas, career, seat)

    def _paint_stickers(self, canvas: Canvas, career: Career) -> None:
        parcels = stock.PARCELS_BY_WORLD[self.world]
        found = len(career.parcels.intersection(parcels))
        canvas.put(taped_card(ALBUM, STICKY, 0.012), ALBUM_AT)
        title = _("Parcels: {done} of {all}").format(done=found, all=len(parcels))
        canvas.put(written(title, 52, font=Font.HEADING, width=480), ALBUM_AT - 182j)
        for place, (parcel, offset) in enumerate(zip(parcels, STICKERS, strict=False)):
            at, turn = ALBUM_AT + offset + 8j, cmath.rect(1.4, 0.13 * (-1) ** place)
            if parcel in career.parcels:
                canvas.put(sticker(parcel), at, turn)
                canvas.put(fitting(sticker_name(parcel), 26, 165), at + 84j)
            else:
                canvas.put(stamps.dotted_ring(RADIUS), at, turn)
                canvas.put(written("?", 54, PENCIL, Font.HEADING), at, turn, 0.6)

    def _paint_prizes(self, canvas: Canvas, career: Career, seat: int) -> None:
        canvas.put(taped_card(PRIZES, angle=-0.01), PRIZES_AT)
        title = written(_("For the wardrobe"), 44, font=Font.HEADING, width=480)
        canvas.put(title, PRIZES_AT - 100j)
        across = max(PRIZES_A_ROW, -(-len(self._prizes) // 2))
        for number, prize in enumerate(self._prizes):
            row, place = divmod(number, across)
            in_row = min(across, len(self._prizes) - row * across)
            at = PRIZES_AT + 500 / across * (place - (in_row - 1) / 2) + 92j * row - 18j
            picture = swatch(prize.kind, prize.id, seat)
            won = rewards.feats()[prize].done(career)
            canvas.put(picture if won else stamps.pencilled(picture), at)


def _paint_level(canvas: Canvas, level: Level, career: Career, y: complex) -> None:
    standing = career.levels.get(level.id)
    canvas.put(stamps.stamp(standing) if standing else stamps.dotted_ring(28), STAMP_X + y, 0.8)
    title = written(level_title(level), 42, INK if standing else PENCIL, Font.HEADING, 0, 342)
    canvas.put(title, TITLE_X + y)
    for place, objective in enumerate(level.objectives, -1):
        won = bool(standing and objective.id in standing.objectives)
        paint_checkbox(canvas, TICKS_X + 48 * place + y, "tick" * won, 0.9)


@cache
def _rules(rows: int) -> Drawing:
    sketch, ink = Sketch("ledger"), PENCIL.faded(0.35)
    for row in range(rows):
        middle = LEDGER_AT.real + FIRST_ROW + ROW_STEP * (row - 0.5)
        sketch.line(middle - 520, middle + 520, ink, 2, grain=0.3)
    for x in (TICKS_X - 82, TICKS_X + 82):
        sketch.line(x + 225j, x + 950j, RED.faded(0.35), 2, grain=0.3)
    return sketch.done()
