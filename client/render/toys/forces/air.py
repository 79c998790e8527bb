"""Moving air: a fan's propellers, a wind's cloud and arrows, and the streaks that both blow."""

import math

from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.render.patterns import Pattern
from client.render.sketch import Sketch, through
from client.render.toys.drift import Drift, dashed, scatter
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.power import power_of, shown_pulse
from levels import hazards, props
from levels.polygons import dot, edges, unit
from levels.pulses import gust_pulse
from levels.shapes import Region, footprint, outline, simple_parts
from levels.values import Shape

FAN_NOTICE_S = 0.5  # its propellers turn for this long before it blows
WIND_NOTICE_S = 1.0  # time to find a hold
STREAK_TRAVEL = 110.0  # px
PROPELLER = 130.0  # px across, as drawn
MAX_PROPELLERS = 10
SPIN = 17.0  # radians a second
EDGE_ON = 0.3  # of a propeller's width: the least that shows
ARROW = 96.0  # px long
ARROW_SPACING = 210.0  # px
_ARROW = [-0.5 - 0.1j, 0.1 - 0.1j, 0.06 - 0.28j, 0.5, 0.06 + 0.28j, 0.1 + 0.1j, -0.5 + 0.1j, -0.4]
_CURL = [-44 - 3j, -18 + 3j, 8 + 1j, 22 - 10j, 13 - 19j, 5 - 9j, 20 + 3j, 44 - 2j]


class _Stream:
    """The air itself: where it is, and how hard it blows."""

    def __init__(self, blower: props.Fan | hazards.Wind, shape: Shape, easel: Easel) -> None:
        self.region, self._pens = Region(shape), easel.pens
        self.way = unit(blower.dir.xy * blower.force)
        self.pulse = shown_pulse(gust_pulse(blower, easel.layout.level))
        self._pace = min(0.9 + 0.7 * abs(blower.force), 3.0)  # rounds a second
        length = min(STREAK_TRAVEL, self._span() / 2)
        self._size = length / STREAK_TRAVEL
        self._streaks = Drift(easel, self.region, self.way * length, 84, self._streak)
        self.page = page = easel.sketch("stream")
        for part in simple_parts(shape):
            corners = outline(part)
            page.fill(corners, easel.pens.accent.faded(0.07))
            dashed(page, [*corners, *corners[:1]], easel.pens.accent.faded(0.55), 2.6)

    def blow(self, canvas: Canvas, seconds: float, power: float = 1.0) -> float:
        """Paints the streaks, and returns their strength."""
        strength = power * self.pulse.strength(seconds) if self.way else 0.0
        self._streaks.paint(canvas, seconds * self._pace, strength)
        return strength

    def _span(self) -> float:
        size = self.region.box.size
        return abs(size.real * self.way.real) + abs(size.imag * self.way.imag)

    def _streak(self, sketch: Sketch, at: complex) -> None:
        points = _CURL if sketch.luck.random() < 0.3 else [-38, -12 - 3j, 14 + 3j, 38]
        line = [at + point * self.way * self._size for point in points]
        sketch.stroke(through(line), self._pens.accent, 3.6, lift=0.35)


def fan(fan: props.Fan, easel: Easel) -> Picture:
    stream = _Stream(fan, footprint(fan), easel)
    way, corners = stream.way or -1j, outline(footprint(fan))
    sides = edges(corners if len(corners) > 1 else [fan.at.xy, fan.at.xy + 1])
    a, b = max(sides, key=lambda side: dot(unit(side[1] - side[0]) * 1j, way))
    count = max(1, min(round(abs(b - a) / PROPELLER), MAX_PROPELLERS))
    # The drawings blow toward -y.
    turn = -unit(b - a) * max(0.4, min(abs(b - a) / count / PROPELLER, 1.4))
    feet = [a + (b - a) * (number + 0.5) / count for number in range(count)]
    for at in scatter(stream.page, stream.region, 110, way * 30):
        chevron = [at + way * point for point in (-12 - 16j, 6, -12 + 16j)]
        for start, end in (chevron[:2], chevron[1:]):
            stream.page.line(start, end, easel.pens.accent.faded(0.4), 4)
    motor, blades, blur, nose = (
        drawing("forces", name, easel.pens) for name in ("motor", "blades", "blur", "nose")
    )

    def paint(canvas: Canvas, sight: Sight) -> None:
        seconds, power = sight.scene.seconds, power_of(fan.signal, sight.mark)
        strength = stream.blow(canvas, seconds, power)
        angle = 5 * stream.pulse.warning(seconds, FAN_NOTICE_S) ** 2 * power
        width = math.cos(seconds * SPIN if strength else angle)
        width = math.copysign(max(abs(width), EDGE_ON), width)
        for foot in feet:
            canvas.put(motor, foot, turn)
            if strength:
                canvas.put(blur, foot, turn, strength)
            canvas.put(blades, foot, turn * (width + 1) / 2, skew=turn * (width - 1) / 2)
            canvas.put(nose, foot, turn)

    return Picture(stream.page.done(), paint, box=stream.region.box.grown(PROPELLER))


def wind(wind: hazards.Wind, easel: Easel) -> Picture:
    stream, pens = _Stream(wind, wind.shape, easel), easel.pens
    way, filled = stream.way, easel.sketch("arrows")
    box = stream.region.box
    size = max(0.4, min(1.0, min(box.size.real, box.size.imag) / 240))
    upwind = box.nearest(box.centre - way * abs(box.size)) + way * 62 * size
    for at in scatter(filled, stream.region, ARROW_SPACING, way * ARROW) if way else ():
        if abs(at - upwind) > 130 * size:
            _arrow(stream.page, filled, [at + point * way * ARROW * size for point in _ARROW], pens)
    arrows = filled.done()
    cloud, calm, puffed, blowing = (
        drawing("forces", name, pens) for name in ("cloud", "calm", "puffed", "blowing")
    )
    # It faces downwind, and is mirrored instead of being stood on its head.
    turn, mirror = (0j, way * size) if way.real < 0 else ((way or 1) * size, 0j)

    def paint(canvas: Canvas, sight: Sight) -> None:
        seconds = sight.scene.seconds
        breath, on = stream.pulse.warning(seconds, WIND_NOTICE_S), stream.pulse.on(seconds)
        if breath:
            canvas.put(arrows, -way * 22 * math.sin(math.pi * breath), opacity=breath)
        elif on:
            canvas.put(arrows, opacity=0.45 + 0.55 * (1 - stream.pulse.strength(seconds - 0.1)))
        stream.blow(canvas, seconds)
        swell = 1 + 0.25 * breath
        for part in (cloud, blowing if on else puffed if breath else calm):
            canvas.put(part, upwind, turn * swell, skew=mirror * swell)

    return Picture(stream.page.done(), paint, box=box.grown(120))


def _arrow(empty: Sketch, filled: Sketch, corners: list[complex], pens: Pens) -> None:
    empty.outline(corners, pens.accent.faded(0.45), 2.4, graphite=False)
    filled.fill(corners, pens.accent.toward(pens.paper, 0.35), Pattern.HATCH)
    filled.outline(corners, width=3.2, graphite=False)
