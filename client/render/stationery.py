"""The things that are stuck to the page: tape, pins, cards and sticky notes."""

import cmath
import math
from functools import lru_cache

from client.render import lettering
from client.render.colours import (
    CARD,
    COFFEE,
    HIGHLIGHTER,
    INK,
    PENCIL,
    RED,
    SHADOW,
    STICKY,
    TAPE,
    WHITE,
    Colour,
)
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, through
from levels.polygons import Polygon, rectangle, unit

NOTE_TEXT_SIZE = 31.0  # px
NOTE_SMALL_TEXT_SIZE = 24.0  # px: for a note that would run past NOTE_LINES
NOTE_LINES = 8
NOTE_PADDING = 22.0  # px
NOTE_MARGINS = (2 + 2.7j) * NOTE_PADDING  # all that a note has besides its text
NOTE_MIN_WIDTH = 140.0  # px


def centred(centre: complex, size: complex, angle: float = 0.0) -> list[complex]:
    turn = cmath.rect(1, angle)
    return rectangle(centre - size / 2 * turn, size, turn)


def tape(sketch: Sketch, centre: complex, angle: float, length: float = 110.0) -> None:
    half, rise = length / 2, length * 0.15
    torn = [complex(half + (5 if step % 2 else 0), rise * (step / 3 - 1)) for step in range(7)]
    corners = [centre + point * cmath.rect(1, angle) for point in torn + [-point for point in torn]]
    sketch.fill(corners, TAPE, Pattern.MARKER)
    sketch.outline(corners, COFFEE.faded(0.25), 1.2, graphite=False)


def pin(sketch: Sketch, at: complex, colour: Colour = RED) -> None:
    sketch.disc(at + 3 + 4j, 11 + 11j, SHADOW)
    sketch.disc(at, 10 + 10j, colour, Pattern.MARKER)
    sketch.ring(at, 10 + 10j, width=2.6)
    sketch.disc(at - 3 - 3j, 2.8 + 2.8j, WHITE)


def cut_out(sketch: Sketch, corners: Polygon) -> None:
    """The shadow and white edge of a shape that was cut from another sheet. Draw it on top."""
    sketch.fill([corner + 5 + 6j for corner in corners], SHADOW)
    sketch.outline(corners, WHITE, 11, grain=0, graphite=False)


def card(
    sketch: Sketch, centre: complex, size: complex, angle: float, colour: Colour = CARD
) -> None:
    corners = centred(centre, size, angle)
    for offset in (3 + 4j, 7 + 9j):
        sketch.fill([corner + offset for corner in corners], SHADOW.faded(0.55))
    sketch.fill(corners, colour)
    sketch.outline(corners, colour.toward(COFFEE, 0.3), 2.2, grain=0, graphite=False)


def usual_note_text_size(text: str, width: float) -> float:
    lines = lettering.wrap(text, NOTE_TEXT_SIZE, width - NOTE_MARGINS.real)
    return NOTE_TEXT_SIZE if len(lines) <= NOTE_LINES else NOTE_SMALL_TEXT_SIZE


def note_size(text: str, width: float, size: float) -> complex:
    lines = lettering.wrap(text, size, width - NOTE_MARGINS.real)
    return complex(width, len(lines) * size * lettering.LINE_HEIGHT + NOTE_MARGINS.imag)


@lru_cache(maxsize=128)  # the editor writes every note again after an edit
def sticky_note(text: str, width: float, seed: int, size: float = NOTE_TEXT_SIZE) -> Drawing:
    """Centred on the origin. It grows downward and upward to hold its text."""
    sketch, lines = Sketch(seed), lettering.wrap(text, size, width - NOTE_MARGINS.real)
    step, height = size * lettering.LINE_HEIGHT, note_size(text, width, size).imag
    angle = sketch.luck.choice((-1, 1)) * sketch.luck.uniform(0.015, 0.05)
    turn = cmath.rect(1, angle)
    card(sketch, 0j, complex(width, height), angle, STICKY)
    corner = complex(-width, -height) / 2
    sketch.fill(rectangle(corner * turn, complex(width, 30), turn), COFFEE.faded(0.07))
    tape(sketch, corner.imag * 1j * turn, angle + sketch.luck.uniform(-0.12, 0.12))
    for number, line in enumerate(lines):
        at = corner + complex(NOTE_PADDING, 1.8 * NOTE_PADDING + step * (number + 0.5))
        sketch.text(line, at * turn, size, INK, align=0, angle=angle)
    return sketch.done()


def highlight(sketch: Sketch, centre: complex, size: complex) -> None:
    swipes = min(40, max(1, round(size.imag / 30)))
    height = size.imag / swipes
    for swipe in range(swipes):
        middle = centre + 1j * (height * (swipe + 0.5) - size.imag / 2)
        reach = complex(size.real / 2, -3)
        ends = middle - reach + sketch.jitter(7).real, middle + reach + sketch.jitter(7).real
        sketch.marker(*ends, HIGHLIGHTER, height * 1.2)


def coffee_ring(sketch: Sketch, centre: complex, radius: float) -> None:
    radii = complex(radius, radius)
    sketch.disc(centre, radii, COFFEE.faded(0.05))
    sketch.ring(centre, radii * 0.97, COFFEE.faded(0.13), radius * 0.09, grain=0.2)
    start = sketch.luck.uniform(0, math.tau)
    for sweep, strength in ((5.6, 0.3), (2.6, 0.3)):
        arc = [centre + cmath.rect(radius, start + sweep * step / 12) for step in range(13)]
        sketch.stroke(through(arc), COFFEE.faded(strength), 3.4, grain=0.25, lift=0.1)
    sketch.disc(centre + cmath.rect(radius * 1.2, start - 0.3), radii * 0.05, COFFEE.faded(0.22))


def punch_margin(sketch: Sketch) -> None:
    """The three holes down the left of a menu's page."""
    for y in (190j, 540j, 890j):
        punch_hole(sketch, 75 + y)


def punch_hole(sketch: Sketch, centre: complex) -> None:
    sketch.disc(centre + 1 + 1.5j, 22 + 22j, WHITE.faded(0.7))
    sketch.disc(centre, 21 + 21j, Colour.of("#a3947a"))
    sketch.disc(centre + 2 + 3j, 18 + 17.5j, Colour.of("#d3c5a8"))


def arrow(sketch: Sketch, start: complex, end: complex, colour: Colour = PENCIL) -> None:
    """Dashed, and arched like a throw."""
    span = end - start
    arch = span * (-0.18j if span.real >= 0 else 0.18j)

    def along(share: float) -> complex:
        return start + span * share + arch * 4 * share * (1 - share)

    dashes = sketch.steps(abs(span), 30)
    for dash in range(dashes):
        sketch.line(along(dash / dashes), along((dash + 0.6) / dashes), colour, 3.4, grain=0.35)
    back = unit(along(0.95) - end) * 24
    for spread in (0.5, -0.5):
        sketch.line(end, end + back * cmath.rect(1, spread), colour, 3.4, grain=0.3)
