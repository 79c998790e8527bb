"""An arm's strokes: a sleeve of ink, of stone or of stretch ink, and a chain's glow."""

from functools import cache, lru_cache
from itertools import pairwise

from client.render.colours import GRAPHITE, INK, STONE, Colour
from client.render.inks import RIM, RIM_WIDTH, Ink
from client.render.sketch import Curve, Drawing, course, nib, straight, stroke_mark
from levels.polygons import unit
from protocol.vocabulary import HEAD_RADIUS, LEFT, STRAIN_WARNING

WIDTHS = (7.5, 6.0, 4.4)  # px of colour at the shoulder, the elbow and the wrist
EDGE = 3.8  # px that the ink adds
STONE_GIRTH, CHAIN_GIRTH, STRETCHED_GIRTH = 1.3, 1.35, 0.8  # of those
TORN_GIRTH = 0.4  # of them too, as its grip is about to tear
STRAINED_PEN = Colour.of("#e0241b")
STONE_INK = Ink(STONE, pen=GRAPHITE)
STRETCH_INK = Colour.of("#8a55c9")
HOLLOW_LINE, SHEEN_WIDTH = 1.8, 0.42  # px, and a share of the colour's width
HOLLOW_LINES = (nib(RIM, (HOLLOW_LINE + RIM_WIDTH,) * 2), nib(INK, (HOLLOW_LINE,) * 2))
STRIPE = 0.22  # of the length of half an arm
GLOW_WIDTH = 27.0  # px
HALO, HALO_WIDTH = course(straight(0j, 0.1)), 2 * HEAD_RADIUS + GLOW_WIDTH - WIDTHS[0] - EDGE
WARMEST = 255  # steps from the slack colour to the taut, which is all that a screen can show
SLACK_GLOW, TAUT_GLOW = Colour.of("#ffe14a").faded(0.4), Colour.of("#ff5a2b").faded(0.5)

Bones = tuple[Curve, Curve]  # from the shoulder to the elbow, and on to the wrist
Nibs = tuple[bytes, bytes]  # for each of those


def strain_of(load: float) -> float:
    """From 0 at the warning to 1 at the tear, and less than 0 for an arm at ease."""
    return (min(load, 1.0) - STRAIN_WARNING) / (1 - STRAIN_WARNING)


def sleeve(bones: Bones, ink: Ink, side: int, load: float, girth: float) -> Drawing:
    """The left one is striped."""
    if load > STRAIN_WARNING:
        strain = strain_of(load)
        girth *= 1 - (1 - TORN_GIRTH) * strain
        ink = ink._replace(pen=ink.pen.toward(STRAINED_PEN, strain))
    marks = _hollow_tube(bones, girth) if ink.hollow else _tube(bones, _coats(ink, girth))
    return marks + _stripes(bones, ink.stripe, girth) if side == LEFT else marks


def stone_sleeve(bones: Bones) -> Drawing:
    upper, lower = bones
    _, middle, wrist = (width * STONE_GIRTH for width in WIDTHS)
    cracks = [_crack(upper, 0.62, middle), _crack(lower, 0.2, middle), _crack(lower, 0.5, wrist)]
    return _tube(bones, _coats(STONE_INK, STONE_GIRTH)) + b"".join(cracks)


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


def halo(tension: float) -> Drawing:
    """Carries a chain's glow round a head."""
    return HALO + _highlighter(_warmth(tension), HALO_WIDTH, True)


def glow(bones: Bones, at_head: float, at_hand: float) -> Drawing:
    """A highlighter's line under one link, which warms toward its tauter end."""
    (upper, lower), rise = bones, at_hand - at_head
    above = _highlighter(_warmth(at_head + 0.35 * rise), GLOW_WIDTH, False)
    below = _highlighter(_warmth(at_head + 0.9 * rise), GLOW_WIDTH, False)
    return course(upper) + above + course(lower) + below


def _warmth(tension: float) -> int:
    return min(WARMEST, round(WARMEST * tension / STRAIN_WARNING))


@cache
def _highlighter(warmth: int, width: float, capped: bool) -> bytes:
    return nib(SLACK_GLOW.toward(TAUT_GLOW, warmth / WARMEST), (width, width), (capped, capped))


def _tube(bones: Bones, coats: list[Nibs]) -> Drawing:
    upper, lower = map(course, bones)
    return b"".join([upper + above + lower + below for above, below in coats])


@lru_cache(maxsize=64)
def _coats(ink: Ink, girth: float) -> list[Nibs]:
    """From the outline up."""
    coats = [_tapering(ink.pen, girth, EDGE), _tapering(ink.colour, girth)]
    if ink.sheen:
        share = girth * (1.0 if ink.sheen_grain else SHEEN_WIDTH)
        coats.append(_tapering(ink.sheen, share, grain=ink.sheen_grain))
    return coats


def _tapering(colour: Colour, girth: float, more: float = 0.0, grain: float = 0.0) -> Nibs:
    root, middle, wrist = (width * girth + more for width in WIDTHS)
    return nib(colour, (root, middle), grain=grain), nib(colour, (middle, wrist), grain=grain)


def _stripes(bones: Bones, colour: Colour, girth: float) -> Drawing:
    marks = b""
    for half, band in zip(bones, _bands(colour, girth), strict=True):
        marks += course(_stripe(half, 0.2)) + band + course(_stripe(half, 0.7)) + band
    return marks


@lru_cache(maxsize=64)
def _bands(colour: Colour, girth: float) -> Nibs:
    above, below = (nib(colour, (width * girth,) * 2, (False, False)) for width in WIDTHS[1:])
    return above, below


def _hollow_tube(bones: Bones, girth: float) -> Drawing:
    edges = []
    for (a, b, c, d), (first, last) in zip(bones, pairwise(WIDTHS), strict=True):
        start = unit(b - a) * 0.5j * (first * girth + HOLLOW_LINE)
        end = unit(d - c) * 0.5j * (last * girth + HOLLOW_LINE)
        edges.append(course((a + start, b + start, c + end, d + end)))
        edges.append(course((a - start, b - start, c - end, d - end)))
    return b"".join([edge + line for line in HOLLOW_LINES for edge in edges])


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
