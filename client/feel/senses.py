"""Carries the table's responses to the speakers and the pads, and holds the player's comfort."""

from collections.abc import Callable, Iterable, Mapping

from client.audio.audio import Audio
from client.feel.comfort import MAX_PARTICLES, Comfort
from client.feel.responses import PEAK, RESPONSES, SMALL, STRAIN_RUMBLE, Response, Trigger
from client.feel.rumble import Pulse, Rumbles
from client.render.camera import on_stage
from client.render.scene import Scene
from client.render.sleeves import strain_of
from client.render.stage import Stage
from client.settings import Settings
from levels.framing import STAGE, Frame
from protocol.vocabulary import MAX_SEATS, NO_SEAT, SeatState

WIDEST_PAN = 0.7
FROM_AFAR, FROM_OTHERS = 0.45, 0.75  # of a sound's strength: out of view, and at another screen
STRAIN_PULSE_S = 0.1
FIRST_SIZZLE = 0.2  # of its loudest: a warning has to be heard from the first touch
EVERYONE = range(MAX_SEATS)


class Senses:
    def __init__(
        self, audio: Audio, motor: Callable[[int, float, float], None], settings: Settings
    ) -> None:
        # What a slow machine can give up.
        self.boil = True
        self.particles = MAX_PARTICLES
        self._audio, self._settings = audio, settings
        self._rumbles = Rumbles(motor)
        self._strain_due = 0.0

    @property
    def comfort(self) -> Comfort:
        calm, shake = self._settings.reduced_motion, self._settings.shake
        return Comfort(calm, 0.0 if calm else shake, self.boil and not calm, self.particles)

    def answer(
        self, trigger: Trigger, seat: int | None = None, pitch: float = 1.0, pan: float = 0.0
    ) -> None:
        """For what a screen shows itself. With no seat of this screen, only a peak is felt."""
        response = RESPONSES[trigger]
        everyone = EVERYONE if response.payoff is PEAK else ()
        self._give(response, everyone if seat is None else (seat,), 1.0, pan, pitch)

    def attend(self, stage: Stage, frame: Frame, ours: Mapping[int, int]) -> None:
        """To all that the stage has shown since the last call.

        `ours` gives the number at this screen of each seat that is played from here.
        """
        while stage.shown:
            response, seat, at = stage.shown.popleft()
            seen = stage.sees(at) or bool(response.drawn_by) or response.payoff is PEAK
            if not seen and response.payoff is SMALL and seat not in ours:
                continue
            if response.payoff is PEAK or (seat == NO_SEAT and seen):
                hands: Iterable[int] = ours.values()
            else:
                hands = (ours[seat],) if seat in ours else ()
            distant = ours and seat != NO_SEAT and not hands
            strength = (1.0 if seen else FROM_AFAR) * (FROM_OTHERS if distant else 1.0)
            pan = 0.0 if response.drawn_by else pan_at(on_stage(frame, at))
            self._give(response, hands, strength, pan)

    def follow(self, stage: Stage, scene: Scene, ours: Mapping[int, int], now: float) -> None:
        """Speed, strain and heat, in each frame that play moves on. With no seat, everyone's."""
        cooking = stage.cooking(scene)
        pulsing = bool(ours) and now >= self._strain_due
        if pulsing:
            self._strain_due = now + STRAIN_PULSE_S
        for figure in scene.figures:
            if figure.state == SeatState.DEAD or (ours and figure.seat not in ours):
                continue
            self._audio.set_whoosh(abs(figure.velocity))
            if figure.seat in cooking:
                self._audio.set_sizzle(FIRST_SIZZLE + (1 - FIRST_SIZZLE) * cooking[figure.seat])
            left, right = figure.hands
            if (strain := strain_of(max(left.load, right.load))) > 0:
                self._audio.set_tension(strain)
                if pulsing:
                    faint, fierce = STRAIN_RUMBLE
                    pulse = Pulse(faint + (fierce - faint) * strain, 1.5 * STRAIN_PULSE_S)
                    self._rumbles.add(ours[figure.seat], pulse)

    def end_frame(self, now: float) -> None:
        self._rumbles.send(now)

    def _give(
        self,
        response: Response,
        seats: Iterable[int],
        strength: float,
        pan: float,
        pitch: float = 1.0,
    ) -> None:
        self._audio.play(response.sound, strength * response.loudness, pan, pitch)
        if response.payoff is PEAK:
            self._audio.duck()
        for seat in seats:
            self._rumbles.add(seat, response.rumble)


def pan_at(point: complex) -> float:
    """For a point on the stage."""
    return WIDEST_PAN * max(-1.0, min(1.0, 2 * point.real / STAGE.real - 1))
