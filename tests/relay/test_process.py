"""The command and its guards, through real processes and sockets on loopback."""

import json
import random
import re
import signal
import socket
import subprocess
from contextlib import AsyncExitStack, suppress

import pytest
import trio
import trustme
from trio_websocket import ConnectionClosed
from wsproto.frame_protocol import FrameProtocol

from protocol import messages, rooms, wire
from protocol.packets import Input, Ping, Pong, Snapshot
from protocol.rooms import Denial, Denied, RoomState, Wish
from protocol.transport import uplink
from protocol.transport.link import MAX_MESSAGE_BYTES
from protocol.version import GAME_VERSION
from protocol.vocabulary import Lane
from relay import limits
from tests.relay.rig import inputs, level, snapshot
from tests.relay.sockets import (
    COMMAND,
    PATIENCE_S,
    Game,
    Honest,
    dial,
    guest,
    request,
    running,
    status,
    until,
)

PARTY = 64


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    with running(tmp_path_factory.mktemp("plain")) as relay:
        yield relay


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """Each test names an address of its own in a header, and so has its limits to itself."""
    with running(tmp_path_factory.mktemp("proxied"), "--behind-proxy") as relay:
        yield relay


@pytest.fixture
async def game(nursery, plain):
    return await Game.open(nursery, plain.address)


class Datagrams:
    def __init__(self, udp, address):
        self._udp, self._to, self.heard = udp, address[:2], []
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)

    def send(self, data):
        self._udp.sendto(data, self._to)

    def drain(self):
        with suppress(BlockingIOError):
            while True:
                self.heard.append(self._udp.recv(2000))
        return self.heard

    async def ping(self, token, number, cookie=0):
        def answered():
            self.send(token + wire.encode(Ping(number, Lane.UDP, 1, 0, cookie)))
            packets = map(wire.decode, self.drain())
            return next((p for p in packets if isinstance(p, Pong) and p.number == number), None)

        return await until(answered)


@pytest.fixture
def udp(plain):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        yield Datagrams(udp, plain.address)


def test_its_first_line_is_its_url(plain):
    assert plain.first_line == {"url": f"ws://127.0.0.1:{plain.address.port}"}
    assert plain.address.port


def test_a_taken_port_is_named(plain):
    port = str(plain.address.port)
    done = subprocess.run([*COMMAND, "--port", port], capture_output=True, timeout=PATIENCE_S)
    assert (done.returncode, done.stdout) == (2, b"")
    (line,) = done.stderr.decode().splitlines()
    assert f"127.0.0.1:{port}" in line


async def test_an_evening_over_tls_is_logged_plainly_captured_without_secrets_and_ends_on_ctrl_c(
    nursery, tmp_path, monkeypatch
):
    authority, cert, key, capture = trustme.CA(), *(tmp_path / n for n in ("cert", "key", "cap"))
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(cert)
    issued.private_key_pem.write_to_path(key)
    authority.cert_pem.write_to_path(tmp_path / "authority")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority"))
    monkeypatch.setattr(uplink, "_tls", uplink._tls.__wrapped__)  # which reads it only once
    with running(tmp_path, "--cert", cert, "--key", key, "--capture", capture) as relay:
        assert relay.first_line["url"].startswith("wss://")
        game = await Game.open(nursery, relay.address, name="\x1b[31m%s\n<b>Ann\u202e")
        await until(lambda: game.guest.uplink.pulse.lane is Lane.UDP)
        await game.plays_on()
        relay.process.send_signal(signal.SIGINT)
        await until(lambda: relay.process.poll() is not None and game.guest.ending)
        assert relay.process.returncode == 0

    log, code = relay.log.read_text(), game.state.code
    assert all(re.fullmatch(r"\d\d:\d\d:\d\d [ -~]+", line) for line in log.splitlines())
    for line in ("opened", "[31m%s <b>Ann is here, from 127.0.0.1", "first starts"):
        assert f" {code}: {line}\n" in log
    assert log.endswith(" stopped\n")
    frames = [json.loads(line) for line in capture.read_text().splitlines()[1:]]
    assert len({(frame["lane"], frame["sent"]) for frame in frames}) == 4
    assert code in capture.read_text()
    for secret in (game.key, game.state.secret, game.guest.uplink._token.hex()):
        assert secret not in capture.read_text() + log


async def test_only_the_hosts_snapshots_and_ones_own_inputs_get_through(game):
    game.host.say(snapshot(1, 1001, 1))
    game.hostd.say(snapshot(2, 1002, 1))
    game.guest.say(snapshot(1, 1003, 1), inputs(0), inputs(1, 0))
    for peer in (game.host, game.hostd, game.guest):
        await peer.be_heard()
    await game.plays_on()
    await until(lambda: game.guest.say(inputs(1)) or game.hostd.got(Input))
    assert all(each.tick <= game.tick for each in game.guest.got(Snapshot))
    assert set(game.hostd.got(Input)) == {inputs(1)}


async def test_an_address_gets_no_more_than_it_sent_until_it_is_proved(nursery, plain, game, udp):
    bare = await dial(nursery, plain.address)
    token = await bare.token()
    await bare.say(rooms.Join(guest(), game.state.code))
    await bare.hear(RoomState)
    pong = await udp.ping(token, 1)
    await udp.ping(token, 2, cookie=pong.cookie ^ 1)
    await game.plays_on()
    await bare.hear(Snapshot)  # by the WebSocket, though it asked for UDP
    assert {type(wire.decode(data)) for data in udp.drain()} == {Pong}
    assert max(map(len, udp.heard)) < len(wire.encode(Ping(1, Lane.UDP, 1, 0, 0)))
    await udp.ping(token, 3, cookie=pong.cookie)
    await until(lambda: game.show() or Snapshot in {type(wire.decode(d)) for d in udp.drain()})


async def test_a_wrong_token_or_garbage_gets_no_datagram(nursery, plain, udp):
    token, chance = await (await dial(nursery, plain.address)).token(), random.Random(1)
    ping = wire.encode(Ping(1, Lane.UDP, 1, 0, 0))
    for data in (b"", ping, token, token[::-1] + ping, token + ping[:-1], token + ping * 200):
        udp.send(data)
        udp.send(token + chance.randbytes(len(data)))
    await udp.ping(token, 2)
    assert {wire.decode(data).number for data in udp.heard} == {2}


async def test_a_page_from_another_origin_is_refused(plain):
    address = plain.address
    for origin in ("http://games.example", "null", "http://[", f"http://{address.host}:1"):
        assert await status(address, Origin=origin) == 403
    rebound = f"games.example:{address.port}"
    assert await status(address, Origin=f"http://{rebound}", Host=rebound) == 403
    assert await status(address, Origin=f"http://{address}") == 101


async def test_a_browser_is_told_what_this_is_and_a_huge_head_is_refused(plain):
    assert await status(plain.address, target="/", upgrade=False) == 200
    async with await trio.open_tcp_stream(*plain.address[:2]) as stream:
        await stream.send_all(b"GET /".ljust(limits.MAX_HEAD_BYTES + 1, b"x"))
        assert b" 431 " in await stream.receive_some()


@pytest.mark.parametrize("theirs", [f"9.9&protocol={wire.VERSION}", f"{GAME_VERSION}&protocol=99"])
async def test_another_version_is_refused_before_it_says_anything(nursery, plain, theirs):
    bare = await dial(nursery, plain.address, f"/?game={theirs}")
    ours = f"{GAME_VERSION} (protocol {wire.VERSION})"
    assert await bare.hear(object) == Denied(Denial.VERSION, ours)
    assert theirs.replace("&protocol=", " (protocol ") in plain.log.read_text()


@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        (["{"], Denial.MALFORMED),
        ([b"\x01\x09 no packet"], Denial.MALFORMED),
        ([" " * messages.MAX_TEXT + messages.encode(rooms.ListRooms())], Denial.MALFORMED),
        ([rooms.SetReady(True)] * 600, Denial.TOO_FAST),
    ],
    ids=["text", "packet", "long", "fast"],
)
async def test_a_member_that_breaks_a_limit_is_told_why_and_the_rest_play_on(
    nursery, plain, game, frames, cause
):
    pest = Honest(nursery, plain.address, rooms.Join(guest(), game.state.code))
    await pest.hear(RoomState)
    for frame in frames:
        pest.uplink.send_frame(frame if isinstance(frame, str | bytes) else messages.encode(frame))
    assert (await until(lambda: pest.ending)).cause is cause
    await game.plays_on()


async def test_an_oversize_message_ends_its_connection(nursery, plain):
    bare = await dial(nursery, plain.address)
    with suppress(ConnectionClosed):
        await bare.say(bytes(MAX_MESSAGE_BYTES + 1))
    with pytest.raises(ConnectionClosed):
        await bare.hear(Denied)


async def test_slow_dead_and_garbled_peers_harm_nobody_else(plain, game):
    address, chance, framing = plain.address, random.Random(2), FrameProtocol(True, [])
    async with AsyncExitStack() as held:
        for opening in (b"", b"GET / HT", b"\x16\x03\x01", chance.randbytes(5000)):
            stream = await held.enter_async_context(await trio.open_tcp_stream(*address[:2]))
            await stream.send_all(opening)
        streams = [(await held.enter_async_context(request(address)))[1] for _ in range(3)]
        for stream in streams:
            join = rooms.Join(guest("Pest", Wish.WATCH), game.state.code)
            await stream.send_all(framing.send_data(messages.encode(join)))
        await until(lambda: len(game.guest.got(RoomState)[-1].members) == 5)
        _never_read, garbled, dead = streams
        await garbled.send_all(chance.randbytes(5000))
        await dead.aclose()
        for number in range(3):  # megabytes, which back up behind the one that never reads
            file, card = level(f"long {number}")
            file = file._replace(packed=file.packed.ljust(1_000_000))
            card = rooms.LevelCard(rooms.level_digest(file.packed), card.id, card.name)
            game.host.say(file, rooms.Choose(card))
        await until(lambda: game.guest.got(RoomState)[-1].chosen == card)
        await game.plays_on()


async def test_a_party_of_64_fits_behind_one_address_and_a_flood_does_not(nursery, proxied):
    address, party = proxied.address, {"X_Forwarded_For": "192.0.2.1"}
    for _ in range(PARTY):  # at worst, each has a room of its own, a hostd and a list
        client, hostd, browser = [await dial(nursery, address, **party) for _ in range(3)]
        await client.say(rooms.Create(founder := guest()))
        code = (await client.hear(RoomState)).code
        await hostd.say(rooms.Serve(code, founder.key), rooms.ListRooms())
        await browser.say(rooms.ListRooms())
        for peer in (hostd, browser):
            await peer.hear(rooms.RoomList)
    async with AsyncExitStack() as held:
        for _ in range(2 * limits.MAX_CONNECTIONS_PER_ADDRESS):
            answer, _ = await held.enter_async_context(request(address, **party))
            if answer != 101:
                break
        assert answer == 503
        assert await status(address, X_Forwarded_For="192.0.2.2") == 101


async def test_guessing_is_limited_by_the_address_that_the_proxy_gives(nursery, proxied):
    async def guess(forwarded):
        bare = await dial(nursery, proxied.address, X_Forwarded_For=forwarded)
        await bare.say(rooms.Join(guest(), "222222"))
        return (await bare.hear(Denied)).cause

    for attempt in range(3 * limits.GUESSES.burst):
        if await guess(f"10.0.0.{attempt % 250}, 192.0.2.3") is Denial.GUESSING:
            break
    assert limits.GUESSES.burst <= attempt < 3 * limits.GUESSES.burst - 1
    for forwarded in ("192.0.2.4:5000", "[2001:db8::4]:5000", "fe80::4%zone"):
        assert await guess(forwarded) is Denial.NO_ROOM
    assert await status(proxied.address, X_Forwarded_For="nonsense") == 400
    named = re.findall(r"turned (\S+) away", proxied.log.read_text())
    assert set(named) == {"192.0.2.3", "192.0.2.4", "2001:db8::4", "fe80::4"}


async def test_without_a_proxy_nobody_names_their_own_address(nursery, plain):
    bare = await dial(nursery, plain.address, X_Forwarded_For="192.0.2.5")
    await bare.say(rooms.Create(guest("Liar")))
    code = (await bare.hear(RoomState)).code
    assert f"{code}: Liar is here, from 127.0.0.1" in plain.log.read_text()
