"""A shape that a force fills, made ready to be asked about many bodies in every tick."""

import cmath
import math

from levels.shapes import Region
from levels.values import Rect, Shape


class Volume:
    def __init__(self, shape: Shape, fringe: float = 0.0) -> None:
        """Its force fades to nothing over `fringe` px outside the shape."""
        self._region, self._fringe = Region(shape), fringe
        self.box = self._region.box.grown(fringe)
        self._is_rect = isinstance(shape, Rect)
        if isinstance(shape, Rect):
            self._half, self._unturn = complex(shape.w, shape.h) / 2, cmath.rect(1, -shape.angle)
            self._centre = complex(shape.x, shape.y) + self._half / self._unturn

    def share(self, point: complex) -> float:
        """Of the force, from 0 to 1."""
        if self._is_rect:
            local = (point - self._centre) * self._unturn
            x, y = abs(local.real) - self._half.real, abs(local.imag) - self._half.imag
            if x <= 0 and y <= 0:
                return 1.0
            gap = x if y <= 0 else y if x <= 0 else math.hypot(x, y)
        elif self._region.touches(point):
            return 1.0
        elif self._region.touches(point, self._fringe):
            gap = self._region.distance(point)
        else:
            return 0.0
        return 1 - gap / self._fringe if gap < self._fringe else 0.0
