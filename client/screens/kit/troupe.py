"""Players who pose on a page, arms and all."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

from client.render.canvas import ACTOR_BOIL, SCREEN, WORLD_BOIL, Canvas
from client.render.puppet import Puppet
from client.session.moment import Figure
from levels.framing import STAGE, Frame
from protocol.outfits import Outfit
from protocol.packets import Hand
from protocol.vocabulary import NO_GRIP, HandPose, SeatState


class Mood(NamedTuple):
    arms: tuple[complex, complex]  # from the head
    swings: tuple[float, float]  # rad
    rate: float  # rad/s
    hop: float = 0.0  # px
    state: SeatState = SeatState.ALIVE


WAVING = Mood((cmath.rect(62, -2.35), cmath.rect(56, 0.42)), (0.2, 0), 2.2)
CHEERING = Mood((cmath.rect(68, -2.15), cmath.rect(68, -1.0)), (0.14, 0.14), 6, hop=4)
SLUMPED = Mood((cmath.rect(56, 2.8), cmath.rect(56, 0.34)), (0.04, -0.04), 1.3)
AWAY = WAVING._replace(swings=(0, 0), state=SeatState.FROZEN)


class Poser(NamedTuple):
    seat: int
    outfit: Outfit
    at: complex  # on the stage
    mood: Mood


class Troupe:
    def __init__(self, zoom: float) -> None:
        self._zoom = zoom
        self._puppets: dict[int, Puppet] = {}

    def paint(self, canvas: Canvas, posers: Iterable[Poser], now: float, seconds: float) -> None:
        canvas.look(Frame(STAGE / 2 / self._zoom, self._zoom), ACTOR_BOIL)
        puppets, self._puppets = self._puppets, {}
        for poser in posers:
            figure = self._figure(poser, now)
            puppet = self._puppets[poser.seat] = puppets.get(poser.seat) or Puppet(figure, now)
            puppet.outfit = poser.outfit
            puppet.paint(canvas, figure, now, seconds)
        canvas.look(SCREEN, WORLD_BOIL)

    def _figure(self, poser: Poser, now: float) -> Figure:
        mood = poser.mood
        sway = math.sin(now * mood.rate + poser.seat * 1.9)
        head = poser.at / self._zoom - 1j * mood.hop * abs(sway)
        left, right = (
            Hand(head + arm * cmath.rect(1, swing * sway), NO_GRIP, 0, HandPose.OPEN)
            for arm, swing in zip(mood.arms, mood.swings, strict=True)
        )
        return Figure(poser.seat, mood.state, mood is CHEERING, head, 0j, (left, right))
