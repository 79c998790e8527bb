"""The construct parts that packets are made of, and a fast codec derived from them."""

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any

from construct import (
    Adapter,
    GreedyBytes,
    Int8ub,
    Prefixed,
    PrefixedArray,
    Renamed,
    Struct,
    Subconstruct,
)

from protocol.errors import ProtocolError


class Field(Adapter):
    """An integer on the wire that stands for `value = raw / scale + origin`.

    Building clamps to the legal range, or wraps if the field is a counter or an angle. Parsing
    refuses whatever is outside it. `origin` names a field at the head of the same packet.
    """

    def __init__(
        self,
        integer: Any,
        *,
        scale: float = 1,
        origin: str | None = None,
        legal: tuple[int, int] | None = None,
        wraps: bool = False,
        choices: type[IntEnum] | None = None,
    ) -> None:
        super().__init__(integer)
        self.code: str = integer.fmtstr[1:]
        self.bits: int = integer.length * 8
        self.low: int
        self.high: int
        self.signed = self.code.islower()
        lowest = -(1 << self.bits - 1) if self.signed else 0
        if choices:
            legal = (0, len(choices) - 1)
        self.low, self.high = legal or (lowest, lowest + (1 << self.bits) - 1)
        self.scale, self.origin, self.wraps, self.choices = scale, origin, wraps, choices
        self.mask = self.high if wraps else -1

    def value(self, raw: int, head: Mapping[str, Any]) -> Any:
        if not self.low <= raw <= self.high:
            raise ProtocolError(f"{raw} is outside {self.low} to {self.high}")
        if self.choices:
            return self.choices(raw)
        if self.scale == 1:
            return raw
        return raw / self.scale + (head[self.origin] if self.origin else 0)

    def _decode(self, raw: int, context: Any, path: str) -> Any:
        return self.value(raw, context._root)

    def _encode(self, value: float, context: Any, path: str) -> int:
        offset = context._root[self.origin] if self.origin else 0
        return max(self.low, min(self.high, round((value - offset) * self.scale) & self.mask))

    def encoding(self, value: str) -> str:
        """`_encode` of that variable, as an expression without the steps that would do nothing."""
        if self.origin:
            value = f"({value} - head[{self.origin!r}])"
        if self.scale != 1:
            value = f"({value} * {self.scale!r})"
        raw = f"{value}.__round__()"  # round() takes twice as long, to look this up
        if self.wraps:
            return f"{raw} & {self.mask}"
        return f"{self.low} if (r := {raw}) < {self.low} else {self.high} if r > {self.high} else r"


class Table(Subconstruct):
    """A one-byte count, then that many rows."""

    def __init__(self, row_type: Callable[..., Any], most: int, row: Any) -> None:
        self.row_type, self.most, self.row = row_type, most, row
        self.count = Field(Int8ub, legal=(0, most))
        super().__init__(PrefixedArray(self.count, row))


class Tail(Subconstruct):
    """A length, then that many bytes, which end the packet."""

    def __init__(self, integer: Any, most: int) -> None:
        self.length = Field(integer, legal=(0, most))
        super().__init__(Prefixed(self.length, GreedyBytes))


def bare(member: Any) -> Any:
    """Naming a member wraps it, and so does documenting it."""
    return bare(member.subcon) if isinstance(member, Renamed) else member


class _Rows:
    """Packs and unpacks like rows of Fields, each with one `struct` call."""

    def __init__(self, named_fields: Iterable[Any]) -> None:
        self.names: list[str] = []
        self.fields: list[Field] = []
        for named in named_fields:
            self.names.append(named.name)
            self.fields.append(bare(named))
        self.layout = struct.Struct(">" + "".join(field.code for field in self.fields))
        self.pack = self._packer()

    def _packer(self) -> Callable[[Iterable[Sequence[Any]], Mapping[str, int]], bytes]:
        """Spelled out field by field, as a loop over them would double the cost of a snapshot."""
        values = [f"value_{at}" for at in range(len(self.fields))]
        raws = ", ".join(map(Field.encoding, self.fields, values))
        source = f"lambda rows, head: join([pack({raws}) for [{', '.join(values)}] in rows])"
        return eval(source, {"join": b"".join, "pack": self.layout.pack})  # type: ignore[no-any-return]

    def unpack(self, data: bytes, offset: int, head: Mapping[str, Any]) -> list[Any]:
        try:
            raws = self.layout.unpack_from(data, offset)
            return [field.value(raw, head) for field, raw in zip(self.fields, raws, strict=True)]
        except (struct.error, ProtocolError):
            raise self._fault(data, offset, head) from None

    def _fault(self, data: bytes, offset: int, head: Mapping[str, Any]) -> ProtocolError:
        for name, field in zip(self.names, self.fields, strict=True):
            try:
                field.value(struct.unpack_from(">" + field.code, data, offset)[0], head)
            except struct.error:
                return ProtocolError(f"{name} at byte {offset}: the packet ends too soon")
            except ProtocolError as error:
                return ProtocolError(f"{name} at byte {offset}: {error}")
            offset += field.bits // 8
        raise AssertionError("a row failed, but none of its fields did")


class Codec:
    """Reads and writes a Struct of Fields, then Tables or a Tail, far faster than construct.

    The Struct stays the only definition of the layout; tests hold the two to the same bytes.
    """

    def __init__(self, structure: Struct) -> None:
        members = structure.subcons
        self._head = _Rows(named for named in members if isinstance(bare(named), Field))
        self._tables = [
            (bare(named), _Rows([named.name / named.count]), _Rows(named.row.subcons))
            for named in members
            if isinstance(bare(named), Table)
        ]
        last = members[-1]
        self._tail = _Rows([last.name / last.length]) if isinstance(bare(last), Tail) else None
        used = {field.origin for _, _, rows in self._tables for field in rows.fields}
        self._origins = [(name, at) for at, name in enumerate(self._head.names) if name in used]

    def build(self, values: Sequence[Any]) -> bytes:
        head_size = len(self._head.fields)
        origins = {name: values[at] for name, at in self._origins}
        data = self._head.pack([values[:head_size]], origins)
        if tail := self._tail:
            if (size := len(values[-1])) > tail.fields[0].high:
                raise ProtocolError(f"{tail.names[0]}: {size} bytes, over {tail.fields[0].high}")
            return data + tail.layout.pack(size) + bytes(values[-1])
        for (table, count, rows), entries in zip(self._tables, values[head_size:], strict=True):
            if len(entries) > table.most:
                raise ProtocolError(f"{count.names[0]}: {len(entries)} rows, over {table.most}")
            data += count.layout.pack(len(entries))
            if entries:
                data += rows.pack(entries, origins)
        return data

    def parse(self, data: bytes, offset: int) -> list[Any]:
        values = self._head.unpack(data, offset, {})
        head = dict(zip(self._head.names, values, strict=True))
        offset += self._head.layout.size
        for table, count, rows in self._tables:
            [length] = count.unpack(data, offset, head)
            start, size = offset + 1, rows.layout.size
            offset = start + length * size
            starts = range(start, offset, size)
            values.append(tuple(table.row_type(*rows.unpack(data, at, head)) for at in starts))
        if tail := self._tail:
            [size] = tail.unpack(data, offset, head)
            start = offset + tail.layout.size
            offset = start + size
            if offset > len(data):
                raise ProtocolError(f"{tail.names[0]} at byte {start}: the packet ends too soon")
            values.append(data[start:offset])
        if offset < len(data):
            raise ProtocolError(f"byte {offset}: {len(data) - offset} more after the packet's end")
        return values
