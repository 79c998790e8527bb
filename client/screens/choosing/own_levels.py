"""The page of the player's own levels, and of those that they kept from a host."""

import cmath
from collections.abc import Callable
from functools import partial
from pathlib import Path

from client import shelf
from client.render.canvas import Canvas
from client.render.colours import GREEN, PENCIL, RED
from client.render.lettering import Font
from client.screens.choosing.level_card import CARD, level_card
from client.screens.kit.menu import Choice, Pager, box_at
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import (
    fitting,
    heading,
    highlighted,
    paragraph,
    slip,
    taped_card,
    ticks_text,
)
from client.shelf import Shelved
from client.words import _
from levels.schema import Level

COLUMNS, ROWS, SCALE = 4, 2, 0.68
FIRST_CARD, CARD_STEP = 425 + 370j, 405 + 335j


class OwnLevelsScreen(Screen):
    name = "own-levels"

    def __init__(self, game: Game, pick: Callable[[Level], None], played: Level | None) -> None:
        """`played` is the last custom level, which may be from a file that is kept elsewhere."""
        super().__init__(game)
        self._pick, self._in_room = pick, game.room is not None
        self._pager = Pager(COLUMNS * ROWS, 1030 + 892j)
        self._paths = shelf.files()
        self._read: dict[Path, Shelved] = {}  # a page at a time, as there may be hundreds
        self._shown: list[Shelved] = []
        self._best: dict[Path, int | None] = {}  # in ticks, by a party of any size
        source = shelf.source_of(played) if played else None
        if played and source not in [path.resolve() for path in self._paths]:
            self._paths.insert(0, stray := source or Path())
            self._read[stray] = Shelved(stray, played)

    def refresh(self) -> None:
        game = self.game
        if self._in_room and not (game.room and game.leading):
            self.back()
            return
        paths = self._pager.page_of(self._paths)
        self._read |= {path: shelf.read(path) for path in paths if path not in self._read}
        self._shown = [self._read[path] for path in paths]
        cards = [
            Choice("", partial(self._choose, it), box_at(_place(at), CARD * SCALE), key=it.path)
            for at, it in enumerate(self._shown)
        ]
        editor = Choice(_("Make one"), game.to_editor, box_at(1400 + 955j, 300 + 64j))
        back = Choice(_("Back"), self.back, box_at(1030 + 955j, 300 + 64j))
        self.menu.offer([*cards, *self._pager.choices(), *[editor] * (not self._in_room), back])

    def _choose(self, shelved: Shelved) -> None:
        if shelved.level:
            self.back()
            self._pick(shelved.level)
        elif not self._in_room:
            self.game.to_editor(str(shelved.path))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(heading(_("Your levels"), 110, 900), 1030 + 100j, cmath.rect(1, -0.02))
        for number, shelved in enumerate(self._shown):
            at, chosen = _place(number), number == self.menu.selected
            if chosen:
                canvas.put(highlighted(CARD * SCALE + 30 + 40j), at)
            if shelved.level:
                canvas.put(level_card(shelved.level), at, SCALE)
                self._paint_best(canvas, shelved.path, shelved.level, at)
            else:
                self._paint_broken(canvas, shelved, at)
        if not self._shown:
            empty = _("None yet. Make one in the editor, or keep one that a friend hosts.")
            canvas.put(paragraph(empty, 48, 900), 1030 + 500j)
        where = _("Each is one file in {folder}").format(folder=shelf.folder())
        canvas.put(fitting(where, 26, 1500, PENCIL), 1030 + 1052j)
        self._pager.paint(canvas)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 1030 + 1010j)

    def _paint_best(self, canvas: Canvas, path: Path, level: Level, at: complex) -> None:
        if path not in self._best:
            clears = self.game.sofa.lead.career.records(level).values()
            self._best[path] = min((clear.ticks for clear in clears), default=None)
        if ticks := self._best[path]:
            text = _("best: {time}").format(time=ticks_text(ticks))
            at, turn = at + 85 - 125j, cmath.rect(1, 0.08)
            canvas.put(slip(190 + 44j) + fitting(text, 32, 174, GREEN, Font.HEADING), at, turn)

    def _paint_broken(self, canvas: Canvas, shelved: Shelved, at: complex) -> None:
        width = CARD.real * SCALE - 36
        canvas.put(taped_card(CARD * SCALE), at)
        canvas.put(fitting(shelved.path.name, 38, width, font=Font.HEADING), at - 92j)
        canvas.put(paragraph(shelved.trouble[:400], 26, width, 5, RED), at + 10j)
        if not self._in_room:
            is_json = shelved.trouble.startswith("$")
            cure = _("Choose it to mend it") if is_json else _("Mend it in a text editor")
            canvas.put(fitting(cure, 24, width, PENCIL), at + 114j)


def _place(number: int) -> complex:
    row, column = divmod(number, COLUMNS)
    return FIRST_CARD + complex(CARD_STEP.real * column, CARD_STEP.imag * row)
