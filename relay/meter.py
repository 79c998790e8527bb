"""Cuts off a WebSocket that sends frame after frame and never finishes a message."""

import trio

from protocol.errors import ProtocolError
from protocol.transport.link import MAX_MESSAGE_BYTES

MAX_UNFINISHED_BYTES = 2 * MAX_MESSAGE_BYTES  # the longest message, and room for its framing


class Meter(trio.abc.Stream):
    """trio-websocket limits a message's content, but keeps any number of empty pieces of it."""

    def __init__(self, stream: trio.abc.Stream) -> None:
        self.unfinished_bytes = 0  # zero it at each whole message
        self._stream = stream

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        if self.unfinished_bytes > MAX_UNFINISHED_BYTES:
            raise ProtocolError(f"no whole message in {MAX_UNFINISHED_BYTES} bytes")
        data = await self._stream.receive_some(max_bytes)
        self.unfinished_bytes += len(data)
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self) -> None:
        await self._stream.aclose()
