"""Finds the few toys that reach a point, so that those far from everybody cost nothing."""

from collections.abc import Sequence
from math import floor
from typing import Generic, TypeVar

from levels.polygons import Box

CELL = 128.0  # px: a head at a crawl stays in one for half a second
MAX_CELLS = 20_000  # remembered at once: more than the largest page has

Toy = TypeVar("Toy")


class Zones(Generic[Toy]):
    def __init__(self) -> None:
        self._boxes: list[tuple[Box, Toy]] = []
        self._cells: dict[tuple[int, int], list[Toy]] = {}

    def add(self, toy: Toy, box: Box) -> bool:
        """True for the first, which then does the looking for all."""
        self._boxes.append((box, toy))
        self._cells.clear()
        return len(self._boxes) == 1

    def near(self, point: complex) -> Sequence[Toy]:
        """All whose boxes hold the point, and perhaps their neighbours."""
        key = x, y = floor(point.real / CELL), floor(point.imag / CELL)
        toys = self._cells.get(key)
        if toys is None:
            if len(self._cells) >= MAX_CELLS:
                self._cells.clear()
            cell = Box(x * CELL, y * CELL, (x + 1) * CELL, (y + 1) * CELL)
            toys = self._cells[key] = [toy for box, toy in self._boxes if box.overlaps(cell)]
        return toys
