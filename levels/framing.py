"""What the camera should frame. The client springs toward it."""

from collections.abc import Sequence
from typing import NamedTuple

from levels.polygons import Box, box_round
from levels.schema import Bounds, Level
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
RIVAL_LOST_AT = 1.5  # times as far off as would fit: such a rival no longer sways the view
CHASER_SHOWN = 330.0  # px of the stage that a scrolling tide takes up


class Frame(NamedTuple):
    centre: complex
    zoom: float
    turn: complex = 1  # from the page's directions to the screen's

    @property
    def box(self) -> Box:
        """Round all that is in view. If the frame is turned, its corners are out of view."""
        return _box_about(self.centre, _spread(STAGE / (2 * self.zoom), self.turn))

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
    own: Sequence[complex] = (),
) -> Frame:
    """Frames these heads, of which there is at least one, moving at this mean velocity.

    If they do not all fit, it keeps the first head of the largest group, or else the `own`
    heads, to whom the rest are rivals. A `chaser` is kept at the edge of the view, until that
    would lose a head.
    """
    heads, velocity = [head * turn for head in heads], velocity * turn
    own, zoom_limit = [head * turn for head in own], PARTY_ZOOM[1]
    if own and (near := [_drawn_in(head, own) for head in heads]) != heads:
        heads, zoom_limit = near, SOLO_ZOOM[0]
    heads += own
    party = box_round(heads).grown(MARGIN + ARM_ROOM)
    centre = party.centre
    if solo:
        widest, closest = SOLO_ZOOM
        zoom = closest + (widest - closest) * min(1.0, abs(velocity) / SOLO_WIDEST_AT)
    else:
        zoom = max(PARTY_ZOOM[0], min(zoom_limit, _fit(party.size)))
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
    kept = own or heads
    lead = max(kept, key=lambda head: sum(abs(other - head) < COMPANY for other in kept))
    for head in own:
        centre = _keeping(head, centre, zoom)
    return within(Frame(_keeping(lead, centre, zoom) / turn, zoom, turn), bounds)


def whole(level: Level, turn: complex = 1) -> Frame | None:
    """All of a survive or handle arena, if it fits: anywhere in one may matter at any moment."""
    page, (widest, closest) = level.bounds, PARTY_ZOOM
    size = complex(page.w, page.h)
    if level.arena in (None, "race") or _fit(size) < widest:
        return None
    return Frame(complex(page.x, page.y) + size / 2, min(closest, _fit(_spread(size, turn))), turn)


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
    centre = _box_about(middle, slack).nearest(wanted.centre)
    return Frame(centre, wanted.zoom, turn)


def _box_about(centre: complex, half: complex) -> Box:
    first, last = centre - half, centre + half
    return Box(first.real, first.imag, last.real, last.imag)


def _fit(size: complex) -> float:
    """The zoom at which it fills the stage."""
    return min(STAGE.real / size.real, STAGE.imag / size.imag)


def _drawn_in(rival: complex, own: Sequence[complex]) -> complex:
    """Where to frame a rival. One who cannot fit is let go by degrees, so the view never jumps."""
    home = min(own, key=lambda head: abs(head - rival))
    room, gap = STAGE / PARTY_ZOOM[0] - 2 * (MARGIN + ARM_ROOM) * (1 + 1j), rival - home
    far = max(abs(gap.real) / room.real, abs(gap.imag) / room.imag)
    if far <= 1:
        return rival
    return home + gap / far * max(0.0, (RIVAL_LOST_AT - far) / (RIVAL_LOST_AT - 1))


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
