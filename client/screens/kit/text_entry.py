"""A card that asks for one line of text, from the keyboard, the clipboard, or keys on the page."""

from collections.abc import Callable
from functools import partial

from client.input.menu import Command, MenuAction
from client.input.text_field import TextField
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED, WHITE
from client.screens.kit.card import Sheet
from client.screens.kit.menu import Choice, box_at
from client.screens.kit.screen import Game
from client.screens.kit.writing import highlighted, paragraph, round_caret, slip, unscaled, written
from client.words import _
from protocol.invites import InviteError

KEY_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:/")
KEY = 96 + 76j
FIRST_KEY = 528 + 525j
LINE, TEXT_SIZE = 1080 + 96j, 60.0
BLINK_S = 1.0


class TextEntry(Sheet):
    name = "typing"

    def __init__(
        self,
        game: Game,
        title: str,
        hint: str,
        field: TextField,
        accept: Callable[[str], Callable[[], None]],
    ) -> None:
        """`accept` reads the text, and returns what to do once this card has gone.

        If it raises InviteError instead, the card stays and says why.
        """
        super().__init__(game, title, 1240 + 940j)
        self.field = self._field = field
        self._hint, self._accept = hint, accept
        self._capitals = False
        self._refused: tuple[str, str] | None = None  # the text, and what is wrong with it

    def refresh(self) -> None:
        keys = [
            Choice(
                letter.upper() if self._capitals else letter,
                partial(self._type, letter),
                box_at(FIRST_KEY + KEY.real * place + 1j * KEY.imag * row, KEY),
                key=letter,
            )
            for row, letters in enumerate(KEY_ROWS)
            for place, letter in enumerate(letters)
        ]
        wide: list[tuple[str, Callable[[], None]]] = [
            (_("Capitals"), self._shift),
            (_("Space"), partial(self._field.type, " ")),
            (_("Erase"), self._field.erase),
            (_("Paste"), self.game.controls.paste),
            (_("Done"), self._submit),
        ]
        first = FIRST_KEY + KEY.real / 2 + 1j * KEY.imag * len(KEY_ROWS)
        keys += [
            Choice(label, act, box_at(first + 2 * KEY.real * place, KEY + KEY.real))
            for place, (label, act) in enumerate(wide)
        ]
        cancel = Choice(_("Cancel"), self.back, box_at(960 + 906j, 260 + 62j))
        fresh = not self.menu.choices
        self.menu.offer([*keys, cancel])
        if fresh:
            self.menu.selected = len(keys) - 1

    def command(self, command: Command) -> None:
        if command.action is MenuAction.SUBMIT:
            self._submit()
        elif command.action is MenuAction.ERASE:
            self._field.erase()
        else:
            super().command(command)

    def _type(self, letter: str) -> None:
        self._field.type(letter.upper() if self._capitals else letter)

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _submit(self) -> None:
        try:
            then = self._accept(self._field.text)
        except InviteError as error:
            self._refused = (self._field.text, error.worded(_))
        else:
            self.game.uncover()
            then()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        self._paint_line(canvas, top + 55j)
        if self._refused and self._refused[0] == self._field.text:
            canvas.put(paragraph(self._refused[1], 36, LINE.real, 2, RED), top + 168j)
        else:
            canvas.put(paragraph(self._hint, 36, LINE.real, 2, PENCIL), top + 168j)
        for key in self.menu.choices[:-1]:
            canvas.put(slip(key.box.size - 12 - 6j, WHITE), key.box.centre)

    def paint_prompts(
        self, canvas: Canvas, at: complex = 0j, back: bool = True, width: float = 560.0
    ) -> None:
        controls = self.game.controls
        labels = controls.menu_labels
        prompts = _("{confirm}: done      {back}: back")
        if controls.pad_in_hand:
            prompts = _("{confirm}: choose    {erase}: erase    {submit}: done    {back}: back")
        canvas.put(written(prompts.format(**labels._asdict()), 32, PENCIL, width=LINE.real), at)

    def _paint_line(self, canvas: Canvas, centre: complex) -> None:
        field, room = self._field, LINE.real - 60
        before, shown = round_caret(field.text, field.caret, TEXT_SIZE, room)
        start = centre - room / 2
        canvas.put(slip(LINE, WHITE), centre)
        if field.selected and shown:
            width = lettering.measure(shown, TEXT_SIZE)
            canvas.put(highlighted(complex(width, TEXT_SIZE)), start + width / 2)
        canvas.put(unscaled(shown, TEXT_SIZE, BLUE, align=0), start)
        if self.age % BLINK_S < BLINK_S * 0.7:
            canvas.put(unscaled("|", TEXT_SIZE * 1.2), start + lettering.measure(before, TEXT_SIZE))
