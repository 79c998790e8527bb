"""Seeded random evenings in one room. What must always hold is checked in all that anyone hears."""

import gc
import random
import weakref

import pytest

from protocol import control, rooms
from protocol.control import Player
from protocol.packets import Snapshot
from protocol.rooms import SEAT_HELD_S, Denial, RoomState, Wish
from protocol.vocabulary import Lane
from relay.succession import LOADING_S, OTHER_HISTORY_TICKS
from tests.relay.rig import Client, Relay, level

MOST_CLIENTS = 7
EVENTS = 60


class Witness(Client):
    """A client that checks what it hears, against its own past and against everyone else's."""

    def __init__(self, evening, name):
        chance = evening.chance
        super().__init__(
            evening.relay,
            name,
            players=chance.choice([1, 1, 1, 2, 3]),
            rtt_ms=chance.choice([1, 1, 40, 150]),
            lane=chance.choice([*Lane]),
        )
        self.evening = evening
        self.hosts = {}  # by epoch, through rebuilds too
        self.annals = {}

    def take(self, message):
        if isinstance(message, RoomState):
            if room := self.line.peer.room:
                self.annals = self.evening.annals.setdefault(room, {})
            assert message.epoch >= self.epoch
            assert message.person(message.host)
            host = message.person(message.host).name  # which outlasts a change of key
            assert self.hosts.setdefault(message.epoch, host) == host
            assert self.annals.setdefault(("host", message.epoch), host) == host
            assert not message.chosen or message.chosen.digest in self.files
            assert not message.run or message.run.level.digest in self.files
        elif isinstance(message, Snapshot):
            assert message.epoch >= self.epoch
            assert self.annals.setdefault(("hostd", message.epoch), message.clock) == message.clock
            # A rebuilt room cannot know of the last few ticks that only a latecomer saw.
            if message.tick <= self.tick:
                assert len(self.got(Snapshot)) == 1
                assert self.tick - message.tick < OTHER_HISTORY_TICKS
        super().take(message)


class Evening:
    def __init__(self, seed):
        self.chance, self.relay = random.Random(seed), Relay()
        self.annals = {}  # shared by all who are in the room, until it is rebuilt
        self.arrivals = 0
        self.clients = [Witness(self, "Founder").create().choose("first")]
        self.code = self.clients[0].state.code

    def happen(self):
        chance = self.chance
        here = [client for client in self.clients if client.line.open and not client.line.frozen]
        events = [self.arrive, self.arrive, self.come_back, self.come_back, self.time_passes]
        if here:
            events += [self.leave, self.drop, self.freeze, self.lose_hostd, self.restart_game]
            events += [self.shift, self.lead, self.lead, self.lead]
            events += chance.choice([[self.restart_relay], [self.black_out], []])
        chance.choice(events)(chance.choice(here or self.clients))
        self.relay.deliver()
        self.check_seats()
        self.relay.run(chance.choice([0, 0, 0.02, 0.1, 0.3, 1]))
        gone = [c for c in self.clients if c.denial in (Denial.KICKED, Denial.CLOSED)]
        self.clients = [c for c in self.clients if c not in gone] or self.clients

    def check_seats(self):
        owned = b"".join(line.peer.seats for line in self.relay.lines)
        assert len(owned) == len(set(owned))

    def arrive(self, _):
        if len(self.clients) < MOST_CLIENTS:
            self.arrivals += 1
            client = Witness(self, f"P{self.arrivals}")
            if client.join(self.code, self.chance.choice([*Wish])).state:
                self.clients.append(client)

    def leave(self, client):
        if len(self.clients) > 1:
            client.line.say(rooms.Leave())
            self.clients.remove(client)

    def drop(self, client):
        for line in client.lines[: self.chance.choice([1, 2])]:
            line.hang_up()

    def freeze(self, client):
        for line in self.chance.sample(client.lines, self.chance.randint(1, len(client.lines))):
            line.frozen = True

    def lose_hostd(self, client):
        if client.hostd:
            client.hostd.line.hang_up()
            client.hostd = None

    def come_back(self, _):
        self.revive(self.chance.choice(self.clients))

    def revive(self, client):
        client.wake()
        self.relay.deliver()
        if not client.line.open:
            if client.hostd:
                client.hostd.line.hang_up()
            client.rejoin()
        if client.line.open and not (client.hostd and client.hostd.line.open):
            client.attach()

    def restart_game(self, old):
        old.drop()
        new = Witness(self, old.name).join(self.code, Wish.QUEUE, (old.key,))
        if new.state:
            self.clients[self.clients.index(old)] = new

    def restart_relay(self, _):
        self.relay.restart()

    def black_out(self, _):
        for client in self.clients:
            client.freeze()

    def time_passes(self, _):
        if self.chance.random() < 0.3:
            self.relay.stall(self.chance.choice([0.2, 3, 100]))
        else:
            self.relay.run(self.chance.choices([2, 20, 100], [20, 3, 1])[0], step=0.1)

    def shift(self, client):
        players = tuple(Player(seat) for seat in range(4) if self.chance.random() < 0.4)
        client.wish = self.chance.choice([*Wish])
        client.players, watching = players, client.wish is Wish.WATCH
        client.line.say(rooms.Sit(client.name, players, watching), rooms.SetReady(True))

    def lead(self, someone):
        chance = self.chance
        host = next((c for c in self.clients if c.hosting and not c.line.frozen), someone)
        file, card = level(chance.choice("abc"))
        orders = [
            [file, rooms.Choose(card, now=True)],
            [file, rooms.Choose(card, now=chance.random() < 0.5)],
            [rooms.PassHost(someone.id)],
            [rooms.PassHost()],
            [control.SetPaused(chance.random() < 0.5)],
            [chance.choice([control.Stop(), rooms.Kick(someone.id)])],
        ]
        host.line.say(*chance.choice(orders))
        if host.state.run and host.hostd and chance.random() < 0.3:
            host.clear()

    def check_that_one_healthy_machine_is_enough(self):
        """The rest stay as they are: frozen, gone, or without a hostd."""
        client = self.chance.choice(self.clients)
        self.revive(client)
        if not client.line.open:
            return

        def reigning():
            room = self.relay.directory.rooms[self.code]
            lines = [each.hostd.line for each in self.clients if each.hostd]
            return any(line.peer is room.succession.hostd and not line.frozen for line in lines)

        self.relay.until(reigning, patience_s=LOADING_S + 1)


@pytest.mark.parametrize("seed", range(20))
def test_a_random_evening_keeps_every_promise(seed):
    evening = Evening(seed)
    for _ in range(3):
        for _ in range(EVENTS):
            evening.happen()
        evening.check_that_one_healthy_machine_is_enough()


def test_nothing_is_left_once_everyone_has_gone():
    evening = Evening(seed=1)
    for _ in range(EVENTS):
        evening.happen()
    for client in evening.clients:
        evening.revive(client)
    relay = evening.relay
    kept = [weakref.ref(each) for each in relay.directory.rooms.values()]
    kept += [weakref.ref(line.peer) for line in relay.lines]
    assert len(kept) > 2
    for line in relay.lines.copy():
        line.hang_up()
    relay.run(SEAT_HELD_S + 2, step=1)
    del evening, client, line
    gc.collect()
    assert not any(each() for each in kept)
