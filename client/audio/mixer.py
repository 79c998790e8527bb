"""Cues in, samples out. It has no clock, device or file."""

from collections.abc import Callable

import numpy as np

from client.audio.blocks import BLOCK, BLOCK_S, Fader, Limiter, read_round
from client.audio.cue import Cue
from client.audio.foley import Effect
from client.audio.jukebox import Jukebox, Loop
from client.audio.voices import Voices
from client.audio.waves import Samples

DUCKED = 10 ** (-6 / 20)
DUCK_S = 1.5  # when it is asked for, with no jingle to say how long
PAUSED = 0.4
SLIDER_S, DIP_S, DRONE_S = 0.05, 0.25, 0.12  # for a fader's whole travel
TENSION_SPEEDS = (0.7, 2.0)
WHOOSH_SPEEDS = (0.6, 1.9)
SIZZLE_SPEEDS = (0.7, 1.6)


class Drone:
    """Louder and higher as its amount rises."""

    def __init__(self, effect: Effect, speeds: tuple[float, float]) -> None:
        self._samples, self._speeds = effect.samples[:, None], speeds
        self._fader, self._place = Fader(DRONE_S), 0.0

    def block(self, amount: float) -> Samples | float:
        if not (amount or self._fader.level):
            return 0.0
        gains, (slow, fast) = self._fader.toward(amount), self._speeds
        speed = slow * (fast / slow) ** self._fader.level
        sound = read_round(self._samples, self._place, speed)
        self._place = (self._place + BLOCK * speed) % len(self._samples)
        return sound * np.abs(gains) ** 0.7


class Mixer:
    def __init__(
        self,
        effects: dict[str, Effect],
        drones: dict[str, Effect],
        find_loop: Callable[[str], Loop | None],
        seed: int | None = None,
    ) -> None:
        self.voices = Voices(effects, np.random.default_rng(seed))
        self._jukebox, self._limiter = Jukebox(find_loop), Limiter()
        self._tension = Drone(drones["tension"], TENSION_SPEEDS)
        self._whoosh = Drone(drones["whoosh"], WHOOSH_SPEEDS)
        self._sizzle = Drone(drones["sizzle"], SIZZLE_SPEEDS)
        self._cue = Cue()
        self._music, self._effects, self._menus = (Fader(SLIDER_S) for _ in range(3))
        self._dip, self._duck_left = Fader(DIP_S, 1.0), 0.0

    def take(self, cue: Cue) -> None:
        self._cue = cue
        self._jukebox.metronome.hear(cue.beat)
        for hit in cue.hits:
            self.voices.start(hit)
        if cue.duck:
            self._duck_left = DUCK_S

    def block(self, when: float) -> Samples:
        """The next block, which will be heard at `when`, on the clock that beats are timed by."""
        cue = self._cue
        self._duck_left -= BLOCK_S
        ducked = self._duck_left > 0 or any(voice.recipe.ducks for voice in self.voices.sounding)
        dip = self._dip.toward(min(DUCKED if ducked else 1.0, PAUSED if cue.paused else 1.0))
        music = self._jukebox.block(cue.music, when + BLOCK_S)  # the limiter holds one back
        game, menus = self.voices.block()
        game += self._tension.block(cue.tension) + self._whoosh.block(cue.whoosh)
        game += self._sizzle.block(cue.sizzle)
        # Squared, so that a slider's lower half is as useful as its upper.
        return self._limiter.pass_on(
            music * dip * self._music.toward(cue.music_volume**2)
            + game * self._effects.toward(cue.effects_volume**2)
            + menus * self._menus.toward(cue.menu_volume**2)
        )
