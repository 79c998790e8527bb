"""The question that comes before any way out of a ranked match."""

from collections.abc import Callable

from client.render.canvas import Canvas
from client.screens.kit.card import Card
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import paragraph
from client.words import _


def binding(game: Game) -> bool:
    """A ranked match is under way."""
    match = game.session.match
    return match is not None and match.rules.ranked and not match.over


def asking_first(game: Game, leave: Callable[[], None]) -> Callable[[], None]:
    def ask() -> None:
        if binding(game) and game.session.seats:
            game.cover(ForfeitCard(game, leave))
        else:
            leave()

    return ask


class ForfeitCard(Card):
    name = "forfeit"

    def __init__(self, game: Game, leave: Callable[[], None]) -> None:
        super().__init__(game, _("Forfeit the match?"), 110)
        self._leave = leave

    def entries(self) -> list[Entry]:
        return [Entry(_("Stay and play"), self.back), Entry(_("Leave, and forfeit"), self._go)]

    def _go(self) -> None:
        self.back()
        self._leave()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        text = _("Leaving a ranked match forfeits it, and counts as a loss on the ladder.")
        canvas.put(paragraph(text, 38, 680), top + 35j)
