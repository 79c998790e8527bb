"""A real relay process on loopback, and two kinds of peer for it."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple

import trio
from trio_websocket import connect_websocket

from protocol import messages, rooms
from protocol.control import Player, Route, Start
from protocol.greeting import GREETING
from protocol.invites import Address, parse_address
from protocol.packets import Snapshot
from protocol.rooms import Guest, RoomState, Welcome
from protocol.transport.uplink import Uplink
from tests.relay.rig import level, new_key, snapshot

PATIENCE_S = 60
COMMAND = [sys.executable, "-m", "relay", "--host", "127.0.0.1", "--no-discovery"]


class Running(NamedTuple):
    process: subprocess.Popen
    first_line: dict
    address: Address
    log: object


@contextmanager
def running(folder, *options):
    log = folder / "relay.log"
    with log.open("wb") as stderr:
        command = [*COMMAND, "--port", "0", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr) as process:
            try:
                first_line = json.loads(process.stdout.readline())
                yield Running(process, first_line, parse_address(first_line["url"]), log)
            finally:
                process.kill()
    assert "Traceback" not in log.read_text(errors="replace")


async def until(outcome):
    with trio.fail_after(PATIENCE_S):
        while not (value := outcome()):
            await trio.sleep(0.01)
    return value


def guest(name="Ann", wish=rooms.Wish.SEAT):
    return Guest(new_key(), name, (Player(0),), wish)


class Honest:
    """It goes through the game's own link, which pings and finds the UDP lane by itself."""

    def __init__(self, nursery, address, *opening, udp=True):
        self.uplink, self.heard, self.ending = Uplink(address, Route(udp=udp)), [], None
        self.say(*opening)
        nursery.start_soon(self._run)

    async def _run(self):
        self.ending = await self.uplink.run(self.heard.append, PATIENCE_S)

    def say(self, *said):
        for message in said:
            self.uplink.send(message)

    def got(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    async def hear(self, kind):
        return (await until(lambda: self.got(kind)))[-1]

    async def be_heard(self):
        """Returns once the relay has acted on all that was said."""
        answers = len(self.got(rooms.RoomList))
        self.say(rooms.ListRooms())
        await until(lambda: len(self.got(rooms.RoomList)) > answers)


class Game:
    """A room in play. Its guest has no hostd, so however slow the machine, the host stays."""

    @classmethod
    async def open(cls, nursery, address, name="Ann"):
        game, founder, (file, card) = cls(), guest(name), level("first")
        game.host = Honest(nursery, address, rooms.Create(founder), file, rooms.Choose(card, True))
        game.state, game.key, game.tick = await game.host.hear(RoomState), founder.key, 0
        game.hostd = Honest(nursery, address, rooms.Serve(game.state.code, founder.key))
        await game.hostd.hear(Start)
        game.guest = Honest(nursery, address, rooms.Join(guest("Bo"), game.state.code))
        await game.guest.hear(RoomState)
        return game

    def show(self):
        self.tick += 1
        self.hostd.uplink.send_hot(messages.encode(snapshot(1, self.tick, 1)))

    async def plays_on(self):
        """Returns once a new snapshot has reached the guest."""
        before = self.tick

        def shown():
            self.show()
            return any(each.tick > before for each in self.guest.got(Snapshot))

        await until(shown)


class Bare:
    """A WebSocket that sends only what the test tells it to."""

    def __init__(self, socket):
        self.socket = socket

    async def say(self, *said):
        for each in said:
            frame = each if isinstance(each, str | bytes) else messages.encode(each)
            await self.socket.send_message(frame)

    async def hear(self, kind):
        with trio.fail_after(PATIENCE_S):
            while not isinstance(message := messages.decode(await self.socket.get_message()), kind):
                pass
        return message

    async def token(self):
        return bytes.fromhex((await self.hear(Welcome)).token)


async def dial(nursery, address, path=GREETING, **headers):
    extra = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    socket = await connect_websocket(
        nursery, address.host, address.port, path, use_ssl=False, extra_headers=extra
    )
    return Bare(socket)


@asynccontextmanager
async def request(address, target=GREETING, upgrade=True, **headers):
    """Gives the answer's status and a stream that nobody reads, held open."""
    lines = {"Host": str(address)}
    if upgrade:
        lines |= {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
        lines["Sec-WebSocket-Key"] = "dGhlIHNhbXBsZSBub25jZQ=="
    lines |= {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
    async with await trio.open_tcp_stream(address.host, address.port) as stream:
        await stream.send_all(f"GET {target} HTTP/1.1\r\n{head}\r\n".encode())
        with trio.fail_after(PATIENCE_S):
            code = int((await stream.receive_some(12)).split()[1])
        yield code, stream


async def status(address, **options):
    async with request(address, **options) as (code, _):
        return code
