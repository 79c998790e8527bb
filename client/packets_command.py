"""`bumsrush packets`: a capture, or one packet in hex, as JSON lines."""

import json
import os
import re
import sys
from collections.abc import Iterator
from enum import Enum
from itertools import chain
from pathlib import Path
from typing import IO, Any, NoReturn

import click

MAX_LINE_BYTES = 32 << 20  # several times the longest frame that a link takes, in hex
MAX_HEX_CHARACTERS = 8 << 20  # the longest packet, with each byte written as "0x00, "
SHOWN = 64  # bytes or characters of a bad frame: enough to recognise it by
BOM = b"\xef\xbb\xbf"

Line = dict[str, Any]


class UnreadableError(ValueError):
    """Input that is neither a capture nor hex."""


@click.command()
@click.argument("source", metavar="FILE|HEX", nargs=-1, required=True)
@click.version_option(package_name="bumsrush")
def packets(source: tuple[str, ...]) -> None:
    """Decode a --capture file, or one packet in hex, to JSON lines.

    FILE may be - for stdin. A bad packet's line has an "error" that names the field and its
    offset, and the exit status is then 1.
    """
    from protocol.capture_file import CaptureError

    name, status = " ".join(source), 0
    try:
        for line in _lines(name):
            if "error" in line:
                status = max(status, 2 if line["kind"] == "damage" else 1)
            _print(line, status)
    except (OSError, CaptureError, UnreadableError) as error:
        _refuse(click.format_filename(name[:200]), error)
    sys.exit(status)


def _refuse(what: str, error: Exception) -> NoReturn:
    click.echo(f"{what}: {getattr(error, 'strerror', None) or error}", err=True)
    sys.exit(2)


def _print(line: Line, status: int) -> None:
    try:
        # All in ASCII, so that nothing a peer sent can steer the terminal.
        print(json.dumps(line), flush=True)
    except OSError as error:
        # Or Python's own flush, as it exits, would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(status)
        _refuse("stdout", error)


def _lines(name: str) -> Iterator[Line]:
    if name == "-":
        yield from _lines_of_file(sys.stdin.buffer)
    elif os.path.exists(name):  # noqa: PTH110 - Path.exists raises for a long packet's hex
        with Path(name).open("rb") as file:
            yield from _lines_of_file(file)
    else:
        yield _describe(_from_hex(name, "there is no such file"))


def _lines_of_file(file: IO[bytes]) -> Iterator[Line]:
    from protocol import capture_file

    first = file.readline(MAX_HEX_CHARACTERS).removeprefix(BOM)
    if not first.lstrip().startswith(b"{"):
        text = (first + file.read(MAX_HEX_CHARACTERS)).decode(errors="replace")
        yield _describe(_from_hex(text, "it is not a capture"))
        return
    for entry in capture_file.read(chain([first], _bounded_lines(file))):
        match entry:
            case capture_file.Record(time, peer, lane, sent, frame):
                way = {"peer": peer, "lane": lane, "direction": "sent" if sent else "received"}
                yield {"time": time, **way, **_describe(frame)}
            case capture_file.Gap(time, missed):
                yield {"time": time, "kind": "gap", "missed": missed}
            case capture_file.Damage(number, _, cut_off=True):
                click.echo(f"Line {number}, the last, is cut off and was left out.", err=True)
            case capture_file.Damage(number, cause):
                yield {"kind": "damage", "error": f"line {number} of the capture: {cause}"}


def _bounded_lines(file: IO[bytes]) -> Iterator[bytes]:
    while line := file.readline(MAX_LINE_BYTES):
        if len(line) == MAX_LINE_BYTES:
            raise UnreadableError(f"a line is over {MAX_LINE_BYTES >> 20} MB, which no frame is")
        yield line


def _from_hex(text: str, otherwise: str) -> bytes:
    def not_hex(cause: str) -> UnreadableError:
        return UnreadableError(f"{otherwise}, and it is not a packet in hex: {cause}")

    if len(text) >= MAX_HEX_CHARACTERS:
        raise not_hex("it is longer than any packet")
    words = re.sub(r"[\s:,\"'\[\]\ufeff-]|\\x", " ", text.lower()).split()
    # As Python and C print bytes, 0x1 is a whole one.
    digits = "".join(word[2:].zfill(2) if re.match("0x.", word) else word for word in words)
    if stray := re.search("[^0-9a-f]", digits):
        raise not_hex(f"{stray[0]!a} is not a hex digit")
    if not digits or len(digits) % 2:
        raise not_hex("it has an odd number of digits" if digits else "it is empty")
    return bytes.fromhex(digits)


def _describe(frame: str | bytes) -> Line:
    return _describe_text(frame) if isinstance(frame, str) else _describe_packet(frame)


def _describe_text(text: str) -> Line:
    import orjson

    try:
        message = orjson.loads(text)
        orjson.dumps(message)  # refuses nesting too deep to print
    except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
        cause = str(error)
    else:
        if isinstance(message, dict) and isinstance(message.get("type"), str):
            return {"kind": message.pop("type"), "fields": message}
        cause = "it is not an object with a `type`"
    return {"kind": "bad", "error": f"control message: {cause}", "starts": text[:SHOWN]}


def _describe_packet(data: bytes) -> Line:
    from protocol import wire
    from protocol.errors import ProtocolError

    try:
        packet = wire.decode(data)
    except ProtocolError as error:
        starts = data[:SHOWN].hex(" ")
        return {"kind": "bad", "error": str(error), "bytes": len(data), "starts": starts}
    [kind] = (kind for kind, (type_, _) in wire.PACKETS.items() if type(packet) is type_)
    return {"kind": _plain(kind), "bytes": len(data), "fields": _plain(packet)}


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, bytes):
        return {"bytes": len(value)}
    if hasattr(value, "_asdict"):
        return {name: _plain(inner) for name, inner in value._asdict().items()}
    if isinstance(value, tuple):
        return [_plain(inner) for inner in value]
    return round(value, 5) if isinstance(value, float) else value  # finer than any field's step
