"""A piece of music as its file in assets/sounds/scores gives it, and the notes that it comes to."""

from collections.abc import Iterator
from itertools import chain, cycle, islice
from typing import NamedTuple

import msgspec

from client.audio import notation
from client.audio.catalogue import book
from client.audio.waves import RATE

STROKES = {"x": 1.0, "o": 0.5}  # of a drum
OFF_BEAT = 0.85  # how hard a note between beats is played


class Section(msgspec.Struct, forbid_unknown_fields=True):
    chords: str  # those of a bar share it equally
    tune: str


class Part(msgspec.Struct, forbid_unknown_fields=True):
    """With no pattern it plays the tune."""

    level: float
    instrument: str = ""
    drum: str = ""
    pattern: str = ""  # repeated through each section
    lowest: str = "C3"  # where the pattern's chords and roots lie
    octave: int = 0  # by which the tune is moved
    pan: float = 0.0
    during: tuple[int, ...] = ()  # places in the form, from 1; all of them if left out


class Note(NamedTuple):
    start: float  # s
    seconds: float
    pitch: int  # 0 for a drum
    force: float


class Score(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    key: str
    metre: str
    bpm: float
    beats: int  # to a bar
    steps: int  # to a bar
    form: list[str]
    sections: dict[str, Section]
    parts: list[Part]
    swing: float = 0.0  # the share of a step by which every second one is late
    room: float = 0.15  # how much echo there is

    @property
    def bars(self) -> int:
        return sum(len(notation.bars(self.sections[name].chords)) for name in self.form)

    @property
    def frames(self) -> int:
        return round(self.bars * self.beats * 60 / self.bpm * RATE)

    def notes(self, part: Part) -> Iterator[Note]:
        first = 0
        for place, name in enumerate(self.form, 1):
            section = self.sections[name]
            chords = notation.bars(section.chords)
            line = notation.bars(part.pattern or section.tune, self.steps)
            if not part.pattern and len(line) != len(chords):
                raise notation.ScoreError(f"the tune and chords of {name} differ in length")
            if place in part.during or not part.during:
                words = list(chain.from_iterable(islice(cycle(line), len(chords))))
                for word in notation.sounded(words):
                    yield from self._played(part, word, chords, first)
            first += len(chords) * self.steps

    def _played(
        self, part: Part, word: notation.Word, chords: list[list[str]], first: int
    ) -> Iterator[Note]:
        bar, step = divmod(word.step, self.steps)
        force = OFF_BEAT if step * self.beats % self.steps else 1.0
        if part.drum:
            pitches, force = [0], STROKES[word.text]
        elif part.pattern:
            chord = chords[bar][step * len(chords[bar]) // self.steps]
            pitches = notation.of_chord(word.text, chord, notation.pitch(part.lowest))
        else:
            pitches = [pitch + 12 * part.octave for pitch in notation.pitches(word.text)]
        start, end = (self._time(first + word.step + held) for held in (0, word.steps))
        for pitch in pitches:
            yield Note(start, round(end - start, 3), pitch, force / len(pitches) ** 0.5)

    def _time(self, step: int) -> float:
        return (step + self.swing * (step % 2)) * self.beats / self.steps * 60 / self.bpm


def score(name: str) -> Score:
    return msgspec.convert(book(f"scores/{name}"), Score)
