"""A tide's front, across whatever is in view, and the sign that it is coming."""

import math
from collections.abc import Callable
from functools import partial

from client.render.canvas import Canvas
from client.render.colours import Colour
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.set_pieces.flood import Liquid, flood
from client.render.toys.set_pieces.fronts import TILE, Stretch, avalanche, exhaust, tear
from client.render.toys.set_pieces.signs import art, paint_sign
from levels import hazards
from levels.set_pieces import Front
from protocol.vocabulary import Mode

EBB_RATE = 5.0  # 1/s: when the host puts it back, it is seen to go, and is there by the respawn
SPRAY = 260.0  # px ahead of the front that anything is drawn
MOST_TILES = 16  # across a picture of a whole level
LOOKS: dict[str, Callable[[Canvas, Stretch], None]] = {
    "flood": flood,
    "avalanche": avalanche,
    "exhaust": exhaust,
    "tear": tear,
}


def tide(hazard: hazards.Tide, easel: Easel) -> Picture:
    return Picture(over=Tide(hazard).paint)


class Tide:
    def __init__(self, hazard: hazards.Tide) -> None:
        self._start, self._look = Front.of(hazard), LOOKS[hazard.look]
        if hazard.tint and hazard.look == "flood":
            self._look = partial(flood, liquid=Liquid.tinted(Colour.of(hazard.tint)))
        self._shown, self._shown_at = -math.inf, 0.0

    def paint(self, canvas: Canvas, sight: Sight) -> None:
        (start, way), view, mark = self._start, sight.view, sight.mark
        reached = self._ebbed(self._start.lead(sight.poses[0][0]), sight.now)
        front, turn = Front(start + way * reached, way), way * 1j
        size = view.size
        ahead = (abs(way.real) * size.real + abs(way.imag) * size.imag) / 2
        aside = (abs(way.imag) * size.real + abs(way.real) * size.imag) / 2
        if (depth := ahead - front.lead(view.centre)) > -SPRAY:
            across = ((view.centre - start) / turn).real
            first = (across - min(aside, MOST_TILES * TILE / 2)) / TILE - 0.5
            last = (across + min(aside, MOST_TILES * TILE / 2)) / TILE + 0.5
            stir = {Mode.WARNING: mark.amount, Mode.BUSY: 1.0}.get(mark.mode, 0.0)
            heads = [figure.head for figure in sight.scene.figures]
            stretch = Stretch(
                front.at,
                turn,
                (first, last),
                depth,
                reached,
                stir,
                sight.scene.seconds,
                view,
                heads,
            )
            self._look(canvas, stretch)
        if mark.mode is Mode.WARNING:
            paint_sign(canvas, art("alarm"), mark.amount, -way)

    def _ebbed(self, reached: float, now: float) -> float:
        left = math.exp(-EBB_RATE * max(0.0, now - self._shown_at))
        self._shown, self._shown_at = reached + max(0.0, self._shown - reached) * left, now
        return self._shown
