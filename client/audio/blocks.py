"""The mixer works a block at a time, and nothing in it changes faster than over one block."""

import numpy as np
from numpy.typing import NDArray

from client.audio.waves import RATE, Samples

BLOCK = 256  # frames
BLOCK_S = BLOCK / RATE
STEPS = np.arange(BLOCK)
RAMP = ((STEPS + 1) / BLOCK).astype(np.float32)[:, None]
CEILING = 0.89  # -1 dB, as a device's resampling overshoots a little
RECOVERY_S = 0.3


def silence() -> Samples:
    return np.zeros((BLOCK, 2), np.float32)


def read_round(loop: NDArray[np.int16] | Samples, place: float, speed: float) -> Samples:
    """A block from a loop of frames, at any place and speed."""
    places = place + STEPS * speed
    before = np.floor(places).astype(np.intp)
    here = loop.take(before, axis=0, mode="wrap").astype(np.float32)
    share = (places - before).astype(np.float32)[:, None]
    sound: Samples = here + (loop.take(before + 1, axis=0, mode="wrap") - here) * share
    return sound


class Fader:
    def __init__(self, seconds: float, level: float = 0.0) -> None:
        """It takes `seconds` to go from 0 to 1."""
        self.level, self._stride = level, BLOCK_S / seconds

    def toward(self, target: float) -> Samples:
        """Moves for one block, and gives its level at each frame."""
        was = self.level
        self.level = float(max(was - self._stride, min(was + self._stride, target)))
        return was + (self.level - was) * RAMP


class Limiter:
    """Holds each block back until it has seen the next, so its gain is down before a peak comes."""

    def __init__(self) -> None:
        self._held, self._allowed, self._gain = silence(), 1.0, 1.0

    def pass_on(self, block: Samples) -> Samples:
        allowed = CEILING / max(CEILING, float(np.abs(block).max()))
        gain = min(allowed, self._allowed, self._gain + BLOCK_S / RECOVERY_S)
        limited = self._held * (self._gain + (gain - self._gain) * RAMP)
        self._held, self._allowed, self._gain = block, allowed, gain
        return limited
