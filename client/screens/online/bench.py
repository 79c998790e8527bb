"""The people in a room who have no seat: the queue in its order, and then the watchers."""

from collections.abc import Callable
from functools import cache, partial

from client.render.canvas import Canvas
from client.render.colours import BLUE, BROWN, INK, PENCIL, RED, WHITE, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.screens.kit.menu import Choice, Pager, box_at
from client.screens.kit.writing import fitting, heading, highlighted, paragraph, taped_card, written
from client.screens.online import people
from client.session.membership import Room
from client.words import _
from levels.polygons import rectangle
from protocol.rooms import Person

CENTRE, SIZE = 1595 + 600j, 560 + 280j
ROWS, PLACE, FIRST_PLACE = 3, 264 + 46j, 1465 + 568j


class Bench:
    def __init__(self) -> None:
        self._pager = Pager(2 * ROWS, CENTRE + 108j)
        self._shown: list[Person] = []

    def choices(self, room: Room, pick: Callable[[Person], None]) -> list[Choice]:
        state = room.state
        watchers = [each for each in state.members if each.watching and not state.seats_of(each.id)]
        self._shown = self._pager.page_of([*state.queue, *watchers])
        places = [
            Choice("", partial(pick, person), box_at(_place(number), PLACE), key=person.id)
            for number, person in enumerate(self._shown)
        ]
        return [*places, *self._pager.choices()]

    def paint(self, canvas: Canvas, room: Room, chosen: object) -> None:
        canvas.put(taped_card(SIZE, angle=0.008), CENTRE)
        canvas.put(heading(_("On the bench"), 48, 460), CENTRE - 92j)
        if not self._shown:
            hint = _("Past four players, friends can watch, or queue for a seat at the next level.")
            canvas.put(paragraph(hint, 27, 280, 5, PENCIL), CENTRE - 112 + 2j)
        if len(self._shown) <= ROWS:
            canvas.put(_bench(), CENTRE + 155 + 70j, 0.55)
            canvas.put(drawing("doodles", "cat", Pens()), CENTRE + 190 + 70j, 0.7)
        for number, person in enumerate(self._shown):
            at = _place(number)
            if person.id == chosen:
                canvas.put(highlighted(PLACE - 20 - 12j), at)
            if place := people.place_in_queue(room.state, person.id):
                canvas.put(written(f"{place}.", 38, RED, Font.HEADING, width=40), at - 108)
            else:
                canvas.put(_eyes(), at - 108)
            ink = BLUE if person.id == room.me else PENCIL if person.away else INK
            name = people.shown_name(person.name)
            name = _("{name} (host)").format(name=name) if person.id == room.state.host else name
            canvas.put(fitting(name, 32, 204, ink, align=0), at - 80)
        self._pager.paint(canvas)


def _place(number: int) -> complex:
    return FIRST_PLACE + PLACE.real * (number // ROWS) + 1j * PLACE.imag * (number % ROWS)


@cache
def _bench() -> Drawing:
    sketch = Sketch("bench")
    legs = [rectangle(x - 92j, 16 + 160j) for x in (-150, 134)]
    planks = [rectangle(-185 + y, 370 + 22j) for y in (-84j, -50j, 0j)]
    for timber in (*legs, *planks):
        sketch.fill(timber, BROWN.toward(WHITE, 0.55), Pattern.MARKER)
        sketch.outline(timber, width=2.8)
    return sketch.done()


@cache
def _eyes() -> Drawing:
    sketch = Sketch("eyes")
    for x in (-9, 9):
        sketch.disc(x, 8.5 + 11j, WHITE)
        sketch.ring(x, 8.5 + 11j, width=2.2)
        sketch.disc(x - 2.5 - 2j, 3.6 + 3.6j, INK)
    return sketch.done()
