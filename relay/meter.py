"""The stream beneath a peer's WebSocket: how fast it is read, and how far without a message."""

import trio

from protocol.errors import ProtocolError
from protocol.transport.link import MAX_MESSAGE_BYTES
from relay import limits

MAX_UNFINISHED_BYTES = 2 * MAX_MESSAGE_BYTES  # the longest message, and room for its framing


class Meter(trio.abc.Stream):
    """trio-websocket limits a message's content, but keeps any number of empty pieces of it."""

    def __init__(self, stream: trio.abc.Stream, head: bytes) -> None:
        """`head` has been read from the stream already, and is given again first."""
        self.unfinished_bytes = 0  # zero it at each whole message
        self._stream, self._head = stream, head
        self._bytes = limits.Bucket(limits.STREAM_BYTES)

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        if head := self._head:
            self._head = b""
            return head
        if self.unfinished_bytes > MAX_UNFINISHED_BYTES:
            raise ProtocolError(f"no whole message in {MAX_UNFINISHED_BYTES} bytes")
        data = await self._stream.receive_some(max_bytes)
        self.unfinished_bytes += len(data)
        if wait_s := self._bytes.owe(trio.current_time(), len(data)):
            await trio.sleep(wait_s)
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self) -> None:
        await trio.aclose_forcefully(self._stream)
