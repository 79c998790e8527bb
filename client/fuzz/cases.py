"""What the fuzzer sends, what it finds, and the file that keeps both."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

FORMAT = "bumsrush-fuzz"
MAX_WAIT_MS = 5000


class Target(StrEnum):
    DECODERS = "decoders"
    RELAY = "relay"  # as a game spawns it, with a keeper and parleys. The honest room is on it.
    STANDALONE = "standalone"  # a relay as it runs on a server, where any member rebuilds
    HOSTD = "hostd"
    CLIENT = "client"


class Act(StrEnum):
    SEND = "send"  # to a decoder, or by the WebSocket
    DATAGRAM = "datagram"
    KNOCK = "knock"  # bytes on a new TCP connection, where an HTTP request should be
    FORGE_HANDOVER = "forgeHandover"  # the last real one, mutated by `number`
    FORGE_SNAPSHOT = "forgeSnapshot"
    # The rest carry no input, so they are not counted as cases.
    WAIT = "wait"  # for `number` ms
    HANG_UP = "hangUp"
    FALL_SILENT = "fallSilent"
    INVITE = "invite"  # the client follows us from our false relay to the real one
    VANISH = "vanish"  # our false relay refuses the client until it has rebuilt the room itself


_INPUTS = {Act.SEND, Act.DATAGRAM, Act.KNOCK, Act.FORGE_HANDOVER, Act.FORGE_SNAPSHOT}


class Step(NamedTuple):
    actor: str  # who sends it, or which decoder gets it
    act: Act
    frame: str | bytes = b""
    relative: bool = False  # its epoch, tick and run count from the room's own
    number: int = 0

    @property
    def is_case(self) -> bool:
        return self.act in _INPUTS


class Bout(NamedTuple):
    """Steps that begin from a fresh room. Without any, they are still to be made from the seed."""

    target: Target
    seed: int
    number: int
    cases: int
    steps: tuple[Step, ...] = ()


class Finding(NamedTuple):
    what: str
    evidence: str = ""
    bouts: tuple[Bout, ...] = ()


class AlarmError(Exception):
    """Something has gone wrong, which the latest cases of these targets may have caused."""

    def __init__(self, finding: Finding, targets: Iterable[Target], doubtful: bool = False) -> None:
        """A doubtful one could also come of a busy machine."""
        self.finding, self.targets, self.doubtful = finding, tuple(targets), doubtful


class ReplayError(ValueError):
    """A file that is not a saved finding."""


@dataclass
class Tally:
    """How far one target's cases got."""

    cases: int = 0
    fingerprint: int = 0  # of the cases as the seed made them
    answers: Counter[str] = field(default_factory=Counter)

    def count(self, step: Step) -> None:
        self.cases += step.is_case
        self.fingerprint = zlib.crc32(ascii(step).encode(), self.fingerprint)

    def add(self, cases: int, fingerprint: int, answers: Mapping[str, int]) -> None:
        self.cases += cases
        self.fingerprint = zlib.crc32(fingerprint.to_bytes(4), self.fingerprint)
        self.answers.update(answers)


class _SavedStep(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    actor: str
    act: Act
    text: str | None = None
    hex: str = ""
    relative: bool = False
    number: Annotated[int, msgspec.Meta(ge=0)] = 0


class _SavedBout(msgspec.Struct):
    target: Target
    seed: int
    number: int
    cases: Annotated[int, msgspec.Meta(ge=0, le=100_000)]
    steps: list[_SavedStep]


class _Saved(msgspec.Struct):
    format: Literal["bumsrush-fuzz"]
    what: str
    evidence: list[str]
    bouts: list[_SavedBout]


def dump(finding: Finding, indent: int | None = None) -> bytes:
    def saved(step: Step) -> Any:
        actor, act, frame, relative, number = step
        text, hex_ = (frame, "") if isinstance(frame, str) else (None, frame.hex())
        return msgspec.to_builtins(_SavedStep(actor, act, text, hex_, relative, number))

    document = {
        "format": FORMAT,
        "what": finding.what,
        "evidence": finding.evidence.splitlines(),
        "bouts": [{**bout._asdict(), "steps": [*map(saved, bout.steps)]} for bout in finding.bouts],
    }
    # Python's own JSON, because a case may hold half a character.
    return json.dumps(document, indent=indent).encode() + b"\n"


def load(data: bytes) -> Finding:
    """Raises ReplayError."""

    def step(it: _SavedStep) -> Step:
        frame = bytes.fromhex(it.hex) if it.text is None else it.text
        return Step(it.actor, it.act, frame, it.relative, it.number)

    try:
        saved = msgspec.convert(json.loads(data), _Saved)
        bouts = tuple(
            Bout(it.target, it.seed, it.number, it.cases, tuple(map(step, it.steps)))
            for it in saved.bouts
        )
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ReplayError(f"it is not a finding that the fuzzer saved: {error}") from None
    return Finding(saved.what, "\n".join(saved.evidence), bouts)
