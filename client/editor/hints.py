"""The two lines at the editor's foot: what is under the mouse or would happen, and the keys."""

from client.editor import forms, things
from client.editor.blurbs import BLURBS, UNITS
from client.editor.handles import Grip
from client.editor.pointer import Pointer
from client.editor.tree import Where
from client.words import N_, _

GRIPS = {
    Grip.SIZE: N_("Drag to resize."),
    Grip.POINT: N_("Drag this point. Right-click a point of a shape or path to remove it."),
    Grip.ADD: N_("Drag or click to add a point."),
    Grip.TURN: N_("Drag to turn, in steps of 15 degrees."),
    Grip.PLUG: N_("Drag a wire from here to what this should work."),
}
PAGE_KEYS = N_(
    "Wheel: zoom     Right-drag or Space+drag: pan     F: fit     Ctrl or Alt+drag: off the grid"
    "     Ctrl+Z, Y: undo, redo     Ctrl+A: all     Ctrl+V: paste     Ctrl+S: save"
)
SELECTION_KEYS = N_(
    "Del: delete     Ctrl+D: duplicate     Ctrl+C, X, V: copy, cut, paste     R, Shift+R: turn"
    "     Arrows: nudge (Shift: 1 px)     PgUp, PgDn: order     Ctrl or Alt+drag: off the grid"
)


def about(name: str) -> str:
    return _(BLURBS.get(name, ""))


def unit(where: Where) -> str:
    return _(UNITS.get(str(where[-1]), ""))


def keys(pointer: Pointer) -> str:
    return _(SELECTION_KEYS if pointer.bench.selection else PAGE_KEYS)


def advice(pointer: Pointer) -> str:
    bench = pointer.bench
    if pointer.traced is not None:
        return _("Click each point. Enter or a right-click finishes, and Backspace takes one back.")
    if bench.wiring or pointer.wire_from:
        return _("Drag from a switch to what it works. Do it again to cut the wire.")
    if stamp := bench.stamp:
        text = _("Click to place: {name}. Drag to size it, and hold Shift to place several.")
        if pointer.ghost() is None and pointer.start is None:
            text = _("Click the first point: {name}.")
        elif stamp.home[0] == "plans":
            text = _("Step for the bot: {name}. Click the place, or the prop that it should use.")
        return text.format(name=forms.spoken(stamp.name))
    if not pointer.dragging and (handle := pointer.handle):
        return _(GRIPS[handle.grip])
    if bench.has_path():
        return _("Drag the points of its path, or press T to trace a new one.")
    if bench.selection and bench.selection != [things.BOUNDS]:
        return _("Drag to move. Shift+click selects more, and a second click reaches underneath.")
    return _("Pick something on the left to place it. Click a thing, or drag a box, to select.")
