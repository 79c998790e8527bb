"""The effects that are sounding, and which gives way when there are too many."""

from dataclasses import dataclass

import numpy as np

from client.audio import waves
from client.audio.blocks import BLOCK, RAMP, silence
from client.audio.cue import Hit
from client.audio.foley import Effect, Recipe
from client.audio.waves import Samples

MOST_VOICES = 8
MENU = "menu"  # the family that the menu's slider governs
FAMILIES = {
    "grip": 3,
    "impact": 2,
    "rip": 2,
    "death": 4,
    "life": 2,
    "toy": 3,
    "voice": 2,
    "reward": 3,
    "fanfare": 2,
    MENU: 3,
}
FAINTEST = 0.25  # the gain at a strength of 0
WIDEST = 0.7  # pan: a sound in one ear alone is tiring
STAGGER_S = 0.024  # between the same effect twice in a frame, or they would be one loud one


@dataclass(eq=False)
class Voice:
    name: str
    recipe: Recipe
    left_to_play: Samples
    sides: Samples


class Voices:
    def __init__(self, effects: dict[str, Effect], dice: waves.Dice) -> None:
        self.sounding: list[Voice] = []  # oldest first
        self._effects, self._dice = effects, dice
        self._stolen: list[Voice] = []  # they fade out over the next block
        self._new: list[Voice] = []  # since the last block

    def start(self, hit: Hit) -> None:
        recipe, samples = self._effects[hit.name]
        kin = [voice for voice in self.sounding if voice.recipe.family == recipe.family]
        if len(kin) >= FAMILIES[recipe.family]:
            self._steal(kin[0])
        elif len(self.sounding) >= MOST_VOICES:  # a jingle is let finish
            self._steal(next(voice for voice in self.sounding if not voice.recipe.ducks))
        speed = hit.pitch * (1 + self._dice.uniform(-recipe.vary, recipe.vary))
        delay = waves.frames(STAGGER_S) * sum(voice.name == hit.name for voice in self._new)
        places = np.arange(-delay * speed, len(samples), speed)
        pitched = np.interp(places, np.arange(len(samples)), samples, 0, 0).astype(np.float32)
        gain = FAINTEST + (1 - FAINTEST) * hit.strength
        voice = Voice(hit.name, recipe, pitched[:, None], waves.sides(hit.pan * WIDEST) * gain)
        self.sounding.append(voice)
        self._new.append(voice)

    def _steal(self, voice: Voice) -> None:
        self.sounding.remove(voice)
        if voice in self._new:
            self._new.remove(voice)
        else:
            voice.left_to_play = voice.left_to_play[:BLOCK]
            voice.left_to_play *= 1 - RAMP[: len(voice.left_to_play)]
            self._stolen.append(voice)

    def block(self) -> tuple[Samples, Samples]:
        """That of the game, and that of the menus."""
        game, menus = silence(), silence()
        for voice in self.sounding + self._stolen:
            sound, voice.left_to_play = voice.left_to_play[:BLOCK], voice.left_to_play[BLOCK:]
            (menus if voice.recipe.family == MENU else game)[: len(sound)] += sound * voice.sides
        self.sounding = [voice for voice in self.sounding if len(voice.left_to_play)]
        self._stolen, self._new = [], []
        return game, menus
