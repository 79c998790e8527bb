"""A QR code, printed and not drawn: a camera is less forgiving than an eye."""

from functools import lru_cache
from itertools import groupby

from client.render.colours import INK, WHITE
from client.render.sketch import Drawing, Sketch
from levels.polygons import rectangle

QUIET_MODULES = 3  # of white on each side, to which the card round it adds
OVERLAP = 0.06  # of a module, so that smoothed edges leave no seam between two rows


@lru_cache(maxsize=4)
def qr_code(text: str, side: float) -> Drawing:
    """Centred on the origin. Put it where the ink does not boil."""
    import segno  # late: most launches show no code

    rows = list(segno.make(text, error="l", micro=False).matrix)
    module, sketch = side / (len(rows) + 2 * QUIET_MODULES), Sketch()
    sketch.fill(rectangle(-(1 + 1j) * side / 2, (1 + 1j) * side), WHITE)
    for down, row in enumerate(rows):
        across = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                corner = complex(across, down) - (1 + 1j) * (len(rows) + OVERLAP) / 2
                size = complex(length + OVERLAP, 1 + OVERLAP)
                sketch.fill(rectangle(corner * module, size * module), INK)
            across += length
    return sketch.done()
