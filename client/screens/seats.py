"""The four seats of a room, as cards with their players waving from them."""

import cmath
import math
from functools import cache

from client.render.canvas import ACTOR_BOIL, SCREEN, WORLD_BOIL, Canvas
from client.render.colours import BLUE, CARD, GREEN, INK, PENCIL, SEATS, STICKY, WHITE
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.puppet import Puppet
from client.render.sketch import Drawing, Sketch
from client.render.stationery import centred
from client.screens import people
from client.screens.badges import paint_badges
from client.screens.menu import box_at, paint_checkbox
from client.screens.people import Sitter
from client.screens.postmark import postmark
from client.screens.screen import Game
from client.screens.shouts import voice_in
from client.screens.writing import fitting, highlighted, paragraph, taped_card, written
from client.session.membership import Room
from client.session.moment import Figure
from client.words import _
from levels.framing import STAGE, Frame
from protocol.packets import Hand
from protocol.vocabulary import MAX_SEATS, NO_GRIP, HandPose, SeatState

SEAT = 262 + 350j
BOXES = [box_at(888 + 285 * seat + 235j, SEAT) for seat in range(MAX_SEATS)]
PORTRAIT, PORTRAIT_AT = 230 + 196j, -58j
ZOOM = 1.5  # of a player in a portrait


class Seats:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._puppets: dict[tuple[int, str], Puppet] = {}

    def paint(self, canvas: Canvas, room: Room, chosen: object, now: float, seconds: float) -> None:
        """`chosen` is the menu's key, which for a seat is its number."""
        sitters, free = people.sitters(room.state), people.free_seats(room.state)
        for seat, box in enumerate(BOXES):
            if seat == chosen:
                canvas.put(highlighted(SEAT + 16 + 30j), box.centre)
            if seat in sitters:
                self._paint_card(canvas, room, seat, sitters[seat])
            else:
                self._paint_free(canvas, box.centre, seat == free[0], seat == chosen)
        canvas.look(Frame(STAGE / 2 / ZOOM, ZOOM), ACTOR_BOIL)
        puppets, self._puppets = self._puppets, {}
        for seat, sitter in sitters.items():
            figure, who = _posing(seat, sitter, now), (seat, sitter.person.id)
            self._puppets[who] = puppets.get(who) or Puppet(figure, now)
            self._puppets[who].outfit = sitter.outfit
            self._puppets[who].paint(canvas, figure, now, seconds)
        canvas.look(SCREEN, WORLD_BOIL)
        for seat, sitter in sitters.items():
            canvas.put(postmark(sitter), BOXES[seat].centre + 102 - 152j, 1.15)
            paint_badges(canvas, sitter.assists, BOXES[seat].centre - 108 + 34j, 9, 0.63)

    def _paint_card(self, canvas: Canvas, room: Room, seat: int, sitter: Sitter) -> None:
        at, person, game = BOXES[seat].centre, sitter.person, self._game
        canvas.put(taped_card(SEAT, CARD, 0.012 * (-1) ** seat) + _backdrop(seat), at)
        ink = PENCIL if person.away else SEATS[seat].toward(INK, 0.3)
        canvas.put(fitting(sitter.name, 46, 236, ink, Font.HEADING), at + 70j)
        ours = {in_room: local for local, in_room in game.session.seats.items()}
        if device := game.controls.seats.get(ours.get(seat, -1)):
            note = _("you: {device}").format(device=device.labels.device)
        else:
            note = _("muted") if voice_in(room, seat) in game.muted else ""
        if person.away:
            canvas.put(written(_("seat held"), 34, PENCIL, width=220), at + 116j)
        elif room.state.run and not room.state.run.result:
            shown = run.snapshot if (run := game.session.run) else None
            left_out = shown and all(each.seat != seat for each in shown.seats)
            canvas.put(
                written(_("sitting out") if left_out else _("playing"), 34, PENCIL, width=220),
                at + 116j,
            )
        else:
            word, ink = (_("ready!"), GREEN) if person.ready else (_("not ready"), PENCIL)
            paint_checkbox(canvas, at - 66 + 116j, "tick" * person.ready, 0.9)
            canvas.put(written(word, 34, ink, align=0, width=150), at - 38 + 116j)
        canvas.put(fitting(note, 24, 236, PENCIL), at + 153j)

    def _paint_free(self, canvas: Canvas, at: complex, next_taken: bool, chosen: bool) -> None:
        controls = self._game.controls
        if next_taken and controls.offer:
            prompt = _("press {key} to join").format(key=controls.offer.label)
            canvas.put(taped_card(SEAT - 20 - 120j, STICKY, 0.02) + paragraph(prompt, 46, 200), at)
            return
        canvas.put(_dotted_card(), at)
        canvas.put(written(_("free seat"), 50, PENCIL, Font.HEADING, width=220), at - 40j)
        if chosen:
            canvas.put(paragraph(_("Add a player on the keyboard"), 30, 220, 3), at + 50j)
        elif next_taken and controls.gathering:
            hint = _("On this sofa? Press a button on another pad")
            canvas.put(paragraph(hint, 28, 210, 4, BLUE), at + 60j)


def _posing(seat: int, sitter: Sitter, now: float) -> Figure:
    """Arms up when ready, and otherwise one hand idly waving."""
    person = sitter.person
    sway = 0.0 if person.away else math.sin(now * (6 if person.ready else 2.2) + seat * 1.9)
    head = (BOXES[seat].centre + PORTRAIT_AT + 28j) / ZOOM
    if person.ready:
        head -= 4j * abs(sway)
        reaches = (cmath.rect(68, -2.15 + 0.14 * sway), cmath.rect(68, -1.0 + 0.14 * sway))
    else:
        reaches = (cmath.rect(62, -2.35 + 0.2 * sway), cmath.rect(56, 0.42))
    left, right = (Hand(head + reach, NO_GRIP, 0, HandPose.OPEN) for reach in reaches)
    state = SeatState.FROZEN if person.away else SeatState.ALIVE
    return Figure(seat, state, person.ready, head, 0j, (left, right))


@cache
def _backdrop(seat: int) -> Drawing:
    sketch, corners = Sketch(seat), centred(PORTRAIT_AT, PORTRAIT)
    sketch.fill(corners, SEATS[seat].toward(WHITE, 0.84), Pattern.MARKER)
    sketch.outline(corners, PENCIL, 2, graphite=False)
    return sketch.done()


@cache
def _dotted_card() -> Drawing:
    sketch, corners = Sketch("free"), centred(0j, SEAT - 14 - 14j)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        dashes = sketch.steps(abs(end - start), 34)
        step = (end - start) / dashes
        for dash in range(dashes):
            sketch.line(start + step * dash, start + step * (dash + 0.6), PENCIL, 3, grain=0.35)
    return sketch.done()
