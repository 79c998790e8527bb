"""Notices a head that has shot past spikes, a saw or a lit laser, and lived."""

import math
from collections.abc import Callable, Iterator

from client.render.scene import Scene
from client.render.toys.power import power_of, shown_pulse
from client.session.moment import Figure
from levels import hazards
from levels.parts import Layout
from levels.patrols import saw_route, saw_stops
from levels.polygons import Box, box_round, distance_to_segment
from levels.pulses import laser_pulse
from levels.shapes import Region
from protocol.packets import Mark
from protocol.vocabulary import HEAD_RADIUS, SeatState

CLOSE = HEAD_RADIUS + 26  # px from the middle of a head
SPEED = 380.0  # px/s: creeping past is care, and no escape
SAFE_S = 0.15  # clear of it, before anyone breathes out
REST_S = 3.0  # between one player's

Danger = tuple[Box, Callable[[complex, Scene], bool]]  # where it may be close, and whether it is


class NearMisses:
    def __init__(self, layout: Layout) -> None:
        self._dangers = list(_dangers(layout))
        self._close_at: dict[int, float] = {}
        self._rested_at: dict[int, float] = {}

    def escapes(self, scene: Scene, now: float) -> Iterator[Figure]:
        for figure in scene.figures if self._dangers else ():
            seat = figure.seat
            if figure.state != SeatState.ALIVE:
                self._close_at.pop(seat, None)
            elif now < self._rested_at.get(seat, -math.inf):
                continue
            elif seat in self._close_at or abs(figure.velocity) > SPEED:
                if self._is_close(figure.head, scene):
                    self._close_at[seat] = now
                elif now - self._close_at.get(seat, now) >= SAFE_S:
                    del self._close_at[seat]
                    self._rested_at[seat] = now + REST_S
                    yield figure

    def _is_close(self, head: complex, scene: Scene) -> bool:
        x, y = head.real, head.imag
        for (left, top, right, bottom), is_close in self._dangers:
            if left < x < right and top < y < bottom and is_close(head, scene):
                return True
        return False


def _dangers(layout: Layout) -> Iterator[Danger]:
    for number, toy in enumerate(layout.toys):
        if isinstance(toy, hazards.Spikes):
            yield _spikes(toy)
        elif isinstance(toy, hazards.Saw):
            yield _saw(toy, layout)
        elif isinstance(toy, hazards.Laser):
            yield _laser(toy, layout, Mark(number))


def _spikes(spikes: hazards.Spikes) -> Danger:
    region = Region(spikes.shape)
    return region.box.grown(CLOSE), lambda head, _: region.touches(head, CLOSE)


def _saw(saw: hazards.Saw, layout: Layout) -> Danger:
    route, reach = saw_route(saw, layout.level), saw.r + CLOSE
    box = box_round(saw_stops(saw)).grown(reach)
    return box, lambda head, scene: abs(head - route.at(scene.seconds)) < reach


def _laser(laser: hazards.Laser, layout: Layout, rest: Mark) -> Danger:
    ends, pulse = [laser.start.xy, laser.to.xy], shown_pulse(laser_pulse(laser, layout.level))

    def is_close(head: complex, scene: Scene) -> bool:
        powered = power_of(laser.signal, scene.marks.get(rest.toy, rest)) == 1
        return powered and pulse.on(scene.seconds) and distance_to_segment(head, *ends) < CLOSE

    return box_round(ends).grown(CLOSE), is_close
