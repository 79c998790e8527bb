"""Culls things that never move, and does so again only once the view has moved some way."""

import math
from collections.abc import Iterable
from typing import Generic, TypeVar

from levels.polygons import Box

SLACK = 60.0  # px

Thing = TypeVar("Thing")


class Nearby(Generic[Thing]):
    def __init__(self, boxed: Iterable[tuple[Box, Thing]]) -> None:
        self._boxed = list(boxed)
        self._seen_from: tuple[float, ...] = (math.inf,) * 4
        self._near: list[Thing] = []

    def near(self, view: Box) -> list[Thing]:
        """In their order: all that are in view, and some that are just out of it."""
        if self._boxed and math.dist(view, self._seen_from) > SLACK:
            self._seen_from, covered = view, view.grown(SLACK)
            self._near = [thing for box, thing in self._boxed if box.overlaps(covered)]
        return self._near
