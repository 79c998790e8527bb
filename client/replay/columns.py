"""Packs a stretch of a run as columns of whole numbers, which a file's own legend names.

The legend is made from the wire's layout on the day of recording, and read by name. So a field may
be added, dropped, moved or rescaled, and an enum renumbered, and an older file still opens.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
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
_STRETCH_APART = 2 * MAX_PLACE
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
    sheaf = Sheaf([data], legend, origin)
    return Stretch(sheaf.snapshots(), sheaf.events())


class _Rows(NamedTuple):
    """A table's, in the order in which they are stored."""

    times: Numbers  # the number of each row's stretch, times _STRETCH_APART, plus its place
    columns: dict[str, Numbers]  # by today's fields, in the game's units


class Sheaf:
    """Stretches that are checked together, in a tenth of the time that making their rows takes."""

    def __init__(self, packed: Sequence[bytes], legend: Legend, origin: tuple[int, int]) -> None:
        """Raises ValueError for anything that the wire could not have carried."""
        if legend.keys() != _TABLES.keys():
            raise ValueError("a table is missing")
        stored = zip(*(_tables(data, legend) for data in packed), strict=True)
        self._rows = {
            name: _rows(parts, legend[name], table, origin)
            for (name, table), parts in zip(_TABLES.items(), stored, strict=True)
        }
        heads = self._rows["snapshots"]
        order = np.argsort(heads.times, kind="stable")
        self._times = times = heads.times[order]
        self.places, self.clocks = times % _STRETCH_APART, heads.columns["clock"][order]
        self.stretches = times // _STRETCH_APART  # in which each snapshot is
        if (np.diff(self.places) <= 0).any():
            raise ValueError("its times are out of order")
        self._shares = {name: self._shares_of(name) for name in _NESTED}

    def snapshots(self) -> list[tuple[int, Snapshot]]:
        nested = []
        for name, (starts, ends) in self._shares.items():
            rows = list(map(_TABLES[name].row_type, *self._in_order(name)))
            nested.append([tuple(rows[start:end]) for start, end in zip(starts, ends, strict=True)])
        made = map(Snapshot, *self._in_order("snapshots"), *nested)
        return list(zip(self.places.tolist(), made, strict=True))

    def events(self) -> list[tuple[int, Event]]:
        places = np.sort(self._rows["events"].times) % _STRETCH_APART
        return list(zip(places.tolist(), map(Event, *self._in_order("events")), strict=True))

    def extremes(self) -> list[Snapshot]:
        """One with the least of every field, and one with the most. Neither, if it is empty."""

        def row(name: str, pick: Callable[[Numbers], Any]) -> list[Any]:
            return [pick(column).item() for column in self._rows[name].columns.values()]

        def nested(name: str, pick: Callable[[Numbers], Any]) -> tuple[Any, ...]:
            return (
                (_TABLES[name].row_type(*row(name, pick)),) if self._rows[name].times.size else ()
            )

        return [
            Snapshot(*row("snapshots", pick), *(nested(name, pick) for name in _NESTED))
            for pick in (np.min, np.max)
            if self.places.size
        ]

    def _shares_of(self, name: str) -> tuple[Numbers, Numbers]:
        """Where each snapshot's rows of that table start and end, once they are in order."""
        rows = self._rows[name]
        owners = np.sort(rows.times)
        starts, ends = (np.searchsorted(owners, self._times, side) for side in ("left", "right"))
        if (ends - starts > _NESTED[name]).any() or (ends - starts).sum() != len(owners):
            raise ValueError(f"the {name} do not match the snapshots")
        if name == "seats":
            taken = np.sort(rows.times * MAX_SEATS + rows.columns["seat"])
            if (np.diff(taken) == 0).any():
                raise ValueError("a snapshot has a seat twice")
        return starts, ends

    def _in_order(self, name: str) -> Iterator[list[Any]]:
        """A list for each of today's fields."""
        times, columns = self._rows[name]
        order = np.argsort(times, kind="stable")
        for field, column in zip(_TABLES[name].fields.values(), columns.values(), strict=True):
            values = column[order].tolist()
            yield list(map(sorted(field.choices).__getitem__, values)) if field.choices else values


def _squeeze(cells: Numbers) -> bytes:
    """Differences down each column, folded to be positive, a byte of each at a time."""
    steps = np.diff(cells, axis=0, prepend=0)
    folded = np.ascontiguousarray(((steps << 1) ^ (steps >> 63)).T, _CELL)
    return folded.view(np.uint8).reshape(-1, _CELL.itemsize).T.tobytes()


def _spread(data: bytes, count: int, width: int) -> Numbers:
    """A row of the result is a column of the table."""
    if len(data) != count * width * _CELL.itemsize:
        raise ValueError("a table ends too soon")
    planes = np.frombuffer(data, np.uint8).reshape(_CELL.itemsize, count * width)
    folded = np.ascontiguousarray(planes.T).view("<i8").reshape(width, count)
    return np.cumsum((folded >> 1) ^ -(folded & 1), axis=1)


def _tables(data: bytes, legend: Legend) -> list[Numbers]:
    if len(data) < COUNTS.size:
        raise ValueError("a table is missing")
    offset, tables = COUNTS.size, []
    for name, count in zip(_TABLES, COUNTS.unpack_from(data), strict=True):
        width = 1 + len(legend[name])
        start, offset = offset, offset + count * width * _CELL.itemsize
        tables.append(_spread(data[start:offset], count, width))
    if offset != len(data):
        raise ValueError("there is more after the last table")
    return tables


def _rows(
    parts: Sequence[Numbers], legend: Sequence[Column], table: _Table, origin: tuple[int, int]
) -> _Rows:
    """From each stretch's part of a table."""
    places, *cells = np.concatenate(parts, axis=1)
    if ((places < 0) | (places > MAX_PLACE)).any():
        raise ValueError("a time is out of range")
    stored = {column.name: (column, steps) for column, steps in zip(legend, cells, strict=True)}
    origins = {"origin_x": origin[0], "origin_y": origin[1], None: 0}
    columns = {}
    for name, field in table.fields.items():
        if name in stored:
            columns[name] = _column(*stored[name], field, origins[field.origin])
        elif name in table.row_type._field_defaults:
            columns[name] = np.full(len(places), table.row_type._field_defaults[name])
        else:
            raise ValueError(f"there is no {name}")
    stretches = np.repeat(np.arange(len(parts)), [part.shape[1] for part in parts])
    return _Rows(stretches * _STRETCH_APART + places, columns)


def _column(column: Column, steps: Numbers, field: Field, origin: int) -> Numbers:
    if field.choices:
        members = field.choices.__members__
        # Today's number for each of the file's, and lastly for any that is past their ends.
        known = np.array([*(members.get(name, -1) for name in column.choices), -1])
        numbers: Numbers = known[steps.clip(-1, len(column.choices))]
        if (numbers < 0).any():
            raise ValueError(f"a {column.name} is not one that this version knows")
        return numbers
    amounts: Numbers = steps / column.scale
    if amounts.size:
        low, high = (round((it - origin) * field.scale) for it in (amounts.min(), amounts.max()))
        if low < field.low or high > field.high:
            raise ValueError(f"{column.name} is out of range")
    return np.rint(amounts - origin).astype(np.int64) if field.scale == 1 else amounts
