"""One profile on two devices: the card that shows a link code, and the question that takes one."""

import time
from concurrent.futures import Future
from functools import partial

from client.input.text_field import TextField
from client.profiles.courier import Linked
from client.profiles.register import Profile
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, RED, STICKY
from client.screens.kit import stamps
from client.screens.kit.card import Card
from client.screens.kit.errands import News
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.text_entry import TextEntry
from client.screens.kit.writing import fitting, paragraph, slip, written
from client.screens.online.questions import Deed, ask_relay
from client.words import N_, _
from protocol.ledger import LINK_CODE_LASTS_S, LINK_CODE_LENGTH
from protocol.plain_text import plain_line

NO_RELAY = N_("Devices are linked through a relay that both remember, and this one has none yet.")
TEXT, WIDTH = 34.0, 680.0  # px


class LinkCodeCard(Card):
    name = "link-code"

    def __init__(self, game: Game, profile: Profile) -> None:
        super().__init__(game, _("Link another device"), 400)
        self.code = self.trouble = ""
        self._profile = profile
        self._relay = game.home_relay
        self._asking: Future[str] | None = None
        self._lasts_until = 0.0
        self._linked_before = False  # in which case one more device cannot be told from here

    @property
    def joined(self) -> bool:
        linked = self.game.courier.is_linked(self._profile)
        return bool(self.code) and linked and not self._linked_before

    def refresh(self) -> None:
        courier = self.game.courier
        if self._relay != self.game.home_relay:
            self._relay, self._asking, self.code, self.trouble = self.game.home_relay, None, "", ""
        if self._asking and self._asking.done():
            asked, self._asking = self._asking, None
            if error := asked.exception():
                self.trouble = str(error)
            else:
                self.code = plain_line(asked.result(), LINK_CODE_LENGTH)
                self._lasts_until = time.monotonic() + LINK_CODE_LASTS_S
                self._linked_before = courier.is_linked(self._profile)
        elif self.code and not self.joined and time.monotonic() > self._lasts_until:
            self.code, self.trouble = "", _("That code is out of date.")
        elif not (self._asking or self.code or self.trouble) and self._relay:
            self._asking = courier.link_code(self._profile)
        super().refresh()

    def entries(self) -> list[Entry]:
        back = Entry(_("Done") if self.joined else _("Back"), self.back)
        ask = partial(ask_relay, self.game)
        if not self.game.home_relay:
            return [Entry(_("Name a relay"), ask), back]
        again = [Entry(_("Try again"), self._retry), Entry(_("Change the relay"), ask)]
        return [*again * bool(self.trouble), back]

    def _retry(self) -> None:
        self.trouble = ""

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        if self.joined:
            canvas.put(stamps.tick(), top + 100j, 2.4)
            text = _("Linked! {name} is now on both devices.").format(name=self._profile.name)
            canvas.put(paragraph(text, 44, WIDTH, 2), top + 260j)
        elif self.code:
            self._paint_code(canvas, top)
        else:
            waiting = _("Asking the relay...") if self.game.home_relay else _(NO_RELAY)
            ink = RED if self.trouble else INK
            canvas.put(paragraph(self.trouble or waiting, 40, WIDTH, 7, ink), top + 170j)

    def _paint_code(self, canvas: Canvas, top: complex) -> None:
        half = LINK_CODE_LENGTH // 2
        for side, letters in ((-1, self.code[:half]), (1, self.code[half:])):
            canvas.put(slip(320 + 150j, STICKY), at := top + 172 * side + 75j)
            canvas.put(written(letters, 124, width=290), at)
        how = _("On the other device, open Who's playing?, pick I have a link code, and type this.")
        canvas.put(paragraph(how, TEXT, WIDTH, 2), top + 220j)
        relay = _("Both must remember {relay}").format(relay=self.game.home_relay)
        canvas.put(fitting(relay, 30, WIDTH, BLUE), top + 290j)
        note = _("It lasts ten minutes. Whoever types it can play as you.")
        canvas.put(paragraph(note, 28, WIDTH, 2, PENCIL), top + 350j)


class NoRelayCard(Card):
    name = "no-relay"

    def __init__(self, game: Game, then: Deed) -> None:
        """`then` follows, once a relay has been named."""
        super().__init__(game, _("A relay first"), 150)
        self._then = then

    def refresh(self) -> None:
        super().refresh()
        if self.game.home_relay:
            self.back()
            self._then()

    def entries(self) -> list[Entry]:
        name = Entry(_("Name a relay"), partial(ask_relay, self.game))
        return [name, Entry(_("Back"), self.back)]

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(paragraph(_(NO_RELAY), TEXT, WIDTH, 3), top + 55j)


def ask_link_code(game: Game, profile: Profile) -> None:
    def link(typed: str) -> None:
        game.errands.typed["link"] = typed
        game.errands.start(_("Linking..."), game.courier.link(profile, typed), report)

    def report(linked: Linked) -> News:
        game.errands.typed.pop("link", None)
        if linked.others is None:
            return News(_("Linked. The two devices had the same settings."))
        undo = partial(game.register.prefer, profile, linked.others)
        if linked.kept_ours:
            return News(_("Linked. This device's settings were newer, and are kept."), undo=undo)
        return News(_("Linked. The other device's settings were newer, and are kept."), undo=undo)

    if not game.home_relay:
        game.cover(NoRelayCard(game, partial(ask_link_code, game, profile)))
        return
    hint = _("From Link another device, on the other one. That profile and {name} become one.")
    field = TextField(game.errands.typed.get("link", ""), 3 * LINK_CODE_LENGTH)
    hint = hint.format(name=profile.name)
    game.cover(TextEntry(game, _("Link code"), hint, field, lambda text: partial(link, text)))
