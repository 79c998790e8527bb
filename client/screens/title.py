"""The title page, with three friends swinging from a beam."""

import cmath
import math
from collections.abc import Iterator

from client.render import stationery, terrain
from client.render.canvas import ACTOR_BOIL, Canvas
from client.render.colours import BLUE, PENCIL, RED, STICKY, Pens
from client.render.drawings import drawing
from client.render.effects import blot
from client.render.lettering import Font
from client.render.portrait import paint_portrait
from client.render.puppet import Puppet
from client.render.sketch import Drawing, Sketch
from client.render.toys.basics import pitfalls
from client.screens.career.profiles import ProfilesScreen
from client.screens.career.scrapbook import ScrapbookScreen
from client.screens.career.wardrobe import WardrobeScreen
from client.screens.films.replays import ReplaysScreen
from client.screens.kit.menu import Choice, Entry, box_at, column
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import fitting, heading, taped_card, written
from client.screens.online.people import spaced_code
from client.screens.phones import phone_entry
from client.screens.settings.page import settings_entry
from client.session import tickets
from client.session.moment import Figure
from client.words import _
from levels.framing import STAGE, Frame
from levels.hazards import Void
from levels.polygons import rectangle
from levels.values import Rect
from protocol.packets import Hand
from protocol.vocabulary import GRIP_WORLD, NO_GRIP, HandPose, SeatState

ZOOM = 1.4  # of the swinging chain
HOLD = 1490 + 132j  # where it hangs from
ARM = 84.0  # px
SWING_RATE = 1.9  # rad/s
FIRST_COLUMN, SECOND_COLUMN, ROW = 690.0, 1010.0, 310 + 66j
NAME_CARD, HELD_SEAT = 350 + 650j, FIRST_COLUMN + 408j
DOODLES = {
    "lighthouse": (105 + 950j, 0.5),
    "star": (270 + 440j, 1.0),
    "tugboat": (1370 + 985j, 0.8),
}


class TitleScreen(Screen):
    name = "title"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._orphan = game.session.online.held_seat
        self._held_code: str | None = None
        self._puppets = [Puppet(figure, -math.inf) for figure in _chain(0)]
        self.reword()

    def reword(self) -> None:
        game = self.game
        together = [
            Entry(_("Host"), game.host_room),
            Entry(_("Join"), game.to_join),
            Entry(_("Quick play"), game.quick_play),
        ]
        pastimes = [
            Entry(_("Editor"), game.to_editor),
            Entry(_("Replays"), lambda: game.cover(ReplaysScreen(game))),
            Entry(_("Scrapbook"), lambda: game.cover(ScrapbookScreen(game))),
        ]
        own = [
            Entry(_("Who's playing?"), lambda: game.cover(ProfilesScreen(game))),
            Entry(_("Wardrobe"), lambda: game.cover(WardrobeScreen(game))),
            phone_entry(game),
        ]
        columns = {
            FIRST_COLUMN: (Entry(_("Play"), game.to_levels), together, Entry(_("Quit"), game.quit)),
            SECOND_COLUMN: (Entry(_("Showdown"), game.to_showdown), pastimes, settings_entry(game)),
        }
        self._choices: list[Choice] = []
        for x, (head, body, foot) in columns.items():
            self._choices += column(x + 515j, ROW + 40j, [head])
            self._choices += column(x + 612j, ROW, body) + column(x + 842j, ROW, [foot])
        self._choices += column(NAME_CARD + 50j, ROW - 20 - 6j, own)
        self._hints = {
            _("Play"): _("alone, or with friends on the sofa"),
            _("Showdown"): _("versus: race, outlast and drop your friends"),
            _("Host"): _("open a room for friends on this network"),
            _("Join"): _("find a friend's room"),
            _("Quick play"): _("start now, and team up with whoever is about"),
            _("Editor"): _("draw a level of your own"),
            _("Replays"): _("watch a run again, or make a GIF of it"),
            _("Who's playing?"): _("a profile each, on any device"),
            _("Wardrobe"): _("heads, hats, gloves and inks"),
            _("Add a phone"): _("no pad? any phone is a controller"),
            _("Scrapbook"): _("times, stickers, medals and photos"),
            _("Settings"): _("sound, comfort, controls and assists"),
        }
        self._set = _set()

    def back(self) -> None:
        self.menu.select(_("Quit"))
        self.menu.moved = True

    def refresh(self) -> None:
        """A linked device's seat is heard of a moment after the game opens, or any time later."""
        held = self._orphan or self.game.courier.held_seat
        code, self._held_code = self._held_code, held.code if held else None
        rejoin = Choice(_("Back to your seat"), self._rejoin, box_at(HELD_SEAT, 360 + 70j))
        self.menu.offer([*self._choices, *[rejoin] * bool(held)])
        if held and not code and not self.menu.moved:
            self.menu.select(rejoin.label)

    def _rejoin(self) -> None:
        seat = self.game.courier.held_seat
        if invite := self._orphan or (tickets.inherit(seat) if seat else None):
            self.game.join_room(invite)

    def _paint_lead(self, canvas: Canvas) -> None:
        place, lead = min(self.game.sofa.seated), self.game.sofa.lead
        canvas.put(taped_card(316 + 390j, angle=0.012), NAME_CARD + 30j)
        paint_portrait(canvas, place, "calm", lead.outfit, NAME_CARD - 88j, 1.2)
        canvas.put(fitting(lead.name, 48, 290, RED, Font.HEADING), NAME_CARD - 16j)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        for name, (at, scale) in DOODLES.items():
            canvas.put(drawing("doodles", name, Pens()), at, scale)
        canvas.put(self._set)
        canvas.put(blot(3, 2), 1820 + 640j, 1.1)
        tilt = cmath.rect(1, -0.05)
        canvas.put(heading(_("Bum's Rush"), 230, 940, Font.LOGO), 680 + 215j, tilt)
        if self._held_code:
            note = _("in room {code}").format(code=spaced_code(self._held_code))
            canvas.put(taped_card(700 + 84j, STICKY, -0.01), HELD_SEAT + 150)
            canvas.put(written(note, 34, PENCIL, width=260), HELD_SEAT + 340)
        else:
            tagline = _("All arms. No legs. Don't let go.")
            canvas.put(written(tagline, 62, BLUE, Font.HEADING, width=760), 690 + 400j, tilt)
        self._paint_lead(canvas)
        hint = self._hints.get(self.menu.choices[self.menu.selected].label, "")
        canvas.put(written(hint, 32, BLUE, width=780), 850 + 925j)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 1700 + 926j, back=False)
        canvas.look(Frame((STAGE / 2 - HOLD) / ZOOM, ZOOM), ACTOR_BOIL)
        for place, profile in self.game.sofa.seated.items():
            if place < len(self._puppets):
                self._puppets[place].outfit = profile.outfit
        for puppet, figure in zip(self._puppets, _chain(now), strict=True):
            puppet.paint(canvas, figure, now, seconds)
        for puppet in self._puppets:
            puppet.paint_fists(canvas)


def _set() -> Drawing:
    sketch, pens = Sketch("title"), Pens()
    for y in (190j, 540j):
        stationery.punch_hole(sketch, 75 + y)
    stationery.coffee_ring(sketch, 1760 + 380j, 105)
    sketch.text(_("me, earlier"), 1790 + 555j, 40, PENCIL, Font.HEADING, angle=-0.1, width=230)
    sea = Void(id="sea", shape=Rect(-40, 985, 2000, 140), look="sea")
    pitfalls.draw_void(sketch, sea, pens)
    quay = [-30 + 950j, 400 + 948j, 430 + 990j, 415 + 1110j, -30 + 1110j]
    terrain.block(sketch, quay, "paper", pens)
    sketch.line(FIRST_COLUMN - 110 + 794j, SECOND_COLUMN + 110 + 792j, PENCIL, 2, 0.5)
    for x in (1280, 1690):
        sketch.line(x - 10j, x + 70j, width=4)
        sketch.line(x + 9 - 10j, x + 8 + 70j, width=3)
    terrain.block(sketch, rectangle(1210 + 62j, 560 + 58j), "paper", pens)
    return sketch.done()


def _chain(now: float) -> Iterator[Figure]:
    """Each arm lags the one above it, as in a real chain."""
    above = 0j
    for seat in range(3):
        upper, lower = (now * SWING_RATE - 0.22 * (2 * seat + half) for half in (0, 1))
        head = above + cmath.rect(ARM + 22, 0.34 * math.sin(upper)) * 1j
        last = seat == 2
        below = head + cmath.rect(ARM + 14 * last, (1.5 if last else 0.6) * math.sin(lower)) * 1j
        left = Hand(above + 16j * bool(seat), GRIP_WORLD, (0.8, 0.4, 0.2)[seat], HandPose.FIST)
        right = Hand(below, GRIP_WORLD, 0.3, HandPose.FIST)
        if last:
            right = Hand(below, NO_GRIP, 0, HandPose.OPEN)
        velocity = -(120, 330, 760)[seat] * math.cos(upper)
        yield Figure(seat, SeatState.ALIVE, False, head, velocity, (left, right))
        above = below
