"""The Assists page: a row for each kind of help, and a column for each player at this screen."""

from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import fields, replace

from client.input import preferences
from client.input.preferences import LIGHT_SMOOTHING, STRONG_SMOOTHING
from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, RED, SEATS, WHITE
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.puppet import head, pupils
from client.render.sketch import Drawing, Sketch
from client.render.stationery import centred
from client.screens.kit.badges import badge
from client.screens.kit.columns import ColumnsScreen
from client.screens.kit.menu import Choice, box_at, paint_checkbox
from client.screens.kit.screen import Game
from client.screens.kit.writing import (
    block_of,
    fitting,
    heading,
    highlighted,
    paragraph,
    written,
    written_width,
)
from client.screens.playing.shouts import voice_here
from client.words import N_, _
from protocol.assists import Assists
from protocol.outfits import PLAIN

NO_SLOW_MOTION = N_("Slow motion is off in a room, because it would slow everybody.")
TICK_BOX: dict[float, str] = {False: "", True: "tick"}


class Row(NamedTuple):
    title: str
    line: str
    options: dict[float, str] = TICK_BOX  # how each value is shown, in turn


ROWS = {
    "grab": Row(N_("Grab assist"), N_("Your hands catch hold from a third further away.")),
    "sticky_grip": Row(N_("Sticky grip"), N_("No weight can tear your grip. Only you let go.")),
    "binary_triggers": Row(
        N_("Analog triggers"),
        N_("A light pull is a weak grip. Untick it, and every pull is a full one."),
        {False: "tick", True: ""},
    ),
    "auto_grab": Row(
        N_("Auto-grab"), N_("Just point, and your hands grab. A grab button opens its hand.")
    ),
    "slow_motion": Row(
        N_("Slow motion"), N_("Three-quarter speed, for everyone on this sofa. Offline only.")
    ),
    "extra_checkpoints": Row(
        N_("Extra checkpoints"), N_("More flags to come back to, in levels that have them.")
    ),
    "no_fall_damage": Row(
        N_("No fall damage"), N_("No landing is too hard. Spikes and the like still splat you.")
    ),
    "aim_smoothing": Row(
        N_("Aim smoothing"),
        N_("Steadies a shaky stick or mouse. Keys need none."),
        {0.0: N_("off"), LIGHT_SMOOTHING: N_("light"), STRONG_SMOOTHING: N_("strong")},
    ),
    "one_handed": Row(
        N_("One-handed mode"), N_("One grab button does it all: tap to swap hands, hold for both.")
    ),
    "cat_after": Row(
        N_("Inkblot the cat"),
        N_("After this many wipes at one flag, the cat lets you all fly to the next."),
        {0: N_("off"), 6: N_("6 wipes"), 3: N_("3 wipes")},
    ),
}
MUTE = "mute"  # a last row, for a sofa with several players
FIRST_ROW, ROW_STEP = 226j, 69j
BADGE_X, TITLE_X, LINE_X, LINE_WIDTH = 222.0, 266.0, 560.0, 690.0
TITLE_SIZE, TITLE_WIDTH = 38.0, 270.0
FIRST_COLUMN, CELL = 1350.0, 150 + 62j
SUMMARY = 300 + 134j


class AssistsScreen(ColumnsScreen):
    name = "assists"

    @property
    def _rows(self) -> list[str]:
        return [*ROWS, *[MUTE] * (len(self.game.controls.players) > 1)]

    def refresh(self) -> None:
        cells = [
            Choice("", partial(self._change, field, seat), box_at(at, CELL), key=(field, seat))
            for field, seat, at in self._cells()
        ]
        back = Choice(_("Back"), self.back, box_at(FIRST_COLUMN + 1005j, 240 + 72j))
        self.menu.offer([*cells, back])

    def _cells(self) -> list[tuple[str, int, complex]]:
        return [
            (field, seat, FIRST_COLUMN + CELL.real * place + FIRST_ROW + ROW_STEP * row)
            for row, field in enumerate(self._rows)
            for place, seat in enumerate(self.game.controls.devices)
        ]

    def _excuse(self, field: str, seat: int) -> str | None:
        """Why this player cannot have it."""
        if field == "slow_motion" and self.game.room:
            return _("off")
        pointless = preferences.pointless(self.game.controls.devices[seat])
        return _("no need") if field in pointless else None

    def _change(self, field: str, seat: int) -> None:
        game = self.game
        if field == MUTE:
            game.muted.symmetric_difference_update({voice_here(game.room, seat)})
        elif seat in game.controls.devices and not self._excuse(field, seat):
            assists, values = self._chosen(seat), list(ROWS[field].options)
            value = values[(values.index(_option(assists, field)) + 1) % len(values)]
            game.choose_assists(seat, replace(assists, **{field: value}))

    def _chosen(self, seat: int) -> Assists:
        return preferences.chosen(self.game.settings, seat, self.game.controls.devices[seat])

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        game, rows = self.game, self._rows
        self.lay_page(canvas)
        canvas.put(heading(_("Assists"), 104, 400), 370 + 92j)
        motto = _("Play it your way. Yours show on your chip.")
        canvas.put(written(motto, 44, BLUE, Font.HEADING, 0, 660), 570 + 104j)
        for place, (local, info) in enumerate(game.controls.seats.items()):
            at, seat = FIRST_COLUMN + CELL.real * place + 0j, game.session.seats.get(local, local)
            canvas.put(_stripe(seat, len(rows)), at)
            outfit = game.session.outfits.get(seat, PLAIN)
            canvas.put(head(seat, "calm", outfit) + pupils("calm"), at + 108j, 1.2)
            canvas.put(paragraph(info.labels.device, 21, CELL.real - 20, 2), at + 168j)
        canvas.put(_table(len(rows), game.room is not None))
        for row, name in enumerate(_badge_names()):
            canvas.put(badge(name), BADGE_X + FIRST_ROW + ROW_STEP * row, 1.35)
        for field, seat, at in self._cells():
            if self.menu.chosen == (field, seat):
                canvas.put(highlighted(CELL - 50 - 14j), at)
                width = written_width(_title(field), TITLE_SIZE, width=TITLE_WIDTH)
                canvas.put(highlighted(width - 14 + 36j), complex(TITLE_X + width / 2, at.imag))
            self._paint_cell(canvas, field, seat, at)
        for row, field in enumerate(rows):
            at = TITLE_X + FIRST_ROW + ROW_STEP * row
            canvas.put(written(_title(field), TITLE_SIZE, align=0, width=TITLE_WIDTH), at)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 560 + 1020j)

    def _paint_cell(self, canvas: Canvas, field: str, seat: int, at: complex) -> None:
        if field == MUTE:
            paint_checkbox(
                canvas, at, TICK_BOX[voice_here(self.game.room, seat) in self.game.muted]
            )
        elif excuse := self._excuse(field, seat):
            canvas.put(fitting(excuse, 28, CELL.real - 24, PENCIL), at)
        elif (
            shown := ROWS[field].options[_option(self._chosen(seat), field)]
        ) in TICK_BOX.values():
            paint_checkbox(canvas, at, shown)
        else:
            canvas.put(written(_(shown), 34, width=CELL.real - 24), at)


def paint_summary(canvas: Canvas, game: Game, top: complex) -> None:
    """Every assist, with those that nobody here has on in pencil."""
    canvas.put(written(_("Play it your way."), 60, BLUE, Font.HEADING, width=1400), top)
    chosen = [preferences.chosen(game.settings, *it) for it in game.controls.devices.items()]
    for place, (field, name) in enumerate(zip(ROWS, _badge_names(), strict=True)):
        at = top + 100j + complex(SUMMARY.real * (place % 5 - 2), SUMMARY.imag * (place // 5))
        on = any(ROWS[field].options[_option(it, field)] not in ("", "off") for it in chosen)
        canvas.put(badge(name), at, 1.8, opacity=1.0 if on else 0.4)
        title = written(_title(field), 32, INK if on else PENCIL, width=SUMMARY.real - 20)
        canvas.put(title, at + 60j)


def _title(field: str) -> str:
    return _("Mute shouts") if field == MUTE else _(ROWS[field].title)


def _option(assists: Assists, field: str) -> float:
    """The nearest on offer, as the settings file may hold any strength of smoothing."""
    value = getattr(assists, field)
    return min(ROWS[field].options, key=lambda it: (bool(it) != bool(value), abs(it - value)))


@cache
def _badge_names() -> list[str]:
    names = {field.name: field.encode_name for field in fields(Assists)}
    return [names[field] for field in ROWS]


@cache
def _stripe(seat: int, rows: int) -> Drawing:
    sketch, top, bottom = Sketch(seat), 48j, FIRST_ROW + ROW_STEP * (rows - 0.5)
    corners = centred((top + bottom) / 2, CELL.real - 10 + bottom - top)
    sketch.fill(corners, SEATS[seat].toward(WHITE, 0.86), Pattern.MARKER)
    sketch.outline(corners, SEATS[seat].toward(INK, 0.2), 2, graphite=False)
    return sketch.done()


@cache
def _table(rows: int, in_a_room: bool) -> Drawing:
    sketch = Sketch("assists")
    stationery.punch_margin(sketch)
    lines = {field: row.line for field, row in ROWS.items()}
    lines[MUTE] = N_("Hides that player's speech bubbles on this screen.")
    for row, (field, line) in enumerate(list(lines.items())[:rows]):
        barred = in_a_room and field == "slow_motion"
        text, ink = (NO_SLOW_MOTION, RED) if barred else (line, PENCIL.toward(INK, 0.45))
        wrapped, size = block_of(_(text), 28, LINE_WIDTH, 2)
        for number, words in enumerate(wrapped):
            down = ROW_STEP * row + 1j * size * (number - (len(wrapped) - 1) / 2)
            sketch.text(words, LINE_X + FIRST_ROW + down, size, ink, align=0)
    return sketch.done()
