"""Input for each decoder: some of it valid, and most of it nearly so."""

import json
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from client.fuzz.cases import Act, Step
from client.fuzz.inputs.drafts import AWKWARD_TEXT, Drafter
from client.fuzz.inputs.hostile_levels import hostile_level, strange_document
from client.fuzz.inputs.mutations import spoil_bytes, spoil_json, spoil_text
from client.fuzz.inputs.packets import any_packet
from protocol import beacon, capture_file, messages, phones, script, wire
from protocol.fragments import Fragments
from protocol.messages import Frame
from protocol.rooms import Code

VALID_CHANCE = 0.15

# These are only ever parsed. They are from the ranges that are set aside for examples.
_HOSTS = ("192.0.2.7", "192.000.002.007", "[2001:db8::1]", "fe80::1%eth0", "::ffff:192.0.2.7")
_NAMES = ("localhost", "den-pc", "relay.example.", "b\u00fccher.example", "a" * 63 + ".test")
_SCHEMES = ("", "", "bumsrush://", "bumsrushs://", "ws://", "HTTPS://", "ftp://")
_PORTS = ("", "", ":1", ":29471", ":65535", ":65536", ":0", " port 80")
_ONE_MEMBER = {
    "id": ["ab" * 12],
    "member": ["ab" * 12],
}  # or few rooms would agree with their seats
_CHAT = ("{}", "{}", " {}\n", "join {} now!", "<{}>", "\u201c{}\u201d.")


def _bytes(chance: Random, make: Callable[[], bytes]) -> bytes:
    return make() if chance.random() < VALID_CHANCE else spoil_bytes(chance, make(), make())


def _json(chance: Random, make: Callable[[], Any]) -> str:
    if chance.random() < VALID_CHANCE:
        return json.dumps(make(), ensure_ascii=False)
    return spoil_json(chance, make(), make())


def _json_file(chance: Random, make: Callable[[], Any]) -> bytes:
    data = _json(chance, make).encode(chance.choice(("utf-8",) * 18 + ("utf-8-sig", "utf-16")))
    return spoil_bytes(chance, data) if chance.random() < 0.1 else data


def _packet(chance: Random) -> bytes:
    return _bytes(chance, lambda: wire.encode(any_packet(chance)))


def _control(chance: Random) -> str:
    drafter = Drafter(chance, _ONE_MEMBER if chance.random() < 0.5 else None)
    text = _json(chance, lambda: drafter.draft(messages.Text))
    return text if chance.random() > 0.01 else spoil_text(chance, text, "\ud800")


def _phone(chance: Random) -> str:
    return _json(chance, lambda: Drafter(chance).draft(phones.FromPage))


def _fragments(chance: Random) -> str:
    """Datagrams in hex, with a space between each and the next."""
    cutter = Fragments()
    pieces = [piece for _ in range(3) for piece in cutter.cut(wire.encode(any_packet(chance)))]
    pieces += [spoil_bytes(chance, piece) for piece in pieces if chance.random() < 0.3]
    chosen = chance.choices(pieces, k=len(pieces)) if chance.random() < 0.5 else pieces
    return " ".join(piece.hex() for piece in chosen)


def _beacon_query(chance: Random) -> bytes:
    return _bytes(chance, beacon.encode_query)


def _beacon_reply(chance: Random) -> bytes:
    id_, port = chance.randbytes(beacon.RELAY_ID_BYTES), chance.choice((0, 1, 256, 65535))
    return _bytes(chance, lambda: beacon.encode_reply(beacon.Reply(id_, port, port % 2 == 0)))


def _packed_level(chance: Random) -> bytes:
    return hostile_level(chance, broken_chance=0.6).packed


def _level_file(chance: Random) -> bytes:
    document = strange_document(chance)
    return _json_file(chance, lambda: document)


def _input_line(chance: Random) -> bytes:
    return _json_file(chance, lambda: Drafter(chance).draft(script.InputLine))


def _invite(chance: Random) -> str:
    def make() -> str:
        code = Drafter(chance).draft(Code)
        code = chance.choice((code, code, code.lower(), f"{code[:3]}-{code[3:]}"))
        address = "".join(map(chance.choice, (_SCHEMES, _HOSTS + _NAMES, _PORTS)))
        invite = chance.choice((code, address, f"{address}/{code}", f"{address} {code}"))
        return chance.choice(_CHAT).format(invite)

    if chance.random() < VALID_CHANCE:
        return make()
    return spoil_text(chance, make(), chance.choice((make(), "\udc80")))


def _capture_line(chance: Random) -> bytes:
    def make() -> Any:
        time = chance.choice((0, 0.0166667, 86400.5))
        if chance.random() < 0.1:
            return {"time": time, "missed": chance.randrange(1000)}
        frame = {"text": _control(chance)} if chance.random() < 0.6 else {"hex": "0106" + "00" * 8}
        way = {"lane": chance.choice(("ws", "udp")), "sent": chance.random() < 0.5}
        line = {"time": time, "peer": chance.choice(AWKWARD_TEXT), **way, **frame}
        return json.loads(json.dumps(line, ensure_ascii=False).encode(errors="replace"))

    return _json_file(chance, make)


def _capture_header(chance: Random) -> bytes:
    header = {"format": capture_file.FORMAT, "version": capture_file.VERSION, "began": "noon"}
    return _json_file(chance, lambda: header)


# Each decoder's share of the cases. A level costs as much as a hundred packets.
SAMPLES: dict[str, tuple[float, Callable[[Random], Frame]]] = {
    "packet": (50, _packet),
    "control message": (24, _control),
    "phone message": (3, _phone),
    "fragments": (2, _fragments),
    "beacon query": (1, _beacon_query),
    "beacon reply": (2, _beacon_reply),
    "packed level": (1, _packed_level),
    "level file": (0.5, _level_file),
    "input line": (5, _input_line),
    "invite": (5, _invite),
    "address": (3, _invite),
    "code": (1, _invite),
    "capture line": (5, _capture_line),
    "capture header": (0.5, _capture_header),
}


def decoder_steps(chance: Random) -> Iterator[Step]:
    names, shares = list(SAMPLES), [share for share, _ in SAMPLES.values()]
    while True:
        [name] = chance.choices(names, shares)
        yield Step(name, Act.SEND, SAMPLES[name][1](chance))
