"""Plays a score into a loop. As a program, it writes the named one to stdout as 16-bit stereo."""

import sys
from contextlib import suppress

import numpy as np
import psutil
from numpy.typing import NDArray

from client.audio import foley, instruments, waves
from client.audio.score import Score, score
from client.audio.waves import Samples

LOUDNESS = 0.08  # RMS, of full scale: the same for every piece
CEILING = 0.6  # which leaves room for effects
ECHO_S = 1.4
UNEVENNESS = 0.08  # of a player's touch


def _add_round(loop: Samples, start: int, sound: Samples) -> None:
    """What rings on past the end is heard at the start, so the loop has no seam."""
    fits = min(len(sound), len(loop) - start)
    loop[start : start + fits] += sound[:fits]
    loop[: len(sound) - fits] += sound[fits:]


def _echo(dry: Samples, dice: waves.Dice) -> Samples:
    time = waves.clock(ECHO_S)
    room = waves.in_band(dice.normal(size=len(time)), np.full(len(time), 1700.0), 1400, dice)
    room *= np.exp(-time * waves.SILENT / ECHO_S) * (time > 0.018)
    room /= np.sqrt(np.sum(room**2))
    size = waves.quick_size(len(dry) + len(room))
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(room, size))
    looped = np.zeros(len(dry))
    _add_round(looped, 0, wet[: len(dry) + len(room)])
    return looped


def perform(piece: Score) -> NDArray[np.int16]:
    dice, drums = np.random.default_rng(0), foley.effects("drums")
    mix = np.zeros((2, piece.frames))
    for part in piece.parts:
        line = np.zeros(piece.frames)
        for note in piece.notes(part):
            if part.drum:
                sound = drums[part.drum].samples
            else:
                sound = instruments.note(part.instrument, note.pitch, note.seconds)
            force = note.force * (1 + dice.uniform(-UNEVENNESS, UNEVENNESS))
            _add_round(line, waves.frames(note.start), sound * force)
        mix += np.outer(waves.sides(part.pan) * part.level, line)
    for side in mix:
        side += piece.room * _echo(side, dice)
    mix *= LOUDNESS / mix.std()
    rounded = CEILING * np.tanh(mix.T / CEILING)
    return np.ascontiguousarray(np.round(rounded * 32767), np.int16)


if __name__ == "__main__":
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    sys.stdout.buffer.write(perform(score(sys.argv[1])).tobytes())
