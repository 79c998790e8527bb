"""Paints the page and the card on it, and turns the page when another takes its place."""

from client.feel.responses import Occasion
from client.feel.senses import Senses
from client.input.menu import Command, MenuAction
from client.input.text_field import TextField
from client.render.canvas import Canvas
from client.render.page_turn import PageTurn
from client.screens.kit.screen import Screen


class Pages:
    def __init__(self, senses: Senses) -> None:
        self._senses, self._turn = senses, PageTurn()
        self._page: Screen | None = None
        self._backward = False
        self._field: TextField | None = None
        self._typed = ""

    def obey(self, command: Command) -> None:
        """Answers it. A page that Back leads to is turned to from the other side."""
        self._senses.answer(command.action, command.seat)
        self._backward = command.action is MenuAction.BACK

    def paint(self, canvas: Canvas, page: Screen, top: Screen, now: float, seconds: float) -> None:
        old, self._page = self._page, page
        # The editor is left for a trial, and returned to, too often for that.
        if old and old is not page and not (old.rehearsal or page.rehearsal):
            self._senses.answer(Occasion.PAGE_TURN)
            if not self._senses.comfort.calm:
                self._turn.begin(canvas, now, self._backward)
        self._backward = False
        self._hear_typing(top.field)
        page.paint(canvas, now, seconds)
        if top is not page:  # one card at a time
            top.paint(canvas, now, seconds)
        self._turn.paint(canvas, now)

    def _hear_typing(self, field: TextField | None) -> None:
        text = field.text if field else ""
        if field is self._field and text != self._typed:
            self._senses.answer(Occasion.TYPING)
        self._field, self._typed = field, text
