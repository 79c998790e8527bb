"""The process that mixes and plays. It reads a cue from each line of stdin, until that ends.

In the window's process, mixing would share the interpreter's lock with drawing: each would delay
the other, and the sound would break up whenever a level was being sketched.
"""

import sys
import time
from collections import deque

import msgspec
import numpy as np
from msgspec.structs import replace

from client.audio import device, foley
from client.audio.blocks import BLOCK, BLOCK_S
from client.audio.cue import Cue
from client.audio.library import Library
from client.audio.mixer import Mixer
from client.audio.waves import RATE

FRAME_BYTES = 4
BACKLOG_S = 0.05  # in which it reads what was sent while it started, too late to be played


class Feed:
    """Only the driver's thread touches the mixer. Cues wait for it here."""

    def __init__(self, mixer: Mixer) -> None:
        self.cues: deque[Cue] = deque(maxlen=64)
        self._mixer, self._spare = mixer, b""

    def read(self, size: int) -> bytes:
        """The driver asks for as much as will fill its buffer, which tells how full that is."""
        while self.cues:
            self._mixer.take(self.cues.popleft())
        sound = self._spare
        heard = time.perf_counter() + device.BUFFER_S - (size - len(sound)) / FRAME_BYTES / RATE
        for number in range(-((len(sound) - size) // (BLOCK * FRAME_BYTES))):
            block = self._mixer.block(heard + number * BLOCK_S)
            sound += np.round(block * 32767).astype(np.int16).tobytes()
        self._spare = sound[size:]
        return sound[:size]


def main(driver: str) -> None:
    sys.setswitchinterval(0.001)  # the library's thread must not keep the driver's waiting
    feed = Feed(Mixer(foley.effects("effects"), foley.effects("drones"), Library().find))
    with device.playing(driver, feed.read, RATE):
        caught_up = time.perf_counter() + BACKLOG_S
        for line in sys.stdin.buffer:
            cue = msgspec.json.decode(line, type=Cue)
            feed.cues.append(cue if time.perf_counter() > caught_up else replace(cue, hits=()))


if __name__ == "__main__":
    main(sys.argv[1])
