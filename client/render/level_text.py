"""Fits a level's notes and labels to its page, which was laid out for English of the usual size."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from client.render import lettering, stationery
from client.render.lettering import Font
from client.render.stationery import NOTE_MARGINS, NOTE_TEXT_SIZE
from client.words import _, fill_in, in_english
from levels import schema
from levels.polygons import Box, box_round
from levels.schema import Level
from levels.shapes import Region

LABEL_SPREAD = 1.15  # of its English width, which may be that of a sign or a crate beneath it
LABEL_LEAST = 0.6  # of its size: past that it spreads further, rather than shrink
LEAST_SIZE = 20.0  # px, of a note's text or a shrunken label's
STEP, MOST_STEPS = 14.0, 9  # px, by which a note's room is pushed out on each side in turn
PROBE = 14.0  # px: the radius of each test for ground along an edge


class Placed(NamedTuple):
    """A note, as it is to be drawn."""

    text: str
    centre: complex
    width: float
    size: float


def label_size(label: schema.Label) -> float:
    english = lettering.measure(in_english(label.text_key), label.size, Font.HEADING)
    room = english * LABEL_SPREAD + label.size / 2
    size = lettering.fitted(_(label.text_key), label.size, room, Font.HEADING)
    return min(label.size, max(size, label.size * LABEL_LEAST, LEAST_SIZE))


def label_box(label: schema.Label) -> Box:
    size = label_size(label)
    extent = complex(lettering.measure(_(label.text_key), size, Font.HEADING), size * 0.8)
    return box_round(stationery.centred(label.at.xy, extent, label.angle))


def _box(centre: complex, size: complex) -> Box:
    return box_round([centre - size / 2, centre + size / 2])


class Noticeboard:
    """A note grows into blank paper only, so that it hides no ground, hazard or other text."""

    def __init__(self, level: Level, solids: Sequence[Region], keys: Mapping[str, str]) -> None:
        self._level, self._solids, self._keys = level, solids, keys

    def place(self, note: schema.Note) -> Placed:
        text, designed = fill_in(_(note.text_key), self._keys), self._designed(note)
        largest = lettering.enlarged(NOTE_TEXT_SIZE)
        if text == designed.text and largest == NOTE_TEXT_SIZE:
            return designed
        room = self._room(note)
        size = lettering.wrap_within(text, (largest, LEAST_SIZE), room.size - NOTE_MARGINS)[1]
        width = min(room.size.real, designed.width * size / designed.size)
        while width < room.size.real and not self._suits(text, size, width, room.size.imag):
            width = min(room.size.real, width + STEP)
        half = stationery.note_size(text, width, size) / 2
        corner = complex(room.left, room.top)
        centres = box_round([corner + half, corner + room.size - half])
        return Placed(text, centres.nearest(note.at.xy), width, size)

    @staticmethod
    def _suits(text: str, size: float, width: float, height: float) -> bool:
        room = complex(width, height) - NOTE_MARGINS
        return lettering.wrap_within(text, (size, size - 1), room)[1] == size

    def _designed(self, note: schema.Note) -> Placed:
        text = fill_in(in_english(note.text_key), self._keys)
        width = max(note.width, stationery.NOTE_MIN_WIDTH)
        return Placed(text, note.at.xy, width, stationery.usual_note_text_size(text, width))

    @cached_property
    def _notes(self) -> dict[schema.Note, Box]:
        notes = (it for it in self._level.decorations if isinstance(it, schema.Note))
        return {
            note: _box(centre, stationery.note_size(text, width, size))
            for note in notes
            for text, centre, width, size in [self._designed(note)]
        }

    @cached_property
    def _labels(self) -> list[Box]:
        return [label_box(it) for it in self._level.decorations if isinstance(it, schema.Label)]

    @cached_property
    def _ground(self) -> list[Region]:
        level = self._level
        shapes = [it.shape for it in (*level.hazards, level.goal) if hasattr(it, "shape")]
        return [*self._solids, *map(Region, shapes)]

    def _room(self, note: schema.Note) -> Box:
        room = own = self._notes[note]
        page, reach = self._level.bounds.box, own.grown(2 * STEP * (MOST_STEPS + 1))
        ground = [it for it in self._ground if it.box.overlaps(reach)]
        texts = [box.grown(STEP / 2) for box in self._labels if box.overlaps(reach)]
        for other in self._notes.values():
            if other is not own and other.overlaps(reach):  # each may have half of the gap
                gaps = (other.left - own.right, own.left - other.right)
                gap = max(0, *gaps, other.top - own.bottom, own.top - other.bottom)
                texts.append(other.grown(gap / 2 + STEP / 2))
        open_sides = {"top": -STEP, "left": -STEP, "right": STEP, "bottom": STEP}
        for _step in range(MOST_STEPS):
            for side, way in list(open_sides.items()):
                wider = room._replace(**{side: getattr(room, side) + way})
                edge = wider._replace(**{_OPPOSITE[side]: getattr(wider, side)})
                if page.holds(edge.centre) and _is_blank(edge, texts, ground):
                    room = wider
                else:
                    del open_sides[side]
        return room


_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}


def _is_blank(edge: Box, texts: list[Box], ground: list[Region]) -> bool:
    if any(map(edge.overlaps, texts)):
        return False
    start, probes = complex(edge.left, edge.top), int(abs(edge.size) / PROBE / 2) + 1
    return not any(
        region.touches(start + edge.size * probe / probes, PROBE)
        for region in ground
        if region.box.overlaps(edge.grown(PROBE))
        for probe in range(probes + 1)
    )
