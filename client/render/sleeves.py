"""An arm's strokes: a sleeve of ink, of stone or of stretch ink, and a chain's glow."""

from client.render.colours import GRAPHITE, INK, STONE, Colour
from client.render.inks import RIM, RIM_WIDTH, Ink
from client.render.sketch import Curve, Drawing, straight, stroke_mark
from levels.polygons import unit
from protocol.vocabulary import HEAD_RADIUS, LEFT, STRAIN_WARNING

WIDTHS = (7.5, 6.0, 4.4)  # px of colour at the shoulder, the elbow and the wrist
EDGE = 3.8  # px that the ink adds
STONE_GIRTH, CHAIN_GIRTH, STRETCHED_GIRTH = 1.3, 1.35, 0.8  # of those
TORN_GIRTH = 0.4  # of them too, as its grip is about to tear
STRAINED_PEN = Colour.of("#e0241b")
STRETCH_INK = Colour.of("#8a55c9")
HOLLOW_LINE, SHEEN_WIDTH = 1.8, 0.42  # px, and a share of the colour's width
STRIPE = 0.22  # of the length of half an arm
GLOW_WIDTH = 27.0  # px
SLACK_GLOW, TAUT_GLOW = Colour.of("#ffe14a").faded(0.4), Colour.of("#ff5a2b").faded(0.5)

Bones = tuple[Curve, Curve]  # from the shoulder to the elbow, and on to the wrist


def strain_of(load: float) -> float:
    """From 0 at the warning to 1 at the tear, and less than 0 for an arm at ease."""
    return (min(load, 1.0) - STRAIN_WARNING) / (1 - STRAIN_WARNING)


def sleeve(bones: Bones, ink: Ink, side: int, load: float, girth: float) -> Drawing:
    """The left one is striped."""
    if load > STRAIN_WARNING:
        strain = strain_of(load)
        girth *= 1 - (1 - TORN_GIRTH) * strain
        ink = ink._replace(pen=ink.pen.toward(STRAINED_PEN, strain))
    marks = _hollow_tube(bones, girth) if ink.hollow else _inked_tube(bones, ink, girth)
    if side == LEFT:
        marks += [
            stroke_mark(_stripe(half, start), ink.stripe, (width * girth,) * 2, (False, False))
            for half, width in zip(bones, WIDTHS[1:], strict=True)
            for start in (0.2, 0.7)
        ]
    return b"".join(marks)


def stone_sleeve(bones: Bones) -> Drawing:
    upper, lower = bones
    _, middle, wrist = (width * STONE_GIRTH for width in WIDTHS)
    cracks = [_crack(upper, 0.62, middle), _crack(lower, 0.2, middle), _crack(lower, 0.5, wrist)]
    return b"".join(_tube(bones, GRAPHITE, STONE, STONE_GIRTH) + cracks)


def coils(bones: Bones) -> Drawing:
    """Turns of stretch ink round an arm, as on a spring."""
    marks = []
    for half in bones:
        for start in (0.15, 0.45, 0.75):
            at, further = _stripe(half, start)[1:3]
            way = unit(further - at)
            turn = (at - 9j * way, at + (7 - 7j) * way, at + (9 + 7j) * way, at + (3 + 9j) * way)
            marks.append(stroke_mark(turn, STRETCH_INK, (3.4, 3.4)))
    return b"".join(marks)


def _glow_colour(tension: float) -> Colour:
    return SLACK_GLOW.toward(TAUT_GLOW, min(1.0, tension / STRAIN_WARNING))


def halo(tension: float) -> Drawing:
    """Carries a chain's glow round a head."""
    width = 2 * HEAD_RADIUS + GLOW_WIDTH - WIDTHS[0] - EDGE
    return stroke_mark(straight(0j, 0.1), _glow_colour(tension), (width, width))


def glow(bones: Bones, at_head: float, at_hand: float) -> Drawing:
    """A highlighter's line under one link, which warms toward its tauter end."""
    return b"".join(
        stroke_mark(
            half,
            _glow_colour(at_head + (at_hand - at_head) * along),
            (GLOW_WIDTH, GLOW_WIDTH),
            (False, False),
        )
        for half, along in zip(bones, (0.35, 0.9), strict=True)
    )


def _tube(bones: Bones, ink: Colour, colour: Colour, girth: float) -> list[Drawing]:
    upper, lower = bones
    root, middle, wrist = WIDTHS[0] * girth, WIDTHS[1] * girth, WIDTHS[2] * girth
    return [
        stroke_mark(upper, ink, (root + EDGE, middle + EDGE)),
        stroke_mark(lower, ink, (middle + EDGE, wrist + EDGE)),
        stroke_mark(upper, colour, (root, middle)),
        stroke_mark(lower, colour, (middle, wrist)),
    ]


def _inked_tube(bones: Bones, ink: Ink, girth: float) -> list[Drawing]:
    marks = _tube(bones, ink.pen, ink.colour, girth)
    if ink.sheen:
        for half, first, last in zip(bones, WIDTHS, WIDTHS[1:], strict=False):
            share = girth * (1.0 if ink.sheen_grain else SHEEN_WIDTH)
            widths = (first * share, last * share)
            marks.append(stroke_mark(half, ink.sheen, widths, grain=ink.sheen_grain))
    return marks


def _hollow_tube(bones: Bones, girth: float) -> list[Drawing]:
    edges = []
    for (a, b, c, d), first, last in zip(bones, WIDTHS, WIDTHS[1:], strict=False):
        start = unit(b - a) * 0.5j * (first * girth + HOLLOW_LINE)
        end = unit(d - c) * 0.5j * (last * girth + HOLLOW_LINE)
        edges += [
            (a + start, b + start, c + end, d + end),
            (a - start, b - start, c - end, d - end),
        ]
    return [
        stroke_mark(edge, paint, (width, width))
        for paint, width in ((RIM, HOLLOW_LINE + RIM_WIDTH), (INK, HOLLOW_LINE))
        for edge in edges
    ]


def _crack(arm: Curve, start: float, width: float) -> Drawing:
    at, further = _stripe(arm, start)[1:3]
    way = unit(further - at) * width
    bend = (at - 0.6j * way, at + 0.5 * way, at - 0.3 * way, at + (0.3 + 0.6j) * way)
    return stroke_mark(bend, GRAPHITE, (1.5, 1.1))


def _stripe(arm: Curve, start: float) -> Curve:
    a, b, c, d = arm
    t, s = start, 1 - start
    first = s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d
    t, s = t + STRIPE, s - STRIPE
    last = s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d
    return (first, first, last, last)
