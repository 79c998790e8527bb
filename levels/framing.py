"""What the camera should frame. The client springs toward it."""

from collections.abc import Sequence
from typing import NamedTuple

from levels.polygons import Box, box_round
from levels.schema import Bounds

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


class Frame(NamedTuple):
    centre: complex
    zoom: float

    @property
    def box(self) -> Box:
        half = STAGE / (2 * self.zoom)
        return box_round([self.centre - half, self.centre + half])


def frame(heads: Sequence[complex], velocity: complex, bounds: Bounds, solo: bool) -> Frame:
    """Frames these heads, of which there is at least one, moving at this mean velocity.

    If they do not all fit, it keeps the first head of the largest group.
    """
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
    # A party split in two would otherwise be shown the empty page between its halves.
    lead = max(heads, key=lambda head: sum(abs(other - head) < COMPANY for other in heads))
    centre += lead - Frame(centre, zoom).box.grown(-MARGIN - ARM_ROOM).nearest(lead)
    return within(Frame(centre, zoom), bounds)


def within(wanted: Frame, bounds: Bounds) -> Frame:
    """Slides the frame inside the level, or centres it on a level that is smaller."""
    half = STAGE / (2 * wanted.zoom)
    slack = complex(max(0.0, bounds.w / 2 - half.real), max(0.0, bounds.h / 2 - half.imag))
    middle = complex(bounds.x + bounds.w / 2, bounds.y + bounds.h / 2)
    return Frame(box_round([middle - slack, middle + slack]).nearest(wanted.centre), wanted.zoom)
