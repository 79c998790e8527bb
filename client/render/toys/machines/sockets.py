"""Where each toy wears the badges of its signals, which is where their wires end."""

import cmath
from collections.abc import Iterator
from typing import NamedTuple

from client.render.toys.machines import badges
from levels import props, signals
from levels.parts import platform_route
from levels.polygons import dot, unit
from levels.schema import Level
from levels.toys import Toy, place_of

CLEAR = badges.RADIUS + 9  # px from an edge to the middle of a badge beside it
RELAY_PITCH = 82.0  # px between a relay's badges, with room for a sign between
RELAY_INPUTS = 6  # shown on one card


class Socket(NamedTuple):
    signal: str
    at: complex
    fires: bool
    in_row: bool = False  # it has neighbours, so its wire must come from above or below


def sockets(toy: Toy, level: Level) -> Iterator[Socket]:
    """A key has none, as it moves."""
    if isinstance(toy, props.SignalRelay):
        yield from relay_sockets(toy)
    elif not isinstance(toy, props.Key):
        yield from (Socket(name, _place(toy, level), True) for name in signals.fired_by(toy))
        yield from (Socket(name, _place(toy, level), False) for _, name in signals.awaited_by(toy))


def relay_sockets(relay: props.SignalRelay) -> list[Socket]:
    """In a row that reads from left to right, with the output last."""
    names = [*list(dict.fromkeys(relay.inputs))[:RELAY_INPUTS], relay.out]
    last = len(names) - 1
    return [
        Socket(name, relay.at.xy + (place - last / 2) * RELAY_PITCH, place == last, in_row=True)
        for place, name in enumerate(names)
    ]


def _place(toy: Toy, level: Level) -> complex:
    if not isinstance(toy, props.Placed):
        return place_of(toy) or 0j
    at, turn = toy.at.xy, cmath.rect(1, toy.angle)
    if isinstance(toy, props.Lever):
        return at + CLEAR * 1j * turn
    if isinstance(toy, props.Trigger):
        return at + toy.size.x / 2 * turn
    if isinstance(toy, props.Door):  # at the mouth of the slot that it slides into
        way = unit(toy.open_offset.xy) or -1j
        depth = abs(dot(way, turn)) * toy.size.x + abs(dot(way, turn * 1j)) * toy.size.y
        return at + toy.size.xy / 2 * turn + way * (depth / 2 + CLEAR)
    if isinstance(toy, props.PlatformMoving):
        at = platform_route(toy, level).at(0)
    if isinstance(toy, props.Boxed):
        return at + complex(toy.size.x / 2, toy.size.y + CLEAR) * turn
    return at + 2.2j * CLEAR  # under whatever is drawn there
