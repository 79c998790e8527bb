"""Packs a stretch of a run as columns of whole numbers, which a file's own legend names.

The legend is made from the wire's layout on the day of recording, and read by name. So a field may
be added, dropped, moved or rescaled, and an enum renumbered, and an older file still opens.
"""

import struct
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from protocol import wire
from protocol.fields import Field, bare
from protocol.packets import BodyView, Event, Mark, SeatView, Snapshot
from protocol.vocabulary import MAX_BODIES, MAX_MARKS, MAX_SEATS

MAX_COLUMNS = 40  # twice those of the widest table
MAX_PLACE = 1 << 24  # ticks: far more than a recording holds
COUNTS = struct.Struct(">5I")  # of each table's rows
_CELL = np.dtype("<u8")

Numbers = NDArray[Any]


class Column(msgspec.Struct, array_like=True):
    name: str
    scale: Annotated[float, msgspec.Meta(ge=1e-3, le=1e9)]  # steps to the game's unit
    choices: list[str]  # an enum's names, by their numbers


Legend = dict[str, Annotated[list[Column], msgspec.Meta(max_length=MAX_COLUMNS)]]


class Stretch(NamedTuple):
    """A place is a count of ticks from the start of the recording, without its pauses."""

    snapshots: list[tuple[int, Snapshot]]
    events: list[tuple[int, Event]]


class _Table(NamedTuple):
    row_type: Any
    fields: dict[str, Field]


def _table(row_type: Any, structure: Any) -> _Table:
    members = {named.name: bare(named) for named in structure.subcons}
    return _Table(row_type, {name: it for name, it in members.items() if isinstance(it, Field)})


_TABLES = {
    "snapshots": _table(Snapshot, wire.SNAPSHOT),
    "seats": _table(SeatView, wire.SNAPSHOT.seats.row),
    "bodies": _table(BodyView, wire.SNAPSHOT.bodies.row),
    "marks": _table(Mark, wire.SNAPSHOT.marks.row),
    "events": _table(Event, wire.EVENTS.events.row),
}
_NESTED = {"seats": MAX_SEATS, "bodies": MAX_BODIES, "marks": MAX_MARKS}  # the most in a snapshot

LEGEND: Legend = {
    name: [
        Column(column, field.scale, [choice.name for choice in field.choices or ()])
        for column, field in table.fields.items()
    ]
    for name, table in _TABLES.items()
}


def pack(stretch: Stretch) -> bytes:
    """Each row is its place, then the legend's columns."""
    heads = len(LEGEND["snapshots"])
    rows: dict[str, list[tuple[Any, ...]]] = {
        "snapshots": [(place, *it[:heads]) for place, it in stretch.snapshots],
        **{
            name: [(place, *row) for place, it in stretch.snapshots for row in getattr(it, name)]
            for name in _NESTED
        },
        "events": [(place, *it) for place, it in stretch.events],
    }
    parts = [COUNTS.pack(*map(len, rows.values()))]
    for name, table in rows.items():
        scales = [1, *(column.scale for column in LEGEND[name])]
        cells = np.rint(np.array(table, float).reshape(-1, len(scales)) * scales).astype(np.int64)
        if name in _NESTED:  # one thing's rows together, as it moves little from each to the next
            cells = cells[np.argsort(cells[:, 1], kind="stable")]
        parts.append(_squeeze(cells))
    return b"".join(parts)


def unpack(data: bytes, legend: Legend, origin: tuple[int, int]) -> Stretch:
    """Raises ValueError for anything that the wire could not have carried."""
    if len(data) < COUNTS.size or legend.keys() != _TABLES.keys():
        raise ValueError("a table is missing")
    offset, tables = COUNTS.size, {}
    for name, count in zip(_TABLES, COUNTS.unpack_from(data), strict=True):
        width = 1 + len(legend[name])
        start, offset = offset, offset + count * width * _CELL.itemsize
        cells = _spread(data[start:offset], count, width)
        cells = cells[np.argsort(cells[:, 0], kind="stable")]
        tables[name] = _values(cells, legend[name], _TABLES[name], origin)
    if offset != len(data):
        raise ValueError("there is more after the last table")
    places, heads = tables["snapshots"]
    nested = []
    for name, most in _NESTED.items():
        owners, columns = tables[name]
        rows = list(map(_TABLES[name].row_type, *columns))
        starts, ends = (np.searchsorted(owners, places, side) for side in ("left", "right"))
        if (ends - starts > most).any() or (ends - starts).sum() != len(rows):
            raise ValueError(f"the {name} do not match the snapshots")
        nested.append([tuple(rows[start:end]) for start, end in zip(starts, ends, strict=True)])
    happened, events = tables["events"]
    return Stretch(
        list(zip(places.tolist(), map(Snapshot, *heads, *nested), strict=True)),
        list(zip(happened.tolist(), map(Event, *events), strict=True)),
    )


def _squeeze(cells: Numbers) -> bytes:
    """Differences down each column, folded to be positive, a byte of each at a time."""
    steps = np.diff(cells, axis=0, prepend=0)
    folded = np.ascontiguousarray(((steps << 1) ^ (steps >> 63)).T, _CELL)
    return folded.view(np.uint8).reshape(-1, _CELL.itemsize).T.tobytes()


def _spread(data: bytes, count: int, width: int) -> Numbers:
    if len(data) != count * width * _CELL.itemsize:
        raise ValueError("a table ends too soon")
    planes = np.frombuffer(data, np.uint8).reshape(_CELL.itemsize, count * width)
    folded = np.ascontiguousarray(planes.T).view(_CELL).reshape(width, count).T.astype(np.int64)
    return np.cumsum((folded >> 1) ^ -(folded & 1), axis=0)


def _values(
    cells: Numbers, columns: Sequence[Column], table: _Table, origin: tuple[int, int]
) -> tuple[Numbers, list[list[Any]]]:
    """The places, and a list for each of today's fields."""
    places = cells[:, 0]
    if ((places < 0) | (places > MAX_PLACE)).any():
        raise ValueError("a time is out of range")
    stored = {column.name: (column, cells[:, at]) for at, column in enumerate(columns, 1)}
    origins = {"origin_x": origin[0], "origin_y": origin[1], None: 0}
    values = []
    for name, field in table.fields.items():
        if name in stored:
            values.append(_column(*stored[name], field, origins[field.origin]))
        elif name in table.row_type._field_defaults:
            values.append([table.row_type._field_defaults[name]] * len(places))
        else:
            raise ValueError(f"there is no {name}")
    return places, values


def _column(column: Column, steps: Numbers, field: Field, origin: int) -> list[Any]:
    if field.choices:
        names, members = dict(enumerate(column.choices)), field.choices.__members__
        try:
            return [members[names[step]] for step in steps.tolist()]
        except KeyError:
            raise ValueError(f"a {column.name} is not one that this version knows") from None
    amounts = steps / column.scale
    raws = np.rint((amounts - origin) * field.scale)
    if ((raws < field.low) | (raws > field.high)).any():
        raise ValueError(f"{column.name} is out of range")
    return list((raws.astype(np.int64) if field.scale == 1 else amounts).tolist())
