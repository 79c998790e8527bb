"""Speech bubbles: cut from paper, popped above a head, and kept in view and off each other."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import INK, SEATS, SHADOW, WHITE
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch, through
from client.render.spring import Spring, pop
from client.session.moment import Figure
from levels.framing import Frame
from levels.polygons import Box, unit
from protocol.vocabulary import HEAD_RADIUS

SHOWN_S, POP_S, FADE_S = 1.6, 0.22, 0.15
TEXT_SIZE, TEXT_WIDTH, LINE_STEP = 44.0, 340.0, 40.0  # px on the stage, whatever the zoom
MAX_LINES, MAX_CHARACTERS = 3, 80  # more cannot be read in the time
PADDING = 30 + 17j  # px from the text to the edge
SQUARENESS = 0.62  # 1 is an oval, and 0 a box
TAIL, TAIL_ROOT = 30.0, 13.0  # px: its length, and half its width
HAIR = 16.0  # px above a head that the tail leaves clear
CLEAR_OF_HUD = 16 + 125j  # px from the stage's edges
DODGE_FREQUENCY = 18.0  # rad/s


@dataclass(slots=True)
class _Bubble:
    picture: Drawing
    half: complex  # its size, from the middle to a corner
    born: float
    size: float
    dodge: Spring | None = None


class Speech:
    def __init__(self) -> None:
        self._bubbles: dict[int, _Bubble] = {}

    def say(self, seat: int, text: str, now: float, size: float = 1.0) -> None:
        self._bubbles.pop(seat, None)  # the newest goes last, and so gives way to the rest
        lines = lettering.wrap(text[:MAX_CHARACTERS].strip(), TEXT_SIZE, TEXT_WIDTH, Font.HEADING)
        grown = lettering.enlarged(TEXT_SIZE) / TEXT_SIZE
        if lines and 0 <= seat < len(SEATS):
            self._bubbles[seat] = _Bubble(*_balloon(seat, lines[:MAX_LINES]), now, size * grown)

    def paint(
        self, canvas: Canvas, figures: Sequence[Figure], frame: Frame, now: float, seconds: float
    ) -> None:
        self._bubbles = {
            seat: bubble for seat, bubble in self._bubbles.items() if now - bubble.born < SHOWN_S
        }
        if not self._bubbles:
            return
        # They are laid out as they are seen, so that they stay level when the page turns.
        heads = {figure.seat: figure.head * frame.turn for figure in figures}
        view, scale = frame.upright.box, 1 / frame.zoom
        taken: list[Box] = []
        placed = []
        for seat, bubble in self._bubbles.items():
            if (head := heads.get(seat)) is not None:
                half = bubble.half * bubble.size * scale
                room = _grown(view, -half - CLEAR_OF_HUD * scale)
                above = head + 14 * scale - 1j * (HEAD_RADIUS + HAIR + half.imag + TAIL * scale)
                home = room.nearest(above)
                spot = _free_spot(home, half, taken, room, head)
                taken.append(_grown(Box(spot.real, spot.imag, spot.real, spot.imag), half))
                bubble.dodge = bubble.dodge or Spring(spot - home, DODGE_FREQUENCY)
                placed.append((bubble, home + bubble.dodge.chase(spot - home, seconds), head))
        for bubble, at, head in reversed(placed):  # a long tail passes behind the others
            _paint_bubble(canvas, bubble, at, head, frame, now - bubble.born)


def _grown(box: Box, by: complex) -> Box:
    return Box(box.left - by.real, box.top - by.imag, box.right + by.real, box.bottom + by.imag)


def _free_spot(home: complex, half: complex, taken: list[Box], room: Box, head: complex) -> complex:
    """The nearest place to home that covers neither another bubble nor the speaker."""
    face = Box(head.real, head.imag, head.real, head.imag).grown(HEAD_RADIUS + HAIR)
    barred = [_grown(box, half) for box in (*taken, face)]
    xs = [home.real, *(x for box in barred for x in (box.left - 4, box.right + 4))]
    ys = [home.imag, *(box.top - 4 for box in barred), barred[-1].bottom + TAIL]
    spots = [complex(x, y) for x in xs for y in ys]
    free = [at for at in spots if room.holds(at) and not any(box.holds(at) for box in barred)]
    # Below the head is a last resort: that is where the player is looking for a hold.
    return min(free, key=lambda at: abs(at - home) + 4 * max(0, (at - home).imag), default=home)


def _rim(half: complex, angle: float) -> complex:
    way = cmath.rect(1, angle)
    x, y = (math.copysign(abs(part) ** SQUARENESS, part) for part in (way.real, way.imag))
    return complex(x * half.real, y * half.imag)


def _balloon(seat: int, lines: list[str]) -> tuple[Drawing, complex]:
    sketch = Sketch(lines[0])
    width = max(lettering.measure(line, TEXT_SIZE, Font.HEADING) for line in lines)
    half = complex(max(width, 30), LINE_STEP * len(lines)) / 2 * (0.96 + 0.06 * len(lines))
    half += PADDING
    rim = [_rim(half, math.tau * (step + 0.5) / 28) + sketch.jitter(0.7) for step in range(28)]
    sketch.fill([point + 5 + 6j for point in rim], SHADOW)
    sketch.fill(rim, WHITE)
    lining = [point - unit(point) * 4 for point in rim]
    sketch.stroke(through([*lining, lining[0]]), SEATS[seat].toward(WHITE, 0.5), 6)
    sketch.stroke(through([*rim[16:], *rim[:18]]), INK, 3.6)
    for number, line in enumerate(lines):
        at = LINE_STEP * 1j * (number - (len(lines) - 1) / 2) - 2 - 1j
        sketch.text(line, at, TEXT_SIZE, SEATS[seat].toward(INK, 0.45), Font.HEADING, angle=-0.02)
    return sketch.done(), half


def _tail(half: complex, speaker: complex, clearance: float) -> Drawing:
    """From the bubble's edge toward the speaker, who is placed from its middle."""
    way = unit(speaker) or 1j
    power = 2 / SQUARENESS
    out = (abs(way.real / half.real) ** power + abs(way.imag / half.imag) ** power) ** (-1 / power)
    length = min(3 * TAIL, max(TAIL / 2, abs(speaker) - out - clearance))
    root, tip = way * out, way * (out + length)
    outward = unit(
        complex(
            math.copysign(abs(root.real / half.real) ** (power - 1), way.real) / half.real,
            math.copysign(abs(root.imag / half.imag) ** (power - 1), way.imag) / half.imag,
        )
    )
    left, right = (root + outward * (side * TAIL_ROOT * 1j - 1.5) for side in (1, -1))
    sketch = Sketch()
    sketch.fill([left - outward * 8, left, tip, right, right - outward * 8], WHITE)
    for end in (left, right):
        sketch.stroke(through([end, tip]), INK, 3.6, lift=0.85)
    return sketch.done()


def _paint_bubble(
    canvas: Canvas, bubble: _Bubble, at: complex, head: complex, frame: Frame, age: float
) -> None:
    clearance, scale = HEAD_RADIUS + HAIR, bubble.size / frame.zoom
    tail = _tail(bubble.half, (head - at) / scale, clearance / scale)
    size = pop(age / POP_S) * min(1.0, (SHOWN_S - age) / FADE_S) ** 0.5
    mouth = at + unit(head - at) * (bubble.half.imag + TAIL) * scale  # it grows from its tail
    at = mouth + (at - mouth) * size
    canvas.put(bubble.picture + tail, at / frame.turn, scale * size / frame.turn)
