"""A player's face on a card or a chip, where there is no more room than a plain head needs."""

from functools import lru_cache

from client.render import costume
from client.render.canvas import Canvas
from client.render.puppet import head, pupils
from protocol.outfits import Outfit

TOP, BOTTOM = -46.0, 34.0  # px from the middle of the head


def paint_portrait(
    canvas: Canvas, seat: int, face: str, outfit: Outfit, at: complex, turn: complex
) -> None:
    drop, scale = _framing(outfit)
    for part in (head(seat, face, outfit), pupils(face)):
        canvas.put(part, at + drop * turn, turn * scale)


@lru_cache(maxsize=64)
def _framing(outfit: Outfit) -> tuple[complex, float]:
    top, bottom = costume.top_and_bottom(outfit.known())
    scale = min(1.0, (BOTTOM - TOP) / (bottom - top))
    return 1j * min(max(0.0, TOP - top * scale), BOTTOM - bottom * scale), scale
