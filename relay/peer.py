"""One connection, as the room rules see it: what is known of it, and two ways to send to it."""

import ipaddress
import secrets
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Protocol

from protocol import messages
from protocol.fragments import MAX_CUT_BYTES, Fragments
from protocol.messages import Frame, Message
from protocol.rooms import Denial, Denied, level_digest
from protocol.silence import Silence
from protocol.vocabulary import Lane
from protocol.wire import MAX_PACKET_BYTES
from relay import limits
from relay.limits import Bucket

if TYPE_CHECKING:
    from relay.room import Room
    from relay.roster import Member

TOKEN_BYTES = 8
KEPT_UPLOADS = 2  # the level in play, and the next

Endpoint = tuple[str, int]


class DeniedError(Exception):
    """The peer is to be told why, and dismissed."""

    def __init__(self, cause: Denial, detail: str = "") -> None:
        self.cause, self.detail = cause, detail


class Outlet(Protocol):
    """The WebSocket."""

    def send_frame(self, frame: Frame) -> None: ...

    def send_hot(self, packet: bytes, source: Hashable = None) -> None: ...

    def close(self, after_s: float = 0.0) -> None: ...


class Peer:
    def __init__(
        self, host: str, outlet: Outlet, post: Callable[[bytes, Endpoint], object], now: float
    ) -> None:
        """`post` sends a datagram."""
        self.host, self.network = host, network_of(host)
        self.token = secrets.token_bytes(TOKEN_BYTES)
        self.room: Room | None = None
        self.member: Member | None = None
        self.seats = b""  # those that it may send input for
        self.dismissed = False
        self.heard = now
        self.silence = Silence()
        self.rtt_s = 0.0
        self.every = 1
        self.endpoint: Endpoint | None = None  # proved its own, and wanted for hot packets
        self.challenge: tuple[Endpoint, int] | None = None
        self.proven: Endpoint | None = None
        self.last_ping: int | None = None
        self.datagrams = 0  # sent
        self.allowance = limits.PACKETS.burst
        self.messages = Bucket(limits.MESSAGES)
        self.fragments = Fragments()
        self.uploads: dict[str, bytes] = {}  # level files for its next message, by digest
        self.levels: set[str] = set()  # digests of those that it holds
        self._outlet, self._post = outlet, post

    @property
    def lane(self) -> Lane:
        return Lane.UDP if self.endpoint else Lane.WS

    @property
    def patience_s(self) -> float:
        return self.silence.limit_s(self.lane, self.rtt_s)

    def send(self, message: Message) -> None:
        self._outlet.send_frame(messages.encode(message))

    def send_frame(self, frame: Frame) -> None:
        self._outlet.send_frame(frame)

    def send_hot(self, packet: bytes, source: Hashable = None) -> None:
        """For a packet that fits a datagram."""
        if endpoint := self.endpoint:
            self.datagrams += 1
            try:  # noqa: SIM105 (contextlib.suppress would cost a tenth of a forwarded packet)
                self._post(packet, endpoint)
            except OSError:  # it is lost, as any datagram may be
                pass
        else:
            self._outlet.send_hot(packet, source)

    def send_long(self, packet: bytes) -> None:
        if not self.endpoint or len(packet) > MAX_CUT_BYTES:
            self._outlet.send_hot(packet)
        else:
            for piece in self.fragments.cut(packet) if len(packet) > MAX_PACKET_BYTES else [packet]:
                self.send_hot(piece)

    def offer(self, packed: bytes) -> None:
        kept = list(self.uploads.items())[1 - KEPT_UPLOADS :]
        self.uploads = dict([*kept, (level_digest(packed), packed)])

    def dismiss(self, cause: Denial, detail: str = "") -> None:
        self.part_with(Denied(cause, detail))

    def part_with(self, last: Message) -> None:
        """Nothing more is taken from it."""
        if not self.dismissed:
            self.dismissed, self.endpoint = True, None
            self.send(last)
            self._outlet.close(limits.LINGER_S)


def network_of(host: str) -> str:
    """What limits are counted by. One IPv6 subscriber has a whole /64."""
    if ":" not in host:
        return host
    address = ipaddress.IPv6Address(host)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
