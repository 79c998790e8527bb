"""Keeps the key to each seat on disk, so that a game that crashed can have its seat back."""

import logging
import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from levels.files import data_folder
from protocol.control import Url
from protocol.invites import Address, Invite, valid_addresses
from protocol.ledger import Pass
from protocol.rooms import SEAT_HELD_S, Code, Hex, member_id

RENEW_S = 15.0
LASTS_S = SEAT_HELD_S + RENEW_S

log = logging.getLogger(__name__)


class Ticket(msgspec.Struct, frozen=True):
    code: Code
    key: Hex
    urls: tuple[Url, ...]  # the room's relay, and then where it would move to
    pid: int
    started: float  # with the pid, this names one process even after a reboot

    @property
    def addresses(self) -> list[Address]:
        return valid_addresses(self.urls)


def issue(code: str, key: str, urls: tuple[str, ...]) -> None:
    _write(Ticket(code, key, urls, os.getpid(), _started(os.getpid()) or 0.0))


def inherit(seat: Pass) -> Invite:
    """From a linked device. It names no process here, so it is an orphan from the start."""
    _write(ticket := Ticket(seat.code, seat.key, seat.urls, 0, 0.0))
    return Invite(next(iter(ticket.addresses), None), seat.code)


def _write(ticket: Ticket) -> None:
    """Play goes on without one if the disk refuses."""
    key = ticket.key
    try:
        _path(key).parent.mkdir(parents=True, exist_ok=True)
        draft = _path(key).with_suffix(".part")
        draft.touch(0o600)
        draft.write_bytes(msgspec.json.encode(ticket))
        draft.replace(_path(key))
    except OSError as error:
        log.debug("cannot keep the seat's key: %r", error)


def tear_up(key: str) -> None:
    with suppress(OSError):
        _path(key).unlink()


def orphans() -> list[Ticket]:
    """Those whose game has ended lately, the newest first. Two games may share one folder."""
    found = []
    for path in _path("").parent.glob("*.json"):
        with suppress(OSError, msgspec.DecodeError):
            age_s = time.time() - path.stat().st_mtime
            if age_s > LASTS_S:
                path.unlink()
                continue
            ticket = msgspec.json.decode(path.read_bytes(), type=Ticket)
            started = _started(ticket.pid)
            if started is None or abs(started - ticket.started) > 2:
                found.append((age_s, ticket))
    return [ticket for _, ticket in sorted(found, key=lambda entry: entry[0])]


def _path(key: str) -> Path:
    return data_folder() / "seats" / f"{member_id(key)}.json"


def _started(pid: int) -> float | None:
    import psutil  # late, since a game that is played alone never needs it

    try:
        process = psutil.Process(pid)
        return None if process.status() == psutil.STATUS_ZOMBIE else process.create_time()
    except (psutil.Error, ValueError, OverflowError):
        return None
