"""Matches in the game's own arenas, as a room would report them."""

from datetime import UTC, datetime
from functools import cache

from msgspec.structs import replace

from levels import loader
from levels.records import record_key
from protocol import ledger
from protocol.control import Round
from protocol.rooms import member_id
from protocol.showdown import Entrant, Match, Rules
from tests.db.callers import level
from tests.db.commands import PATIENCE_S

KEYS = [f"{seat}{seat}" * 16 for seat in range(4)]  # to the room, by seat


@cache
def arena():
    return level(loader.arena_ids()[0])


def played(number, *winners, **changes):
    key = record_key(arena())
    return replace(Round(f"run{number}", arena().id, key, arena().arena, 600, winners), **changes)


def begun(people=2, ranked=True, **rules):
    entrants = (Entrant(seat, f"P{seat}", member_id(KEYS[seat])) for seat in range(people))
    return Match.begin(Rules(ranked=ranked, **rules), entrants)


def after(match, winners, hosts=()):
    """`winners` has a character for each round: the seat that won it, or - for nobody."""
    for seat in winners:
        won = () if seat == "-" else (int(seat),)
        match = match.after(played(len(match.rounds), *won, hosts=hosts))
    return match


def without(match, *seats):
    return match.attended_by(it for it in match.entrants if it.seat not in seats)


def keep(office, match):
    job = office.clerk.insist(object(), lambda: office.desk.keep_match(match, datetime.now(UTC)))
    job.result(PATIENCE_S)


def enter(caller, match, seat, key=None):
    assert caller.ask(ledger.Enter(match.id, seat, key or KEYS[seat], caller.name)) == ledger.Done()
