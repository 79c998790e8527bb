"""Heat: a torn, shimmering patch over flames, and a thermometer beside whoever is cooking."""

import math

from client.render import terrain
from client.render.canvas import Canvas
from client.render.colours import ORANGE, RED, YELLOW, Colour
from client.render.drawings import drawing
from client.render.patterns import Pattern
from client.render.sketch import Sketch, straight, stroke_mark, through
from client.render.toys.drift import Drift
from client.render.toys.picture import Easel, Picture, Sight
from levels import hazards
from levels.polygons import edges
from levels.shapes import Region, outline, simple_parts
from protocol.vocabulary import Mode, SeatState

GLOW = Colour.of("#ff9a3c")
FLAME = 44.0  # px between flames, and about their height
MAX_FLAMES = 60  # along one side
RISE_RATE = 0.6  # of the shimmer, in rounds a second
MERCURY = 46.0  # px: the thermometer's tube
STEAMING = 1200.0  # px: about as far as a head gets while it cools
ALIGHT = 0.6  # of the grace: hair catches fire


def heat(heat: hazards.Heat, easel: Easel) -> Picture:
    sketch, region = easel.sketch(), Region(heat.shape)
    fires = [easel.sketch("fire"), easel.sketch("other fire")]
    height = min(FLAME, region.box.size.imag * 0.8)
    for part in simple_parts(heat.shape):
        corners = outline(part)
        rim = terrain.torn(sketch, corners, 30, 12)
        sketch.fill(rim, GLOW.faded(0.3), Pattern.MARKER)
        sketch.outline(rim, RED, 3.2, graphite=False)
        for a, b in edges(corners):
            if (a - b).real > abs((a - b).imag):  # an underside
                count = min(sketch.steps(abs(b - a), FLAME * 0.8), MAX_FLAMES)
                for flame in range(count):
                    _flame(fires[flame % 2], a + (b - a) * (flame + 0.5) / count, height)
    rows, base = [fire.done() for fire in fires], region.box.bottom
    patch = region.box.grown(FLAME)
    lick = min(0.14, 8 / max(region.box.size.imag, 1))
    shimmer = Drift(easel, region, -44j, 62, _wisp)
    mercury = stroke_mark(straight(0j, -MERCURY * 1j), RED, (7, 7), (False, False))
    thermometer, steam, blaze = (
        drawing("dangers", name, easel.pens) for name in ("thermometer", "steam", "blaze")
    )

    def under(canvas: Canvas, sight: Sight) -> None:
        if not patch.overlaps(sight.view):
            return
        shimmer.paint(canvas, sight.now * RISE_RATE)
        for row, side in zip(rows, (1, -1), strict=True):
            grown = side * lick * math.sin(sight.now * 6)  # stretched upward from the base
            canvas.put(row, -1j * base * grown, 1 + grown / 2, skew=-grown / 2)

    def over(canvas: Canvas, sight: Sight) -> None:
        mark, now = sight.mark, sight.now
        for figure in sight.scene.figures if mark.detail else ():
            if not mark.detail >> figure.seat & 1 or figure.state == SeatState.DEAD:
                continue
            head, warmth, cooking = figure.head, mark.amount, mark.mode == Mode.WARNING
            for wisp in range(1 + int(warmth * 3.9)):
                gone = (now * 1.4 + wisp * 0.37) % 1
                at = head + complex((-22, 20, -6, 8)[wisp % 4], -30 - 44 * gone)
                canvas.put(steam, at, 0.7 + warmth * 0.5, math.sin(math.pi * gone))
            if cooking and warmth > ALIGHT:
                canvas.put(blaze, head - 20j, (warmth - 0.2) * (1.3 + 0.12j * math.sin(now * 15)))
            at = head + 54 - 34j + cooking * 3 * warmth**2 * math.sin(now * 50)
            canvas.put(thermometer, at)
            canvas.put(mercury, at - 6j, (1 + warmth) / 2, skew=(1 - warmth) / 2)

    return Picture(sketch.done(), under, over, region.box.grown(STEAMING))


def _flame(sketch: Sketch, foot: complex, height: float) -> None:
    tall, lean = height * sketch.luck.uniform(0.8, 1.2), sketch.luck.uniform(-0.2, 0.2)
    shape = [-0.26, -0.36 - 0.3j, -0.16 - 0.62j, lean - 1j, 0.2 - 0.6j, 0.36 - 0.28j, 0.26]
    tongue = [foot + point * tall for point in shape]
    sketch.fill(tongue, GLOW)
    sketch.fill([foot + point * tall * 0.55 for point in shape], YELLOW)
    sketch.stroke(through(tongue[:4]), RED, 3)
    sketch.stroke(through(tongue[3:]), RED, 3)


def _wisp(sketch: Sketch, at: complex) -> None:
    sketch.stroke(through([at + 16j, at + 5 + 6j, at - 5 - 6j, at - 16j]), ORANGE, 3.4, lift=0.4)
