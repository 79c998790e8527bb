"""Takes every frame from every peer: forwards hot packets unread, and passes the rest on."""

import logging
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from protocol import messages, peek, wire
from protocol.control import MAX_SENTENCE
from protocol.counters import DATAGRAMS, SEQUENCE, TICK
from protocol.errors import ProtocolError
from protocol.messages import Frame
from protocol.packets import LevelFile, Pong
from protocol.rooms import Denial, Welcome
from protocol.transport.metronome import STALL_S, SUSPENDED_S
from protocol.vocabulary import Lane
from protocol.wire import MAX_PACKET_BYTES, MAX_STATE_BYTES, PacketKind
from relay import limits
from relay.directory import Directory
from relay.peer import TOKEN_BYTES, Endpoint, Peer

WATCH_S = 0.02
ROUNDS_S = 0.25  # between top-ups and sweeps

_INPUT, _EVENTS, _HANDOVER = map(int, (PacketKind.INPUT, PacketKind.EVENTS, PacketKind.HANDOVER))
_PING, _FRAGMENT, _UDP = map(int, (PacketKind.PING, PacketKind.FRAGMENT, Lane.UDP))
_KIND, _INPUT_SEATS, _MOMENT_BYTES = peek.KIND, peek.INPUT_SEATS, peek.MOMENT.size
_moment = peek.MOMENT.unpack_from

log = logging.getLogger(__name__)


class Switchboard:
    """It is handed the time, and opens no socket."""

    def __init__(self, directory: Directory, post: Callable[[bytes, Endpoint], object]) -> None:
        self.directory = directory
        self.peers: dict[bytes, Peer] = {}  # by token
        self.rooms_in_play = 0  # at the last rounds
        self.stalls = 0
        self.cut_offs: Counter[Denial] = Counter()
        self._post = post
        self._rounds_at = 0.0
        self._datagrams_to_gone = 0

    @property
    def datagrams_sent(self) -> int:
        return self._datagrams_to_gone + sum(peer.datagrams for peer in self.peers.values())

    def connect(self, peer: Peer) -> None:
        self.peers[peer.token] = peer
        peer.send(Welcome(peer.token.hex()))

    def disconnect(self, peer: Peer, now: float) -> None:
        peer.dismissed, peer.endpoint = True, None
        if self.peers.pop(peer.token, None):
            self._datagrams_to_gone += peer.datagrams
        self.directory.lose(peer, now)

    def datagram(self, data: bytes, source: Endpoint, now: float) -> None:
        """Anything wrong is dropped in silence: its source may be forged."""
        peer = self.peers.get(data[:TOKEN_BYTES])
        if peer is None or peer.dismissed or peer.allowance <= 0:
            return
        try:  # noqa: SIM105 (contextlib.suppress would cost a tenth of a forwarded packet)
            self._packet(peer, data[TOKEN_BYTES:], source, now)
        except ProtocolError:
            pass

    def frame(self, peer: Peer, frame: Frame, now: float) -> None:
        if peer.dismissed:
            return
        try:
            if isinstance(frame, bytes) and peer.allowance > 0:
                self._packet(peer, frame, None, now)
            elif isinstance(frame, str) and peer.messages.take(now):
                peer.heard = now
                self.directory.receive(peer, messages.decode(frame), now)
            else:
                self._cut_off(peer, Denial.TOO_FAST, "", now)
        except ProtocolError as error:
            self._cut_off(peer, Denial.MALFORMED, str(error)[:MAX_SENTENCE], now)

    def watch(self, now: float, late_s: float = WATCH_S) -> None:
        """Call every `WATCH_S`, with the time that has really passed since the last call."""
        if late_s > STALL_S:
            self.stalls += 1
            for peer in self.peers.values():
                peer.heard = min(now, peer.heard + late_s)
                peer.silence.excuse()
        if late_s > SUSPENDED_S:
            log.warning("the relay was not running for %.1f s", late_s)
            self.directory.was_suspended(now)
        self.directory.watch(now)
        if now >= self._rounds_at:
            self._rounds_at = now + ROUNDS_S
            self._make_rounds(now)

    def _make_rounds(self, now: float) -> None:
        per_second, burst = limits.PACKETS
        for peer in list(self.peers.values()):
            peer.allowance = min(burst, peer.allowance + per_second * ROUNDS_S)
            if now - peer.heard > limits.DEAD_S and not peer.dismissed:
                self._cut_off(peer, Denial.UNREACHABLE, "", now)
        self.directory.sweep(now)
        self.rooms_in_play = sum(bool(room.programme.run) for room in self.directory.rooms.values())

    def _cut_off(self, peer: Peer, cause: Denial, detail: str, now: float) -> None:
        log.info("cut %s off: %s %.120r", peer.host, cause, detail)
        self.cut_offs[cause] += 1
        peer.dismiss(cause, detail)
        self.directory.lose(peer, now)

    def _packet(self, peer: Peer, data: bytes, source: Endpoint | None, now: float) -> None:
        peer.heard = now
        peer.allowance -= 1
        room, size = peer.room, len(data)
        kind = data[_KIND] if size >= _MOMENT_BYTES else None
        if kind == _INPUT:
            if room and (hostd := room.succession.hostd) and size <= peek.MAX_INPUT_BYTES:
                not_its_own = data[_INPUT_SEATS].translate(None, peer.seats)
                if peer.seats and not not_its_own:
                    hostd.send_hot(data, peer)
        elif kind is not None and kind <= _HANDOVER:
            if room and peer is room.succession.hostd:
                self._from_host(peer, kind, data, source is None)
        elif kind == _PING:
            self._answer(peer, data, source)
        elif kind == _FRAGMENT and room and peer is room.succession.hostd:
            whole = peer.fragments.add_encoded(data)
            if whole and len(whole) >= _MOMENT_BYTES and whole[_KIND] == _HANDOVER:
                self._from_host(peer, _HANDOVER, whole, False)
        elif isinstance(packet := wire.decode(data), LevelFile) and source is None:
            peer.offer(packet.packed)

    def _from_host(self, peer: Peer, kind: int, data: bytes, reliable: bool) -> None:
        assert peer.room
        succession, audience = peer.room.succession, peer.room.audience
        epoch, tick, run = _moment(data)  # of events, only the first is what it seems
        if epoch != succession.wire_epoch:
            return
        if kind == _HANDOVER:
            fits = len(data) <= MAX_STATE_BYTES and run == succession.wire_run
            if fits and TICK.ahead(tick, succession.handover_tick) >= 0:
                succession.handover, succession.handover_tick = data, tick
                for hostd in succession.fed:
                    hostd.send_long(data)
            return
        if len(data) > MAX_PACKET_BYTES:
            raise ProtocolError(f"a packet of {len(data)} bytes, over {MAX_PACKET_BYTES}")
        peer.allowance -= limits.BROADCAST_COST - 1
        if kind == _EVENTS:
            if reliable:
                succession.events.append((succession.tick, data))
            for guest in audience:
                if reliable:
                    guest.send_frame(data)
                else:
                    guest.send_hot(data)
            return
        for guest in audience:
            if not tick % guest.every:
                guest.send_hot(data)
        if (ahead := TICK.ahead(tick, succession.tick)) > 0:
            succession.tick += ahead
            if run == succession.wire_run:
                succession.snapshot = data
                succession.snapshots += 1

    def _answer(self, peer: Peer, ping: bytes, source: Endpoint | None) -> None:
        """A pong is shorter than its ping, and is all that an unproven address is ever sent."""
        number, lane, every, rtt, cookie = peek.PING.read(ping)
        if source is None:
            peer.send(Pong(number, 0, peer.datagrams))
        else:
            if peer.challenge is None or peer.challenge[0] != source:
                peer.challenge = (source, secrets.randbits(32) or 1)
            if cookie == peer.challenge[1]:
                peer.proven = source
            peer.datagrams += 1
            pong = peek.PONG.write(number, peer.challenge[1], DATAGRAMS.wrap(peer.datagrams))
            with suppress(OSError):
                self._post(pong, source)
        if peer.last_ping is None or SEQUENCE.ahead(number, peer.last_ping) > 0:
            peer.last_ping, peer.every, peer.rtt_s = number, every, rtt / peek.RTT_UNITS_PER_S
            peer.endpoint = peer.proven if lane == _UDP else None
