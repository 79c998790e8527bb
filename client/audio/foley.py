"""Makes an effect from its recipe: layers of filtered noise, clicks, resonances and notes."""

import zlib
from typing import NamedTuple

import msgspec
import numpy as np

from client.audio import instruments, notation, waves
from client.audio.catalogue import book
from client.audio.waves import Dice, Samples

FLUTTER_DEPTH = 0.8
EDGE_S = 0.004  # faded at the end of a layer, which would click if it stopped dead


class Layer(msgspec.Struct, kw_only=True, tag_field="kind", tag=str.lower):
    at: tuple[float, ...] = (0.0,)  # it sounds at each of these times
    gain: float = 1.0

    def sound(self, dice: Dice) -> Samples:
        raise NotImplementedError


class Shaped(Layer, kw_only=True, forbid_unknown_fields=True):
    hz: tuple[float, ...]  # glided through
    seconds: float
    attack: float = 0.002
    fall: float = 2.0
    flutter: float = 0.0  # Hz

    def source(self, hz: Samples, dice: Dice) -> Samples:
        raise NotImplementedError

    def sound(self, dice: Dice) -> Samples:
        time = waves.clock(self.seconds)
        beating = 1 - FLUTTER_DEPTH * np.sin(np.pi * self.flutter * time) ** 2
        source = self.source(waves.glide(self.hz, len(time)), dice)
        sound: Samples = source * beating * waves.swell(len(time), self.attack, self.fall)
        return sound


class Hiss(Shaped, kw_only=True):
    """Rubbing, and air."""

    width: float

    def source(self, hz: Samples, dice: Dice) -> Samples:
        return waves.in_band(dice.normal(size=len(hz)), hz, self.width, dice)


class Crackle(Shaped, kw_only=True):
    """Fibres that snap one by one, a few of them loudly."""

    width: float
    rate: float  # snaps a second

    def source(self, hz: Samples, dice: Dice) -> Samples:
        snaps = dice.random(len(hz)) < self.rate / waves.RATE
        return waves.in_band(snaps * (0.2 + dice.random(len(hz)) ** 2), hz, self.width, dice)


class Tone(Shaped, kw_only=True):
    partials: tuple[float, ...] = (1.0,)
    vibrato: float = 0.0

    def source(self, hz: Samples, dice: Dice) -> Samples:
        wobble = np.sin(2 * np.pi * 11 * waves.clock(self.seconds))
        turned = waves.phase(hz * (1 + self.vibrato * wobble))
        numbers = np.arange(1, len(self.partials) + 1)
        tone: Samples = np.sin(np.outer(turned, numbers)) @ self.partials
        return tone


class Knock(Layer, kw_only=True, forbid_unknown_fields=True):
    """A click, and the resonances of what was struck."""

    hz: tuple[float, ...]
    seconds: float

    def sound(self, dice: Dice) -> Samples:
        time = waves.clock(self.seconds)
        sound: Samples = dice.normal(size=len(time)) * np.exp(-time / 0.0007) * 0.3
        for number, hz in enumerate(self.hz):
            dying = np.exp(-time * (5 + 2 * number) / self.seconds)
            sound += np.sin(2 * np.pi * hz * time) * dying * 0.75**number
        sound *= np.minimum(time / 0.0003, 1)
        return sound


class Notes(Layer, kw_only=True, forbid_unknown_fields=True):
    instrument: str
    notes: str
    step: float  # s

    def sound(self, dice: Dice) -> Samples:
        return waves.overlay(
            [
                (step * self.step, instruments.note(self.instrument, pitch, steps * self.step))
                for step, steps, text in notation.sounded(self.notes.split())
                for pitch in notation.pitches(text)
            ]
        )


class Recipe(msgspec.Struct, forbid_unknown_fields=True):
    layers: list[Hiss | Crackle | Tone | Knock | Notes]
    level: float  # its peak, of full scale
    family: str = ""
    vary: float = 0.06  # the share by which its pitch may differ from one time to the next
    ducks: bool = False


class Effect(NamedTuple):
    recipe: Recipe
    samples: Samples


def _made(name: str, recipe: Recipe) -> Effect:
    dice = np.random.default_rng(zlib.crc32(name.encode()))
    pieces = [
        (start, waves.at_peak(layer.sound(dice), layer.gain))
        for layer in recipe.layers
        for start in layer.at
    ]
    for _, piece in pieces:
        piece[-waves.frames(EDGE_S) :] *= np.linspace(1, 0, waves.frames(EDGE_S))
    return Effect(recipe, waves.at_peak(waves.overlay(pieces), recipe.level).astype(np.float32))


def effects(book_name: str) -> dict[str, Effect]:
    """Everything in one file of recipes."""
    recipes = msgspec.convert(book(book_name), dict[str, Recipe])
    return {name: _made(name, recipe) for name, recipe in recipes.items()}
