"""A dotted silhouette. Each part lights up when it is filled, and a ring counts the hold."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from client.render.canvas import Canvas
from client.render.colours import YELLOW, Colour, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.pose_names import pose_name
from client.render.sketch import MARK, Drawing, Sketch, straight, stroke_mark
from client.render.toys.picture import Easel, Picture, Sight
from client.session.moment import Figure
from levels import poses, props
from levels.polygons import box_round, unit
from protocol.vocabulary import Mode, SeatState

HEAD, HAND = 35.0, 23.0  # px: radii that show round a player who fits
RING = 52.0  # px
RING_STEPS = 36
DASH = 15.0  # px from one to the next
NOTICE = 260.0  # px: a head further from a stance than this lights none of it
MARGIN = 170.0  # px round the pose, for its name and its cheer


class _Spot(NamedTuple):
    at: complex
    glow: Drawing


def pose_outline(prop: props.PoseOutline, easel: Easel) -> Picture:
    pose, pens = poses.placed(prop), easel.pens
    box = box_round([place for stance in pose for place in (stance.head, *stance.hands)])
    silhouette = b"".join(_silhouette(stance, easel.sketch(), pens) for stance in pose)
    label = easel.sketch()
    top = min(box.top - HAND, *(stance.head.imag - RING for stance in pose))
    label_at = complex(box.centre.real, top - 44)
    label.text(pose_name(prop.pose_id), 0j, 38, pens.accent, Font.HEADING, angle=-0.04)
    name, ring = label.done(), _ring(pens)
    head_glow, hand_glow = _glow(HEAD, pens), _glow(HAND, pens)
    spots = [
        [_Spot(stance.head, head_glow), *(_Spot(hand, hand_glow) for hand in stance.hands)]
        for stance in pose
    ]
    tick, twinkle = drawing("things", "tick", pens), drawing("prizes", "twinkle", Pens())

    def paint_under(canvas: Canvas, sight: Sight) -> None:
        done = sight.mark.mode == Mode.DONE
        canvas.put(silhouette, opacity=0.4 if done else 1.0)
        canvas.put(name, label_at)
        if done:
            canvas.put(tick, label_at - 36j, 1.1)
            return
        for stance, parts in zip(pose, spots, strict=True):
            filled = _best_fit(stance, sight.scene.figures, prop.tolerance)
            for spot, lit in zip(parts, filled, strict=True):
                if lit:
                    canvas.put(spot.glow, spot.at)

    def paint_over(canvas: Canvas, sight: Sight) -> None:
        mode, share = sight.mark.mode, sight.mark.amount
        for stance in pose:
            if mode == Mode.BUSY:
                canvas.put(ring, stance.head, opacity=0.2)
                canvas.put(ring[: 2 * MARK.size * math.ceil(share * RING_STEPS)], stance.head)
            elif mode == Mode.DONE and share < 1:
                spread, fading = 1 - (1 - share) ** 3, 1 - share
                canvas.put(ring, stance.head, 1 + 0.5 * spread, fading**3)
                for number in range(10):
                    way = cmath.rect(RING + (60 + number % 2 * 35) * spread, number * math.tau / 10)
                    canvas.put(twinkle, stance.head + way, cmath.rect(1.6 * fading, share * 3))

    return Picture(under=paint_under, over=paint_over, box=box.grown(MARGIN))


def _best_fit(
    stance: poses.Stance, figures: Sequence[Figure], tolerance: float
) -> tuple[bool, bool, bool]:
    fits = (
        stance.fit(figure.head, (figure.hands[0].at, figure.hands[1].at), tolerance)
        for figure in figures
        if figure.state in (SeatState.ALIVE, SeatState.FROZEN)
        and abs(figure.head - stance.head) < NOTICE + tolerance
    )
    return max(fits, key=sum, default=(False, False, False))


def _silhouette(stance: poses.Stance, sketch: Sketch, pens: Pens) -> Drawing:
    """A hand that must hold on is a fist, and the face's arrow says where to push the stick."""
    head, ink, wash = stance.head, pens.ink.faded(0.8), pens.accent.faded(0.14)
    for number, hand in enumerate(dict.fromkeys(stance.hands)):
        way = unit(hand - head)
        start, end = head + way * HEAD, hand - way * HAND
        sketch.marker(start + way * 8, end - way * 8, wash, 18)
        for side in (9j * way, -9j * way):
            dashes = max(1, round(abs(end - start) / DASH))
            step = (end - start) / dashes
            for dash in range(dashes):
                _dash(sketch, start + side + step * (dash + 0.25), step / 2, ink)
        _dotted_circle(sketch, hand, HAND, ink, wash)
        if number < stance.grips:
            sketch.disc(hand, 9 + 9j, ink)
        else:
            for spread in (-0.7, 0, 0.7):
                finger = way * cmath.rect(1, spread)
                _dash(sketch, hand - way * 8 + finger * 8, finger * 12, ink)
        if stance.hands[0] == stance.hands[1]:
            above = min(way * 44j, way * -44j, key=lambda side: side.imag)
            sketch.text("\u00d72", hand + above, 34, ink, Font.HEADING)
    _dotted_circle(sketch, head, HEAD, ink, wash)
    tip = head + stance.stick * 18
    sketch.line(head - stance.stick * 18, tip, pens.accent, 5)
    for spread in (0.65, -0.65):
        sketch.line(tip, tip - stance.stick * cmath.rect(15, spread), pens.accent, 5)
    return sketch.done()


def _dash(sketch: Sketch, start: complex, span: complex, colour: Colour) -> None:
    sketch.add(stroke_mark(straight(start, start + span + sketch.jitter(0.7)), colour, (3.2, 3.2)))


def _dotted_circle(sketch: Sketch, at: complex, radius: float, ink: Colour, wash: Colour) -> None:
    sketch.disc(at, radius * (1 + 1j), wash)
    dashes = round(math.tau * radius / DASH)
    for dash in range(dashes):
        spoke = cmath.rect(1, math.tau * dash / dashes)
        _dash(sketch, at + spoke * (radius - DASH / 4 * 1j), spoke * DASH / 2 * 1j, ink)


def _glow(radius: float, pens: Pens) -> Drawing:
    """Its line is unbroken, which shows without colour too."""
    sketch, radii = Sketch(), radius * (1 + 1j)
    sketch.disc(0j, radii, YELLOW.faded(0.75))
    sketch.ring(0j, radii, pens.ink, 4)
    return sketch.done()


def _ring(pens: Pens) -> Drawing:
    """Two marks for each step, clockwise from the top, so that a slice of it is an arc."""
    rim = [cmath.rect(RING, math.tau * step / RING_STEPS) / 1j for step in range(RING_STEPS + 1)]
    return b"".join(
        stroke_mark(straight(rim[step], rim[step + 1]), pens.accent, (10, 10))
        + stroke_mark(straight(rim[step] * 1.1, rim[step + 1] * 1.1), pens.ink, (2.4, 2.4))
        for step in range(RING_STEPS)
    )
