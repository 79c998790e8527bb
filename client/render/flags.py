"""The goal's flag, and each checkpoint's, which goes up when the party reaches it."""

import cmath
import math
from collections.abc import Sequence

from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from levels.polygons import Box
from levels.schema import Level
from levels.shapes import Region

PLANTING_DEPTH = 160  # px: a flag stands on ground this near below it, or else in the air
HOIST_S = 0.45
LOWERED, RAISED = -44j, -112j  # from the foot of a checkpoint's pole
GOAL_TOP = -168j


class Flags:
    def __init__(self, level: Level, solids: Sequence[Region], pens: Pens) -> None:
        self._pens = pens
        goal = Region(level.goal.shape).box
        self._goal = planted(complex(goal.centre.real, goal.bottom - 30), solids)
        self._checkpoints = [
            (number, planted(checkpoint.at.xy, solids))
            for number, checkpoint in enumerate(level.checkpoints, 1)
            if not checkpoint.optional
        ]
        self._reached_at: dict[int, float] = {}

    def settle(self, reached: int) -> None:
        """As if those checkpoints had been reached long ago, and no others ever."""
        self._reached_at = dict.fromkeys(range(1, reached + 1), -math.inf)

    def paint(self, canvas: Canvas, reached: int, view: Box, now: float) -> None:
        view = view.grown(200)
        for number, foot in self._checkpoints:
            if number <= reached:
                self._reached_at.setdefault(number, now)
            if view.holds(foot):
                hoisted = min(1.0, (now - self._reached_at.get(number, now)) / HOIST_S)
                top = foot + RAISED + (LOWERED - RAISED) * (1 - hoisted) ** 3
                pennant = "pennant" if number <= reached else "pennant-unreached"
                self._fly(canvas, "pole", foot, pennant, top, now * (number <= reached))
        if view.holds(self._goal):
            self._fly(canvas, "goal-pole", self._goal, "goal-flag", self._goal + GOAL_TOP, now)

    def _fly(
        self, canvas: Canvas, pole: str, foot: complex, flag: str, top: complex, now: float
    ) -> None:
        flutter = cmath.rect(0.035, now * 5) + 0.02j * math.sin(now * 2.3)
        # Equal turn and skew move the fly of the flag, and leave its hoist on the pole.
        canvas.put(drawing("things", flag, self._pens), top, 1 + flutter, skew=flutter)
        canvas.put(drawing("things", pole, self._pens), foot)


def planted(above: complex, solids: Sequence[Region]) -> complex:
    """Where the foot of a pole goes."""
    near = [solid for solid in solids if solid.box.grown(PLANTING_DEPTH).holds(above)]
    for depth in range(0, PLANTING_DEPTH, 4):
        if any(solid.touches(above + depth * 1j) for solid in near):
            return above + depth * 1j
    return above + 30j
