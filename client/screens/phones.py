"""The code that makes a phone a controller: on a note beside a menu, and on a card of its own."""

from client.phones.reception import Reception
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED, STICKY
from client.render.lettering import Font
from client.render.qr import qr_code
from client.screens.kit.card import Card
from client.screens.kit.menu import Choice, Entry, box_at
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, paragraph, taped_card, written
from client.screens.online import people
from client.words import _

NOTE, NOTE_CODE = 400 + 500j, 340.0
SLIP, SLIP_CODE = 560 + 236j, 222.0
CARD_CODE = 380.0


def phone_entry(game: Game) -> Entry:
    return Entry(_("Add a phone"), lambda: game.cover(PhonesCard(game)))


def paint_code(canvas: Canvas, phones: Reception, at: complex, side: float) -> None:
    if way := phones.way:
        frame, boil = canvas.frame, canvas.boil
        canvas.look(frame, 0.0)
        canvas.put(qr_code(way.link, side), at)
        canvas.look(frame, boil)


def paint_note(canvas: Canvas, phones: Reception, at: complex) -> None:
    if phones.way:
        canvas.put(taped_card(NOTE, STICKY, 0.012), at)
        canvas.put(written(_("No pad?"), 60, RED, Font.HEADING, width=350), at - 205j)
        paint_code(canvas, phones, at + 2j, NOTE_CODE)
        canvas.put(written(_("Scan to play on a phone"), 34, width=360), at + 208j)


def slip_choice(game: Game, at: complex) -> Choice:
    entry = phone_entry(game)
    return Choice(entry.label, entry.act, box_at(at + 115 + 68j, 290 + 54j))


def paint_slip(canvas: Canvas, phones: Reception, at: complex) -> None:
    """The note, lying on its side, with room for `slip_choice`."""
    canvas.put(taped_card(SLIP, STICKY, -0.008), at)
    paint_code(canvas, phones, at - 158, SLIP_CODE)
    canvas.put(written(_("No pad?"), 56, RED, Font.HEADING, width=290), at + 115 - 58j)
    canvas.put(written(_("Scan to play on a phone"), 30, width=300), at + 115 + 2j)


class PhonesCard(Card):
    name = "phones"

    def __init__(self, game: Game) -> None:
        super().__init__(game, _("Phones as controllers"), 600)
        game.phones.welcome(alone_too=game.room is None)

    def entries(self) -> list[Entry]:
        return [Entry(_("Done"), self.back), Entry(_("Send all phones away"), self._close)]

    def refresh(self) -> None:
        self.game.phones.welcome()
        super().refresh()

    def _close(self) -> None:
        self.game.phones.close()
        self.back()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        game = self.game
        if (way := game.phones.way) is None:
            trouble = _("No relay could be started for phones. Try: bumsrush doctor")
            text = trouble if game.phones.failed else _("One moment...")
            canvas.put(
                paragraph(text, 40, 660, 3, RED if game.phones.failed else PENCIL), top + 250j
            )
            return
        if way.homes[0].is_loopback:
            advice, ink = _("No phone can reach this address. Is this computer on a network?"), RED
        else:
            advice, ink = _("Put the phone on the same Wi-Fi, and point its camera here."), PENCIL
        canvas.put(written(advice, 30, ink, width=700), top - 10j)
        paint_code(canvas, game.phones, top + 210j, CARD_CODE)
        canvas.put(fitting(way.page, 34, 700, BLUE), top + 430j)
        code = _("Phone code: {code}").format(code=people.spaced_code(way.code))
        canvas.put(written(code, 40, width=700), top + 478j)
        seated = [game.sofa.seated[it].name for it in game.phones.names if it in game.sofa.seated]
        here = _("On phones: {names}").format(names=", ".join(seated))
        canvas.put(fitting(here if seated else "", 34, 700, RED), top + 535j)
