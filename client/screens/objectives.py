"""A level's three objectives as a checklist."""

from client.render.canvas import Canvas
from client.render.colours import INK, PENCIL
from client.screens.menu import paint_checkbox
from client.screens.writing import clock_text, written
from client.words import N_, _
from levels import schema
from levels.schema import Level, Objective

WORDING = {
    "clock": N_("Finish within {par}"),
    "flawless": N_("Nobody splats"),
    "haul": N_("Bring the gold staple"),
    "pose": N_("Strike the pose"),
    "recipe": N_("Serve the dish"),
    "snapshot": N_("Take the photo"),
}


def wording(objective: Objective, level: Level) -> str:
    if isinstance(objective, schema.Haul) and len(objective.relic_ids) > 1:
        return _("Bring every gold staple")
    return _(WORDING[objective.kind]).format(par=clock_text(level.par_seconds))


class Checklist:
    def __init__(self, level: Level, size: float, width: float) -> None:
        self._lines = [wording(objective, level) for objective in level.objectives]
        self._size, self._width = size, width

    def paint(self, canvas: Canvas, first: complex, scored: int, forfeited: int) -> None:
        """`scored` and `forfeited` have a bit for each objective."""
        size = self._size
        for row, line in enumerate(self._lines):
            at = first + 1.25j * size * row
            mark = "tick" if scored >> row & 1 else "cross" if forfeited >> row & 1 else ""
            paint_checkbox(canvas, at, mark, size / 42)
            colour = PENCIL if mark == "cross" else INK
            canvas.put(written(line, size, colour, align=0, width=self._width), at + size * 0.85)
