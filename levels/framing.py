"""What the camera should frame. The client springs toward it."""

from collections.abc import Sequence
from typing import NamedTuple

from levels.polygons import Box, box_round
from levels.schema import Bounds
from levels.set_pieces import Front

STAGE = 1920 + 1080j  # px on the page at zoom 1
MARGIN = 140.0  # px kept clear round the party
ARM_ROOM = 240.0  # px: two reaches, so that a player sees their next hold
HEADROOM = 50.0  # px: the way on, and the notes, are more often above than below
PARTY_ZOOM = (0.55, 1.35)
SOLO_ZOOM = (0.85, 1.2)
SOLO_WIDEST_AT = 1400.0  # px/s: a lone player's view widens with speed
COMPANY = 1200.0  # px: heads this close are a group
LOOKAHEAD_S = 0.18
MAX_LOOKAHEAD = 180.0  # px
CHASE_ZOOM = 0.8  # at most, in a forced scroll: there must be room to run
CHASER_SHOWN = 330.0  # px of the stage that a scrolling tide takes up


class Frame(NamedTuple):
    centre: complex
    zoom: float
    turn: complex = 1  # from the page's directions to the screen's

    @property
    def box(self) -> Box:
        """Round all that is in view. If the frame is turned, its corners are out of view."""
        half = _spread(STAGE / (2 * self.zoom), self.turn)
        return box_round([self.centre - half, self.centre + half])

    @property
    def upright(self) -> "Frame":
        """The same view, of points that have been multiplied by `turn`."""
        return Frame(self.centre * self.turn, self.zoom)


def frame(
    heads: Sequence[complex],
    velocity: complex,
    bounds: Bounds,
    solo: bool,
    turn: complex = 1,
    chaser: Front | None = None,
) -> Frame:
    """Frames these heads, of which there is at least one, moving at this mean velocity.

    If they do not all fit, it keeps the first head of the largest group. A `chaser` is kept at the
    edge of the view, until that would lose a head.
    """
    heads, velocity = [head * turn for head in heads], velocity * turn
    party = box_round(heads).grown(MARGIN + ARM_ROOM)
    centre = party.centre
    if solo:
        widest, closest = SOLO_ZOOM
        zoom = closest + (widest - closest) * min(1.0, abs(velocity) / SOLO_WIDEST_AT)
    else:
        widest, closest = PARTY_ZOOM
        fit = min(STAGE.real / party.size.real, STAGE.imag / party.size.imag)
        zoom = max(widest, min(closest, fit))
    ahead = velocity * LOOKAHEAD_S
    if abs(ahead) > MAX_LOOKAHEAD:
        ahead *= MAX_LOOKAHEAD / abs(ahead)
    centre += ahead - HEADROOM * 1j
    if chaser:
        zoom, front = min(zoom, CHASE_ZOOM), Front(chaser.at * turn, chaser.way * turn)
        lead_in = (_to_edge(STAGE / 2, front.way) - CHASER_SHOWN) / zoom
        centre = front.abreast(centre) + front.way * lead_in
        for head in heads:
            centre = _keeping(head, centre, zoom)
    # A party split in two would otherwise be shown the empty page between its halves.
    lead = max(heads, key=lambda head: sum(abs(other - head) < COMPANY for other in heads))
    return within(Frame(_keeping(lead, centre, zoom) / turn, zoom, turn), bounds)


def within(wanted: Frame, bounds: Bounds) -> Frame:
    """Slides the frame inside the level, or centres it on a level that is smaller.

    A turned frame overhangs the edges, or the level's corners could never be seen.
    """
    view, turn = STAGE / (2 * wanted.zoom), wanted.turn
    half = complex(_to_edge(view, turn), _to_edge(view, turn * 1j))
    spread = _spread(half, turn)
    half *= min(view.real / spread.real, view.imag / spread.imag)
    slack = complex(max(0.0, bounds.w / 2 - half.real), max(0.0, bounds.h / 2 - half.imag))
    middle = complex(bounds.x + bounds.w / 2, bounds.y + bounds.h / 2)
    centre = box_round([middle - slack, middle + slack]).nearest(wanted.centre)
    return wanted._replace(centre=centre)


def _keeping(head: complex, centre: complex, zoom: float) -> complex:
    """The nearest centre from which a head and its reach are well in view."""
    return centre + head - Frame(centre, zoom).box.grown(-MARGIN - ARM_ROOM).nearest(head)


def _spread(half: complex, turn: complex) -> complex:
    """From the middle to a corner of the box round a turned box."""
    along, across = abs(turn.real), abs(turn.imag)
    return complex(half.real * along + half.imag * across, half.real * across + half.imag * along)


def _to_edge(half: complex, way: complex) -> float:
    """From the middle of a box."""
    return 1 / max(abs(way.real) / half.real, abs(way.imag) / half.imag)
