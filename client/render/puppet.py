"""Draws one player: a face that reacts, two arms that whip, and a left and a right mitten."""

import cmath
import math
from functools import cache

from client.render.canvas import Canvas
from client.render.colours import INK, SEATS, WHITE, Pens
from client.render.drawings import drawing
from client.render.sketch import Curve, Drawing, Sketch, stroke_mark
from client.render.spring import Spring
from client.session.moment import Figure
from client.words import N_, _
from levels.polygons import unit
from protocol.packets import Hand
from protocol.vocabulary import (
    HEAD_RADIUS,
    LEFT,
    NO_GRIP,
    REACH,
    STRAIN_WARNING,
    HandPose,
    limit,
)

ARM_WIDTHS = (8.0, 5.0)  # px of colour at the shoulder and the wrist
ARM_EDGE = 4.2  # px that the ink adds
ELBOW_SPRING = (19.0, 0.33)  # rad/s and damping: loose enough to whip
MAX_STRETCH, STRETCH_SPEED = 0.28, 5000.0  # the head lengthens by speed / STRETCH_SPEED
SQUASH, SQUASH_S = 0.75, 0.18
POP_IN_S = 0.3
WINCE_S = 0.4
GLEE_SPEED, FRIGHT_SPEED = 520.0, 800.0  # px/s
BLINK_EVERY_S, BLINK_S = 3.7, 0.11
OPEN_EYED = frozenset({"calm", "keen", "strain", "glee", "fright"})
MITTENS = {
    HandPose.OPEN: "open",
    HandPose.REACHING: "reaching",
    HandPose.GRASPING: "grasping",
    HandPose.FIST: "fist",
}
# Translators: one letter each, written on the left and the right mitten.
INITIALS = (N_("L"), N_("R"))


@cache
def head(seat: int, expression: str) -> Drawing:
    pens = Pens.of_seat(seat)
    parts = ("skull", f"hair-{seat}", f"mark-{seat}", expression)
    return b"".join(drawing("cast", part, pens) for part in parts)


@cache
def pupils(expression: str) -> Drawing:
    name = "pupils-small" if expression == "fright" else "pupils"
    return drawing("cast", name, Pens()) if expression in OPEN_EYED else b""


@cache
def mitten(seat: int, side: int, pose: HandPose) -> Drawing:
    """Points along +x. The left is white and the right is solid colour, as each one's sleeve is."""
    colour = WHITE if side == LEFT else SEATS[seat]
    return drawing("cast", MITTENS[pose], Pens(accent=colour))


@cache
def initial(side: int) -> Drawing:
    sketch = Sketch()
    for weight in (-0.5, 0.5):
        sketch.text(_(INITIALS[side]), weight, 19, INK if side == LEFT else WHITE)
    return sketch.done()


def expression(figure: Figure) -> str:
    held = any(hand.grip != NO_GRIP for hand in figure.hands)
    if figure.arrived:
        return "cheer"
    if max(hand.load for hand in figure.hands) > STRAIN_WARNING:
        return "strain"
    if not held and figure.velocity.imag > FRIGHT_SPEED:
        return "fright"
    if abs(figure.velocity) > GLEE_SPEED:
        return "glee"
    return "keen" if held else "calm"


class Puppet:
    def __init__(self, figure: Figure, born: float) -> None:
        self._seat, self._born = figure.seat, born
        self._elbows = [Spring((hand.at - figure.head) / 2, *ELBOW_SPRING) for hand in figure.hands]
        self._tilt = Spring(0, 12, 0.55)
        self._gaze = Spring(0, 22)
        self._struck_at, self._struck_way = -math.inf, 1j
        self._expression, self._expression_until = "calm", 0.0

    def strike(self, way: complex, now: float) -> None:
        self._struck_at, self._struck_way = now, unit(way) or 1j

    def paint(self, canvas: Canvas, figure: Figure, now: float, seconds: float) -> None:
        wrists = [
            self._paint_arm(canvas, figure, side, hand, seconds)
            for side, hand in enumerate(figure.hands)
        ]
        self._paint_head(canvas, figure, now, seconds)
        for side, (hand, way) in enumerate(zip(figure.hands, wrists, strict=True)):
            picture = mitten(self._seat, side, hand.pose)
            if side == LEFT:
                canvas.put(picture, hand.at, 0, skew=way)
            else:
                canvas.put(picture, hand.at, way)
            canvas.put(initial(side), hand.at)

    def _paint_arm(
        self, canvas: Canvas, figure: Figure, side: int, hand: Hand, seconds: float
    ) -> complex:
        """Returns the way that the hand points."""
        span = hand.at - figure.head
        outward = -1 if side == LEFT else 1
        # A slack arm bows as far as its length lets it: outward, and up like a shrug.
        slack = math.sqrt(max(0.0, REACH**2 - abs(span) ** 2)) * 0.42
        sideways = unit(span) * 1j
        bow = sideways * math.tanh(3 * (sideways.real * outward - 0.8 * sideways.imag))
        middle = figure.head + span / 2
        # The elbow is sprung in the head's frame, so steady flight does not drag it.
        elbow = self._elbows[side].chase(span / 2 + bow * slack, seconds)
        taut = min(1.0, hand.load * 8)
        bend = limit(figure.head + elbow - middle, slack + 22 * (1 - taut) + 2)
        shoulder = figure.head + unit(unit(span / 2 + bend) + 0.45 * outward) * (HEAD_RADIUS - 5)
        arm = (
            shoulder,
            middle + bend * 1.3 - span * 0.1,
            middle + bend * 0.8 + span * 0.2,
            hand.at,
        )

        thin = 1 - 0.6 * max(0.0, hand.load - STRAIN_WARNING) / (1 - STRAIN_WARNING)
        root, wrist = ARM_WIDTHS[0] * thin, ARM_WIDTHS[1] * thin
        colour = SEATS[self._seat]
        marks = b""
        for paint, edge in ((INK, ARM_EDGE), (WHITE if side == LEFT else colour, 0.0)):
            marks += stroke_mark(arm, paint, (root + edge, wrist + edge))
        if side == LEFT:
            for start in (0.08, 0.29, 0.5, 0.71):
                width = root + (wrist - root) * start
                marks += stroke_mark(_stripe(arm, start), colour, (width, width), (False, False))
        canvas.put(marks)
        return unit(hand.at - arm[2]) or 1

    def _paint_head(self, canvas: Canvas, figure: Figure, now: float, seconds: float) -> None:
        free = [hand.at - figure.head for hand in figure.hands if hand.grip == NO_GRIP]
        held = [hand.at - figure.head for hand in figure.hands if hand.grip != NO_GRIP]
        # It hangs from what it holds overhead, and leans into its speed.
        lean = sum(unit(arm).real * 0.55 for arm in held if arm.imag < -20)
        lean += max(-0.3, min(0.3, figure.velocity.real / 2500))
        turn = cmath.rect(_pop((now - self._born) / POP_IN_S), self._tilt.chase(lean, seconds).real)
        gaze = self._gaze.chase(limit(sum(free) / REACH + figure.velocity / 700), seconds)

        since_struck = now - self._struck_at
        if since_struck < SQUASH_S:
            way, stretch = self._struck_way, 1 + (SQUASH - 1) * (1 - since_struck / SQUASH_S) ** 2
        else:
            way = unit(figure.velocity) or 1
            stretch = 1 + min(MAX_STRETCH, abs(figure.velocity) / STRETCH_SPEED)
        even, skew = (stretch + 1 / stretch) / 2, (stretch - 1 / stretch) / 2 * way * way

        face = self._face(figure, now)
        placing = (turn * even, 1.0, skew * turn.conjugate())
        canvas.put(head(self._seat, face), figure.head, *placing)
        canvas.put(pupils(face), figure.head + gaze * 3, *placing)

    def _face(self, figure: Figure, now: float) -> str:
        if now - self._struck_at < WINCE_S:
            return "wince"
        wanted = expression(figure)
        if wanted != self._expression and now >= self._expression_until:
            # Each face is held a moment, or one on a threshold would flicker.
            self._expression, self._expression_until = wanted, now + 0.2
        blinking = (now + self._seat * 1.3) % BLINK_EVERY_S < BLINK_S
        return "blink" if blinking and self._expression == "calm" else self._expression


def _pop(share: float) -> float:
    """Grows from nothing to 1, a little past it on the way."""
    left = 1 - min(1.0, max(0.02, share))
    return 1 - left * left * (2.7 * left - 1.7)


def _stripe(arm: Curve, start: float) -> Curve:
    a, b, c, d = arm
    first, last = (
        (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
        for t in (start, start + 0.11)
    )
    return (first, first, last, last)
