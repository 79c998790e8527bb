"""Plays one note on an instrument of assets/sounds/instruments.toml, by adding up its partials."""

from functools import cache, lru_cache

import msgspec
import numpy as np

from client.audio import waves
from client.audio.catalogue import book
from client.audio.waves import Samples

VIBRATO_HZ = 5.5
VIBRATO_ONSET_S = 0.3
CHIFF_S = 0.012


class Instrument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    partials: tuple[float, ...]  # how strong each is
    ratios: tuple[float, ...] = ()  # to the note's frequency; whole numbers if left out
    ring: float = 0.0  # s for the first partial to fall by 9 dB; 0 if it is blown and never does
    damping: float = 0.5  # how much sooner the higher ones go
    attack: float = 0.003
    release: float = 0.06  # s, after the note's written end
    vibrato: float = 0.0  # as a share of the frequency
    scoop: float = 0.0  # the share by which it starts flat
    chorus: float = 0.0  # the share by which a second reed is sharp
    breath: float = 0.0  # noise throughout
    chiff: float = 0.0  # noise as it is struck


@cache
def instrument(name: str) -> Instrument:
    return msgspec.convert(book("instruments")[name], Instrument)


@lru_cache(maxsize=256)
def note(name: str, pitch: int, seconds: float) -> Samples:
    it, hz = instrument(name), 440 * 2 ** ((pitch - 69) / 12)
    time = waves.clock(min(seconds + it.release, waves.SILENT * it.ring or np.inf))
    wobble = np.sin(2 * np.pi * VIBRATO_HZ * time) * np.minimum(time / VIBRATO_ONSET_S, 1)
    turned = waves.phase(hz * (1 + it.vibrato * wobble - it.scoop * np.exp(-time / 0.03)))
    reeds = (1.0, 1 + it.chorus) if it.chorus else (1.0,)
    sound = np.zeros(len(time))
    ratios = it.ratios or range(1, len(it.partials) + 1)
    for number, (strength, ratio) in enumerate(zip(it.partials, ratios, strict=True)):
        if hz * ratio < waves.HIGHEST:
            dying = np.exp(-time * ratio**it.damping / it.ring) if it.ring else 1.0
            for reed in reeds:  # partials that started in step would make a needless peak
                sound += strength * dying * np.sin(turned * ratio * reed + number**2)
    sound /= np.sqrt(len(reeds) * np.sum(np.square(it.partials)))
    if it.breath or it.chiff:
        dice = np.random.default_rng(pitch)
        band = np.full(len(time), min(2 * hz + 600, 6000))
        air = waves.in_band(dice.normal(size=len(time)), band, 900, dice)
        sound += air / air.std() * (it.breath + it.chiff * np.exp(-time / CHIFF_S))
    ends = np.minimum(time / it.attack, 1) * np.minimum((time[-1] - time) / it.release, 1) ** 2
    shaped: Samples = sound * ends
    return shaped
