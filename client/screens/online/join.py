"""The rooms that can be joined now, and the other ways into one."""

import cmath
import logging
from functools import cache, partial

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, GREEN, PENCIL, RED, STICKY, Pens
from client.render.drawings import drawing
from client.render.lettering import Font, enlarged, wrap
from client.render.puppet import head, pupils
from client.render.sketch import Drawing, Sketch
from client.screens.kit.menu import Choice, Entry, Pager, box_at, column
from client.screens.kit.screen import Game, Screen
from client.screens.kit.stamps import dotted_ring
from client.screens.kit.writing import (
    block_of,
    fitting,
    heading,
    highlighted,
    paragraph,
    slip,
    taped_card,
    written,
)
from client.screens.online import people
from client.screens.online.questions import ask_invite, ask_name, ask_relay
from client.session.browser import FoundRoom
from client.words import N_, _, ngettext
from protocol.rooms import Listing, Wish
from protocol.vocabulary import MAX_SEATS

ROOM, FIRST_ROOM, ROOM_STEP, ROOMS_A_PAGE = 960 + 116j, 720 + 305j, 134j, 5
SIDE, SIDE_ROW = 1580.0, 500 + 66j
PATIENCE_S = 1.5  # a LAN answers far sooner, so by now an empty list wants explaining
SETBACK_S = 5.0  # each relay that cannot be used has its turn at being explained
DOODLES = {
    "sailing-boat": (420 + 960j, 0.85),
    "octopus": (760 + 925j, 1.0),
    "fish": (960 + 905j, 1.0),
    "buoy": (1130 + 960j, 0.9),
}
CAUSES = (
    N_("Somebody has to pick Host first."),
    N_("A firewall on either computer may be blocking the game."),
    N_("On macOS, allow it in Privacy & Security, under Local Network."),
    N_("Guest and hotel Wi-Fi keep devices apart (client isolation). Try a phone's hotspot."),
)

log = logging.getLogger(__name__)


class JoinScreen(Screen):
    name = "join"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._pager = Pager(ROOMS_A_PAGE, 720 + 955j)
        self._rooms: list[FoundRoom] = []
        self._age = 0.0
        self._codes: list[str] = []

    def back(self) -> None:
        self.game.to_title()

    def refresh(self) -> None:
        game, found = self.game, self.game.session.online.found
        self._rooms = self._pager.page_of(found)
        rooms = [
            Choice(
                "",
                partial(game.join_room, room.invite, Wish.SEAT),
                box_at(FIRST_ROOM + ROOM_STEP * row, ROOM),
                key=room.listing.code,
            )
            for row, room in enumerate(self._rooms)
        ]
        relay = [Entry(_("Remember a relay"), partial(ask_relay, game))]
        if address := game.home_relay:
            relay = [
                Entry(_("Host on it"), partial(game.host_room, address)),
                Entry(_("Change it"), partial(ask_relay, game)),
                Entry(_("Forget it"), partial(game.remember_relay, "")),
            ]
        choices = [
            *rooms,
            *column(
                SIDE + 250j, SIDE_ROW, [Entry(_("Type or paste it"), partial(ask_invite, game))]
            ),
            *column(SIDE + 510j, SIDE_ROW, [Entry(_("Change my name"), partial(ask_name, game))]),
            *column(SIDE + 752j, 500 + 58j, relay),
            *column(SIDE + 985j, 300 + 76j, [Entry(_("Back"), self.back)]),
            *self._pager.choices(),
        ]
        self.menu.offer(choices)
        if found and not self._codes and not self.menu.moved:
            self.menu.selected = 0
        if (codes := [room.listing.code for room in found]) != self._codes:
            self._codes = codes
            log.info("rooms: %s", " ".join(codes))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self._age += seconds
        self.lay_page(canvas)
        canvas.put(_set())
        canvas.put(heading(_("Join a room"), 128, 900), 640 + 120j, cmath.rect(1, -0.02))
        for row, room in enumerate(self._rooms):
            _paint_room(
                canvas, room.listing, FIRST_ROOM + ROOM_STEP * row, row == self.menu.selected
            )
        if len(self._rooms) < ROOMS_A_PAGE - 1 and not self._pager.needed:
            self._paint_search(canvas, now)
        self._pager.paint(canvas)
        relay = self.game.home_relay
        canvas.put(fitting(self.game.sofa.lead.name, 68, 460, BLUE, Font.HEADING), SIDE + 442j)
        where = str(relay) if relay else _("Play far apart through a relay")
        canvas.put(fitting(where, 32, 470, BLUE if relay else PENCIL), SIDE + 694j)
        if not relay:
            canvas.put(drawing("doodles", "tugboat", Pens()), SIDE + 890j, 0.55)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 720 + 1035j)

    def _paint_search(self, canvas: Canvas, now: float) -> None:
        """In the space that the list leaves."""
        at = FIRST_ROOM + ROOM_STEP * len(self._rooms)
        looking = written(
            _("Looking for rooms") + "." * int(now * 2 % 4), 52, PENCIL, Font.HEADING, 0
        )
        canvas.put(looking, at - 300)
        swell = cmath.rect(1, now * 2.4)
        boat = drawing("doodles", "paper-boat", Pens())
        canvas.put(boat, at - 400 + 16j + 4j * swell.imag, cmath.rect(0.8, 0.1 * swell.real))
        if setbacks := self.game.session.online.search_setbacks:
            setback = setbacks[int(now / SETBACK_S) % len(setbacks)]
            below = at + 110j if self._rooms else 720 + 925j
            canvas.put(slip(940 + 124j) + paragraph(setback.text, 30, 890, 3, RED), below)
        elif len(self._rooms) < 3:
            for name, (place, scale) in DOODLES.items():
                canvas.put(drawing("doodles", name, Pens()), place, scale)
        if not self._rooms and self._age > PATIENCE_S:
            canvas.put(_causes(), 720 + 610j, opacity=min(1.0, 4 * (self._age - PATIENCE_S)))


def _paint_room(canvas: Canvas, listing: Listing, at: complex, chosen: bool) -> None:
    if chosen:
        canvas.put(highlighted(ROOM + 30 + 22j), at)
    canvas.put(slip(ROOM), at)
    title = _("{name}'s room").format(name=people.shown_name(listing.host))
    canvas.put(fitting(title, 56, 560, font=Font.HEADING, align=0), at - 450 - 22j)
    level = _(listing.level.name) if listing.level else ""
    doing = _("Playing {level}").format(level=level) if listing.playing else _("In the lobby")
    if listing.showdown:
        doing = _("Playing a Showdown") if listing.playing else _("A Showdown is next")
    facts = f"{people.spaced_code(listing.code)}  ·  {doing}"
    canvas.put(
        fitting(facts, 31, 560, RED if listing.showdown else PENCIL, align=0), at - 448 + 30j
    )
    for seat in range(MAX_SEATS):
        taken = head(seat, "calm") + pupils("calm") if seat < listing.seats else dotted_ring(24)
        canvas.put(taken, at + 205 + 72 * seat - 13j, 0.95)
    if (free := MAX_SEATS - listing.seats) > 0:
        note, ink = ngettext("{free} free", "{free} free", free).format(free=free), GREEN
    elif listing.waiting:
        note, ink = _("full, {count} in the queue").format(count=listing.waiting), RED
    else:
        note, ink = _("full: watch or queue"), RED
    canvas.put(fitting(note, 28, 290, ink), at + 313 + 36j)


@cache
def _causes() -> Drawing:
    sketch, at = Sketch("causes"), -380 - 105j
    sketch.text(
        _("Nothing here? The usual reasons:"), -415 - 165j, 56, None, Font.HEADING, 0, width=820
    )
    causes = [_(cause) for cause in CAUSES]
    size = block_of("\n".join(causes), 36, 810, 7)[1]
    for cause in causes:
        sketch.disc(at - 22, 5 + 5j, RED)
        for line in wrap(cause, size, 810):
            sketch.text(line, at, size, align=0)
            at += 1.1j * size
        at += 12j
    return taped_card(920 + 440j, STICKY, -0.01) + sketch.done()


@cache
def _set() -> Drawing:
    sketch = Sketch("join")
    stationery.punch_margin(sketch)
    stationery.coffee_ring(sketch, 1290 + 60j, 95)
    cards = (
        (_("Got a code or an invite?"), 130, 175, 0.012),
        (_("Hello, my name is"), 350, 210, -0.012),
        (_("Over the internet"), 605, 310, 0.008),
    )
    for title, top, height, angle in cards:
        stationery.card(sketch, complex(SIDE, top + height / 2), complex(530, height), angle)
        stationery.tape(sketch, complex(SIDE, top - 6), -3 * angle, 120)
        sketch.text(title, complex(SIDE, top + 42), enlarged(44), RED, Font.HEADING, width=480)
    return sketch.done()
