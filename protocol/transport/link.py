"""A connection to one peer, with a reliable lane and a hot lane that may drop."""

from collections import deque
from collections.abc import Callable

import trio
from trio_websocket import ConnectionClosed, WebSocketConnection

from protocol import control, wire
from protocol.control import Control
from protocol.packets import Packet

MAX_MESSAGE_BYTES = 4 << 20  # the largest level, written out in full, with its state
MAX_RELIABLE_BACKLOG = 4096  # messages: a peer further behind than this is cut off

Message = Control | Packet


class Link:
    """Sending never blocks, so a stalled peer cannot stall the sender."""

    def __init__(self, socket: WebSocketConnection) -> None:
        self._socket = socket
        self._reliable: deque[str | bytes] = deque()
        self._hot: dict[type, bytes] = {}
        self._has_mail = trio.Event()
        self._scope = trio.CancelScope()

    def send(self, message: Message) -> None:
        """Delivers the message once, in order."""
        if len(self._reliable) >= MAX_RELIABLE_BACKLOG:
            self.close()
        elif isinstance(message, Packet):
            self._reliable.append(wire.encode(message))
        else:
            self._reliable.append(control.encode(message))
        self._has_mail.set()

    def send_hot(self, packet: Packet) -> None:
        """Delivers the packet unless a newer one of its kind overtakes it."""
        self._hot[type(packet)] = wire.encode(packet)
        self._has_mail.set()

    def close(self) -> None:
        self._scope.cancel()

    async def run(self, receive: Callable[[str | bytes], None]) -> None:
        """Carries messages both ways until either end closes the link."""
        with self._scope:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write)
                try:
                    while True:
                        receive(await self._socket.get_message())
                except ConnectionClosed:
                    self.close()

    async def _write(self) -> None:
        try:
            while True:
                if self._reliable:
                    await self._socket.send_message(self._reliable.popleft())
                elif self._hot:
                    await self._socket.send_message(self._hot.pop(next(iter(self._hot))))
                else:
                    self._has_mail = trio.Event()
                    await self._has_mail.wait()
        except ConnectionClosed:
            self.close()


def decode(frame: str | bytes) -> Message:
    """Text is a control message and bytes are a packet. Raises ProtocolError."""
    return control.decode(frame) if isinstance(frame, str) else wire.decode(frame)
