"""One of the fuzzer's connections, with both lanes. Sending on a closed one does nothing."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import orjson
import trio
from trio_websocket import ConnectionClosed, HandshakeError, WebSocketConnection, wrap_client_stream

from client.fuzz.live.fence import Fence
from protocol import messages, peek, wire
from protocol.fragments import MAX_CUT_BYTES, Fragments
from protocol.messages import Frame, Message
from protocol.transport.link import MAX_MESSAGE_BYTES
from protocol.transport.loopback import ADDRESS
from protocol.transport.uplink import MAX_DRAIN
from protocol.wire import MAX_PACKET_BYTES, PacketKind

MAX_DATAGRAM_BYTES = 4 * MAX_PACKET_BYTES

_LINK_FAULTS = (ConnectionClosed, HandshakeError, OSError, trio.ClosedResourceError)
_HANDOVER = bytes([wire.VERSION, PacketKind.HANDOVER])
_PACKET_NAMES = {bytes([kind]): type_.__name__.lower() for kind, (type_, _) in wire.PACKETS.items()}


def attempt(frame: Frame) -> Message | None:
    """A fault in a decoder is for the decoders' cases to find, and must not end the fuzzer."""
    try:
        return messages.decode(frame)
    except Exception:
        return None


def read(frame: Frame) -> tuple[str, dict[str, Any]]:
    """What to count an answer as, and its fields if it is text. They may be out of range."""
    if isinstance(frame, bytes):
        return _PACKET_NAMES.get(frame[peek.KIND : peek.KIND + 1], "unknown packet"), {}
    fields = orjson.loads(frame)
    return " ".join(filter(None, (fields["type"], fields.get("cause")))), fields


def datagram_socket() -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.setblocking(False)
    return udp


async def each_datagram(udp: socket.socket, take: Callable[[bytes, Any], None]) -> None:
    while True:
        await trio.lowlevel.wait_readable(udp)
        with suppress(OSError):  # nothing more to read, or news that a datagram bounced
            for _ in range(MAX_DRAIN):
                take(*udp.recvfrom(MAX_DATAGRAM_BYTES))


class Line:
    def __init__(self, fence: Fence, hear: Callable[["Line", Frame], None]) -> None:
        self.open = False
        self.hear = hear
        self.post: Callable[[bytes], object] | None = None  # sends a datagram
        self.scope = trio.CancelScope()
        self._fence = fence
        self._socket: WebSocketConnection
        self._fragments = Fragments()
        self._waits: set[trio.CancelScope] = set()

    async def dial(
        self, port: int, path: str, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED
    ) -> None:
        """Has started once the line is open, or has failed to open."""

        async def shake_hands(nursery: trio.Nursery) -> WebSocketConnection:
            opened = await wrap_client_stream(
                nursery, stream, ADDRESS, path, max_message_size=MAX_MESSAGE_BYTES
            )
            task_status.started()  # and the line is open before the caller next runs
            return opened

        with suppress(OSError):
            stream = await trio.open_tcp_stream(ADDRESS, port)
            if await self.carry(stream, shake_hands):
                return
        task_status.started()

    async def carry(
        self,
        stream: trio.SocketStream,
        shake_hands: Callable[[trio.Nursery], Awaitable[WebSocketConnection]],
    ) -> bool:
        """Until either end closes it. False if it never opened."""
        shaking, opened = trio.Event(), trio.Event()

        async def converse(reader: trio.Nursery) -> None:
            shaking.set()
            try:
                self._socket, self.open = await shake_hands(reader), True
                opened.set()
                while True:
                    self.hear(self, await self._socket.get_message())
            except ConnectionClosed:
                self.close()

        try:
            with self.scope, stream.socket:
                async with trio.open_nursery() as nursery:
                    async with trio.open_nursery() as reader:
                        nursery.start_soon(converse, reader)
                        await shaking.wait()
                    if not opened.is_set():  # trio-websocket would wait for a handshake for ever
                        self.close()
        except* _LINK_FAULTS:
            pass
        finally:
            self.close()
        return opened.is_set()

    def close(self) -> None:
        self.open = False
        for scope in (self.scope, *self._waits):
            scope.cancel()

    async def send(self, frame: Frame) -> None:
        if isinstance(frame, str):
            frame = self._fence.pin(frame.encode(errors="replace").decode())
        await self._while_open(lambda: self._socket.send_message(frame[:MAX_MESSAGE_BYTES]))

    def send_datagram(self, data: bytes) -> None:
        cut = data.startswith(_HANDOVER) and MAX_PACKET_BYTES < len(data) <= MAX_CUT_BYTES
        for piece in self._fragments.cut(data) if cut else [data[:MAX_DATAGRAM_BYTES]]:
            with suppress(OSError):
                if self.open and self.post:
                    self.post(piece)

    async def settle(self) -> None:
        """Returns once the other end has read all that was sent."""
        await self._while_open(lambda: self._socket.ping())

    async def _while_open(self, job: Callable[[], Awaitable[object]]) -> None:
        if self.open:
            self._waits.add(wait := trio.CancelScope())
            try:
                with wait:
                    await job()
            except ConnectionClosed:
                self.close()
            finally:
                self._waits.remove(wait)
