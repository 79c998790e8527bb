"""Fill patterns, each two layers of dashes that the ink shader draws."""

import math
from enum import Enum
from typing import NamedTuple


class Hatch(NamedTuple):
    degrees: float = 0.0
    spacing: float = 10.0  # px between rows
    width: float = 1.0  # px
    period: float = 100.0  # px from one dash to the next
    inked: float = 1.0  # the share of that which is drawn
    wobble: float = 0.0  # of the spacing
    strength: float = 0.0

    def uniforms(self) -> tuple[float, ...]:
        turn = math.radians(self.degrees)
        return (math.cos(turn), math.sin(turn), self.spacing, self.width / 2, *self[3:])


_STREAKS = Hatch(-32, 9, 5.0, 90, 0.9, 0.04, 0.13)


class Pattern(Enum):
    FLAT = (Hatch(), Hatch())
    MARKER = (_STREAKS, Hatch(-36, 15, 7.0, 140, 0.8, 0.05, 0.09))
    HATCH = (Hatch(-52, 9, 1.6, 130, 0.97, 0.1, 0.75), _STREAKS)
    CROSSHATCH = (
        Hatch(-52, 11, 1.6, 170, 0.99, 0.09, 0.72),
        Hatch(36, 17, 1.4, 120, 0.92, 0.07, 0.45),
    )
    STIPPLE = (Hatch(14, 12, 3.8, 13, 0.0, 0.1, 0.95), _STREAKS)
    SCRIBBLE = (Hatch(-6, 17, 1.4, 150, 0.85, 0.4, 0.8), _STREAKS)
    STREAK = (Hatch(-8, 17, 9.0, 190, 0.8, 0.06, 0.5), Hatch(-11, 29, 4.0, 120, 0.5, 0.04, 0.6))
    BROKEN = (Hatch(-52, 11, 2.0, 24, 0.55, 0.1, 0.9), Hatch(30, 26, 2.0, 38, 0.35, 0.2, 0.8))
    STRIPES = (Hatch(-50, 30, 14.0, 100_000, 1.4, 0.0, 1.4), Hatch())


NUMBERS = {pattern: number for number, pattern in enumerate(Pattern)}
UNIFORMS = [value for pattern in Pattern for layer in pattern.value for value in layer.uniforms()]
