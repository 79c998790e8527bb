"""The four seats of a room, as cards with their players waving from them."""

from functools import cache
from itertools import starmap

from client.input.controls import Controls
from client.render.canvas import Canvas
from client.render.colours import BLUE, CARD, GREEN, INK, PENCIL, SEATS, STICKY, WHITE, Colour
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.stationery import centred
from client.screens.kit.badges import paint_badges
from client.screens.kit.menu import box_at, paint_checkbox
from client.screens.kit.screen import Game
from client.screens.kit.troupe import AWAY, CHEERING, WAVING, Poser, Troupe
from client.screens.kit.writing import fitting, highlighted, paragraph, taped_card, written
from client.screens.online import people
from client.screens.online.people import Sitter
from client.screens.online.postmark import postmark
from client.screens.playing.shouts import voice_in
from client.screens.showdown.forfeit import binding
from client.session.membership import Room
from client.words import _
from protocol.vocabulary import MAX_SEATS

SEAT = 262 + 350j
BOXES = [box_at(888 + 285 * seat + 235j, SEAT) for seat in range(MAX_SEATS)]
PORTRAIT, PORTRAIT_AT = 230 + 196j, -58j
ZOOM = 1.5  # of a player in a portrait


class Seats:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._troupe = Troupe(ZOOM)

    def paint(self, canvas: Canvas, room: Room, chosen: object, now: float, seconds: float) -> None:
        """`chosen` is the menu's key, which for a seat is its number."""
        sitters, free = people.sitters(room.state), people.free_seats(room.state)
        for seat, box in enumerate(BOXES):
            if seat == chosen:
                canvas.put(highlighted(SEAT + 16 + 30j), box.centre)
            if seat in sitters:
                self._paint_card(canvas, room, seat, sitters[seat])
            else:
                paint_free(canvas, self._game.controls, box.centre, seat == free[0], seat == chosen)
        self._troupe.paint(canvas, starmap(_posing, sitters.items()), now, seconds)
        for seat, sitter in sitters.items():
            canvas.put(postmark(sitter), BOXES[seat].centre + 102 - 152j, 1.15)
            if not binding(self._game):
                paint_badges(canvas, sitter.assists, BOXES[seat].centre - 108 + 34j, 9, 0.63)

    def _paint_card(self, canvas: Canvas, room: Room, seat: int, sitter: Sitter) -> None:
        at, person, game = BOXES[seat].centre, sitter.person, self._game
        ink = PENCIL if person.away else SEATS[seat].toward(INK, 0.3)
        paint_card(canvas, seat, sitter.name, ink)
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


def paint_card(canvas: Canvas, seat: int, name: str, ink: Colour) -> None:
    at = BOXES[seat].centre
    canvas.put(taped_card(SEAT, CARD, 0.012 * (-1) ** seat) + _backdrop(seat), at)
    canvas.put(fitting(name, 46, 236, ink, Font.HEADING), at + 70j)


def paint_free(
    canvas: Canvas, controls: Controls, at: complex, next_taken: bool, chosen: bool
) -> None:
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
        if all(device.kind == "phone" for device in controls.devices.values()):
            hint = _("Choose this seat to play on the keyboard")  # whose place a phone has taken
        canvas.put(paragraph(hint, 28, 210, 4, BLUE), at + 60j)


def head_at(seat: int) -> complex:
    return BOXES[seat].centre + PORTRAIT_AT + 28j


def _posing(seat: int, sitter: Sitter) -> Poser:
    mood = AWAY if sitter.person.away else CHEERING if sitter.person.ready else WAVING
    return Poser(seat, sitter.outfit, head_at(seat), mood)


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
