"""Pencil wires from each switch to what it works, with the signal's badge at both ends."""

import math
from itertools import islice, pairwise
from typing import NamedTuple

from client.render.canvas import Canvas
from client.render.colours import PENCIL, WHITE, Colour, Pens
from client.render.nearby import Nearby
from client.render.scene import Scene
from client.render.sketch import Drawing, Sketch, through
from client.render.toys.machines import badges
from client.render.toys.machines.sockets import Socket, sockets
from levels import signals
from levels.parts import Layout
from levels.polygons import Box, box_round, unit
from protocol.vocabulary import FIRING

MAX_SOCKETS = 160  # in a level: any more would be a tangle, and slow to draw
LONGEST_WIRE = 2400.0  # px: ends that are never on one screen are matched by their badges alone
DETOUR = 84.0  # px that a wire runs clear of its ends
LANES = (0.0, 13.0, -13.0)  # px aside, so that the wires of different signals do not merge
BEND = 22.0  # px of each corner that is rounded
SPARKS = 3  # on a live wire, running from the switch
SPARK_SPEED = 420.0  # px/s


class _Badge(NamedTuple):
    at: complex
    senders: list[int]  # any of which lights it
    drawings: tuple[Drawing, Drawing]  # dead and live


class _Wire(NamedTuple):
    box: Box
    sender: int
    drawings: tuple[Drawing, Drawing]
    legs: list[tuple[complex, complex, float]]  # the start, the way and the length of each
    length: float
    spark: Drawing


class Wiring:
    def __init__(self, layout: Layout, pens: Pens) -> None:
        senders: dict[str, list[int]] = {}
        for number, toy in enumerate(layout.toys):
            for name in signals.fired_by(toy):
                senders.setdefault(name, []).append(number)
        toys = enumerate(layout.toys)
        every = ((number, socket) for number, toy in toys for socket in sockets(toy, layout.level))
        ends = list(islice(every, MAX_SOCKETS))
        pinned = [
            _Badge(
                at,
                [number] if fires else senders.get(name, []),
                (badges.badge(layout, name), badges.badge(layout, name, lit=True)),
            )
            for number, (name, at, fires, _) in ends
        ]
        self._badges = Nearby((box_round([it.at]).grown(2 * badges.RADIUS), it) for it in pinned)
        lanes = signals.numbered(layout.toys)
        wires = [
            _wire(number, start, end, lanes[start.signal], layout, pens)
            for number, start, end in _joins(ends)
        ]
        self._wires = Nearby((wire.box, wire) for wire in wires)

    def paint_wires(self, canvas: Canvas, firing: set[int], seconds: float, view: Box) -> None:
        for wire in self._wires.near(view):
            live = wire.sender in firing
            canvas.put(wire.drawings[live])
            for spark in range(SPARKS) if live else ():
                gone = seconds * SPARK_SPEED + wire.length * spark / SPARKS
                canvas.put(wire.spark, _along(wire, gone % wire.length))

    def paint_badges(self, canvas: Canvas, firing: set[int], view: Box) -> None:
        for at, senders, drawings in self._badges.near(view):
            canvas.put(drawings[not firing.isdisjoint(senders)], at)


def firing_in(scene: Scene) -> set[int]:
    return {toy for toy, mark in scene.marks.items() if mark.mode in FIRING}


def _joins(ends: list[tuple[int, Socket]]) -> list[tuple[int, Socket, Socket]]:
    """Each socket, to the nearest one that is its other end."""
    joins = {}
    for number, socket in ends:
        mates = [
            (other, mate)
            for other, mate in ends
            if mate.signal == socket.signal and mate.fires != socket.fires and other != number
        ]
        if mates:
            other, mate = min(mates, key=lambda it: abs(it[1].at - socket.at))
            if 2 * badges.RADIUS < abs(mate.at - socket.at) <= LONGEST_WIRE:
                joins[(number, socket, mate) if socket.fires else (other, mate, socket)] = True
    return list(joins)


def _wire(sender: int, start: Socket, end: Socket, lane: int, layout: Layout, pens: Pens) -> _Wire:
    corners = _route(start, end, LANES[lane % len(LANES)])
    colour, curves = badges.colour_of(layout, start.signal), through(_rounded(corners))
    dead, live = Sketch(sender), Sketch(sender)
    dead.stroke(curves, colour.faded(0.45), 7, grain=0.3, lift=1)
    dead.stroke(curves, PENCIL, 2.2, grain=0.4, lift=1)
    live.stroke(curves, colour.faded(0.5), 17, grain=0.2, lift=1)
    live.stroke(curves, pens.ink.faded(0.8), 2.2, grain=0.4, lift=1)
    legs = [(a, unit(b - a), abs(b - a)) for a, b in pairwise(corners)]
    length = sum(leg[2] for leg in legs)
    box = box_round(corners).grown(BEND)
    return _Wire(box, sender, (dead.done(), live.done()), legs, length, _spark(colour))


def _route(start: Socket, end: Socket, aside: float) -> list[complex]:
    """In square corners, as on a circuit diagram, so that nobody takes it for a rope.

    It keeps level with the switch, which mostly puts it under the floor, and out of a doorway.
    """
    a, b = start.at + aside * 1j * (not start.in_row), end.at + aside * 1j * (not end.in_row)
    span, detour = b - a, DETOUR + aside
    level, under = abs(span.imag) < 2 * BEND, max(a.imag, b.imag) + detour * 0.7
    if abs(span.real) < BEND:
        return [a, b]
    if end.in_row and (start.in_row or level):
        return [a, complex(a.real, under), complex(b.real, under), b]
    if end.in_row:
        return [a, complex(b.real, a.imag), b]
    x = b.real - math.copysign(min(detour, abs(span.real) / 2), span.real)
    if start.in_row and level:
        return [a, complex(a.real, under), complex(x, under), complex(x, b.imag), b]
    if start.in_row:
        return [a, complex(a.real, b.imag), b]
    return [a, complex(x, a.imag), complex(x, b.imag), b]


def _rounded(corners: list[complex]) -> list[complex]:
    points = [corners[0]]
    for a, b, c in zip(corners, corners[1:], corners[2:], strict=False):
        bend = min(BEND, abs(a - b) / 2.2, abs(c - b) / 2.2)
        before, after = unit(a - b) * bend, unit(c - b) * bend
        points += [b + before, b + before * 0.9, b + (before + after) / 4, b + after * 0.9]
        points.append(b + after)
    return [*points, corners[-1]]


def _along(wire: _Wire, gone: float) -> complex:
    for start, way, length in wire.legs:
        if gone <= length:
            return start + way * gone
        gone -= length
    return start + way * length


def _spark(colour: Colour) -> Drawing:
    sketch = Sketch()
    for radius, fill in ((7.5, sketch.ink), (5.6, colour), (3.2, WHITE)):
        sketch.disc(0j, complex(radius, radius), fill)
    return sketch.done()
