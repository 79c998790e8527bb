"""What leans on what."""

from collections.abc import Iterable, Iterator

import pymunk

from levels.polygons import dot

SQUARELY = 0.5  # cosine: a contact that is any further off the line passes no load along it


def stacked(first: Iterable[pymunk.Body], way: complex, layers: int) -> Iterator[pymunk.Shape]:
    """One shape of each body that these bear on in that direction, and that those do in turn.

    The search goes on only through these layers.
    """
    pending = list(first)
    seen = set(pending)
    while pending:
        touched: list[pymunk.Shape] = []
        pending.pop().each_arbiter(_note_touch, way, touched)
        for shape in touched:
            if shape.body not in seen:
                seen.add(shape.body)
                yield shape
                if shape.filter.categories & layers:
                    pending.append(shape.body)


def _note_touch(arbiter: pymunk.Arbiter, way: complex, touched: list[pymunk.Shape]) -> None:
    if dot(complex(*arbiter.normal), way) > SQUARELY:
        touched.append(arbiter.shapes[1])
