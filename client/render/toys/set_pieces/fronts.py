"""The looks of a tide. Each is drawn with its front along x, and what it has taken below."""

import cmath
import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, RED, WHITE, Colour
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, straight, stroke_mark, through, triangle_mark
from client.render.toys.set_pieces.desk import JOINT, timber
from client.render.toys.set_pieces.signs import art
from levels.polygons import Box

TILE = 720.0  # px along the front, after which its drawing repeats
SKIRT = 90.0  # px behind the front that a tile covers
RED_PEN = RED.toward(INK, 0.25)
SNOW, SNOW_SHADE = Colour.of("#fbfdff"), Colour.of("#c3daee")
SNOW_PEN = BLUE.toward(INK, 0.35)
FIRE, FIRE_HEART, SMOKE = map(Colour.of, ("#f08a2c", "#ffd95a", "#a9adb5"))
DEBRIS = ("fir", "snowman", "skis")
CLUTTER = ("knot", "paperclip", "knot", "stub", "knot")
CLUTTER_SPACING = 430.0  # px
SHY = 150.0  # px from a head
PLANK = TILE / 3


class Stretch(NamedTuple):
    """The part of a front that is in view."""

    origin: complex
    turn: complex
    ends: tuple[float, float]  # in tiles
    depth: float  # px from the front to the far side of the view
    reached: float  # px from its start
    stir: float  # from 0 when it is still, through its tell, to 1 when it moves
    seconds: float
    view: Box
    heads: list[complex]

    @property
    def tiles(self) -> range:
        return self.places(1)

    def at(self, x: float, y: float = 0.0) -> complex:
        return self.origin + complex(x, y) * self.turn

    def put_debris(self, canvas: Canvas, name: str, at: complex, turn: complex) -> None:
        """It fades near a head, which it would otherwise hide just when that matters most."""
        gap = min((abs(head - at) for head in self.heads), default=SHY)
        canvas.put(art(name), at, turn, min(1.0, gap / SHY) ** 3)

    def places(self, count: int) -> range:
        """Numbers for so many things to a tile, which stay the same as the view moves."""
        return range(math.floor(count * self.ends[0]), math.ceil(count * self.ends[1]))

    def behind(self, y: float) -> list[complex]:
        """All that is in view beyond this depth."""
        left, right, far = self.tiles.start * TILE, self.tiles.stop * TILE, max(y, self.depth) + 1
        return [self.at(left, y), self.at(right, y), self.at(right, far), self.at(left, far)]


def avalanche(canvas: Canvas, stretch: Stretch) -> None:
    """Ranks of snowballs that roll as far as it has come, and what they have picked up."""
    seconds, turn, stir = stretch.seconds, stretch.turn, stretch.stir
    rolling = 1 if turn.imag >= 0 else -1
    for place in stretch.places(2):
        tossed = math.sin(stretch.reached / 45 + place * 1.9)
        at = stretch.at((place + 0.5 * luck_of(place)) * TILE / 2, 4 + 10 * tossed)
        stretch.put_debris(
            canvas, DEBRIS[place % len(DEBRIS)], at, turn * cmath.rect(1, 0.45 * tossed)
        )
    for tile in stretch.tiles:
        canvas.put(_icicles(), stretch.at(tile * TILE, 3 * stir * math.sin(seconds * 11)), turn)
    wash(
        canvas,
        stretch,
        SNOW.toward(SNOW_SHADE, 0.45),
        Pattern.STIPPLE,
        SNOW_SHADE.toward(BLUE, 0.3),
    )
    for count, depth, size in ((3, 330, 1.9), (5, 185, 1.35), (8, 62, 0.92)):
        if depth - 60 * size > stretch.depth:
            continue
        for place in stretch.places(count):
            luck = luck_of(place + count)
            jostle = (2 + 7 * stir) * math.sin(seconds * 5 + place * 2.4)
            at = stretch.at(place * TILE / count, depth + jostle + 22 * (luck - 0.5) * size)
            roll = cmath.rect(size * (0.85 + 0.3 * luck), rolling * stretch.reached / 45 / size)
            canvas.put(_snowball(), at, roll * cmath.rect(1, 9 * luck))
    _throw(canvas, stretch, _flake(), 9)


def exhaust(canvas: Canvas, stretch: Stretch) -> None:
    """Tongues of flame, with smoke rolling ahead of them."""
    seconds, turn = stretch.seconds, stretch.turn
    for place in stretch.places(6):
        risen = (seconds * 0.3 + luck_of(place)) % 1
        at = stretch.at((place + luck_of(place + 5)) * TILE / 6, 20 - 110 * risen)
        canvas.put(_smoke(), at, cmath.rect(0.6 + 0.7 * risen, place + risen), 0.7 * (1 - risen))
    wash(canvas, stretch, FIRE, Pattern.STREAK, FIRE_HEART)
    for place in stretch.places(9):
        lick = 1 + (0.08 + 0.14 * stretch.stir) * math.sin(seconds * 5 + 9 * luck_of(place))
        at = stretch.at(place * TILE / 9, SKIRT + 6)
        canvas.put(_flame(), at, turn * (1 + lick) / 2, skew=turn * (1 - lick) / 2)


def tear(canvas: Canvas, stretch: Stretch) -> None:
    """The sheet ends in a ragged white edge, and the desk under it stays where it is."""
    if stretch.depth > -SKIRT:
        _desk(canvas, stretch)
    tug = 2 * stretch.stir * math.sin(stretch.seconds * 13)
    for tile in stretch.tiles:
        canvas.put(_torn_edge(), stretch.at(tile * TILE, tug), stretch.turn)
    _throw(canvas, stretch, _shred(), 6, way=1)


def _desk(canvas: Canvas, stretch: Stretch) -> None:
    canvas.put(timber(stretch.behind(12)))
    far = max(stretch.depth, 12)
    joints = stretch.places(3)
    lines = (straight(stretch.at(at * PLANK, 12), stretch.at(at * PLANK, far)) for at in joints)
    canvas.put(b"".join(stroke_mark(line, JOINT, (4, 4), grain=0.3) for line in lines))
    rows = min(stretch.depth, abs(stretch.view.size)) / CLUTTER_SPACING
    furthest = math.floor((stretch.depth - stretch.reached) / CLUTTER_SPACING)
    for row in range(furthest - min(8, math.ceil(rows)), furthest + 1):
        for plank in joints[(joints.start + row) % 2 :: 2]:
            luck = luck_of(plank * 7 + row * 3)
            depth = (row + 0.6 * luck) * CLUTTER_SPACING + stretch.reached
            if depth > SKIRT:
                name = CLUTTER[(plank + 3 * row) % len(CLUTTER)]
                lying = stretch.turn * (1j if name == "knot" else cmath.rect(1, 40 * luck))
                at = stretch.at((plank + 0.5) * PLANK, depth)
                canvas.put(art(name), at, lying, min(1.0, (depth - SKIRT) / 40))


def luck_of(place: int) -> float:
    return math.sin(place * 12.9898) * 43758.5453 % 1


def wash(canvas: Canvas, stretch: Stretch, colour: Colour, pattern: Pattern, lines: Colour) -> None:
    """Everything behind the tiles. Its pattern travels with the front."""
    a, b, c, d = (corner - stretch.origin for corner in stretch.behind(SKIRT - 10))
    halves = (triangle_mark(half, colour, pattern, lines) for half in ((a, b, c), (a, c, d)))
    canvas.put(b"".join(halves), stretch.origin)


def _throw(canvas: Canvas, stretch: Stretch, bit: Drawing, count: int, way: int = -1) -> None:
    """Bits that fly off the front while it stirs: so many from each tile."""
    for place in stretch.places(count):
        if (luck := luck_of(place)) < stretch.stir:
            flown = (stretch.seconds * (0.6 + 0.5 * luck) + 7 * luck) % 1
            x = place * TILE / count + 140 * (luck - 0.5) * flown
            at = stretch.at(x, way * (20 + 170 * flown * (1 - flown / 2) * (0.6 + luck)))
            spin = cmath.rect(0.6 + 0.6 * luck, 5 * flown + place)
            canvas.put(bit, at, spin, min(1.0, 3 * (1 - flown), 12 * flown))


def ragged(sketch: Sketch, pitch: float, low: float, high: float) -> list[complex]:
    """A ragged line across one tile, which ends as it starts."""
    count = round(TILE / pitch)
    inner = [
        complex(
            (tooth + sketch.luck.uniform(-0.35, 0.35)) * TILE / count,
            (high if tooth % 2 else low) + (high - low) * sketch.luck.uniform(-0.3, 0.3),
        )
        for tooth in range(1, count)
    ]
    return [low * 1j, *inner, TILE + low * 1j]


def _zigzag(sketch: Sketch, points: list[complex], colour: Colour, width: float) -> None:
    for a, b in pairwise(points):
        sketch.add(stroke_mark(straight(a, b), colour, (width, width), grain=0.08, swell=1))


@cache
def _icicles() -> Drawing:
    sketch = Sketch("icicles")
    teeth = ragged(sketch, 20, 10, -20)
    sketch.fill([*teeth, complex(TILE, SKIRT), SKIRT * 1j], SNOW_SHADE, Pattern.MARKER)
    _zigzag(sketch, teeth, RED_PEN, 4)
    return sketch.done()


@cache
def _snowball() -> Drawing:
    sketch = Sketch("snowball")
    sketch.disc(0j, 54 + 54j, SNOW)
    lobes = [cmath.rect(52, math.tau * lobe / 7) for lobe in range(8)]
    for a, b in pairwise(lobes):
        sketch.disc((a + b) * 0.42, 21 + 21j, SNOW)
        sketch.stroke([(a, a * 0.88 + b * 0.45, a * 0.45 + b * 0.88, b)], SNOW_PEN, 3)
    swirl = [cmath.rect(5 + 3.3 * step, 0.85 * step) for step in range(11)]
    sketch.stroke(through(swirl), SNOW_SHADE.toward(BLUE, 0.25), 3.4, lift=0.3)
    return sketch.done()


@cache
def _flake() -> Drawing:
    sketch = Sketch("flake")
    sketch.disc(0j, 9 + 8j, SNOW)
    sketch.ring(0j, 9 + 8j, SNOW_PEN, 2.2)
    return sketch.done()


@cache
def _shred() -> Drawing:
    sketch = Sketch("shred")
    corners = [-30 - 12j, -12 - 20j, -4 - 11j, 22 - 19j, 31 + 4j, 14 + 8j, 8 + 20j, -22 + 13j]
    sketch.fill([corner + 4 + 5j for corner in corners], JOINT.faded(0.4))
    sketch.fill(corners, WHITE)
    sketch.line(-25 + 0j, 27 - 3j, BLUE.faded(0.5), 1.8)
    return sketch.done()


@cache
def _torn_edge() -> Drawing:
    sketch = Sketch("tear")
    inner, outer = ragged(sketch, 30, -8, -24), ragged(sketch, 18, 20, 34)
    for drop in (8, 18):
        shadow = [point + drop * 1j for point in outer]
        sketch.fill([0j, complex(TILE), *reversed(shadow)], JOINT.faded(0.35))
    sketch.fill([*inner, *reversed(outer)], WHITE)
    for root in outer[1:-1:2]:
        sketch.line(root - 5j, root + 7j + sketch.jitter(4), WHITE, 1.8)
    _zigzag(sketch, inner, RED_PEN, 4)
    stationery.tape(sketch, complex(TILE * 0.4, -4), 1.35, 84)
    return sketch.done()


@cache
def _flame() -> Drawing:
    sketch = Sketch("flame")
    tongue = [
        -56 + 0j,
        -44 - 48j,
        -28 - 40j,
        -14 - 88j,
        4 - 116j,
        16 - 70j,
        32 - 80j,
        46 - 40j,
        56 + 0j,
    ]
    sketch.fill(tongue, FIRE, Pattern.MARKER)
    sketch.fill([point * 0.58 for point in tongue], FIRE_HEART)
    for start, end in pairwise(tongue[1:-1]):
        sketch.line(start, end, RED_PEN, 3.4)
    return sketch.done()


@cache
def _smoke() -> Drawing:
    sketch = Sketch("smoke")
    for at in (-20 + 6j, 20 + 8j, -12j):
        sketch.disc(at, 26 + 24j, SMOKE, Pattern.MARKER)
    return sketch.done()
