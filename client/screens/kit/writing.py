"""Text and cards for screens, each drawn once and then remembered."""

import math
from functools import lru_cache

from client.render import lettering, stationery
from client.render.colours import CARD, INK, RED, STICKY, Colour
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.words import _, pgettext
from levels.schema import Level
from protocol.plain_text import plain_line
from protocol.vocabulary import TICK_RATE

LEAST_SHRUNK = 0.6  # of its size: past that, text is cut short instead
LONGEST = 400  # characters, more than any line holds
ELLIPSIS = "\u2026"


@lru_cache(maxsize=512)
def written(
    text: str,
    size: float,
    colour: Colour = INK,
    font: Font = Font.BODY,
    align: float = 0.5,
    width: float = math.inf,
) -> Drawing:
    """As much larger as the player has asked for, and `width` allows."""
    return unscaled(text, lettering.enlarged(size), colour, font, align, width)


def written_width(text: str, size: float, font: Font = Font.BODY, width: float = math.inf) -> float:
    return min(width, lettering.measure(text, lettering.enlarged(size), font))


@lru_cache(maxsize=512)
def unscaled(
    text: str,
    size: float,
    colour: Colour = INK,
    font: Font = Font.BODY,
    align: float = 0.5,
    width: float = math.inf,
) -> Drawing:
    """For a caller that measures its text, and so has enlarged the size itself."""
    sketch = Sketch()
    sketch.text(text, 0j, size, colour, font, align, width=width)
    return sketch.done()


@lru_cache(maxsize=256)
def fitting(
    text: str,
    size: float,
    width: float,
    colour: Colour = INK,
    font: Font = Font.BODY,
    align: float = 0.5,
) -> Drawing:
    """One legible line, for text that anybody may have written."""
    return written(shortened(text, _least(size), width, font), size, colour, font, align, width)


def _least(size: float) -> float:
    return min(size, max(size * LEAST_SHRUNK, lettering.LEGIBLE))


def shortened(text: str, size: float, width: float, font: Font = Font.BODY) -> str:
    text = "  ".join(plain_line(part, LONGEST) for part in text[:LONGEST].split("  "))
    if lettering.measure(text, size, font) <= width:
        return text
    spare = width - lettering.measure(ELLIPSIS, size, font)
    return leading_part(text, size, spare, font).rstrip() + ELLIPSIS


def leading_part(text: str, size: float, width: float, font: Font = Font.BODY) -> str:
    """As much as fits."""
    for count, character in enumerate(text):
        if (width := width - size * lettering.advance(font, character)) < 0:
            return text[:count]
    return text


def round_caret(text: str, caret: int, size: float, width: float) -> tuple[str, str]:
    """What shows before the caret, and in all. A long text slides along to keep it in view."""
    before = leading_part(text[:caret][::-1], size, width)[::-1]
    return before, leading_part(before + text[caret:], size, width)


def lines_of(text: str, size: float, width: float, most: int) -> list[str]:
    """At least one."""
    lines = lettering.wrap(text, size, width) or [""]
    last = min(most, len(lines)) - 1
    return [*lines[:last], shortened(" ".join(lines[last:]), size, width)]


def block_of(text: str, size: float, width: float, most_lines: int) -> tuple[list[str], float]:
    """Its lines, and the size at which they best fill the room that `most_lines` take at `size`."""
    height, sizes = (
        most_lines * size * lettering.LINE_HEIGHT,
        (lettering.enlarged(size), _least(size)),
    )
    size = lettering.wrap_within(text, sizes, complex(width, height))[1]
    return lines_of(text, size, width, int(height / size / lettering.LINE_HEIGHT + 0.01)), size


@lru_cache(maxsize=16)
def banner(text: str) -> Drawing:
    lines, size = block_of(text, 34, 940, 4)
    width = max(lettering.measure(line, size) for line in lines)
    height = 24 + size * lettering.LINE_HEIGHT * len(lines)
    return slip(complex(width + 56, height), STICKY) + paragraph(text, 34, 940, 4)


@lru_cache(maxsize=64)
def paragraph(
    text: str, size: float, width: float, most_lines: int = 5, colour: Colour = INK
) -> Drawing:
    """Centred on the origin."""
    sketch, (lines, size) = Sketch(ink=colour), block_of(text, size, width, most_lines)
    for number, line in enumerate(lines):
        sketch.text(line, 1j * size * lettering.LINE_HEIGHT * (number - (len(lines) - 1) / 2), size)
    return sketch.done()


@lru_cache(maxsize=32)
def heading(text: str, size: float, width: float, font: Font = Font.HEADING) -> Drawing:
    """Underlined twice in red."""
    sketch, size = Sketch(text), lettering.fitted(text, lettering.enlarged(size), width, font)
    sketch.text(text, 0j, size, INK, font)
    half = lettering.measure(text, size, font) / 2
    sketch.line(complex(-half, size * 0.46), complex(half + 8, size * 0.41), RED, size / 24)
    sketch.line(complex(-half * 0.7, size * 0.54), complex(half * 0.9, size * 0.48), RED, size / 40)
    return sketch.done()


@lru_cache(maxsize=64)
def taped_card(size: complex, colour: Colour = CARD, angle: float = 0.0) -> Drawing:
    """Centred on the origin."""
    sketch = Sketch(str(size))
    stationery.card(sketch, 0j, size, angle, colour)
    stationery.tape(sketch, -0.5j * size.imag, angle - 0.04, min(170, size.real * 0.3))
    return sketch.done()


@lru_cache(maxsize=64)
def slip(size: complex, colour: Colour = CARD) -> Drawing:
    """A card with no tape, centred on the origin."""
    sketch = Sketch(str(size))
    stationery.card(sketch, 0j, size, 0, colour)
    return sketch.done()


@lru_cache(maxsize=64)
def highlighted(size: complex) -> Drawing:
    sketch = Sketch(str(size))
    stationery.highlight(sketch, 0j, size)
    return sketch.done()


def clock_text(seconds: float, decimals: int = 0) -> str:
    """Rounded down, as a stopwatch shows it."""
    whole, fraction = divmod(int(seconds * 10**decimals + 1e-6), 10**decimals)
    text = f"{whole // 60}:{whole % 60:02}"
    return with_decimal_mark(f"{text}.{fraction:0{decimals}}") if decimals else text


def with_decimal_mark(number: str) -> str:
    return number.replace(".", pgettext("decimal mark", "."))


def ticks_text(ticks: int) -> str:
    return clock_text(ticks / TICK_RATE, 2)


def level_title(level: Level) -> str:
    """A shipped level's name is a message key, and it has a number. A custom one's is just text."""
    name = _(level.name)
    return name if name == level.name or level.arena else f"{level.world}-{level.index}  {name}"


def player_name(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)
