"""The card that lists every profile on this machine, for a player to pick theirs."""

from collections.abc import Callable
from functools import partial

from client.profiles.career import campaign
from client.profiles.register import Profile
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, RED
from client.render.lettering import Font
from client.render.portrait import paint_portrait
from client.screens.kit.card import Sheet
from client.screens.kit.menu import Choice, Pager, box_at
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, highlighted, written
from client.words import _

ROWS, FIRST_ROW, ROW = 7, 960 + 270j, 940 + 84j


class RollCard(Sheet):
    name = "roll"

    def __init__(self, game: Game, pick: Callable[[Profile], None]) -> None:
        super().__init__(game, _("Whose turn is it?"), 1060 + 980j)
        self._pick, self._pager = pick, Pager(ROWS, 960 + 858j)
        self._shown: list[Profile] = []

    def refresh(self) -> None:
        register = self.game.register
        self._shown = self._pager.page_of([*register.everyone, *register.retired])
        rows = [
            Choice("", partial(self._choose, it), box_at(_row(at), ROW), key=it.id)
            for at, it in enumerate(self._shown)
        ]
        back = Choice(_("Back"), self.back, box_at(960 + 925j, 240 + 64j))
        self.menu.offer([*rows, *self._pager.choices(), back])

    def _choose(self, profile: Profile) -> None:
        self.back()
        self._pick(profile)

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        places = {it: place for place, it in self.game.sofa.seated.items()}
        for row, profile in enumerate(self._shown):
            left, face = _row(row) - ROW.real / 2, "blink" if profile.retired else "calm"
            if self.menu.chosen == profile.id:
                canvas.put(highlighted(ROW - 20 - 20j), _row(row))
            paint_portrait(canvas, places.get(profile, 0), face, profile.outfit, left + 50 + 6j, 1)
            ink = PENCIL if profile.retired else INK
            canvas.put(fitting(profile.name, 52, 390, ink, Font.HEADING, 0), left + 110)
            tally = _("{done} of {all} cleared")
            tally = tally.format(done=profile.career.cleared(), all=len(campaign()))
            canvas.put(written(tally, 28, PENCIL, align=0, width=190), left + 515)
            if profile.retired or profile in places:
                note, ink = (_("bring back"), RED) if profile.retired else (_("playing"), BLUE)
                canvas.put(written(note, 40, ink, Font.HEADING, 1, 200), left + ROW.real - 20)
        self._pager.paint(canvas)


def _row(number: int) -> complex:
    return FIRST_ROW + 1j * ROW.imag * number
