"""What is picked up or earned flies from where that happened to its place on the HUD."""

import cmath
import math
from collections import deque
from typing import NamedTuple

from client.feel.responses import Occasion
from client.feel.senses import Senses, pan_at
from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing

FLIGHT_S, LANDING_S = 0.55, 0.25
ARC = -260j  # px: it is tossed up, and then drawn in
MOST = 8
TRAIL = (0.07, 0.14, 0.21)  # shares of the flight by which its twinkles lag


class Token(NamedTuple):
    picture: Drawing
    start: complex  # on the stage
    end: complex
    born: float
    row: int | None = None  # of the tray, if its count waits for this


class Deliveries:
    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self._flying: deque[Token] = deque(maxlen=MOST)
        self._landed: deque[Token] = deque(maxlen=MOST)

    def send(self, token: Token) -> None:
        self._flying.append(token)

    def awaited(self, now: float) -> list[int | None]:
        """The row of each that is still on its way."""
        return [token.row for token in self._flying if now < token.born + FLIGHT_S]

    def paint(self, canvas: Canvas, now: float) -> None:
        flying, landed = self._flying, self._landed
        while flying and now >= flying[0].born + FLIGHT_S:
            landed.append(flying.popleft())
            self._senses.answer(Occasion.DELIVERY, pitch=1.5, pan=pan_at(landed[-1].end))
        while landed and now >= landed[0].born + FLIGHT_S + LANDING_S:
            landed.popleft()
        for token in landed:
            share = (now - token.born - FLIGHT_S) / LANDING_S
            glint = drawing("things", "glint", Pens())
            canvas.put(glint, token.end, 0.6 + 0.7 * math.sqrt(max(0.0, share)), 1 - share)
        for token in flying:
            _paint_flight(canvas, token, max(0.0, now - token.born) / FLIGHT_S)


def _paint_flight(canvas: Canvas, token: Token, share: float) -> None:
    twinkle = drawing("flourishes", "twinkle", Pens())
    for lag in TRAIL:
        if share > lag:
            canvas.put(twinkle, _along(token, share - lag), 1.2 - 3 * lag)
    swing = math.sin(math.pi * share)
    canvas.put(token.picture, _along(token, share), cmath.rect(0.8 + 0.9 * swing, 0.5 * swing))


def _along(token: Token, share: float) -> complex:
    return (
        token.start + (token.end - token.start) * math.pow(share, 2.5) + ARC * share * (1 - share)
    )
