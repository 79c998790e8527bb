"""Notes in the corner of a level, which point to something on the pause card and then fade."""

from client.render.canvas import Canvas
from client.render.colours import PENCIL, STICKY
from client.screens.choosing.campaign import first_level
from client.screens.kit.screen import Game
from client.screens.kit.writing import slip, written
from client.words import N_, _
from levels.schema import Level

OFFER_S = 9.0
CORNER = 1620 + 930j


class Offer:
    def __init__(self, question: str, entry: str) -> None:
        """Both are yet to be translated. `entry` is on the pause card."""
        self._question, self._entry = question, entry
        self._left = 0.0  # s

    @property
    def up(self) -> bool:
        return self._left > 0

    def make(self) -> None:
        self._left = OFFER_S

    def withdraw(self) -> None:
        self._left = 0.0

    def paint(self, canvas: Canvas, pause_key: str, seconds: float) -> None:
        if self.up:
            text = _('Press {key}, then "{entry}"').format(key=pause_key, entry=_(self._entry))
            opacity = min(1.0, self._left, 4 * (OFFER_S - self._left))
            canvas.put(slip(520 + 104j, STICKY), CORNER, opacity=opacity)
            canvas.put(written(_(self._question), 38, width=480), CORNER - 22j, opacity=opacity)
            canvas.put(written(text, 30, PENCIL, width=480), CORNER + 22j, opacity=opacity)
            self._left -= seconds


def mouse_at_hand(game: Game) -> bool:
    """Whoever the mouse belongs to has a seat."""
    return game.controls.keyboard.first in game.controls.devices.values()


class MouseOffer(Offer):
    """Made as the first level opens, until it has been cleared."""

    def __init__(self, game: Game, level: Level) -> None:
        super().__init__(N_("A mouse can aim your right arm."), N_("Mouse aim"))
        self._game = game
        if level.id == first_level().id and level.id not in game.sofa.lead.career.levels:
            self.make()

    @property
    def up(self) -> bool:
        return super().up and mouse_at_hand(self._game) and not self._game.settings.mouse_aim
