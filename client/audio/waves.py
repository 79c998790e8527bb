"""The raw stuff of every sound: envelopes, glides, and noise in a band."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 32_000  # Hz
HIGHEST = 0.45 * RATE  # a partial above this would fold back down
SILENT = 7.0  # time constants, after which a ring is 60 dB down

Samples = NDArray[np.floating]  # one to a frame, or a column each for left and right
Dice = np.random.Generator


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Samples:
    return np.arange(frames(seconds)) / RATE


def glide(stops: Sequence[float], count: int) -> Samples:
    """Frequencies that pass through each stop in turn, evenly to the ear."""
    return np.exp(
        np.interp(np.linspace(0, len(stops) - 1, count), range(len(stops)), np.log(stops))
    )


def phase(hz: Samples) -> Samples:
    return np.cumsum(hz) * (2 * np.pi / RATE)


def swell(count: int, attack: float, fall: float) -> Samples:
    """Rises for `attack` s, then falls to nothing: in a line if `fall` is 1, and sooner if more."""
    rise = min(frames(attack), count)
    return np.concatenate([np.linspace(0, 1, rise), np.linspace(1, 0, count - rise) ** fall])


def quick_size(count: int) -> int:
    """For an FFT of at least that many. Other lengths can take many times as long."""
    return 1 << count.bit_length()


def in_band(grains: Samples, hz: Samples, width: float, dice: Dice) -> Samples:
    """Each grain rings at `hz`, which may move, and spreads about `width` Hz to either side.

    The grains are filtered round 0 Hz and then shifted up, so a sweep needs no recursive filter.
    """
    count = len(grains)
    scattered = grains * np.exp(2j * np.pi * dice.random(count))
    size = quick_size(count)
    shape = 1 / (1 + (np.fft.fftfreq(size, 1 / RATE) / width) ** 4)
    filtered = np.fft.ifft(np.fft.fft(scattered, size) * shape)[:count]
    band: Samples = np.real(filtered * np.exp(1j * phase(hz)))
    return band


def at_peak(samples: Samples, peak: float) -> Samples:
    return samples * (peak / max(float(np.abs(samples).max()), 1e-9))


def overlay(pieces: Sequence[tuple[float, Samples]]) -> Samples:
    """Each piece starts at its own time, in seconds."""
    whole = np.zeros(max(frames(start) + len(piece) for start, piece in pieces))
    for start, piece in pieces:
        whole[frames(start) : frames(start) + len(piece)] += piece
    return whole


def sides(pan: float) -> Samples:
    """Gains for left and right, of equal power wherever it is, and both 1 in the middle."""
    angle = (pan + 1) * np.pi / 4
    return np.array([np.cos(angle), np.sin(angle)], np.float32) * np.float32(2**0.5)
