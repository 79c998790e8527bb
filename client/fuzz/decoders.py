"""Each decoder with its own error and its way back, and the rule that they must all keep."""

import cmath
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from operator import eq
from typing import Any, NamedTuple

import orjson
from msgspec.structs import replace

from client.fuzz.cases import Bout, ReplayError, Target
from levels import checks, loader
from levels.faults import LevelError
from levels.schema import Level
from protocol import beacon, capture_file, invites, messages, phones, script, wire
from protocol.capture_file import CaptureError, Damage, Gap, Record
from protocol.errors import ProtocolError
from protocol.fragments import MAX_CUT_BYTES, Fragments
from protocol.invites import InviteError
from protocol.packets import Fragment
from protocol.vocabulary import Intent

_HEADER = capture_file.header(datetime.fromtimestamp(0, UTC))

Line = tuple[list[Intent], int]


class RoundTripError(Exception):
    pass


class Decoder(NamedTuple):
    takes: type[str] | type[bytes]
    decode: Callable[[Any], Any]
    error: type[Exception]
    encode: Callable[[Any], Any]
    same: Callable[[Any, Any], bool] = eq


def _piece_together(datagrams: str) -> bytes:
    """The last packet that comes whole."""
    fragments, whole = Fragments(), None
    for datagram in datagrams.split():
        with suppress(ProtocolError):
            if isinstance(piece := wire.decode(bytes.fromhex(datagram)), Fragment):
                whole = fragments.add(piece) or whole
    if not whole or len(whole) > MAX_CUT_BYTES:
        raise ProtocolError("nothing came whole")
    return whole


def _cut(whole: bytes) -> str:
    return " ".join(piece.hex() for piece in Fragments().cut(whole))


def _checked_level(data: bytes) -> Level:
    checks.warnings(level := loader.parse(data, "level"))
    return level


def _same_in_play(first: Level, second: Level) -> bool:
    """A level's plans do not travel with it."""
    return replace(first, plans=()) == second


def _write_input_line(line: Line) -> bytes:
    seats = [
        {
            "aim": [(aim.real, aim.imag) for aim in intent.aims],
            "grip": intent.pulls,
            "buttons": [button.name.lower() for button in intent.buttons],
        }
        for intent in line[0]
    ]
    return orjson.dumps({"seats": seats, "ticks": line[1]})


def _same_input_line(first: Line, second: Line) -> bool:
    """An aim that was shortened to 1 may be shortened again, by its last bit."""
    return first[1] == second[1] and all(
        one[1:] == other[1:] and all(map(cmath.isclose, one.aims, other.aims))
        for one, other in zip(first[0], second[0], strict=True)
    )


def _read_capture_line(line: bytes) -> Record | Gap:
    entry = next(capture_file.read([_HEADER, line]), None)
    if entry is None or isinstance(entry, Damage):
        raise CaptureError("the line is damaged")
    return entry


def _same_capture_line(first: Record | Gap, second: Record | Gap) -> bool:
    """Writing rounds the time, and masks secrets."""
    if isinstance(first, Record) and isinstance(first.frame, str):
        first = first._replace(frame=capture_file.mask(first.frame[: capture_file.MAX_TEXT]))
        if isinstance(second, Record) and str(second.frame).endswith(" more characters]"):
            second = second._replace(frame=second.frame[: len(first.frame)])
    return first._replace(time=round(first.time, 6)) == second


DECODERS = {
    "packet": Decoder(bytes, wire.decode, ProtocolError, wire.encode),
    "control message": Decoder(str, messages.decode, ProtocolError, messages.encode),
    "phone message": Decoder(str, phones.decode, ProtocolError, phones.encode),
    "fragments": Decoder(str, _piece_together, ProtocolError, _cut),
    "beacon query": Decoder(
        bytes, beacon.check_query, ProtocolError, lambda _: beacon.encode_query()
    ),
    "beacon reply": Decoder(bytes, beacon.decode_reply, ProtocolError, beacon.encode_reply),
    "packed level": Decoder(bytes, loader.unpack, LevelError, loader.pack, _same_in_play),
    "level file": Decoder(
        bytes, _checked_level, LevelError, lambda level: orjson.dumps(loader.to_document(level))
    ),
    "input line": Decoder(
        bytes, script.read_input_line, ProtocolError, _write_input_line, _same_input_line
    ),
    "invite": Decoder(str, invites.parse_invite, InviteError, str),
    "address": Decoder(str, invites.parse_address, InviteError, lambda address: address.url),
    "code": Decoder(str, invites.parse_code, InviteError, str),
    "capture line": Decoder(
        bytes, _read_capture_line, CaptureError, capture_file.encode, _same_capture_line
    ),
    "capture header": Decoder(
        bytes, lambda line: list(capture_file.read([line])), CaptureError, lambda _: _HEADER
    ),
}


def check_names(bouts: Iterable[Bout]) -> None:
    """Raises ReplayError for a saved step that no decoder could be given."""
    for step in (step for it in bouts if it.target is Target.DECODERS for step in it.steps):
        if not (step.actor in DECODERS and isinstance(step.frame, DECODERS[step.actor].takes)):
            kind = "text" if isinstance(step.frame, str) else "hex"
            raise ReplayError(f"there is no decoder {step.actor!a:.40} that takes {kind}")


def check(name: str, frame: str | bytes) -> bool:
    """Whether the decoder took it. Whatever this raises is a finding."""
    decoder = DECODERS[name]
    try:
        value = decoder.decode(frame)
    except decoder.error as error:
        str(error).encode()  # it will be shown to someone, or sent to a peer
        return False
    try:
        again = decoder.decode(decoder.encode(value))
    except decoder.error as error:
        raise RoundTripError(f"{value!a:.600} is refused once it is encoded") from error
    if not decoder.same(value, again):
        raise RoundTripError(f"{value!a:.600} came back as {again!a:.600}")
    return True
