"""The relay's sockets and its clock: one port number, for TCP and for UDP."""

import errno
import logging
import socket
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http import HTTPStatus

import trio
from trio_websocket import wrap_server_stream

from protocol.errors import causes
from protocol.invites import Address
from protocol.rooms import Denial
from protocol.transport.capture import Capture
from protocol.transport.link import MAX_MESSAGE_BYTES, Link
from protocol.transport.metronome import Metronome
from protocol.wire import MAX_PACKET_BYTES
from relay import door, limits
from relay.directory import Directory
from relay.door import Door
from relay.limits import Bucket, Buckets, Rate
from relay.lull import Lull
from relay.peer import TOKEN_BYTES, Peer, network_of
from relay.records import Records
from relay.switchboard import WATCH_S, Switchboard
from relay.tap import Tap
from relay.web.http import answer, refusal
from relay.web.premises import Premises
from relay.web.site import Site

FREE_PORT_TRIES = 20  # a free TCP port's number may be taken for UDP
RECEIVE_BUFFER_BYTES = 4 << 20
MAX_DRAIN = 256  # datagrams between turns for other tasks
BUSY_ROOMS = 4  # in play: from here on, waking for each datagram would be most of the work
BATCH_S = 0.004  # so they are taken this often, which delays each by half as long on average
SPARE_FILES = 64  # besides one for each connection
TLS_APOLOGIES = Rate(2, 10)  # handshakes made only to say that the relay is crowded
CROWDED = refusal(HTTPStatus.SERVICE_UNAVAILABLE)

log = logging.getLogger(__name__)


def allow_open_files() -> None:
    """Many systems start a program with fewer than a party needs, and let it ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.MAX_CONNECTIONS + SPARE_FILES
        if 0 <= soft < wanted:  # no limit at all may be a negative number
            allowed = hard if 0 <= hard < wanted else wanted
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


@contextmanager
def bind(host: str, port: int) -> Iterator[tuple[socket.socket, socket.socket]]:
    """A listening TCP socket and a UDP one with the same number. Raises OSError."""
    family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
    for tries_left in reversed(range(1 if port else FREE_PORT_TRIES)):
        with ExitStack() as sockets:
            tcp = sockets.enter_context(
                socket.create_server((host, port), family=family, backlog=512)
            )
            udp = sockets.enter_context(socket.socket(family, socket.SOCK_DGRAM))
            try:
                udp.bind(tcp.getsockname())
            except OSError as error:
                if tries_left and error.errno == errno.EADDRINUSE:
                    continue
                raise
            with suppress(OSError):  # some systems refuse a size that others only trim
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
            udp.setblocking(False)
            yield tcp, udp
            return


class Server:
    def __init__(
        self,
        tcp: socket.socket,
        udp: socket.socket,
        bound: Address,
        directory: Directory,
        records: Records,
        entrance: Door,
        capture: Capture | None = None,
    ) -> None:
        self._tcp, self._udp, self._door = tcp, udp, entrance
        self._tap = Tap(capture) if capture else None
        self._post = self._tap.posting(udp.sendto) if self._tap else udp.sendto
        self._switchboard = Switchboard(directory, self._post)
        self._connections: Counter[str] = Counter()
        self._site = Site(Premises(self._switchboard, records, entrance, bound, self._connections))
        self._connects, self._apologies = Buckets(limits.CONNECTS), Bucket(TLS_APOLOGIES)

    async def run(self) -> None:
        allow_open_files()
        listener = trio.SocketListener(trio.socket.from_stdlib_socket(self._tcp))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._drain)
            nursery.start_soon(self._watch)
            await trio.serve_listeners(self._serve, [listener])

    async def _watch(self) -> None:
        metronome = Metronome(WATCH_S)
        while True:
            passed_s = await metronome.beat()
            self._guarded(self._switchboard.watch, time.perf_counter(), passed_s)
            self._connects.sweep(now := time.perf_counter())
            self._site.sweep(now)

    async def _drain(self) -> None:
        udp, size = self._udp, TOKEN_BYTES + MAX_PACKET_BYTES
        receive, datagram = udp.recvfrom, self._switchboard.datagram
        take = self._tap.taking(datagram) if self._tap else datagram
        trio.lowlevel.add_instrument(lull := Lull())
        while True:
            began, count = time.perf_counter(), 0
            try:
                while count < MAX_DRAIN:
                    data, source = receive(size)
                    count += 1
                    take(data, source, began)
            except OSError:  # nothing more to read, or news that a datagram bounced
                pass
            except Exception:
                log.exception("failed on a datagram")
            if 0 < count < MAX_DRAIN and self._switchboard.rooms_in_play >= BUSY_ROOMS:
                await lull.until(began + BATCH_S)
            else:
                await trio.lowlevel.wait_readable(udp)

    async def _serve(self, tcp: trio.SocketStream) -> None:
        try:
            async with trio.open_nursery() as nursery:
                nursery.cancel_scope.relative_deadline = limits.HANDSHAKE_S
                await self._converse(tcp, nursery)
                nursery.cancel_scope.cancel()
        except Exception as error:  # bad bytes come out of the libraries as many kinds
            log.debug("dropped a connection: %r", causes(error)[-1])

    async def _converse(self, tcp: trio.SocketStream, nursery: trio.Nursery) -> None:
        host = tcp.socket.getpeername()[0]
        with ExitStack() as counted:
            # Behind a proxy, every connection comes from its address until the head says more.
            if not self._count("" if self._door.behind_proxy else host, counted):
                return await self._turn_away(tcp)
            if (visitor := await door.greet(tcp, host, self._door)) is None:
                return None
            if self._door.behind_proxy:
                counted.close()
                if not self._count(visitor.request.host, counted):
                    return await answer(visitor.stream, CROWDED)
            if not visitor.upgrading:
                nursery.cancel_scope.deadline = float("inf")  # it times each step itself
                return await self._site.serve(visitor.stream, visitor.request)
            request = await wrap_server_stream(
                nursery, visitor.stream, max_message_size=MAX_MESSAGE_BYTES
            )
            link = Link(await request.accept())
            nursery.cancel_scope.deadline = float("inf")
            if visitor.is_phone:
                return await self._put_through(link, visitor)
            name = f"{visitor.request.host}:{tcp.socket.getpeername()[1]}"
            return await self._carry(link, visitor, name)

    async def _turn_away(self, tcp: trio.SocketStream) -> None:
        if self._door.tls is None:
            await answer(tcp, CROWDED)
        elif self._apologies.take(time.perf_counter()):
            stream = trio.SSLStream(tcp, self._door.tls, server_side=True)
            await answer(stream, CROWDED)
            await stream.receive_some()  # closing on an unread request could lose the answer

    async def _carry(self, link: Link, visitor: door.Visitor, name: str) -> None:
        switchboard, tap = self._switchboard, self._tap
        outlet = tap.outlet(link, name) if tap else link
        peer = Peer(visitor.request.host, outlet, self._post, time.perf_counter())

        def receive(frame: str | bytes) -> None:
            visitor.stream.unfinished_bytes = 0
            if tap:
                tap.heard(name, frame)
            if not self._guarded(switchboard.frame, peer, frame, time.perf_counter()):
                link.close()

        if visitor.version == door.OUR_VERSION:
            switchboard.connect(peer)
        else:
            log.info("turned %s away: its version is %s", visitor.request.host, visitor.version)
            peer.dismiss(Denial.VERSION, door.OUR_VERSION)
        try:
            await link.run(receive)
        finally:
            self._guarded(switchboard.disconnect, peer, time.perf_counter())

    async def _put_through(self, link: Link, visitor: door.Visitor) -> None:
        exchange = self._switchboard.directory.exchange
        call = exchange.answer(network_of(visitor.request.host), link, time.perf_counter())

        def receive(frame: str | bytes) -> None:
            visitor.stream.unfinished_bytes = 0
            exchange.hear(call, frame, time.perf_counter())

        try:
            await link.run(receive)
        finally:
            exchange.hang_up(call)

    def _count(self, host: str, counted: ExitStack) -> bool:
        """False if there are too many connections, or too many from there."""
        network, connections = network_of(host), self._connections
        crowded = host and connections[network] >= limits.MAX_CONNECTIONS_PER_ADDRESS
        hasty = host and not self._connects.take(network, time.perf_counter())
        if crowded or hasty or connections.total() >= limits.MAX_CONNECTIONS:
            return False
        connections[network] += 1
        counted.callback(partial(self._uncount, network))
        return True

    def _uncount(self, network: str) -> None:
        self._connections[network] -= 1
        if not self._connections[network]:
            del self._connections[network]

    @staticmethod
    def _guarded(step: Callable[..., None], *arguments: object) -> bool:
        """A fault in one room's rules must not end every other room's evening."""
        try:
            step(*arguments)
        except Exception:
            log.exception("failed in %s", step.__name__)
            return False
        return True
