"""Compares where two levels have their ground."""

from levels.shapes import Region

GRID = 20  # squares each way


def ground_of(level):
    solids, bounds = [Region(piece.shape) for piece in level.geometry], level.bounds
    step = complex(bounds.w, bounds.h) / GRID
    return {
        (column, row)
        for column in range(GRID)
        for row in range(GRID)
        for at in [
            complex(bounds.x + step.real * (column + 0.5), bounds.y + step.imag * (row + 0.5))
        ]
        if any(solid.touches(at, 30) for solid in solids)
    }


def likeness(ground, other):
    return len(ground & other) / len(ground | other)
