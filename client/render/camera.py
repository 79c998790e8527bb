"""Follows the party, and points to whoever it cannot fit."""

from collections.abc import Sequence

from client.render.spring import Spring
from client.session.moment import Figure
from levels import framing
from levels.framing import STAGE, Frame
from levels.polygons import Box
from levels.schema import Level
from protocol.vocabulary import SeatState

FREQUENCY = 6.0  # rad/s, critically damped, so that nothing overshoots
ZOOM_FREQUENCY = 3.0  # rad/s: a zoom that followed every swing would be sickening
VELOCITY_FREQUENCY = 4.0  # rad/s: the same for the look ahead
MOURNING_S = 0.4  # how long the dead stay in the frame
EDGE = Box(70, 150, STAGE.real - 70, STAGE.imag - 130)  # where indicators sit, clear of the HUD


class Camera:
    def __init__(self, level: Level) -> None:
        self._bounds = level.bounds
        self.frame = framing.frame([level.spawn[0].xy], 0j, level.bounds, solo=True)
        self._springs: tuple[Spring, Spring] | None = None
        self._velocity = Spring(0j, VELOCITY_FREQUENCY)
        self._wanted = self.frame
        self._dead_for: dict[int, float] = {}

    def follow(self, figures: Sequence[Figure], seconds: float) -> Frame:
        self._dead_for = {
            figure.seat: self._dead_for.get(figure.seat, 0.0) + seconds
            for figure in figures
            if figure.state == SeatState.DEAD
        }
        # A statue is going nowhere, so the view is for those who are, while there are any.
        players = [figure for figure in figures if figure.state != SeatState.FROZEN] or figures
        framed = [figure for figure in players if self._dead_for.get(figure.seat, 0) <= MOURNING_S]
        if framed:
            mean = sum(figure.velocity for figure in framed) / len(framed)
            velocity = self._velocity.chase(mean, seconds)
            # Whoever is still on their way needs the view more than whoever has arrived.
            heads = [figure.head for figure in sorted(framed, key=lambda one: one.arrived)]
            self._wanted = framing.frame(heads, velocity, self._bounds, solo=len(players) == 1)
        if self._springs is None:
            self._springs = (
                Spring(self._wanted.centre, FREQUENCY),
                Spring(self._wanted.zoom, ZOOM_FREQUENCY),
            )
        pan, zoom = self._springs
        sprung = Frame(
            pan.chase(self._wanted.centre, seconds), zoom.chase(self._wanted.zoom, seconds).real
        )
        self.frame = framing.within(sprung, self._bounds)
        return self.frame


def on_stage(frame: Frame, point: complex) -> complex:
    return (point - frame.centre) * frame.zoom + STAGE / 2


def edge_indicator(frame: Frame, head: complex) -> tuple[complex, float] | None:
    """For a head out of view: where on the stage to point from, and how far out it is in px."""
    view = frame.box
    if view.holds(head):
        return None
    return EDGE.nearest(on_stage(frame, head)), abs(head - view.nearest(head))
