"""What a seat carries, and the buttons that use it and drop it, on a tab above its chip."""

from functools import lru_cache
from typing import NamedTuple

from client.input.device import Labels
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, STICKY
from client.render.lettering import enlarged
from client.render.sketch import Drawing, Sketch
from client.render.toys.items.cut_outs import cut_out, relic_cut_out
from client.screens.kit.writing import slip
from client.words import N_, _
from levels import props
from levels.items import INGREDIENTS, STAPLE, Carriage, look_of
from levels.parts import Layout
from levels.toys import Toy
from protocol.packets import Snapshot
from protocol.vocabulary import Mode

SIZE = 300 + 52j
MOST_ICONS, ICON_STEP = 3, 40.0
USE = N_("{key}: use")
ICON_SCALE = 0.68


class Item(NamedTuple):
    name: str
    look: str  # its drawing
    use: str | None = None  # the prompt, if Use does anything with it


ITEMS = {
    "relic": Item(N_("Gold staple"), STAPLE),
    "key": Item(N_("Key"), "key"),
    "lantern": Item(N_("Lantern"), "lantern"),
    "camera": Item(N_("Camera"), "camera", N_("{key}: snap")),
    "thruster": Item(N_("Thruster"), "thruster", N_("{key}: fire")),
    "stretchInk": Item(N_("Stretch ink"), "stretch-ink", N_("{key}: stretch")),
    "paperweight": Item(N_("Paperweight"), "paperweight", N_("{key}: pin")),
}
INGREDIENT = N_("Ingredient")

Pile = tuple[Item, ...]


def carried(snapshot: Snapshot, layout: Layout) -> dict[int, Pile]:
    """By seat."""
    piles: dict[int, Pile] = {}
    for mark in snapshot.marks:
        if mark.mode == Mode.CARRIED and (item := item_of(layout.toys[mark.toy])):
            seat = Carriage.of(mark.detail).seat
            piles[seat] = (*piles.get(seat, ()), item)
    return piles


def item_of(toy: Toy) -> Item | None:
    if isinstance(toy, props.Relic) and look_of(toy) != STAPLE:
        return Item(INGREDIENT, look_of(toy))
    return ITEMS.get(toy.kind)


def icon(item: Item) -> Drawing:
    is_relic = item.look == STAPLE or item.look in INGREDIENTS
    return relic_cut_out(item.look) if is_relic else cut_out(item.look)


def paint_pocket(canvas: Canvas, at: complex, pile: Pile, labels: Labels | None) -> None:
    """With no labels, it is a player's at another screen."""
    canvas.put(_tab(pile, labels), at, opacity=0.96)
    for place, item in enumerate(pile[:MOST_ICONS]):
        canvas.put(icon(item), at - 122 + ICON_STEP * place, ICON_SCALE)


@lru_cache(maxsize=32)
def _tab(pile: Pile, labels: Labels | None) -> Drawing:
    sketch = Sketch("pocket")
    if len(pile) == 1:
        sketch.text(_(pile[0].name), -94 - 1j, enlarged(28), align=0, width=110 if labels else 230)
    elif len(pile) > MOST_ICONS:
        sketch.text(f"+{len(pile) - MOST_ICONS}", -140 + ICON_STEP * MOST_ICONS, 28, align=0)
    if labels:
        uses = {item.use for item in pile if item.use}
        prompts = [_(use).format(key=labels.use) for use in ([USE] if len(uses) > 1 else uses)]
        prompts.append(_("{key}: drop").format(key=labels.drop))
        for row, prompt in enumerate(prompts):
            at = 140 + 22j * (row - (len(prompts) - 1) / 2) - 2j
            sketch.text(prompt, at, 23, BLUE.toward(INK, 0.5), align=1, width=120)
    return slip(SIZE, STICKY) + sketch.done()
