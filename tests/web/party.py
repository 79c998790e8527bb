"""People in the rooms of a real relay, for a test that has no event loop of its own."""

import json
import urllib.request
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread
from urllib.error import HTTPError

import trio
from msgspec.structs import replace

from protocol import rooms
from protocol.control import Player, Start
from protocol.invites import parse_address
from protocol.rooms import Guest, RoomState, Wish
from tests.db import callers, matches
from tests.db.commands import PATIENCE_S, Relay, wait_until
from tests.relay import rig
from tests.relay.sockets import Honest

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Party:
    def __init__(self, relay, nursery, token):
        self.relay, self.address = relay, parse_address(relay.url)
        self.url = f"http://{self.address}"
        self._nursery, self._token = nursery, token

    def do(self, action, *arguments):
        return trio.from_thread.run_sync(action, *arguments, trio_token=self._token)

    def connect(self, *opening):
        return self.do(Honest, self._nursery, self.address, *opening)

    def room(self, host, *guests, private=False):
        return Room(self, host, guests, private)

    def open(self, path, method="GET", **headers):
        request = urllib.request.Request(self.url + path, headers=headers, method=method)
        try:
            return DIRECT.open(request, timeout=PATIENCE_S)
        except HTTPError as refusal:
            return refusal

    def get(self, path, **options):
        with self.open(path, **options) as answer:
            return answer.status, answer.read().decode()

    def json(self, path, **options):
        status, text = self.get(path, **options)
        assert status == 200, text
        return json.loads(text)


class Room:
    """Only its host has a hostd, so however slow the machine, the host stays."""

    def __init__(self, party, host, guests, private):
        self._party, founder = party, _guest(host, Wish.SEAT)
        self.host = party.connect(rooms.Create(founder, private))
        wait_until(lambda: self.host.got(RoomState))
        self.code = self.state.code
        self.hostd = party.connect(rooms.Serve(self.code, founder.key))
        self.guests = [self.admit(name) for name in guests]

    @property
    def state(self):
        return self.host.got(RoomState)[-1]

    def admit(self, name, wish=Wish.QUEUE):
        guest = self._party.connect(rooms.Join(_guest(name, wish), self.code))
        wait_until(lambda: guest.got(RoomState))
        return guest

    def say(self, *said, by=None):
        self._party.do((by or self.host).say, *said)

    def play(self, level_id, rules=None, name=None):
        file, card = rig.level(level_id)
        card = replace(card, name=name or callers.level(level_id).name)
        self._start(file, rooms.Choose(card, True, rules))

    def clear(self, level_id, ticks, **changes):
        self.play(level_id)
        seats = tuple(it.seat for it in self.state.seats)
        result = callers.honest(self.state.run.id, ticks, level_id, seats, **changes)
        self.say(result, by=self.hostd)
        wait_until(lambda: self.state.run.result)

    def duel(self, rules, *winners):
        """A match, with a round for each of these seats."""
        self.play(matches.arena().id, rules)
        for number, seat in enumerate(winners):
            if number:
                self._start(rooms.NextRound(level=self.state.run.level, after=self.state.run.id))
            self.say(matches.played(0, seat, run_id=self.state.run.id), by=self.hostd)
            wait_until(lambda: self.state.run.match.round_of(self.state.run.id))

    def _start(self, *said):
        runs = self.state.runs
        self.say(*said)
        wait_until(lambda: self.state.runs > runs)
        wait_until(lambda: any(it.run == self.state.runs for it in self.hostd.got(Start)))


def _guest(name, wish):
    return Guest(rig.new_key(), name, (Player(0),), wish)


@contextmanager
def party(*arguments, **options):
    started = SimpleQueue()

    async def keep_open():
        async with trio.open_nursery() as nursery:
            started.put((nursery, trio.lowlevel.current_trio_token()))
            await trio.sleep_forever()

    with Relay(*arguments, **options) as relay:
        (thread := Thread(target=trio.run, args=[keep_open])).start()
        nursery, token = started.get()
        try:
            yield Party(relay, nursery, token)
        finally:
            token.run_sync_soon(nursery.cancel_scope.cancel)
            thread.join()
