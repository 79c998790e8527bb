"""The title page, with three friends swinging from a beam."""

import cmath
import math
from collections.abc import Iterator
from functools import partial

from client.render import stationery, terrain
from client.render.canvas import ACTOR_BOIL, Canvas
from client.render.colours import BLUE, PENCIL, Pens
from client.render.drawings import drawing
from client.render.effects import blot
from client.render.lettering import Font
from client.render.puppet import Puppet
from client.render.sketch import Drawing, Sketch
from client.render.toys.basics import pitfalls
from client.screens.assists import AssistsScreen
from client.screens.controls import ControlsScreen
from client.screens.menu import Choice, Entry, Menu, box_at, column
from client.screens.people import spaced_code
from client.screens.replays import ReplaysScreen
from client.screens.screen import Game, Screen
from client.screens.writing import heading, paragraph, taped_card, written
from client.session.moment import Figure
from client.words import _
from levels.framing import STAGE, Frame
from levels.hazards import Void
from levels.polygons import rectangle
from levels.values import Rect
from protocol.packets import Hand
from protocol.vocabulary import GRIP_WORLD, NO_GRIP, HandPose, SeatState

ZOOM = 1.4  # of the swinging chain
HOLD = 1430 + 132j  # where it hangs from
ARM = 84.0  # px
SWING_RATE = 1.9  # rad/s
HELD_SEAT = 1010 + 590j
DOODLES = {
    "lighthouse": (270 + 950j, 0.62),
    "star": (300 + 600j, 1.0),
    "tugboat": (1010 + 985j, 0.8),
}


class TitleScreen(Screen):
    name = "title"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        entries = [
            Entry(_("Host"), game.host_room),
            Entry(_("Join"), game.to_join),
            Entry(_("Quick play"), game.quick_play),
            Entry(_("Editor"), game.to_editor),
            Entry(_("Replays"), lambda: game.cover(ReplaysScreen(game))),
            Entry(_("Assists"), lambda: game.cover(AssistsScreen(game))),
            Entry(_("Controls"), lambda: game.cover(ControlsScreen(game))),
            Entry(_("Quit"), game.quit),
        ]
        choices = [
            Choice(_("Play"), game.to_levels, box_at(650 + 490j, 380 + 88j)),
            *column(650 + 558j, 380 + 47j, entries),
        ]
        self._hints = {
            _("Play"): _("alone, or with friends on the sofa"),
            _("Host"): _("open a room for friends on this network"),
            _("Join"): _("find a friend's room"),
            _("Quick play"): _("start now, and team up with whoever is about"),
            _("Editor"): _("draw a level of your own"),
            _("Replays"): _("watch a run again, or make a GIF of it"),
            _("Assists"): _("a helping hand, for each player who wants one"),
        }
        self._held = game.session.online.held_seat
        if self._held:
            rejoin = partial(game.join_room, self._held)
            choices.insert(
                0, Choice(_("Back to your seat"), rejoin, box_at(HELD_SEAT - 14j, 320 + 70j))
            )
        self.menu = Menu(choices)
        self._set = _set()
        self._puppets = [Puppet(figure, -math.inf) for figure in _chain(0)]

    def back(self) -> None:
        self.menu.selected = len(self.menu.choices) - 1

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        for name, (at, scale) in DOODLES.items():
            canvas.put(drawing("doodles", name, Pens()), at, scale)
        canvas.put(self._set)
        canvas.put(blot(3, 2), 1800 + 640j, 1.1)
        tilt = cmath.rect(1, -0.05)
        canvas.put(heading(_("Bum's Rush"), 230, 940, Font.LOGO), 680 + 215j, tilt)
        tagline = written(_("All arms. No legs. Don't let go."), 62, BLUE, Font.HEADING, width=860)
        canvas.put(tagline, 690 + 400j, tilt)
        if self._held:
            note = _("in room {code}").format(code=spaced_code(self._held.code or ""))
            canvas.put(taped_card(340 + 160j, angle=0.02), HELD_SEAT)
            canvas.put(written(note, 32, PENCIL, width=300), HELD_SEAT + 42j)
        else:
            choice = self.menu.choices[self.menu.selected]
            hint = paragraph(self._hints.get(choice.label, ""), 30, 270, 3, BLUE)
            canvas.put(hint, choice.box.centre + 270, tilt)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 650 + 936j, back=False)
        canvas.look(Frame((STAGE / 2 - HOLD) / ZOOM, ZOOM), ACTOR_BOIL)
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
        head = above + cmath.rect(ARM + 22, 0.42 * math.sin(upper)) * 1j
        last = seat == 2
        below = head + cmath.rect(ARM + 14 * last, (1.5 if last else 0.6) * math.sin(lower)) * 1j
        left = Hand(above + 16j * bool(seat), GRIP_WORLD, (0.8, 0.4, 0.2)[seat], HandPose.FIST)
        right = Hand(below, GRIP_WORLD, 0.3, HandPose.FIST)
        if last:
            right = Hand(below, NO_GRIP, 0, HandPose.OPEN)
        velocity = -(120, 330, 760)[seat] * math.cos(upper)
        yield Figure(seat, SeatState.ALIVE, False, head, velocity, (left, right))
        above = below
