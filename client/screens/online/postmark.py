"""The postmark on a seat, which shows its ping."""

import cmath
import math
from functools import cache, lru_cache

from client.render.colours import BLUE, GREEN, INK, ORANGE, PENCIL, RED, WHITE, Colour
from client.render.sketch import Drawing, Sketch, through
from client.screens.online.people import Sitter
from client.words import _
from protocol.rooms import ASSIST_PING_MS, POOR_PING_MS

RADIUS = 31.0  # px
TILT = -0.2
MOST_SHOWN_MS = 999


def postmark(sitter: Sitter) -> Drawing:
    if sitter.person.away:
        return _stamp(_("away"), "", PENCIL)
    if sitter.hosting:
        return _stamp(_("HOST"), "", BLUE)
    ping = sitter.person.ping_ms
    colour = RED if ping > POOR_PING_MS else ORANGE if ping > ASSIST_PING_MS else GREEN
    return _stamp(str(min(ping, MOST_SHOWN_MS)), _("ms"), colour)


@lru_cache(maxsize=256)
def _stamp(word: str, unit: str, colour: Colour) -> Drawing:
    sketch, turn, ink = Sketch(), cmath.rect(1, TILT), colour.toward(INK, 0.2)
    sketch.text(word, -7j * turn * bool(unit), 31, ink, angle=TILT, width=RADIUS * 1.45)
    sketch.text(unit, 13j * turn, 18, ink, angle=TILT, width=RADIUS)
    return _rings(colour) + sketch.done()


@cache
def _rings(colour: Colour) -> Drawing:
    sketch, radii = Sketch("postmark"), complex(RADIUS, RADIUS)
    for row in (-11j, 0j, 11j):
        wave = [RADIUS - 4 + 6 * step + row + 3j * math.sin(step * 1.5) for step in range(6)]
        turned = [-point * cmath.rect(1, TILT) for point in wave]
        sketch.stroke(through(turned), colour.faded(0.75), 2.2, grain=0.3)
    sketch.disc(0j, radii, colour.toward(WHITE, 0.86))
    sketch.ring(0j, radii, colour, 3.2, grain=0.25)
    sketch.ring(0j, radii * 0.84, colour.faded(0.7), 1.4, grain=0.35)
    return sketch.done()
