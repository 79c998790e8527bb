"""The link to a child lets in only its parent, and never waits for a slow peer."""

from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest
import trio
from trio_websocket import ConnectionRejected

from protocol.control import SetPaused, Stop
from protocol.messages import decode, encode
from protocol.packets import Handover, Input, LevelFile
from protocol.transport import loopback
from protocol.transport.link import MAX_MESSAGE_BYTES, MAX_RELIABLE_BACKLOG

PATIENCE_S = 30


async def echo(link):
    await link.run(lambda frame: link.send(decode(frame)))


@asynccontextmanager
async def serving(handle=echo):
    """Gives the URL, and then waits for the server to finish."""
    send, receive = trio.open_memory_channel(1)
    with trio.fail_after(PATIENCE_S):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(loopback.serve_one, send.send_nowait, handle)
            yield await receive.receive()


async def hear(link, last):
    heard = []

    def receive(frame):
        heard.append(decode(frame))
        if heard[-1] == last:
            link.close()

    await link.run(receive)
    return heard


async def assert_served(url):
    async with loopback.connect(url) as link:
        link.send(Stop())
        assert await hear(link, Stop()) == [Stop()]


async def test_reliable_messages_keep_their_order_and_a_newer_hot_packet_wins():
    reliable = [SetPaused(True), LevelFile(bytes(1 << 20)), Stop()]
    async with serving() as url, loopback.connect(url) as link:
        assert urlsplit(url).hostname == "127.0.0.1"
        for sequence, message in enumerate(reliable):
            link.send_hot(encode(Input(1, sequence, 0, ())))
            link.send(message)
        assert await hear(link, Input(1, 2, 0, ())) == [*reliable, Input(1, 2, 0, ())]


async def test_a_wrong_secret_is_turned_away():
    async with serving() as url:
        with pytest.RaisesGroup(ConnectionRejected):
            async with loopback.connect(url + "x"):
                pass
        await assert_served(url)


@pytest.mark.parametrize(
    "garbage",
    [
        b"\xff" * 100_000,
        b"GET / HTTP/1.1\r\nHost: a\r\n\r\n",
        b"GET /\xe9 HTTP/1.1\r\nHost: \xe9\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
    ],
    ids=["noise", "a web page", "not ascii"],
)
async def test_garbage_and_silence_do_not_keep_the_parent_out(garbage):
    async with serving() as url:
        address = (loopback.ADDRESS, urlsplit(url).port)
        async with (
            await trio.open_tcp_stream(*address),
            await trio.open_tcp_stream(*address) as loud,
        ):
            with suppress(trio.BrokenResourceError), trio.move_on_after(0.2):
                await loud.send_all(garbage)
                await loud.receive_some()
            await assert_served(url)


async def test_the_door_shuts_behind_the_parent():
    async with serving() as url, loopback.connect(url) as link:
        link.send(Stop())
        await hear(link, Stop())
        with pytest.raises(OSError, match="failed"):
            await trio.open_tcp_stream(loopback.ADDRESS, urlsplit(url).port)


async def test_an_oversize_message_ends_the_link():
    async with serving() as url, loopback.connect(url) as link:
        link.send_frame(bytes(MAX_MESSAGE_BYTES + 1))
        assert await hear(link, None) == []


async def test_a_peer_that_stops_reading_is_cut_off():
    cut_off, sent = trio.Event(), 0

    async def flood(link):
        async def pour():
            nonlocal sent
            while True:
                link.send(Handover(1, 2, 3, bytes(1024)))
                sent += 1
                await trio.lowlevel.checkpoint()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(pour)
            await link.run(print)
            nursery.cancel_scope.cancel()
        cut_off.set()

    async with serving(flood) as url, loopback.connect(url):
        await cut_off.wait()
    assert sent > MAX_RELIABLE_BACKLOG
