"""Sketches all the small, plain blocks of a vast level at once, as there may be ten thousand."""

from collections.abc import Sequence

import numpy as np

from client.render import terrain
from client.render.colours import Pens
from client.render.sketch import BOW_LENGTH, DASH_BOW, MARK, VAST, Drawing, Sketch
from levels.schema import Geometry
from levels.toys import crumbles
from levels.values import Material, Rect

_MARKS = 6  # of a block: two triangles, then a stroke for each side
_FAN = [0, 1, 2], [0, 2, 3]  # the triangles' corners
_SEED = 15  # its place in a stroke's mark
_SCATTER = 12.9898 + 78.233j  # what turns a place into a flaw


def sketched(geometry: Sequence[Geometry], pens: Pens, coarseness: float) -> dict[int, Drawing]:
    """By their places in `geometry`. Each is as `terrain.geometry` would draw it, but for luck."""
    plain = {
        at: (piece, rect)
        for at, piece in enumerate(geometry if coarseness >= VAST else ())
        if isinstance(rect := piece.shape, Rect)
        and rect.w < BOW_LENGTH > rect.h
        and piece.render == "drawn"
        and not crumbles(piece)
    }
    if not plain:
        return {}
    looks: dict[tuple[Material, bool, str | None], int] = {}
    worn = [
        looks.setdefault((it.material, it.grabbable, it.tint), len(looks))
        for it, _rect in plain.values()
    ]
    samples = np.frombuffer(b"".join(_sample(*look, pens) for look in looks), np.float32)
    marks = samples.reshape(len(looks), _MARKS, -1)[worn]
    _shape(marks, [rect for _piece, rect in plain.values()])
    drawn, size = marks.tobytes(), _MARKS * MARK.size
    starts = range(0, len(drawn), size)
    return {at: drawn[start : start + size] for at, start in zip(plain, starts, strict=True)}


def _sample(material: Material, grabbable: bool, tint: str | None, pens: Pens) -> Drawing:
    """A block with these colours and this pattern."""
    sketch = Sketch(0, pens.ink, VAST)
    terrain.geometry(
        sketch, Geometry(Rect(0, 0, 9, 9), material, "drawn", grabbable, tint), pens, 0
    )
    return sketch.done()


def _shape(marks: np.ndarray, rects: Sequence[Rect]) -> None:
    """Moves the points of each block's marks to its own rectangle."""
    x, y, w, h, angle = np.array([(it.x, it.y, it.w, it.h, it.angle) for it in rects]).T[..., None]
    corners = x + y * 1j + (w * [0, 1, 1, 0] + h * [0, 0, 1j, 1j]) * np.exp(angle * 1j)
    # By its place, so that a block keeps its flaws when the editor changes another.
    luck = np.sin((corners * _SCATTER).real) * 43758.5453 % 1
    ends = np.roll(corners, -1, axis=1)
    third = (ends - corners) / 3 * (1 + (luck - 0.5) * DASH_BOW * 1j)
    points = marks.view(np.complex64)
    points[:, :2, :3] = (corners + terrain.MARKER_OFFSET)[:, _FAN]
    points[:, 2:, :4] = np.stack([corners, corners + third, ends - third, ends], axis=-1)
    marks[:, 2:, _SEED] = 50 * luck[:, :1]
