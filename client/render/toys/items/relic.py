"""A gold staple."""

import cmath
import math

from client.render.canvas import Canvas
from client.render.drawings import drawing
from client.render.toys.picture import Easel, Picture, Sight
from levels import props


def relic(relic: props.Relic, easel: Easel) -> Picture:
    pens = easel.pens
    staple, glint = drawing("things", "staple", pens), drawing("things", "glint", pens)

    def paint(canvas: Canvas, sight: Sight) -> None:
        poses, now = sight.poses, sight.now
        at, angle = poses[0]
        canvas.put(glint, at, cmath.rect(1 + 0.1 * math.sin(now * 3), now * 0.5))
        canvas.put(staple, at, cmath.rect(1, angle + 0.14 * math.sin(now * 2.2)))

    return Picture(under=paint, radius=60)
