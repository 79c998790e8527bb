"""The goal's flag, and each checkpoint's, which goes up when the party reaches it.

In an arena, each player runs up a pennant of their own.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache

from client.render.canvas import Canvas
from client.render.colours import WHITE, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from levels.polygons import Box, box_round
from levels.schema import Level
from levels.shapes import Region

PLANTING_DEPTH = 160  # px: a flag stands on ground this near below it, or else in the air
HOIST_S = 0.45
LOWERED, RAISED = -44j, -112j  # from the foot of a checkpoint's pole
GOAL_TOP = -168j
PENNANT_PITCH = 46j  # px down the pole, from the first two seats' pennants to the others'


def has_finish(level: Level) -> bool:
    """In a survive or handle arena, the goal is only the best place to be."""
    return level.arena in (None, "race")


class Flags:
    def __init__(self, level: Level, solids: Sequence[Region], pens: Pens) -> None:
        self._pens, self._shared, self._finish = pens, level.arena is None, has_finish(level)
        goal = Region(level.goal.shape).box
        self._goal = planted(complex(goal.centre.real, goal.bottom - 30), solids)
        self._checkpoints = [
            (number, planted(checkpoint.at.xy, solids))
            for number, checkpoint in enumerate(level.checkpoints, 1)
            if not checkpoint.optional
        ]
        self._reached_at: dict[int, float] = {}
        self._passed_at: dict[tuple[int, int], float] = {}  # by checkpoint and seat

    def settle(self, reached: int) -> None:
        """As if those checkpoints had been reached long ago, and no others ever."""
        self._reached_at = dict.fromkeys(range(1, reached + 1), -math.inf)
        self._passed_at = {}

    def pass_by(self, seat: int, reached: int, now: float) -> None:
        for number, _ in self._checkpoints:
            if number <= reached:
                self._passed_at.setdefault((number, seat), now)

    def paint(self, canvas: Canvas, reached: int, view: Box, now: float) -> None:
        view = view.grown(200)
        for number, foot in self._checkpoints:
            if number <= reached:
                self._reached_at.setdefault(number, now)
            if not view.holds(foot):
                continue
            if not self._shared and any(it == number for it, _ in self._passed_at):
                self._fly_each(canvas, number, foot, now)
            else:
                top = foot + _hoisted(now - self._reached_at.get(number, now))
                pennant = "pennant" if number <= reached else "pennant-unreached"
                self._fly(canvas, "pole", foot, pennant, top, now * (number <= reached))
        if self._finish and view.holds(self._goal):
            self._fly(canvas, "goal-pole", self._goal, "goal-flag", self._goal + GOAL_TOP, now)

    def _fly_each(self, canvas: Canvas, number: int, foot: complex, now: float) -> None:
        for (passed, seat), since in self._passed_at.items():
            if passed == number:
                top, flutter = foot + _hoisted(now - since), _flutter(now + seat)
                top += PENNANT_PITCH * (seat // 2) * ((top - foot - LOWERED) / (RAISED - LOWERED))
                canvas.put(_pennant(seat), top, 1 + flutter, skew=flutter)
        canvas.put(drawing("things", "pole", self._pens), foot)

    def _fly(
        self, canvas: Canvas, pole: str, foot: complex, flag: str, top: complex, now: float
    ) -> None:
        flutter = _flutter(now)
        # Equal turn and skew move the fly of the flag, and leave its hoist on the pole.
        canvas.put(drawing("things", flag, self._pens), top, 1 + flutter, skew=flutter)
        canvas.put(drawing("things", pole, self._pens), foot)


def _hoisted(seconds: float) -> complex:
    return RAISED + (LOWERED - RAISED) * (1 - min(1.0, seconds / HOIST_S)) ** 3


def _flutter(now: float) -> complex:
    return cmath.rect(0.035, now * 5) + 0.02j * math.sin(now * 2.3)


@cache
def _pennant(seat: int) -> Drawing:
    """Numbered, and with a side and a height of its own, so that it needs no colour."""
    sketch, side = Sketch(seat), 1 if seat % 2 else -1
    name = "pennant-right" if side > 0 else "pennant-left"
    sketch.add(drawing("showdown", name, Pens.of_seat(seat)))
    sketch.text(str(seat + 1), 22 * side + 22j, 32, WHITE, Font.HEADING)
    return sketch.done()


def planted(above: complex, solids: Sequence[Region]) -> complex:
    """Where the foot of a pole goes."""
    reach = box_round([above]).grown(PLANTING_DEPTH)
    near = [solid for solid in solids if solid.box.overlaps(reach)]
    for depth in range(0, PLANTING_DEPTH, 4):
        if any(solid.touches(above + depth * 1j) for solid in near):
            return above + depth * 1j
    return above + 30j
