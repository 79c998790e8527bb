"""The items that are only carried: relics, keys and lanterns."""

import cmath
import math

from client.render.canvas import Canvas
from client.render.colours import YELLOW, Pens
from client.render.drawings import drawing
from client.render.sketch import Sketch
from client.render.toys.items.cut_outs import cut_out, relic_cut_out
from client.render.toys.items.item import ItemPicture, exclaim, fading
from client.render.toys.machines.badges import badge
from client.render.toys.picture import Easel, Picture, Sight
from client.words import _
from levels import props
from levels.items import look_of
from protocol.packets import Event


def relic(prop: props.Relic, easel: Easel) -> Picture:
    return ItemPicture(relic_cut_out(look_of(prop)), easel).picture()


class _Key(ItemPicture):
    radius = None  # it turns in the lock, far from the home to which its part returns

    def __init__(self, prop: props.Key, easel: Easel) -> None:
        super().__init__(cut_out("key"), easel)
        self._badge = badge(easel.layout, prop.lock_id)

    def paint_item(self, canvas: Canvas, sight: Sight, turn: complex, opacity: float) -> None:
        if sight.view.grown(60).holds(at := sight.poses[0][0]):
            canvas.put(self.art, at, turn, opacity)
            canvas.put(self._badge, at - 15 * turn, turn * 0.68, opacity)

    def flourish(self, canvas: Canvas, sight: Sight, event: Event, share: float) -> None:
        size, twist = 1 + 0.5 * share, math.cos(share * math.tau)
        turn, skew = size * (1 + twist) / 2, size * (1 - twist) / 2
        canvas.put(self.art, event.at, turn, fading(share), skew)
        exclaim(canvas, _("unlocked!"), event.at + 30j, share)


def key(prop: props.Key, easel: Easel) -> Picture:
    return _Key(prop, easel).picture()


class _Lantern(ItemPicture):
    def __init__(self, easel: Easel) -> None:
        halo = Sketch()
        for radius in (54, 42, 31):
            halo.disc(0j, radius * (1 + 1j), YELLOW.faded(0.13))
        super().__init__(halo.done() + cut_out("lantern"), easel)
        self._flame = drawing("items", "lantern-flame", Pens())

    def paint_item(self, canvas: Canvas, sight: Sight, turn: complex, opacity: float) -> None:
        super().paint_item(canvas, sight, turn, opacity)
        flicker = cmath.rect(1 + 0.08 * math.sin(sight.now * 7), 0.12 * math.sin(sight.now * 4.3))
        canvas.put(self._flame, sight.poses[0][0] + 9j * turn, flicker * turn, opacity)


def lantern(prop: props.Lantern, easel: Easel) -> Picture:
    return _Lantern(easel).picture()
