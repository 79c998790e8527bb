"""The page of one device's actions, with the keys or buttons of each."""

from functools import partial

from client.input import keymaps
from client.input.actions import UNBOUND, Action
from client.input.bindings import Job, usual
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED
from client.screens.kit.menu import Choice, box_at
from client.screens.kit.screen import Game
from client.screens.kit.writing import heading, highlighted, paragraph, slip, written
from client.screens.settings import devices
from client.screens.settings.devices import Remappable
from client.screens.settings.form import BACK, HINT, Dial, DialMenu, Form, Row
from client.screens.settings.rebinding import ActionCard
from client.words import _
from levels.polygons import Box

CARD, CARD_SIZE = 1020 + 590j, 1600 + 560j
FIRST_CELL, CELL_WIDTH, COLUMN_HEIGHT = 635 + 326j, 770.0, 528.0
TEXT_SIZE, TITLE_WIDTH, KEYS_WIDTH = 36.0, 330.0, 360.0
RESET = box_at(BACK.centre - 520, 560 + 72j)


class ColumnsMenu(DialMenu):
    """By centres, Down would pass between the two columns, from the rows above them to Back."""

    def _spot(self, box: Box, here: complex) -> complex:
        across = min(max(here.real, box.left), box.right)
        return complex(across, min(max(here.imag, box.top), box.bottom))


class RemapScreen(Form):
    name = "remap"
    gathering = True  # so that a friend's pad changes their own profile
    first_row, row_size = 1020 + 204j, 1540 + 64j

    def __init__(self, game: Game) -> None:
        super().__init__(game, ColumnsMenu())
        self.shown = devices.in_hand(game)

    def _show(self, device: Remappable) -> None:
        self.shown = device

    def rows(self) -> list[Row]:
        everything = devices.everything(self.game)
        if self.shown not in everything:  # it has been unplugged
            self.shown = everything[0]
        shown, split = self.shown, self.shown.scheme.split
        return [
            Row(
                _("Device"),
                _("Plug a pad in to find it here. Pads of one model share a player's choices."),
                Dial({it: it.title for it in everything}, shown, self._show),
            ),
            Row(
                _("A stick for each arm") if shown.pad else _("A set of keys for each arm"),
                _("The first aims your left arm, and the second your right."),
                partial(shown.tune, "split", not split),
                split,
            ),
        ]

    def other_choices(self) -> list[Choice]:
        shown = self.shown
        halved = shown.device in keymaps.HALVES
        reset = _("Reset both halves") if halved else _("Reset this device")
        return [
            *(Choice("", partial(self._open, it), box, key=it) for it, box in self._cells()),
            Choice(reset, lambda: shown.keep(shown.bindings.reset(shown.device)), RESET),
        ]

    def _cells(self) -> list[tuple[Action, Box]]:
        actions = list(usual(self.shown.device))
        rows = -(-len(actions) // 2)
        size = complex(CELL_WIDTH, COLUMN_HEIGHT / rows)
        first = FIRST_CELL + 0.5j * size.imag
        return [
            (action, box_at(first + size.real * (at // rows) + 1j * size.imag * (at % rows), size))
            for at, action in enumerate(actions)
        ]

    def _open(self, action: Action) -> None:
        self.game.cover(ActionCard(self.shown, action))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        shown = self.shown
        self.lay_page(canvas)
        canvas.put(heading(_("Keys and buttons"), 96, 1000), 1020 + 78j)
        canvas.put(slip(CARD_SIZE), CARD)
        for action, box in self._cells():
            title, names = shown.title_of(Job(shown.device, action)), shown.names(action)
            left = complex(box.left + 30, box.centre.imag)
            if action == self.menu.chosen:
                width = min(TITLE_WIDTH, lettering.measure(title, TEXT_SIZE))
                canvas.put(highlighted(width + 16 + 34j), left + width / 2)
            ink = RED if action in shown.scheme.inputs else PENCIL if names == _(UNBOUND) else BLUE
            canvas.put(written(title, TEXT_SIZE, align=0, width=TITLE_WIDTH), left)
            keys = written(names, TEXT_SIZE, ink, align=0, width=KEYS_WIDTH)
            canvas.put(keys, left + TITLE_WIDTH + 20)
        if self.menu.chosen not in [row.title for row, _box in self._rows]:
            unkept = self.game.binder.is_unreadable(shown.place)
            note = (
                _("This profile's controls cannot be read, so changes last until you quit.")
                if unkept
                else _("Changes are in red. Menus always keep their own keys and buttons.")
            )
            canvas.put(paragraph(note, 32, 1460, 2, RED if unkept else BLUE), HINT)
        self.paint_form(canvas, now)
