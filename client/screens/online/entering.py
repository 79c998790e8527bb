"""The cards on the way into a room: the wait at its door, and what to do if it stays shut."""

import cmath
from functools import partial

from client.input.menu import Command, MenuAction
from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.render.lettering import LINE_HEIGHT
from client.screens.kit.card import Card
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import block_of, paragraph
from client.screens.online.questions import Deed, ask_invite
from client.screens.online.room import RoomScreen
from client.session.setbacks import Setback
from client.words import N_, _
from protocol.rooms import Denial, Wish

TITLES = {
    Denial.FULL: N_("Full house"),
    Denial.CROWDED: N_("Too crowded"),
    Denial.VERSION: N_("Different editions"),
    Denial.NO_ROOM: N_("No such room"),
    Denial.KICKED: N_("Shown the door"),
    Denial.NOBODY_THERE: N_("Nobody there"),
    Denial.UNREACHABLE: N_("No answer"),
    Denial.CLOSED: N_("Cut off"),
}
OTHER_TITLE = N_("That didn't work")
MISDIRECTED = (Denial.NOBODY_THERE, Denial.UNREACHABLE, Denial.NO_ROOM)
PASSING = (*MISDIRECTED, Denial.CLOSED, Denial.CROWDED)
BOUNCE_S = 0.6  # a second press within this is eagerness, and no wish to cancel
TEXT_SIZE, TEXT_WIDTH, MOST_LINES = 38.0, 680.0, 7


class EnteringCard(Card):
    name = "entering"

    def __init__(self, game: Game, title: str) -> None:
        super().__init__(game, title, 170)

    def entries(self) -> list[Entry]:
        return [Entry(_("Cancel"), self.back)]

    def refresh(self) -> None:
        super().refresh()
        if self.game.room and self.game.session.run:  # it has opened round the level in play
            self.game.uncover()
            self.game.cover(RoomScreen(self.game))

    def command(self, command: Command) -> None:
        if command.action is not MenuAction.CONFIRM or self.age > BOUNCE_S:
            super().command(command)

    def back(self) -> None:
        self.game.session.online.leave()
        self.game.uncover()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        swell = cmath.rect(1, self.age * 3)
        boat = drawing("doodles", "paper-boat", Pens())
        canvas.put(boat, top + 80j + 8j * swell.imag, cmath.rect(1.3, 0.12 * swell.real))


class SetbackCard(Card):
    name = "setback"

    def __init__(self, game: Game, setback: Setback, wish: Wish) -> None:
        """`wish` is what the player last asked a room for."""
        lines, size = block_of(setback.text, TEXT_SIZE, TEXT_WIDTH, MOST_LINES)
        height = 30 + size * LINE_HEIGHT * len(lines)
        super().__init__(game, _(TITLES.get(setback.cause, OTHER_TITLE)), height)
        self._setback, self._wish = setback, wish

    def entries(self) -> list[Entry]:
        game, cause, invite = self.game, self._setback.cause, self._setback.invite
        offers: list[tuple[str, Deed]] = []
        if cause is Denial.FULL and invite:
            offers += [
                (_("Queue for a seat"), partial(game.join_room, invite, Wish.QUEUE)),
                (_("Just watch"), partial(game.join_room, invite, Wish.WATCH)),
                (_("Open another room"), partial(game.host_room, invite.address)),
            ]
        if cause in MISDIRECTED:
            code = invite.code if invite else None
            offers.append(
                (_("Type an address or code"), partial(ask_invite, game, code, self._wish))
            )
        if cause in PASSING and invite and invite.code:
            offers.append((_("Try again"), partial(game.join_room, invite, self._wish)))
        entries = [Entry(label, partial(self._take, deed)) for label, deed in offers]
        return [*entries, Entry(_("Back"), self.back)]

    def _take(self, deed: Deed) -> None:
        self.back()
        deed()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        text = paragraph(self._setback.text, TEXT_SIZE, TEXT_WIDTH, MOST_LINES)
        canvas.put(text, top + 0.5j * (self.body_height - 36))
