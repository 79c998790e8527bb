"""A laser: two ray guns, a dotted line while it rests, and a torn beam while it kills."""

from client.render.canvas import Canvas
from client.render.colours import PINK, RED, WHITE
from client.render.drawings import drawing
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.render.toys.drift import dashed
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.power import power_of, shown_pulse
from levels import hazards
from levels.polygons import box_round, unit
from levels.pulses import laser_pulse

NOTICE_S = 0.6  # of warning: a reaction, and one lunge
MUZZLE = 40.0  # px from each end of the beam to the tip of its gun
TOOTH = 22.0  # px along the beam
MAX_TEETH = 120
_FUSE = 100.0  # px: the length at which the warning's line is drawn, before it is stretched


def laser(laser: hazards.Laser, easel: Easel) -> Picture:
    start, end = laser.start.xy, laser.to.xy
    way, pulse = unit(end - start) or 1, shown_pulse(laser_pulse(laser, easel.layout.level))
    inset = way * min(MUZZLE, abs(end - start) / 4)
    muzzles = (start + inset, way), (end - inset, -way)
    gap = abs(end - start - 2 * inset)
    guide = easel.sketch("guide")
    dashed(guide, [start + inset, end - inset], RED.faded(0.6), 3.4, 22)
    beam = _beam(easel.sketch(), start + inset, end - inset)
    fuse = stroke_mark(straight(0j, _FUSE), RED, (5.5, 4.0))
    gun, spark = (drawing("dangers", name, easel.pens) for name in ("ray-gun", "spark"))

    def paint(canvas: Canvas, sight: Sight) -> None:
        seconds, power = sight.scene.seconds, power_of(laser.signal, sight.mark)
        due = 1.0 if pulse.on(seconds) else pulse.warning(seconds, NOTICE_S)
        lit, charge = power == 1 and pulse.on(seconds), min(power, due)
        if lit:
            canvas.put(beam)
        for muzzle, aim in muzzles:
            canvas.put(gun, muzzle, aim)
            if charge and not lit:  # two fuses burn toward each other, and it fires as they meet
                stretch = charge * gap / 2 / _FUSE
                canvas.put(fuse, muzzle, aim * (stretch + 1) / 2, skew=aim * (stretch - 1) / 2)
                canvas.put(spark, muzzle + aim * stretch * _FUSE, aim * 0.6)
            if charge:
                canvas.put(spark, muzzle, aim * (0.3 + 0.8 * charge))

    return Picture(guide.done(), paint, box=box_round([start, end]).grown(2 * MUZZLE))


def _beam(sketch: Sketch, start: complex, end: complex) -> Drawing:
    count, side = min(sketch.steps(abs(end - start), TOOTH), MAX_TEETH), unit(end - start) * 1j
    sketch.add(stroke_mark(straight(start, end), RED.faded(0.16), (44, 44)))
    step = (end - start) / count
    for flank in (side, -side):
        for tooth in range(count):
            a = start + step * tooth
            tip = a + step * sketch.luck.uniform(0.3, 0.7) + flank * sketch.luck.uniform(11, 16)
            rim = [a + flank * 6, tip, a + step + flank * 6]
            sketch.fill([a, *rim, a + step], PINK, Pattern.FLAT)
            sketch.add(stroke_mark(straight(rim[0], tip), RED, (3.4, 3.0)))
            sketch.add(stroke_mark(straight(tip, rim[2]), RED, (3.0, 3.4)))
    sketch.add(stroke_mark(straight(start, end), WHITE, (5, 5)))
    return sketch.done()
