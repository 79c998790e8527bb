"""A client's or a hostd's connection to a relay: a WebSocket, and UDP whenever that works."""

import logging
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

import trio
from trio_websocket import ConnectionRejected, wrap_client_stream

from protocol import messages, wire
from protocol.control import MAX_SENTENCE, Route
from protocol.errors import ProtocolError, causes
from protocol.fragments import MAX_CUT_BYTES, Fragments
from protocol.greeting import GREETING
from protocol.invites import Address
from protocol.messages import Frame, Message
from protocol.packets import Fragment, Pong
from protocol.pulse import Pulse
from protocol.rooms import Denial, Denied, Poke, Welcome
from protocol.transport.capture import Capture
from protocol.transport.link import MAX_MESSAGE_BYTES, Link
from protocol.transport.metronome import STALL_S, Metronome
from protocol.transport.weather import Weather
from protocol.vocabulary import Lane

DIAL_S = 4.0
BEAT_S = 0.025
ANXIOUS_S = 0.1  # of hearing nothing, before a watchful link asks
DEAD_S = 15.0
MAX_DRAIN = 64  # datagrams between turns for other tasks

log = logging.getLogger(__name__)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


class Uplink:
    """What is sent before `run` has connected waits until it has."""

    def __init__(
        self, address: Address, route: Route, capture: Capture | None = None, watchful: bool = False
    ) -> None:
        """A watchful link keeps the relay talking, so that a short silence means something."""
        self.address = address
        self.pulse = Pulse(route)
        self.quiet_s = 0.0  # since anything was heard, less the time for which we were not running
        self.local_host: str | None = None  # our own address, once connected
        self._route, self._capture, self._watchful = route, capture, watchful
        self._link: Link | None = None
        self._early: list[Frame] = []
        self._udp: socket.socket | None = None
        self._token = b""
        self._fragments = Fragments()
        self._outward, self._inward = Weather(route), Weather(route)
        self._receive: Callable[[Message], None] = lambda message: None
        self._scope = trio.CancelScope()
        self._ending = Denied(Denial.UNREACHABLE, "no answer")

    def send(self, message: Message) -> None:
        self.send_frame(messages.encode(message))

    def send_frame(self, frame: Frame) -> None:
        if self._link:
            self._emit(Lane.WS, frame, self._link.send_frame)
        else:
            self._early.append(frame)

    def send_hot(self, packet: bytes) -> None:
        if self.pulse.lane is Lane.WS or len(packet) > MAX_CUT_BYTES:
            self._send_on(Lane.WS, packet)
        elif len(packet) <= wire.MAX_PACKET_BYTES:
            self._send_on(Lane.UDP, packet)
        else:
            for piece in self._fragments.cut(packet):
                self._send_on(Lane.UDP, piece)

    def close(self, ending: Denied | None = None) -> None:
        if not self._scope.cancel_called:
            self._ending = ending or self._ending
            self._scope.cancel()

    async def run(self, receive: Callable[[Message], None], dial_s: float = DIAL_S) -> Denied:
        """Connects, and carries messages until the link ends. Returns why it did."""
        self._receive = receive
        try:
            with self._scope:
                self._scope.relative_deadline = dial_s
                await self._connect()
        except Exception as error:  # a failing peer surfaces as many kinds, some in groups
            log.debug("lost the link to %s", self.address, exc_info=True)
            self.close(self._explain(error))
        return self._ending

    def _explain(self, error: Exception) -> Denied:
        cause = causes(error)[-1]
        if isinstance(cause, ConnectionRejected):
            crowded = cause.status_code == 503
            detail = f"it answered with HTTP status {cause.status_code}"
            return Denied(Denial.CROWDED if crowded else Denial.UNREACHABLE, detail)
        refused = isinstance(cause, ConnectionRefusedError)
        kind = Denial.CLOSED if self._link else Denial.NOBODY_THERE if refused else None
        detail = getattr(cause, "strerror", None) or str(cause) or type(cause).__name__
        return Denied(kind or Denial.UNREACHABLE, detail[:MAX_SENTENCE])

    async def _connect(self) -> None:
        host, port, tls = self.address
        if (bind := self._route.bind) and Address(bind, 0).is_loopback > self.address.is_loopback:
            raise OSError(f"this game is bound to {bind}")  # not even a name is looked up
        tcp = await trio.open_tcp_stream(host, port, local_address=self._route.bind)
        stream = trio.SSLStream(tcp, _tls(), server_hostname=host) if tls else tcp
        with tcp.socket, socket.socket(tcp.socket.family, socket.SOCK_DGRAM) as self._udp:
            if isinstance(stream, trio.SSLStream):
                await stream.do_handshake()  # trio-websocket would swallow a bad certificate
            self.local_host = tcp.socket.getsockname()[0]
            self._udp.setblocking(False)
            self._udp.bind((self.local_host, 0))
            self._udp.connect(tcp.socket.getpeername())  # so that only the relay is heard
            async with trio.open_nursery() as reader, trio.open_nursery() as nursery:
                nursery.start_soon(self._mind_handshake, reader)
                link = self._link = Link(
                    await wrap_client_stream(
                        reader,
                        stream,
                        str(self.address),
                        GREETING,
                        max_message_size=MAX_MESSAGE_BYTES,
                    )
                )
                for frame in self._early:
                    self.send_frame(frame)
                for task in (self._outward.run, self._inward.run, self._beat):
                    nursery.start_soon(task)
                nursery.start_soon(self._listen, self._udp)
                await link.run(partial(self._arrive, Lane.WS))
                self._inward.carry(Lane.WS, partial(self.close, Denied(Denial.CLOSED)))

    async def _mind_handshake(self, reader: trio.Nursery) -> None:
        """If a dying relay hangs up, trio-websocket's reader ends and its handshake waits on."""
        while self._link is None:
            await trio.sleep(BEAT_S)
            if self._link is None and not reader.child_tasks:
                self.close(Denied(Denial.CLOSED))

    async def _listen(self, udp: socket.socket) -> None:
        while True:
            await trio.lowlevel.wait_readable(udp)
            with suppress(OSError):  # nothing more to read, or news that a datagram bounced
                for _ in range(MAX_DRAIN):
                    self._arrive(Lane.UDP, udp.recv(2 * wire.MAX_PACKET_BYTES))

    async def _beat(self) -> None:
        metronome = Metronome(BEAT_S)
        while self.quiet_s < DEAD_S:
            if (passed_s := await metronome.beat()) > STALL_S:
                self.pulse.excuse()
            self.quiet_s += min(passed_s, STALL_S)
            self._ping()
        self.close(Denied(Denial.UNREACHABLE, "it stopped answering"))

    def _ping(self) -> None:
        if self._token:
            anxious = self._watchful and self.quiet_s > ANXIOUS_S
            for lane, ping in self.pulse.beat(trio.current_time(), anxious):
                self._send_on(lane, wire.encode(ping))

    def _send_on(self, lane: Lane, packet: bytes) -> None:
        if self._link:
            self._emit(lane, packet, self._send_datagram if lane else self._link.send_hot)

    def _emit(self, lane: Lane, frame: Frame, send: Callable[..., None]) -> None:
        self._record(lane, True, frame)
        self._outward.carry(lane, partial(send, frame))

    def _send_datagram(self, packet: bytes) -> None:
        assert self._udp
        with suppress(OSError):  # it is lost, as any datagram may be
            self._udp.send(self._token + packet)

    def _arrive(self, lane: Lane, frame: Frame) -> None:
        self._inward.carry(lane, partial(self._take, lane, frame))

    def _take(self, lane: Lane, frame: Frame) -> None:
        if self._scope.cancel_called:
            return
        self._record(lane, False, frame)
        self.quiet_s = 0.0
        self.pulse.datagrams += lane is Lane.UDP
        try:
            message = messages.decode(frame)
            if isinstance(message, Fragment):
                if (whole := self._fragments.add(message)) is None:
                    return
                message = wire.decode(whole)
        except ProtocolError as error:
            log.debug("dropped from %s: %r", self.address, error)
            return
        match message:
            case Pong():
                self.pulse.answer(message, lane, trio.current_time())
            case Poke():
                self.pulse.leave_udp()
            case Welcome():
                self._token, self._scope.deadline = bytes.fromhex(message.token), float("inf")
            case Denied() if message.cause is not Denial.NOT_ALLOWED:
                self.close(message)
            case _:
                self._deliver(message)
                return
        self._ping()

    def _deliver(self, message: Message) -> None:
        try:
            self._receive(message)
        except Exception:  # or a fault of our own would pass for a lost link
            log.exception("failed on a %s", type(message).__name__)
            raise

    def _record(self, lane: Lane, sent: bool, frame: Frame) -> None:
        if self._capture:
            self._capture.record(f"relay {self.address}", "udp" if lane else "ws", sent, frame)
