"""Every way to play, in the devices' own labels, and the key tester."""

from functools import lru_cache

from client.input.device import Labels
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, STICKY
from client.render.lettering import Font, enlarged
from client.render.puppet import initial, mitten
from client.render.sketch import Drawing, Sketch
from client.screens.kit.menu import Choice, box_at
from client.screens.kit.screen import Screen
from client.screens.kit.writing import heading, paragraph, slip, taped_card, written
from client.words import N_, _
from protocol.vocabulary import SIDES, HandPose

ROWS = {
    "aim": N_("Point your arms"),
    "left": N_("Grab, left"),
    "right": N_("Grab, right"),
    "use": N_("Use"),
    "drop": N_("Drop"),
    "respawn": N_("Give up (hold)"),
    "holler": N_("Holler"),
    "emotes": N_("Quick shouts"),
    "tags": N_("Name tags"),
    "pause": N_("Pause"),
}
KEYCAP, KEYCAPS = 86 + 66j, 8  # two players hold four keys each
FIRST_ROW, ROW_STEP = 230 + 256j, 48j
FIRST_COLUMN, COLUMN_STEP = 680.0, 265.0


class ControlsScreen(Screen):
    name = "controls"
    testing_keys = True

    def refresh(self) -> None:
        self.menu.offer([Choice(_("Back"), self.back, box_at(1020 + 1012j, 300 + 72j))])

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(heading(_("Controls"), 104, 600), 420 + 88j)
        sheet = self.game.controls.cheat_sheet()
        canvas.put(_table(tuple(sheet)))
        for side in SIDES:
            at = FIRST_ROW + 288 + ROW_STEP * (1 + side)
            canvas.put(mitten(0, side, HandPose.OPEN) + initial(side), at, 1.1)
        advice = _(
            "Friends join in the middle of a level: press any button on another pad, "
            "or {key} to share the keyboard."
        ).format(key=sheet[2][1].join)
        canvas.put(taped_card(760 + 150j, STICKY, 0.012), 600 + 852j)
        canvas.put(paragraph(advice, 33, 710, 3), 600 + 859j)
        self._paint_key_tester(canvas, 1040 + 810j)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 1540 + 1016j)

    def _paint_key_tester(self, canvas: Canvas, at: complex) -> None:
        hint = _("Key tester: hold your keys together. If one is missing, use toggle grip.")
        canvas.put(written(hint, 30, BLUE, align=0, width=790), at)
        held = self.game.controls.held_keys()
        for place in range(KEYCAPS):
            centre = at + KEYCAP.real / 2 + 68j + (KEYCAP.real + 12) * place
            canvas.put(slip(KEYCAP), centre, opacity=1 if place < len(held) else 0.4)
            if place < len(held):
                canvas.put(written(held[place], 40, width=KEYCAP.real - 12), centre)


@lru_cache(maxsize=2)
def _table(sheet: tuple[tuple[str, Labels], ...]) -> Drawing:
    sketch = Sketch("controls")
    for row, title in enumerate(ROWS.values()):
        sketch.text(_(title), FIRST_ROW + ROW_STEP * row, enlarged(38), align=0, width=260)
    top, bottom = FIRST_ROW.imag * 1j - ROW_STEP * 2, FIRST_ROW.imag * 1j + ROW_STEP * len(ROWS)
    for place, (title, labels) in enumerate(sheet):
        x, width = FIRST_COLUMN + COLUMN_STEP * place, COLUMN_STEP - 24
        sketch.line(
            x - COLUMN_STEP / 2 + top + 20j, x - COLUMN_STEP / 2 + bottom - 25j, PENCIL, 2, 0.5
        )
        sketch.text(title, x + top + 38j, enlarged(42), BLUE, Font.HEADING, width=width)
        for row, field in enumerate(ROWS):
            at = x + FIRST_ROW.imag * 1j + ROW_STEP * row
            sketch.text(getattr(labels, field), at, enlarged(38), width=width)
    return sketch.done()
