"""A WebSocket to one peer, with a reliable lane and a hot lane that may drop."""

from collections import deque
from collections.abc import Callable, Hashable

import trio
from trio_websocket import ConnectionClosed, WebSocketConnection

from protocol import messages, peek
from protocol.messages import Frame, Message
from protocol.wire import MAX_LEVEL_BYTES, PacketKind

MAX_MESSAGE_BYTES = MAX_LEVEL_BYTES + 64
MAX_RELIABLE_BACKLOG = 4096  # messages: a peer further behind than this is cut off
MAX_BACKLOG_BYTES = 8 << 20
MAX_HOT_EVENTS = 32  # packets waiting: past this, the reliable copies must do


class Link:
    """Sending never blocks, so a stalled peer cannot stall the sender."""

    def __init__(self, socket: WebSocketConnection) -> None:
        self._socket = socket
        self._reliable: deque[Frame] = deque()
        self._backlog_bytes = 0
        self._hot: dict[Hashable, bytes] = {}
        self._has_mail = trio.Event()
        self._scope = trio.CancelScope()

    def send(self, message: Message) -> None:
        self.send_frame(messages.encode(message))

    def send_frame(self, frame: Frame) -> None:
        """Delivers the frame once, in order."""
        if len(self._reliable) >= MAX_RELIABLE_BACKLOG or self._backlog_bytes > MAX_BACKLOG_BYTES:
            self.close()
        else:
            self._reliable.append(frame)
            self._backlog_bytes += len(frame)
            self._has_mail.set()

    def send_hot(self, packet: bytes, source: Hashable = None) -> None:
        """Delivers the packet unless a newer one of its kind and source overtakes it."""
        kind = packet[peek.KIND]
        if kind == PacketKind.EVENTS and len(self._hot) < MAX_HOT_EVENTS:
            source = packet  # later events do not make earlier ones stale
        self._hot[kind, source] = packet
        self._has_mail.set()

    def close(self, after_s: float = 0.0) -> None:
        """A delay lets the last message leave."""
        if after_s:
            self._scope.deadline = min(self._scope.deadline, trio.current_time() + after_s)
        else:
            self._scope.cancel()

    async def run(self, receive: Callable[[Frame], None]) -> None:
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
                    frame = self._reliable.popleft()
                    self._backlog_bytes -= len(frame)
                    await self._socket.send_message(frame)
                elif self._hot:
                    await self._socket.send_message(self._hot.pop(next(iter(self._hot))))
                else:
                    self._has_mail = trio.Event()
                    await self._has_mail.wait()
        except ConnectionClosed:
            self.close()
