"""Spikes, holes and the sea."""

from collections.abc import Sequence

from msgspec import structs

from client.render import terrain
from client.render.colours import BLUE, INK, PENCIL, PINK, RED, WHITE, Colour, Pens
from client.render.patterns import Pattern
from client.render.sketch import Sketch, through
from client.render.toys.picture import Easel, Picture
from levels import hazards
from levels.polygons import Polygon, edges, unit
from levels.shapes import Region, outline, simple_parts
from levels.values import Rect

TOOTH = 36.0  # px between spikes
SEA_OPACITY = 0.8  # whatever is drawn under water shows faintly
WAVE = 74.0  # px between crests


def pitfall(hazard: hazards.Spikes | hazards.Void, easel: Easel) -> Picture:
    sketch = easel.sketch()
    for shape in simple_parts(hazard.shape):
        if isinstance(hazard, hazards.Void):
            draw_void(sketch, structs.replace(hazard, shape=shape), easel.pens)
        else:
            _spikes(sketch, structs.replace(hazard, shape=shape), easel.solids)
    return Picture(sketch.done())


def _spikes(sketch: Sketch, spikes: hazards.Spikes, solids: Sequence[Region]) -> None:
    corners = outline(spikes.shape)
    if not isinstance(spikes.shape, Rect):
        lethal_patch(sketch, terrain.torn(sketch, corners, TOOTH * 0.7, 20))
        return

    def footing(side: tuple[complex, complex]) -> tuple[float, float]:
        """Teeth grow from the longest side that has something solid behind it, else from below."""
        a, b = side
        behind = (a + b) / 2 - unit(b - a) * 4j
        rooted = any(solid.touches(behind) for solid in solids)
        return (abs(b - a) * (1000 if rooted else 1) // 1, behind.imag)

    a, b = max(edges(corners), key=footing)
    rise = corners[corners.index(a) - 1] - a
    count = sketch.steps(abs(b - a), TOOTH)
    for tooth in range(count):
        left, right = a + (b - a) * tooth / count, a + (b - a) * (tooth + 1) / count
        tip = left + (right - left) * sketch.luck.uniform(0.38, 0.62)
        lethal_patch(sketch, [left, tip + rise * sketch.luck.uniform(0.88, 1.12), right])


def lethal_patch(sketch: Sketch, corners: Polygon) -> None:
    sketch.fill(corners, PINK, Pattern.STIPPLE)
    sketch.outline(corners, RED.toward(INK, 0.25), 3.4)


def draw_void(sketch: Sketch, void: hazards.Void, pens: Pens) -> None:
    corners = outline(void.shape)
    if void.look == "hole":
        corners = terrain.torn(sketch, corners, 34, 16)
        sketch.outline(corners, WHITE, 12, graphite=False)
        sketch.fill(corners, INK.toward(PENCIL, 0.25), Pattern.HATCH, INK)
        sketch.outline(corners, RED, 3.4, graphite=False)
        return
    deep = Colour.of(void.tint) if void.tint else BLUE
    sketch.fill(corners, deep.toward(pens.paper, 0.55).faded(SEA_OPACITY), Pattern.SCRIBBLE, deep)
    for a, b in edges(corners):
        if (b - a).real > abs((b - a).imag):
            _surf(sketch, a, b, deep, pens)


def _surf(sketch: Sketch, a: complex, b: complex, deep: Colour, pens: Pens) -> None:
    count = sketch.steps(abs(b - a), WAVE)
    step, water = (b - a) / count, deep.toward(pens.paper, 0.55)
    crests = [a + step * wave - 1j * sketch.luck.uniform(18, 30) for wave in range(count + 1)]
    for wave in range(count):
        start, end, foot = crests[wave], crests[wave + 1], a + step * wave
        trough = [
            start,
            foot + step * 0.22 - 6j,
            foot + step * 0.5 - 1j,
            foot + step * 0.8 - 7j,
            end,
        ]
        sketch.fill([*trough, foot + step, foot], water.faded(SEA_OPACITY))
        sketch.stroke(through([point - 4j for point in trough]), RED, 2.6)
        sketch.stroke(through(trough), deep.toward(pens.ink, 0.35), 4.2)
        sketch.stroke(through([point + 30j + step / 2 for point in trough[:3]]), WHITE, 3.4)
