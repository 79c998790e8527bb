"""The construct parts that packets are made of, and a fast codec derived from them."""

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from enum import IntEnum
from functools import cached_property
from typing import Any, NoReturn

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
from protocol.vocabulary import build


class Field(Adapter):
    """An integer on the wire that stands for `value = raw / scale + origin`.

    Building clamps to the legal range, or wraps if the field is a counter or an angle. Parsing
    refuses whatever is outside it. `origin` names a field at the head of the same packet. With no
    `scale`, the value should be whole already.
    """

    def __init__(
        self,
        integer: Any,
        *,
        scale: float | None = None,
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
        self.scale, self.origin, self.wraps, self.choices = scale or 1, origin, wraps, choices
        self.whole = scale is None
        self.takes_any = self.high - self.low + 1 == 1 << self.bits  # that its integer can hold
        self.mask = self.high if wraps else -1

    def value(self, raw: int, head: Mapping[str, Any]) -> Any:
        if not self.low <= raw <= self.high:
            raise ProtocolError(f"{raw} is outside {self.low} to {self.high}")
        if self.choices:
            return self.choices(raw)
        scaled = raw if self.scale == 1 else raw / self.scale
        return scaled + head[self.origin] if self.origin else scaled

    def _decode(self, raw: int, context: Any, path: str) -> Any:
        return self.value(raw, context._root)

    def _encode(self, value: float, context: Any, path: str) -> int:
        offset = context._root[self.origin] if self.origin else 0
        return max(self.low, min(self.high, round((value - offset) * self.scale) & self.mask))

    def encoding(self, value: str, hasty: bool) -> str:
        """`_encode` of that variable, as an expression without the steps that would do nothing.

        A hasty one also leaves out those whose lack raises TypeError or `struct.error` in packing.
        """
        if self.origin:
            value = f"({value} - {self.origin})"
        if self.scale != 1:
            value = f"({value} * {float(self.scale)!r})"
        if not (hasty and self.whole):
            value = f"{value}.__round__()"  # round() takes twice as long, to look this up
        if self.wraps:
            return f"{value} & {self.mask}"
        if hasty and self.takes_any:
            return value
        if hasty and not (self.signed or self.low):
            return f"{self.high} if (r := {value}) > {self.high} else r"
        low, high = self.low, self.high
        return f"{low} if (r := {value}) < {low} else {high} if r > {high} else r"

    def decoding(self, raw: str) -> str:
        """`value` of that variable, as an expression. An illegal one leads to LookupError."""
        if self.choices:
            return f"{self.choices.__name__}[{raw}]"
        if not self.takes_any:
            raw = f"({raw} if {self.low} <= {raw} <= {self.high} else refuse())"
        if self.scale != 1:
            raw = f"{raw} / {self.scale!r}"
        return f"{raw} + head[{self.origin!r}]" if self.origin else raw


class Table(Subconstruct):
    """A one-byte count, then that many rows."""

    def __init__(self, row_type: type[tuple[Any, ...]], most: int, row: Any) -> None:
        self.row_type, self.most, self.row = row_type, most, row
        self.count = Field(Int8ub, legal=(0, most))
        super().__init__(PrefixedArray(self.count, row))


class Tail(Subconstruct):
    """A length, then that many bytes, which end the packet."""

    def __init__(self, integer: Any, most: int) -> None:
        self.length = Field(integer, legal=(0, most))
        super().__init__(Prefixed(self.length, GreedyBytes))


def _refuse() -> NoReturn:
    raise LookupError


def bare(member: Any) -> Any:
    """Naming a member wraps it, and so does documenting it."""
    return bare(member.subcon) if isinstance(member, Renamed) else member


class _Rows:
    """Like rows of Fields, each packed or unpacked with one `struct` call."""

    def __init__(
        self, named_fields: Iterable[Any], row_type: type[tuple[Any, ...]] = tuple
    ) -> None:
        self._row_type = row_type
        self.names: list[str] = []
        self.fields: list[Field] = []
        for named in named_fields:
            self.names.append(named.name)
            self.fields.append(bare(named))
        self.layout = struct.Struct(">" + "".join(field.code for field in self.fields))

    def encoding(self, hasty: bool) -> str:
        """The arguments that pack a row, from variables with its fields' names."""
        named = zip(self.names, self.fields, strict=True)
        return ", ".join(field.encoding(name, hasty) for name, field in named)

    def counting(self, entries: Sized, unit: str) -> bytes:
        """For a row that is only the length of what follows."""
        if (length := len(entries)) > (most := self.fields[0].high):
            raise ProtocolError(f"{self.names[0]}: {length} {unit}, over {most}")
        return self.layout.pack(length)

    def unpack(self, data: bytes, offset: int, count: int, head: Mapping[str, Any]) -> list[Any]:
        try:
            rows = self._unpacker(data[offset : offset + count * self.layout.size], head)
            if len(rows) == count:
                return rows
        except (struct.error, LookupError):
            pass
        raise self._fault(data, offset, count, head)

    @cached_property
    def _unpacker(self) -> Callable[[bytes, Mapping[str, Any]], list[Any]]:
        scope: dict[str, Any] = {"build": build, "Row": self._row_type, "refuse": _refuse}
        scope["each"] = self.layout.iter_unpack
        scope |= {it.choices.__name__: tuple(it.choices) for it in self.fields if it.choices}
        row = f"build(Row, ({', '.join(map(Field.decoding, self.fields, self.names))},))"
        source = f"lambda data, head: [{row} for [{', '.join(self.names)}] in each(data)]"
        return eval(source, scope)  # type: ignore[no-any-return]

    def _fault(
        self, data: bytes, offset: int, count: int, head: Mapping[str, Any]
    ) -> ProtocolError:
        for name, field in [*zip(self.names, self.fields, strict=True)] * count:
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
            (_Rows([named.name / named.count]), _Rows(named.row.subcons, named.row_type))
            for named in members
            if isinstance(bare(named), Table)
        ]
        last = members[-1]
        self._tail = _Rows([last.name / last.length]) if isinstance(bare(last), Tail) else None

    def build(self, values: Sequence[Any]) -> bytes:
        try:
            return self._build_hastily(*values)
        except (struct.error, TypeError):
            return self._build_carefully(*values)

    @cached_property
    def _build_hastily(self) -> Callable[..., bytes]:
        return self._builder(hasty=True)

    @cached_property
    def _build_carefully(self) -> Callable[..., bytes]:
        return self._builder(hasty=False)

    def _builder(self, hasty: bool) -> Callable[..., bytes]:
        """Spelled out field by field, as a loop over them would treble the cost of a snapshot."""
        scope: dict[str, Any] = {"join": b"".join, "pack": self._head.layout.pack}
        arguments, parts = self._head.names.copy(), [f"pack({self._head.encoding(hasty)})"]
        for count, rows in self._tables:
            arguments.append(name := count.names[0])
            scope |= {f"count_{name}": count.counting, f"pack_{name}": rows.layout.pack}
            each = f"pack_{name}({rows.encoding(hasty)}) for [{', '.join(rows.names)}] in {name}"
            parts += [f"count_{name}({name}, 'rows')", f"*[{each}]"]
        if self._tail:
            arguments.append(name := self._tail.names[0])
            scope["measure"] = self._tail.counting
            parts += [f"measure({name}, 'bytes')", name]
        return eval(f"lambda {', '.join(arguments)}: join([{', '.join(parts)}])", scope)  # type: ignore[no-any-return]

    def parse(self, data: bytes, offset: int) -> list[Any]:
        values = [*self._head.unpack(data, offset, 1, {})[0]] if self._head.fields else []
        head = dict(zip(self._head.names, values, strict=True))
        offset += self._head.layout.size
        for count, rows in self._tables:
            [[length]] = count.unpack(data, offset, 1, head)
            offset += count.layout.size
            values.append(tuple(rows.unpack(data, offset, length, head)) if length else ())
            offset += length * rows.layout.size
        if tail := self._tail:
            [[size]] = tail.unpack(data, offset, 1, head)
            start = offset + tail.layout.size
            offset = start + size
            if offset > len(data):
                raise ProtocolError(f"{tail.names[0]} at byte {start}: the packet ends too soon")
            values.append(data[start:offset])
        if offset < len(data):
            raise ProtocolError(f"byte {offset}: {len(data) - offset} more after the packet's end")
        return values
