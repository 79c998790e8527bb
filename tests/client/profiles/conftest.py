"""Devices with real sessions, saves and couriers, and real relays for them."""

from contextlib import ExitStack, closing

import pytest

from client.profiles import courier, steward
from client.profiles.courier import Courier, Posting
from client.profiles.register import Register
from client.profiles.scorer import Scorer
from client.profiles.sofa import Sofa
from client.session.session import Session
from client.settings import SettingsFile
from db import saves
from protocol.control import Player
from protocol.invites import parse_address
from protocol.progress import Clear, Progress
from tests.db.commands import Relay, wait_until


class Device:
    def __init__(self, held, home=None, players=1):
        self.home = home and parse_address(home)
        self.session = held.enter_context(Session(bind="127.0.0.1"))
        self.register = held.enter_context(closing(Register()))
        self.sofa = Sofa(self.register, SettingsFile())
        self.sofa.follow(range(players))
        self.scorer = Scorer(self.session, self.register, self.sofa)
        self.courier = held.enter_context(closing(Courier(self.register, self.session.route)))
        self.me, self.frozen = self.sofa.lead, False
        self.players = tuple(Player(at, name=it.name) for at, it in self.sofa.seated.items())
        self.session.set_players(self.players)

    def frame(self):
        online = self.session.online
        room, seat = online.room, online.seat
        self.register.poll(reread=False)
        self.scorer.follow(counting=True)
        where = room and (room.invite.address, room.state.code)
        self.courier.follow(
            Posting(self.home, where, seat and (self.me, seat), self.scorer.fixture)
        )

    def earn(self, result, where=()):
        self.register.absorb(self.me, Progress(clears=(Clear.of(result, result.level_id),)))
        whereabouts = saves.Whereabouts(*where)
        self.register.save(lambda: saves.earn(self.me.secret, result, 0, whereabouts, False))


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.setattr(courier, "CHECK_S", 0.2)
    monkeypatch.setattr(courier, "SETTLING_S", 0.2)
    monkeypatch.setattr(steward, "SETTLING_S", 0.2)

    class World:
        def relay(self, name, *words):
            return held.enter_context(Relay("--db", tmp_path / f"{name}.db", *words))

        def device(self, name, *arguments, **options):
            monkeypatch.setenv("BUMSRUSH_HOME", str(tmp_path / name))
            devices.append(Device(held, *arguments, **options))
            return devices[-1]

        def until(self, condition):
            def frame():
                for device in (it for it in devices if not it.frozen):
                    device.frame()
                return condition()

            wait_until(frame)

        def room_of_two(self, relay):
            host, guest = self.device("host"), self.device("guest")
            host.session.online.host(parse_address(relay.url))
            self.until(lambda: host.session.online.room)
            guest.session.online.join(host.session.online.room.invite)
            self.until(lambda: len(host.session.online.room.state.seats) == 2)
            self.until(lambda: guest.session.online.room)
            return host, guest

        def outcome(self, future):
            self.until(future.done)
            return future.result()

    with ExitStack() as held:
        devices = []
        yield World()
