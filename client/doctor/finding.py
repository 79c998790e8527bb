"""What one check has to say."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"  # the game works, but lacks something
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    text: str  # what was found and, unless all is well, what to do


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def failure(text: str) -> Finding:
    return Finding(Verdict.FAIL, text)
