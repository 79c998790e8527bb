"""What is offered to a player who has picked a level that needs more of them."""

from functools import partial

from client.render.canvas import Canvas
from client.render.portrait import paint_portrait
from client.screens.kit import stamps
from client.screens.kit.card import Card
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import paragraph
from client.words import _
from levels.schema import Level


class CompanyCard(Card):
    name = "company"

    def __init__(self, game: Game, level: Level) -> None:
        super().__init__(game, _("Needs {count} players").format(count=level.min_players), 230)
        self._level = level

    def entries(self) -> list[Entry]:
        game = self.game
        return [
            Entry(_("Start anyway"), partial(game.to_level, self._level)),
            Entry(_("Host a room for it"), self._host),
            Entry(_("Quick play"), partial(game.quick_play, self._level)),
            Entry(_("Back"), self.back),
        ]

    def _host(self) -> None:
        self.back()
        self.game.last_level = self._level  # which the lobby suggests
        self.game.host_room()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        seated, needed = list(self.game.sofa.seated.items()), self._level.min_players
        for place in range(needed):
            at = top + 130 * (place - (needed - 1) / 2) + 55j
            if place < len(seated):
                seat, profile = seated[place]
                paint_portrait(canvas, seat, "lost", profile.outfit, at, 1.5)
            else:
                canvas.put(stamps.dotted_ring(40), at)
        text = _("A friend on the sofa can join once it starts. Or find somebody further off.")
        canvas.put(paragraph(text, 34, 660, 2), top + 165j)
