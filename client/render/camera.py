"""Follows the party, and points to whoever it cannot fit."""

import cmath
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from client.render.scene import Scene
from client.render.spring import Spring
from client.session.moment import Figure
from levels import framing, hazards
from levels.framing import STAGE, Frame
from levels.parts import Layout
from levels.polygons import Box
from levels.schema import Level
from levels.set_pieces import Front, Tilts
from protocol.vocabulary import Mode, SeatState, limit

FREQUENCY = 6.0  # rad/s, critically damped, so that nothing overshoots
ZOOM_FREQUENCY = 3.0  # rad/s: a zoom that followed every swing would be sickening
VELOCITY_FREQUENCY = 4.0  # rad/s: the same for the look ahead
TURN_RATE = 1.3  # rad/s: as fast as a level turns, so that down is exactly down
TURN_CATCH_UP = 5.0  # 1/s, on top of that: a level that is put back swings round, and never cuts
MOURNING_S = 0.4  # how long the dead stay in the frame
WHOLE_STAGE = Box(0, 0, STAGE.real, STAGE.imag)
EDGE = Box(70, 150, STAGE.real - 70, STAGE.imag - 130)  # where indicators sit, clear of the HUD


class Camera:
    def __init__(self, level: Level) -> None:
        self._level, self._bounds = level, level.bounds
        at_the_spawn = framing.frame([level.spawn[0].xy], 0j, level.bounds, solo=True)
        self.frame = framing.whole(level) or at_the_spawn
        self._springs: tuple[Spring, Spring] | None = None
        self._velocity = Spring(0j, VELOCITY_FREQUENCY)
        self._wanted = self.frame
        self._dead_for: dict[int, float] = {}
        self.calm = False  # with half the look ahead, and a zoom that is half as quick
        layout = Layout(level)
        self._tilts = Tilts(layout)
        self._scrolling = [
            (number, layout.toy_spans[number].start, Front.of(toy).way)
            for number, toy in enumerate(layout.toys)
            if isinstance(toy, hazards.Tide) and toy.scroll
        ]

    def follow(
        self,
        figures: Sequence[Figure],
        seconds: float,
        scene: Scene | None = None,
        ours: Collection[int] = (),
    ) -> Frame:
        """With a `scene`, it also turns with the level and scrolls with a tide.

        In an arena, the seats that are `ours` stay in view wherever their rivals are.
        """
        turn = self._turn(self._tilts.turn(scene.poses), seconds) if scene else self.frame.turn
        self._dead_for = {
            figure.seat: self._dead_for.get(figure.seat, 0.0) + seconds
            for figure in figures
            if figure.state == SeatState.DEAD
        }
        # A statue is going nowhere, so the view is for those who are, while there are any.
        players = [figure for figure in figures if figure.state != SeatState.FROZEN] or figures
        framed = [figure for figure in players if self._dead_for.get(figure.seat, 0) <= MOURNING_S]
        own = [figure for figure in players if self._level.arena and figure.seat in ours]
        if whole := framing.whole(self._level, turn):
            self._wanted = whole
        elif followed := own or framed:
            mean = sum(figure.velocity for figure in followed) / len(followed)
            velocity = self._velocity.chase(mean, seconds)
            if self.calm:
                velocity = limit(velocity, framing.MAX_LOOKAHEAD / framing.LOOKAHEAD_S) / 2
            # Whoever is still on their way needs the view more than whoever has arrived.
            heads = [figure.head for figure in sorted(framed, key=lambda one: one.arrived)]
            solo, chaser = len(players) == 1, self._chaser(scene) if scene else None
            self._wanted = framing.frame(
                heads, velocity, self._bounds, solo, turn, chaser, [it.head for it in own]
            )
        if self._springs is None:
            self._springs = (
                Spring(self._wanted.centre, FREQUENCY),
                Spring(self._wanted.zoom, ZOOM_FREQUENCY),
            )
        pan, zoom = self._springs
        centre = pan.chase(self._wanted.centre, seconds)
        closeness = zoom.chase(self._wanted.zoom, seconds / 2 if self.calm else seconds)
        sprung = Frame(centre, closeness.real, turn)
        self.frame = framing.within(sprung, self._bounds)
        return self.frame

    def _turn(self, wanted: complex, seconds: float) -> complex:
        gap = cmath.phase(wanted / self.frame.turn)
        most = (TURN_RATE + TURN_CATCH_UP * abs(gap)) * seconds
        if self._springs is None or abs(gap) <= most:
            return wanted
        return self.frame.turn * cmath.rect(1, most if gap > 0 else -most)

    def _chaser(self, scene: Scene) -> Front | None:
        for number, part, way in self._scrolling:
            if (mark := scene.marks.get(number)) and mark.mode in (Mode.WARNING, Mode.BUSY):
                return Front(scene.poses[part][0], way)
        return None


def upright(figure: Figure, turn: complex) -> Figure:
    """As it is seen through `Frame.upright`, in which a face stays the right way up."""
    if turn == 1:
        return figure
    left, right = (replace(hand, at=hand.at * turn) for hand in figure.hands)
    return replace(
        figure, head=figure.head * turn, velocity=figure.velocity * turn, hands=(left, right)
    )


def on_stage(frame: Frame, point: complex) -> complex:
    return (point - frame.centre) * frame.turn * frame.zoom + STAGE / 2


def edge_indicator(frame: Frame, head: complex) -> tuple[complex, float] | None:
    """For a head out of view: where on the stage to point from, and how far out it is in px."""
    at = on_stage(frame, head)
    if WHOLE_STAGE.holds(at):
        return None
    return EDGE.nearest(at), abs(at - WHOLE_STAGE.nearest(at)) / frame.zoom
