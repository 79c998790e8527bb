"""Profiles that ask things of a database: through a real relay, or straight at its desk."""

from contextlib import closing, contextmanager
from functools import cache, partial

import trio
from msgspec.structs import replace

from client.profiles.line import Line
from db.clerk import Clerk
from db.location import locate
from levels import loader
from levels.records import record_key
from protocol import ledger, seals
from protocol.control import Result, Route
from protocol.invites import parse_address
from protocol.rooms import AskKey, Sealed
from relay.desk import Desk
from tests.db.commands import PATIENCE_S

level = cache(loader.load)


def honest(run_id, ticks=3000, level_id="w1-01", seats=(0,), **changes):
    result = Result(run_id, level_id, ticks, 0, (), seats, level_key=record_key(level(level_id)))
    return replace(result, **changes)


def board(level_id="w1-01", players=1, clean=True):
    return ledger.board_of(level_id, record_key(level(level_id)), players, clean)


def over_the_wire(url, secret, request, kind=object):
    async def converse():
        async with trio.open_nursery() as nursery:
            line = Line(parse_address(url), Route(), nursery)
            try:
                return await line.ask(secret, request, kind), None
            except Exception as error:
                return None, error
            finally:
                nursery.cancel_scope.cancel()

    answer, error = trio.run(converse)
    if error:
        raise error
    return answer


class Office:
    """A relay's database, without its sockets."""

    def __init__(self, clerk):
        self.clerk, self.desk = clerk, Desk()
        self.key = self.send(AskKey(0)).key

    def do(self, job, *arguments):
        return self.clerk.ask(partial(job, *arguments)).result(PATIENCE_S)

    def send(self, message, network="here"):
        return self.do(self.desk.answer, message, network)


@contextmanager
def office(db):
    with closing(Clerk(locate(db))) as clerk:
        yield Office(clerk)


class Caller:
    def __init__(self, office, name="Ann", secret=None):
        self.office, self.name, self.secret = office, name, secret or seals.new_secret()
        own = seals.secret_at(office.key, self.secret)
        self.seal, self.sender = seals.Seal(own, office.key), seals.public_key(own)

    def sealed(self, request):
        return Sealed(1, self.sender, self.seal.close(request))

    def ask(self, request, network="here"):
        return self.seal.answer(self.office.send(self.sealed(request), network).box)

    def claim(self, result, seat=0):
        return self.ask(ledger.Claim(result, seat, self.name)).unranked

    def rows(self, name, **options):
        return [(it.name, it.score) for it in self.ask(ledger.AskBoard(name, **options)).rows]

    def progress(self):
        first = self.ask(ledger.Fetch(0))
        whole = first.part
        for number in range(1, first.parts):
            whole = whole.merged(self.ask(ledger.Fetch(number)).part)
        return whole
