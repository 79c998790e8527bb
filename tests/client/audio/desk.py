"""The real `Audio` and mixer, wired together on a clock that the test turns."""

from functools import cache

import msgspec
import numpy as np

from client.audio import band, foley
from client.audio.audio import Audio
from client.audio.blocks import BLOCK_S
from client.audio.cue import Cue
from client.audio.jukebox import Loop
from client.audio.mixer import Mixer
from client.audio.score import score
from client.audio.waves import RATE, clock
from client.settings import Settings

effects = cache(foley.effects)


@cache
def performed(name):
    piece = score(name)
    return Loop(band.perform(piece), piece.bpm, piece.beats)


def loop_of(samples, bpm=120):
    return Loop(np.round(np.column_stack([samples, samples]) * 32767).astype(np.int16), bpm, 4)


def hum(hz):
    return loop_of(0.2 * np.sin(2 * np.pi * hz * clock(2)))


def strength_at(hz, sound):
    """The amplitude of that frequency in the left channel."""
    window = np.hanning(len(sound))
    probe = np.exp(2j * np.pi * hz * np.arange(len(sound)) / RATE) * window
    return 2 * abs(sound[:, 0] @ probe) / window.sum()


def centre_hz(sound):
    power = np.abs(np.fft.rfft(sound[:, 0])) ** 2
    return power @ np.fft.rfftfreq(len(sound), 1 / RATE) / power.sum()


class Desk:
    def __init__(self, find_loop=performed, lead=0.06, device_speed=1.0):
        """A block is heard `lead` s after it is mixed. A device's clock is never quite ours."""
        self.settings = Settings(music_volume=1.0, menu_volume=1.0)
        self.mixer = Mixer(effects("effects"), effects("drones"), find_loop, seed=1)
        self.audio = Audio(self.settings, self)
        self.cues, self.now = [], 0.0
        self.heard = self.lead = lead
        self._block_s = BLOCK_S / device_speed

    def send(self, cue):
        self.cues.append(cue)
        self.mixer.take(msgspec.json.decode(msgspec.json.encode(cue), type=Cue))

    def listen(self, seconds, each_frame=lambda: None, fps=60):
        blocks = []
        for _ in range(round(seconds * fps)):
            each_frame()
            self.audio.update(self.now)
            self.now += 1 / fps
            while self.heard < self.now + self.lead:
                blocks.append(self.mixer.block(self.heard))
                self.heard += self._block_s
        return np.concatenate(blocks)
