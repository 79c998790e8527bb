"""The two ends of a private link between a program and the child that it spawned."""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import trio
from trio_websocket import WebSocketConnection, wrap_client_stream, wrap_server_stream

from protocol.transport.link import MAX_MESSAGE_BYTES, Link

ADDRESS = "127.0.0.1"
HANDSHAKE_TIMEOUT_S = 5.0

log = logging.getLogger(__name__)


async def serve_one(
    announce: Callable[[str], None], handle: Callable[[Link], Awaitable[None]]
) -> None:
    """Announces a URL with a secret in it, and serves the first peer that knows the secret."""
    secret_path = "/" + secrets.token_urlsafe(16)
    [listener] = await trio.open_tcp_listeners(0, host=ADDRESS)
    announce(f"ws://{ADDRESS}:{listener.socket.getsockname()[1]}{secret_path}")
    admit, admitted = trio.open_memory_channel[WebSocketConnection](1)

    async def greet(stream: trio.SocketStream) -> None:
        # Any program on this machine, or any page in its browser, can knock here.
        try:
            async with trio.open_nursery() as reader:
                reader.cancel_scope.relative_deadline = HANDSHAKE_TIMEOUT_S
                request = await wrap_server_stream(
                    reader, stream, max_message_size=MAX_MESSAGE_BYTES
                )
                if secrets.compare_digest(request.path.encode(), secret_path.encode()):
                    admit.send_nowait(await request.accept())
                    reader.cancel_scope.deadline = float("inf")
                else:
                    await request.reject(403)
                    reader.cancel_scope.cancel()
        except Exception as error:  # trio-websocket lets several kinds out on bad bytes
            log.debug("dropped a connection: %r", error)
        finally:
            await trio.aclose_forcefully(stream)

    async def listen(nursery: trio.Nursery, door: trio.CancelScope) -> None:
        with door:
            async with listener:
                while True:
                    nursery.start_soon(greet, await listener.accept())

    async with trio.open_nursery() as nursery:
        door = trio.CancelScope()
        nursery.start_soon(listen, nursery, door)
        socket = await admitted.receive()
        door.cancel()
        await handle(Link(socket))
        nursery.cancel_scope.cancel()


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Link]:
    """Leaving the block drops the connection at once: the peer may be dead or frozen."""
    parts = urlsplit(url)
    stream = await trio.open_tcp_stream(ADDRESS, parts.port or 0)
    async with stream, trio.open_nursery() as reader:
        yield Link(
            await wrap_client_stream(
                reader, stream, parts.netloc, parts.path, max_message_size=MAX_MESSAGE_BYTES
            )
        )
        reader.cancel_scope.cancel()
