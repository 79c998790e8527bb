"""Describes the packets in Markdown: `python -m protocol.tables docs/protocol.md` renews them."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from protocol import ledger, messages, wire
from protocol.fields import Field, Table, bare

_GENERATED = re.compile(r"(?<=<!-- generated -->\n).*(?=<!-- end generated -->)", re.DOTALL)


def renewed(page: str) -> str:
    """The page, with current tables between its two marks."""
    return _GENERATED.sub(lambda _: "\n".join([*_packets(), *_control_messages(), "", ""]), page)


def _packets() -> Iterator[str]:
    yield from _layout("Envelope", wire.ENVELOPE, 0)
    for packet_type, structure in wire.PACKETS.values():
        yield from _layout(packet_type.__name__, structure, wire.ENVELOPE.sizeof())


def _layout(title: str, structure: Any, start: int) -> Iterator[str]:
    yield f"\n### {title}\n"
    yield "| Byte | Field | Type | Values | Meaning |\n|---|---|---|---|---|"
    offset: int | None = start
    tables = []
    for named in filter(lambda member: member.name, structure.subcons):
        member, at = bare(named), "next" if offset is None else offset
        if isinstance(member, Field):
            type_name, values = f"{'i' if member.signed else 'u'}{member.bits}", _values(member)
            offset = None if offset is None else offset + member.sizeof()
        elif isinstance(member, Table):
            type_name, offset = "u8, rows", None
            values = f"up to {member.most} rows of {member.row.sizeof()} bytes"
            tables.append((f"{title}: a row of `{named.name}`", member.row))
        else:
            type_name, values = f"u{member.length.bits}, bytes", f"up to {member.length.high} bytes"
        yield f"| {at} | `{named.name}` | {type_name} | {values} | {named.docs} |"
    for row_title, row in tables:
        yield from _layout(row_title, row, 0)


def _values(field: Field) -> str:
    if field.choices:
        return ", ".join(f"{choice.value} {choice.name.lower()}" for choice in field.choices)
    words = [f"{field.low} to {field.high}" if field.low < field.high else f"{field.low}"]
    if field.scale != 1:
        words.append(f"÷ {field.scale:g}")
    if field.origin:
        words.append(f"+ `{field.origin}`")
    if field.wraps:
        words.append("wraps")
    return ", ".join(words)


def _control_messages() -> Iterator[str]:
    yield from _messages("Control messages", messages.Text.__args__)
    yield from _messages("Inside `sealed`: requests", ledger.Request.__args__)
    yield from _messages("Inside `sealed`: answers", ledger.Answer.__args__)


def _messages(title: str, kinds: tuple[type[msgspec.Struct], ...]) -> Iterator[str]:
    yield f"\n### {title}\n"
    yield "| `type` | Keys (`?` if optional) | Meaning |\n|---|---|---|"
    for message in kinds:
        keys = ", ".join(
            f"`{field.encode_name}{'' if field.required else '?'}`"
            for field in msgspec.structs.fields(message)
        )
        yield f"| `{message.__struct_config__.tag}` | {keys} | {message.__doc__} |"


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(renewed(path.read_text("utf-8")), "utf-8", newline="\n")
