"""False relays: the listeners to which every address in a message is made to point."""

import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

import trio
from trio_websocket import WebSocketConnection, wrap_server_stream

from client.fuzz.live.fence import Fence
from client.fuzz.live.line import Line, attempt, datagram_socket, each_datagram
from client.fuzz.live.processes import Process
from protocol import messages, wire
from protocol.messages import Frame, Message
from protocol.packets import Ping, Pong
from protocol.rooms import Welcome
from protocol.transport.link import MAX_MESSAGE_BYTES
from protocol.transport.loopback import ADDRESS
from protocol.wire import PacketKind

LISTENERS = 2  # so that a room has somewhere to move to
TOKEN_BYTES = 8

_PING = bytes([wire.VERSION, PacketKind.PING])


class Decoy:
    """It welcomes and answers pings as a relay would, and leaves the rest to `hear`."""

    def __init__(self, nursery: trio.Nursery, ports: list[int], also: tuple[int, ...]) -> None:
        self.ports, self.fence = ports, Fence(ports, also)
        self.caller: Process | None = None  # nobody but this and its children is spoken to
        self.hear: Callable[[Line, Frame], None] = lambda line, frame: None
        self._nursery = nursery
        self._lines: dict[bytes, Line] = {}  # by token

    def tell(self, line: Line, message: Message) -> None:
        self._nursery.start_soon(line.send, messages.encode(message))

    async def _serve(self, stream: trio.SocketStream) -> None:
        async def shake_hands(nursery: trio.Nursery) -> WebSocketConnection:
            request = await wrap_server_stream(nursery, stream, max_message_size=MAX_MESSAGE_BYTES)
            accepted = await request.accept()
            await accepted.send_message(messages.encode(Welcome(token.hex())))
            return accepted

        with suppress(OSError):
            if self.caller and self.caller.owns(stream.socket.getpeername()[1]):
                token = secrets.token_bytes(TOKEN_BYTES)
                line = self._lines[token] = Line(self.fence, self._frame)
                await line.carry(stream, shake_hands)
                del self._lines[token]

    def _frame(self, line: Line, frame: Frame) -> None:
        if pong := _pong(frame):
            self.tell(line, pong)
        else:
            self.hear(line, frame)

    def _datagram(self, udp: socket.socket, data: bytes, source: Any) -> None:
        if line := self._lines.get(data[:TOKEN_BYTES]):
            line.post = lambda packet: udp.sendto(packet, source)
            if pong := _pong(data[TOKEN_BYTES:]):
                line.send_datagram(wire.encode(pong))
            else:
                self.hear(line, data[TOKEN_BYTES:])


def _pong(frame: Frame) -> Pong | None:
    ping = attempt(frame) if frame[: len(_PING)] == _PING else None
    return Pong(ping.number, 1, 0) if isinstance(ping, Ping) else None


@asynccontextmanager
async def open_decoy(*also: int) -> AsyncIterator[Decoy]:
    """Enter it before starting whoever may call, so that its ports are held for as long."""
    with ExitStack() as held:
        pairs: list[tuple[socket.socket, socket.socket]] = []
        while len(pairs) < LISTENERS:
            tcp = held.enter_context(socket.create_server((ADDRESS, 0)))
            udp = held.enter_context(datagram_socket())
            with suppress(OSError):  # that number is taken for UDP
                udp.bind(tcp.getsockname())
                pairs.append((tcp, udp))
        async with trio.open_nursery() as nursery:
            decoy = Decoy(nursery, [tcp.getsockname()[1] for tcp, _ in pairs], also)
            for tcp, udp in pairs:
                # A copy, which trio may close while the port is still needed.
                listener = trio.SocketListener(trio.socket.from_stdlib_socket(tcp.dup()))
                nursery.start_soon(trio.serve_listeners, decoy._serve, [listener])
                nursery.start_soon(each_datagram, udp, partial(decoy._datagram, udp))
            yield decoy
            nursery.cancel_scope.cancel()
