"""What a seat carries, and the buttons that use it and drop it, on a tab above its chip."""

from functools import lru_cache

from client.input.device import Labels
from client.render.colours import BLUE, INK, STICKY, Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch
from client.screens.writing import slip
from client.words import N_, _
from levels.parts import Layout
from protocol.packets import Snapshot
from protocol.vocabulary import Mode

SIZE = 300 + 52j
SEAT_BITS = 0b11  # of a carried toy's detail
# Each kind's name, and what Use does with it if anything.
ITEMS = {
    "relic": (N_("Gold staple"), None),
    "key": (N_("Key"), None),
    "lantern": (N_("Lantern"), None),
    "plate": (N_("Plate"), None),
    "camera": (N_("Camera"), N_("{key}: snap")),
    "thruster": (N_("Thruster"), N_("{key}: fire")),
    "stretchInk": (N_("Stretch ink"), N_("{key}: use")),
    "paperweight": (N_("Paperweight"), N_("{key}: use")),
}


def carried(snapshot: Snapshot, layout: Layout) -> dict[int, str]:
    """The kind of item that each seat has."""
    return {
        mark.detail & SEAT_BITS: kind
        for mark in snapshot.marks
        if mark.mode == Mode.CARRIED and (kind := layout.toys[mark.toy].kind) in ITEMS
    }


@lru_cache(maxsize=32)
def pocket(kind: str, labels: Labels | None) -> Drawing:
    """With no labels, it is a player's at another screen."""
    (name, use), sketch = ITEMS[kind], Sketch(kind)
    sketch.text(_(name), -96 - 1j, 28, align=0, width=110 if labels else 230)
    if labels:
        prompts = [_(use).format(key=labels.use)] if use else []
        prompts.append(_("{key}: drop").format(key=labels.drop))
        for row, prompt in enumerate(prompts):
            at = 140 + 22j * (row - (len(prompts) - 1) / 2) - 2j
            sketch.text(prompt, at, 23, BLUE.toward(INK, 0.5), align=1, width=120)
    return slip(SIZE, STICKY) + sketch.done()


def icon(kind: str) -> Drawing:
    return drawing("assists", f"carried-{kind}", Pens())
