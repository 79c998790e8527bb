"""Drafts valid packets from their construct layouts, with a taste for the ends of each range."""

from random import Random
from typing import Any, TypeVar, cast

from protocol import wire
from protocol.fields import Field, Table, bare
from protocol.packets import Packet

EDGE_CHANCE = 0.5
LONGEST_TAIL = 3000  # bytes: enough to need several datagrams

Kind = TypeVar("Kind", bound=Packet)

_LAYOUTS: dict[Any, Any] = dict(wire.PACKETS.values())


def any_packet(chance: Random) -> Packet:
    drafted: Packet = packet(chance, chance.choice(list(_LAYOUTS)))
    return drafted


def packet(chance: Random, type_: type[Kind], **fixed: Any) -> Kind:
    """`fixed` gives fields of its head."""
    make: Any = type_
    return cast(Kind, make(*_values(chance, _LAYOUTS[type_], fixed, {})))


def _values(chance: Random, layout: Any, fixed: dict[str, Any], head: dict[str, Any]) -> list[Any]:
    values: dict[str, Any] = {}
    head = head or values
    for named in layout.subcons:
        member = bare(named)
        if named.name in fixed:
            values[named.name] = fixed[named.name]
        elif isinstance(member, Field):
            values[named.name] = member.value(_raw(chance, member), head)
        elif isinstance(member, Table):
            count = member.most if chance.random() < 0.05 else chance.randint(0, 4)
            rows = (_values(chance, member.row, {}, head) for _ in range(min(count, member.most)))
            values[named.name] = tuple(member.row_type(*row) for row in rows)
        else:
            most = min(member.length.high, LONGEST_TAIL)
            values[named.name] = chance.randbytes(chance.choice((0, 1, 16, 200, most)))
    return list(values.values())


def _raw(chance: Random, field: Field) -> int:
    low, high = field.low, field.high
    if field.choices or chance.random() > EDGE_CHANCE:
        return chance.randint(low, high)
    middle = (low + high) // 2
    edge = chance.choice((low, low + 1, high - 1, high, 0, 1, 2, middle, middle + 1))
    return max(low, min(high, edge))
