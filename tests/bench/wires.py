"""The load generator's sockets: no tasks, no threads, and nothing parsed while the clock runs."""

import select
import socket
import struct
from contextlib import suppress

from wsproto import ConnectionType, WSConnection, events
from wsproto.frame_protocol import FrameProtocol

from tests.bench.party import PATIENCE_S

READ_BYTES = 1 << 16
SO_TIMESTAMPNS = 35  # Linux's: the kernel notes when each datagram reached the socket
TIMESPEC = struct.Struct("ll")
TIMESPEC_SPACE = socket.CMSG_SPACE(TIMESPEC.size)


def framed(*frames):
    """What a WebSocket client would write, fit for any connection."""
    return b"".join(map(FrameProtocol(client=True, extensions=[]).send_data, frames))


class Stream:
    """A WebSocket."""

    def __init__(self, source, relay, path):
        self.socket = socket.create_connection(relay[:2], PATIENCE_S, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(None)  # with one, Python would poll before every write
        self._protocol = WSConnection(ConnectionType.CLIENT)
        self._unparsed = []
        self.socket.sendall(self._protocol.send(events.Request(str(relay), path)))

    def send(self, *frames):
        self.socket.sendall(framed(*frames))

    def collect(self):
        with suppress(BlockingIOError):
            while data := self.socket.recv(READ_BYTES, socket.MSG_DONTWAIT):
                self._unparsed.append(data)

    def messages(self):
        """Those that have been collected since the last call."""
        for data in self._unparsed:
            self._protocol.receive_data(data)
        self._unparsed.clear()
        return (each.data for each in self._protocol.events() if isinstance(each, events.Message))

    def wait_for(self, text):
        """The next message that holds this text."""
        while True:
            for message in self.messages():
                if isinstance(message, str) and text in message:
                    return message
            ready = select.poll()
            ready.register(self.socket, select.POLLIN)
            assert ready.poll(PATIENCE_S * 1000), f"the relay never said {text}"
            self.collect()
            assert self._unparsed, f"the relay hung up before it said {text}"


def lane(source, relay):
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
    udp.settimeout(PATIENCE_S)
    udp.bind((source, 0))
    udp.connect(relay[:2])
    return udp
