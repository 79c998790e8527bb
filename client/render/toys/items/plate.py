"""A plate, under an order slip that shows what it still wants."""

import cmath
import math

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import INK, PENCIL, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.render.spring import pop
from client.render.toys.items.cut_outs import cut_out, relic_cut_out
from client.render.toys.items.item import FLOURISH_S, exclaim
from client.render.toys.picture import Easel, Picture, Sight
from client.words import N_, _
from levels import props
from levels.items import SHOWN_SLOTS, STAPLE, look_of
from levels.polygons import box_round
from protocol.packets import Event
from protocol.vocabulary import EventKind, Mode

# Any other recipe's id is its own title.
TITLES = {
    "sashimi": N_("Sashimi Three Ways"),
    "vegan-sandwich": N_("The Vegan Sandwich"),
    "friend-juice": N_("Friend Juice"),
    "breakfast": N_("All-Day Breakfast"),
}
SLIP = -178j  # px from the plate to the middle of its slip: above a head with something on it
SLOT_SPACING = 58.0  # px
HELPING = 30.0  # px between two things on the plate
ROW = 4  # helpings, before they pile up
LANDING_S = 0.3


class _Plate:
    def __init__(self, prop: props.Plate, easel: Easel) -> None:
        relics = (it for it in easel.layout.level.props if isinstance(it, props.Relic))
        looks = {relic.relic_id: look_of(relic) for relic in relics}
        self._wanted = [relic_cut_out(looks.get(id_, STAPLE)) for id_ in prop.slots[:SHOWN_SLOTS]]
        self._at, self._turn = prop.at.xy, cmath.rect(1, prop.angle)
        self._fixed = _slip(prop, len(self._wanted)) + cut_out("plate")
        self._tick = drawing("things", "tick", Pens())
        self._steam = drawing("items", "steam", easel.pens)
        self._served_at = -math.inf

    def hear(self, event: Event, now: float) -> None:
        if event.kind == EventKind.SERVE:
            self._served_at = now

    def paint(self, canvas: Canvas, sight: Sight) -> None:
        at, turn, count = self._at, self._turn, len(self._wanted)
        canvas.put(self._fixed, at, turn)
        landing = 0.7 + 0.3 * pop((sight.now - self._served_at) / LANDING_S)
        for slot, art in enumerate(self._wanted):
            listed = at + (SLIP + (slot - (count - 1) / 2) * SLOT_SPACING + 21j) * turn
            if sight.mark.detail >> slot & 1:
                canvas.put(art, listed, turn * 0.8, 0.3)
                canvas.put(self._tick, listed + 4j * turn, turn)
                canvas.put(art, at + _helping(slot, count) * turn, turn * landing)
            else:
                canvas.put(art, listed, turn * cmath.rect(1, 0.1 * math.sin(sight.now * 2 + slot)))
        for wisp in range(3) if sight.mark.mode == Mode.DONE else ():
            risen = (sight.now * 0.5 + wisp / 3) % 1
            place = complex(30 * (wisp - 1), -56 - 26 * risen)
            canvas.put(self._steam, at + place * turn, turn, math.sin(math.pi * risen))

    def cheer(self, canvas: Canvas, sight: Sight) -> None:
        share = (sight.now - self._served_at) / (2 * FLOURISH_S)
        if 0 <= share < 1 and sight.mark.mode == Mode.DONE:
            exclaim(canvas, _("order up!"), self._at + 10j, share)


def plate(prop: props.Plate, easel: Easel) -> Picture:
    dish = _Plate(prop, easel)
    box = box_round([prop.at.xy]).grown(abs(SLIP) + SHOWN_SLOTS * SLOT_SPACING / 2)
    return Picture(under=dish.paint, over=dish.cheer, box=box, hear=dish.hear)


def _helping(slot: int, count: int) -> complex:
    row, place = divmod(slot, ROW)
    abreast = min(ROW, count - row * ROW)
    return complex((place - (abreast - 1) / 2) * HELPING, -37 - 22 * row)


def _slip(prop: props.Plate, slots: int) -> Drawing:
    sketch, size = Sketch(prop.id), complex(max(210, slots * SLOT_SPACING + 24), 108)
    for dash in range(4):
        sketch.line(SLIP + (62 + 17 * dash) * 1j, SLIP + (70 + 17 * dash) * 1j, PENCIL, 2.4)
    stationery.card(sketch, SLIP, size, 0.0)
    stationery.pin(sketch, SLIP - 58j)
    title = _(TITLES.get(prop.recipe_id, prop.recipe_id))
    sketch.text(title, SLIP - 29j, 32, INK, Font.HEADING, width=size.real - 20)
    return sketch.done()
