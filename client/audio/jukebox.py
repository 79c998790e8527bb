"""Plays the loops: fades from one to the next, and keeps them on a level's beat."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from client.audio.blocks import BLOCK, BLOCK_S, RAMP, Fader, read_round, silence
from client.audio.metronome import Metronome
from client.audio.waves import RATE, Samples

CROSSFADE_S = 0.8
SPLICE_S = 0.06  # an error that is cut out, as it would take too long to trim away
MOST_TRIM = 0.006  # of the speed: a tenth of a semitone
TRIM_S = 1.5  # over which a small error fades
STEADYING_S = 0.25  # over which the error is averaged, as readings of it jitter


class Loop(NamedTuple):
    samples: NDArray[np.int16]
    bpm: float
    beats: int  # to a bar


class Deck:
    def __init__(self, loop: Loop) -> None:
        self.loop, self.fader = loop, Fader(CROSSFADE_S)
        self._place = 0.0  # in frames
        self._speed = 1.0
        self._lag = 0.0  # s

    def follow(self, metronome: Metronome, when: float) -> float:
        """Sets the speed, and gives any frames to skip to be at the right beat of the bar."""
        loop = self.loop
        tempo, seconds = metronome.tempo(loop.bpm), metronome.seconds(when)
        self._speed = tempo / loop.bpm * metronome.pace if tempo else 1.0
        if tempo is None or seconds is None:
            return 0.0
        bar = loop.beats * 60 / loop.bpm
        lag = (seconds * tempo / loop.bpm - self._place / RATE + bar / 2) % bar - bar / 2
        if abs(lag) > SPLICE_S:
            self._lag = 0.0
            return lag * RATE
        self._lag += (lag - self._lag) * BLOCK_S / STEADYING_S
        self._speed *= 1 + max(-MOST_TRIM, min(MOST_TRIM, self._lag / TRIM_S))
        return 0.0

    def block(self, skip: float, wanted: bool) -> Samples:
        samples = self.loop.samples
        sound = read_round(samples, self._place, self._speed)
        if skip:
            sound += (read_round(samples, self._place + skip, self._speed) - sound) * RAMP
        self._place = (self._place + skip + BLOCK * self._speed) % len(samples)
        faded: Samples = sound * np.sin(self.fader.toward(wanted) * (np.pi / 2)) / 32768
        return faded


class Jukebox:
    def __init__(self, find: Callable[[str], Loop | None]) -> None:
        self.metronome = Metronome()
        self._find = find
        self._decks: dict[str, Deck] = {}

    def block(self, name: str | None, when: float) -> Samples:
        if name and name not in self._decks and (loop := self._find(name)):
            self._decks[name] = Deck(loop)
        sound = silence()
        for playing, deck in list(self._decks.items()):
            wanted = playing == name
            sound += deck.block(deck.follow(self.metronome, when) if wanted else 0.0, wanted)
            if not deck.fader.level:
                del self._decks[playing]
        return sound
