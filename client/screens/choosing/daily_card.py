"""The day's challenge: its level, its twist, and the times to beat."""

import cmath
from collections.abc import Callable
from functools import partial

from client.render.canvas import Canvas
from client.render.colours import PENCIL, RED, STICKY
from client.render.lettering import Font
from client.screens.career.boards import BoardsScreen
from client.screens.career.podium import paint_podium
from client.screens.choosing.campaign import shipped
from client.screens.choosing.level_card import level_card
from client.screens.choosing.level_notes import paint_records
from client.screens.kit.card import Sheet
from client.screens.kit.menu import Choice, box_at
from client.screens.kit.screen import Game
from client.screens.kit.writing import paragraph, taped_card, written
from client.words import N_, _
from levels import daily
from levels.schema import Level

TWISTS = {
    "one-life": (N_("One life"), N_("There are no flags, so a wipe sends you back to the start.")),
    "lights-out": (N_("Lights out"), N_("The whole level is in the dark. Feel your way.")),
    "no-safety-net": (
        N_("No safety net"),
        N_("No helping beams, no rescue drone, and only every other flag."),
    ),
}


def twist_name(challenge: daily.Challenge) -> str:
    return _(TWISTS[challenge.twist][0])


class DailyCard(Sheet):
    name = "daily"

    def __init__(self, game: Game, pick: Callable[[Level], None]) -> None:
        super().__init__(game, _("Daily challenge"), 1240 + 920j)
        self._pick, self._in_room = pick, game.room is not None
        self._challenge = daily.challenge(daily.today())

    def refresh(self) -> None:
        game = self.game
        if self._in_room and not (game.room and game.leading):
            self.back()
            return
        self._challenge = daily.challenge(daily.today())
        board = partial(BoardsScreen, game, self._challenge.level)
        entries: list[tuple[str, Callable[[], None]]] = [
            (_("Play it"), self._play),
            (_("Today's board"), lambda: game.cover(board())),
            (_("Back"), self.back),
        ]
        self.menu.offer(
            [
                Choice(label, act, box_at(600 + 360 * place + 880j, 340 + 80j))
                for place, (label, act) in enumerate(entries)
            ]
        )

    def _play(self) -> None:
        self.back()
        self._pick(self._challenge.level)

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        day, source, twist, level = self._challenge
        left, right = top - 290, top + 300
        canvas.put(level_card(shipped(source)), left + 245j, cmath.rect(1, -0.02))
        when = _("{day}. A new one comes at midnight, UTC.").format(day=day)
        canvas.put(written(when, 28, PENCIL, width=520), left + 505j)
        canvas.put(taped_card(500 + 200j, STICKY, 0.015), right + 125j)
        canvas.put(
            written(twist_name(self._challenge), 68, RED, Font.HEADING, width=460), right + 82j
        )
        canvas.put(paragraph(_(TWISTS[twist][1]), 32, 450, 3), right + 165j)
        paint_records(canvas, self.game.sofa.lead.career.records(level), right + 280j)
        paint_podium(canvas, self.game, level, right + 375j, 440, 5)
