"""Reads the lines of a score. Each word is one step: `-` holds the last note on, and `.` rests."""

import re
from typing import NamedTuple

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
# Semitones above the root of what patterns call 1, 3, 5 and 7.
QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "6": (0, 4, 7, 9),
    "dim": (0, 3, 6, 9),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
}
NAMED = re.compile(r"([A-G])([#b]?)(.*)")


class ScoreError(ValueError):
    pass


class Word(NamedTuple):
    step: int
    steps: int
    text: str


def bars(line: str, steps: int | None = None) -> list[list[str]]:
    """A bar ends at `|` or with the line. With `steps`, each must have that many words."""
    found = [bar.split() for bar in re.split(r"[|\n]", line) if bar.strip()]
    for bar in found:
        if steps and len(bar) != steps:
            raise ScoreError(f"the bar {' '.join(bar)!r} has {len(bar)} steps, not {steps}")
    return found


def sounded(words: list[str]) -> list[Word]:
    found: list[Word] = []
    for step, text in enumerate(words):
        if text != "-":
            found.append(Word(step, 1, text))
        elif found:
            found[-1] = found[-1]._replace(steps=found[-1].steps + 1)
    return [word for word in found if word.text != "."]


def _split(name: str) -> tuple[int, str]:
    if not (named := NAMED.fullmatch(name)):
        raise ScoreError(f"{name!r} does not start with a note")
    return LETTERS[named[1]] + ACCIDENTALS[named[2]], named[3]


def pitch(note: str) -> int:
    """As MIDI numbers it: C4, middle C, is 60."""
    semitone, octave = _split(note)
    if not octave.isdigit():
        raise ScoreError(f"the note {note!r} has no octave")
    return 12 * (int(octave) + 1) + semitone


def pitches(word: str) -> list[int]:
    """Notes joined by `+` sound together."""
    return [pitch(note) for note in word.split("+")]


def of_chord(word: str, chord: str, lowest: int) -> list[int]:
    """`c` is the whole chord, close above `lowest`. A figure is one note of it, up from its root.

    1, 3, 5 and 7 are its own notes; 8, 10 and 12 are the first three an octave up, and -5 is the
    fifth below.
    """
    semitone, quality = _split(chord)
    if quality not in QUALITIES:
        raise ScoreError(f"{chord!r} is no known chord")
    tones = QUALITIES[quality]
    if word == "c":
        return [lowest + (semitone + tone - lowest) % 12 for tone in tones]
    _, third, fifth, seventh = (*tones, 12)[:4]
    figures = {"-5": fifth - 12, "1": 0, "3": third, "5": fifth, "7": seventh}
    figures |= {"8": 12, "10": third + 12, "12": fifth + 12}
    if word not in figures:
        raise ScoreError(f"{word!r} is no note of a chord")
    return [lowest + (semitone - lowest) % 12 + figures[word]]
