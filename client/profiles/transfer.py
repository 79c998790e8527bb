"""Profiles as one file, for a backup or another machine."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from client.profiles.register import Profile, Register
from client.words import _
from levels.files import replace_whole
from protocol.progress import Progress
from protocol.rooms import Key

SUFFIX = ".bumsprofiles"
VERSION = 1
MAX_BYTES = 32 << 20
MAX_PROFILES = 200


class TransferError(Exception):
    """Its text is for the player, and names the file."""


class _Heading(msgspec.Struct):
    format: Literal["bumsrush-profiles"]
    version: int


class Entry(msgspec.Struct):
    secret: Key
    progress: Progress


class _File(_Heading):
    profiles: list[Entry]


def export(profiles: Iterable[Profile], path: Path) -> None:
    """Whoever has the file can play as them, so only its owner may read it."""
    entries = [Entry(it.secret, it.progress) for it in profiles]
    text = msgspec.json.encode(_File("bumsrush-profiles", VERSION, entries), order="deterministic")
    try:
        if path.exists():
            read(path)  # so that a slip of the name destroys nothing else
        replace_whole(path, text + b"\n", private=True)
    except TransferError as error:
        outcome = _("It is left as it is.")
        raise TransferError(f"{error} {outcome}") from None
    except OSError as error:
        problem = _("{file} cannot be saved ({reason}).")
        raise TransferError(problem.format(file=path, reason=error.strerror or error)) from None


def import_(register: Register, path: Path) -> list[Profile]:
    return adopt(register, read(path))


def adopt(register: Register, entries: Iterable[Entry]) -> list[Profile]:
    """It only adds: a profile that is here already keeps all that it has."""
    return [register.adopt(it.secret, it.progress) for it in entries]


def read(path: Path) -> list[Entry]:
    reason: object = ""
    try:
        if path.stat().st_size > MAX_BYTES or not path.is_file():
            problem = _("{file} is not a file of profiles.")
        elif (
            msgspec.json.decode(text := path.read_text("utf-8-sig"), type=_Heading).version
            > VERSION
        ):
            problem = _("{file} is from a newer version of the game.")
        elif len(entries := msgspec.json.decode(text, type=_File).profiles) > MAX_PROFILES:
            problem, reason = _("{file} has more than {reason} profiles."), MAX_PROFILES
        else:
            return entries
    except OSError as error:
        problem, reason = _("{file} cannot be read ({reason})."), error.strerror or error
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        problem, reason = _("{file} is damaged, or is not a file of profiles ({reason})."), error
    raise TransferError(problem.format(file=path, reason=f"{reason!s:.120}"))
