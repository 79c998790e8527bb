"""A gauge with a rocket on it, a countdown, and speed lines across the whole view."""

import cmath
import math
from functools import cache

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import CARD, INK, RED, SHADOW, WHITE, YELLOW
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, through
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.set_pieces.signs import art, numbers_of, paint_sign
from levels import props
from levels.easing import eased
from levels.set_pieces import surge_pull
from protocol.vocabulary import Mode

RADIUS = 70.0  # px
SWEEP = 4.2  # rad of the gauge's scale
COUNT = 3  # numbers in the countdown
FIELD = 1300.0  # px each way, of the patch of speed lines that repeats
LINES = 52  # in a patch: too few to change how bright the view is
LINE_SPEED = 1500.0  # px/s
MOST_STREAKING = 4  # surges in one level that draw lines


def surge(prop: props.Surge, easel: Easel) -> Picture:
    at, pull = prop.at.xy, surge_pull(prop)
    way = pull / abs(pull) if pull else 0j
    streaks = way and easel.number in numbers_of(easel.layout, prop.kind)[:MOST_STREAKING]
    lines = _speed_lines(easel.sketch("lines")) if streaks else b""
    gauge, hub = _gauge(easel.sketch()), easel.sketch("hub")
    stationery.pin(hub, 0j, YELLOW)
    pinhead, facing = hub.done(), cmath.rect(1, prop.angle)

    def under(canvas: Canvas, sight: Sight) -> None:
        mode, seconds = sight.mark.mode, sight.scene.seconds
        strength = 0.0 if mode is Mode.WARNING else eased(sight.mark.amount)
        if lines and strength:
            _paint_lines(canvas, lines, sight, way, strength)
        if not sight.view.grown(4 * RADIUS).holds(at):
            return
        shake = math.sin(seconds * 31) * (0.5 if mode is Mode.WARNING else strength)
        canvas.put(gauge, at, facing)
        reading = SWEEP * (strength - 0.5) - math.pi / 2 + 0.05 * shake
        canvas.put(art("needle"), at, facing * cmath.rect(1, reading))
        canvas.put(pinhead, at)
        nose = (way or 1j) / 1j  # everything is left behind by a rocket that goes the other way
        rocket = at + facing * (RADIUS + 88) + nose * (1.5 * shake - 14j * strength)
        if mode is not Mode.REST:
            canvas.put(art("flame"), rocket + nose * 32j, nose * (0.5 + strength + 0.08 * shake))
        canvas.put(art("rocket"), rocket, nose)

    def over(canvas: Canvas, sight: Sight) -> None:
        if sight.mark.mode is Mode.WARNING:
            left = max(1, math.ceil((1 - sight.mark.amount) * COUNT))
            paint_sign(canvas, _numeral(left), sight.mark.amount, way)

    return Picture(under=under, over=over)


def _paint_lines(
    canvas: Canvas, lines: Drawing, sight: Sight, way: complex, strength: float
) -> None:
    run = sight.scene.seconds * LINE_SPEED % FIELD
    middle = sight.view.centre / way - run
    reach = abs(sight.view.size) / 2
    across, down = (
        range(math.floor((part - reach) / FIELD), math.floor((part + reach) / FIELD) + 1)[:5]
        for part in (middle.real, middle.imag)
    )
    for x in across:
        for y in down:
            canvas.put(lines, (complex(x, y) * FIELD + run) * way, way, strength)


def _speed_lines(sketch: Sketch) -> Drawing:
    """They run along +x."""
    for row in range(LINES):
        length = sketch.luck.uniform(140, 420)
        start = complex(
            sketch.luck.uniform(0, FIELD - length), (row + sketch.luck.random()) * FIELD / LINES
        )
        colour = sketch.ink.faded(sketch.luck.uniform(0.3, 0.55))
        sketch.stroke(through([start, start + length]), colour, 4.2, grain=0.3, lift=0.08)
        if row % 3 == 0:
            twin = start + length * 0.3 + 11j
            sketch.stroke(through([twin, twin + length / 2]), colour, 2.6, grain=0.3, lift=0.08)
    return sketch.done()


def _gauge(sketch: Sketch) -> Drawing:
    def scale(share: float, radius: float) -> complex:
        return cmath.rect(radius, SWEEP * (share - 0.5) - math.pi / 2)

    radii = complex(RADIUS, RADIUS)
    sketch.disc(5 + 6j, radii + 14 + 14j, SHADOW)
    sketch.disc(0j, radii + 14 + 14j, WHITE)
    sketch.disc(0j, radii + 9 + 9j, YELLOW, Pattern.MARKER)
    sketch.ring(0j, radii + 9 + 9j, INK, 3.4)
    sketch.disc(0j, radii, CARD)
    hot = [scale(0.7 + 0.3 * step / 4, RADIUS - 12) for step in range(5)]
    sketch.stroke(through(hot), RED.toward(WHITE, 0.3), 15, lift=1)
    for step in range(13):
        length = 11 if step % 3 else 20
        sketch.line(scale(step / 12, RADIUS - length), scale(step / 12, RADIUS - 3), INK, 2.6)
    sketch.ring(0j, radii, INK, 2.6)
    return sketch.done()


@cache
def _numeral(number: int) -> Drawing:
    sketch = Sketch()
    sketch.text(str(number), -4 + 0j, 120, INK, Font.HEADING)
    return sketch.done()
