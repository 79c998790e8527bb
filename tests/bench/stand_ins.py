"""Rooms that only play a tape: one kind for our relay, and one for the socket.io yardstick."""

import secrets
import time
from collections import Counter

import orjson

from client.session.run import PackedLevel
from protocol import messages, peek, rooms, wire
from protocol.control import Player
from protocol.fragments import Fragments
from protocol.greeting import GREETING
from protocol.packets import Events, Handover, Input, LevelFile, Ping, Snapshot
from protocol.vocabulary import MAX_SEATS, Lane
from protocol.wire import MAX_PACKET_BYTES, PacketKind
from tests.bench import wires
from tests.bench.party import restless_level
from tests.bench.tape import CLIENTS, HOSTD, HOSTDS, RTT_MS
from tests.bench.wires import TIMESPEC, TIMESPEC_SPACE, Stream

GUESTS = MAX_SEATS - 1
RECIPIENTS = {Input: 1, Snapshot: GUESTS, Events: GUESTS, Handover: 1}
STAMP_BYTES = 8  # at the end of a packet, which the relay does not read
_STAMPED = frozenset(map(int, (PacketKind.INPUT, PacketKind.SNAPSHOT, PacketKind.EVENTS)))


class OurRoom:
    """Four clients and four hostds, each with a WebSocket and a UDP lane."""

    def __init__(self, source, relay):
        self.streams = [Stream(source, relay, GREETING) for _ in (*CLIENTS, *HOSTDS)]
        self.lanes = [wires.lane(source, relay) for _ in self.streams]
        self.sockets = [*(stream.socket for stream in self.streams), *self.lanes]
        self.delays_ns = []  # from just before each send until the kernel had the forwarded copy
        self._tokens = [bytes.fromhex(_hear(each, "welcome").token) for each in self.streams]
        self._kinds = Counter()
        self._level = PackedLevel(restless_level())
        for sender in (*CLIENTS, *HOSTDS):
            self._open_lane(sender)
        self._assemble()

    @staticmethod
    def prepare(cues):
        """Each cue's time and sender, the method that will send it, and what it will send."""
        fragments = Fragments()
        for at, sender, reliable, packet in cues:
            data = wire.encode(packet)
            if reliable:
                yield at, sender, OurRoom._write, wires.framed(data)
            elif data[peek.KIND] in _STAMPED:
                yield at, sender, OurRoom._stamp, data[:-STAMP_BYTES]
            else:
                pieces = fragments.cut(data) if len(data) > MAX_PACKET_BYTES else [data]
                yield at, sender, OurRoom._post, pieces

    @staticmethod
    def owed(cues):
        """The messages that the relay should deliver for these cues, by kind."""
        owed = Counter()
        for cue in cues:
            owed[type(cue.packet)] += RECIPIENTS.get(type(cue.packet), 1)
        return owed

    def keep_alive(self):
        for sender in (*CLIENTS, *HOSTDS):
            self._ping(sender, 0)

    def begin(self):
        self._say(CLIENTS[0], LevelFile(self._level.packed), rooms.Choose(self._level.card, True))
        self.streams[HOSTD].wait_for('"start"')

    def collect(self, connection):
        self.streams[connection].collect()
        receive, kinds, delays = self.lanes[connection].recvmsg, self._kinds, self.delays_ns
        try:
            while True:
                data, ancillary, _, _ = receive(MAX_PACKET_BYTES, TIMESPEC_SPACE)
                if (kind := data[peek.KIND]) in _STAMPED:
                    seconds, nanoseconds = TIMESPEC.unpack(ancillary[0][2])
                    sent = int.from_bytes(data[-STAMP_BYTES:])
                    delays.append(seconds * 10**9 + nanoseconds - sent)
                elif kind == PacketKind.FRAGMENT:
                    piece = wire.decode(data)
                    kind = PacketKind.HANDOVER if piece.place == piece.pieces - 1 else None
                kinds[kind] += 1
        except BlockingIOError:
            pass

    def take_delivered(self):
        kinds, self._kinds = self._kinds, Counter()
        for stream in self.streams:
            kinds.update(each[peek.KIND] for each in stream.messages() if not isinstance(each, str))
        kinds[PacketKind.PING] = kinds[PacketKind.PONG]
        return Counter({type_: kinds[kind] for kind, (type_, _) in wire.PACKETS.items()})

    def _write(self, sender, data):
        self.streams[sender].socket.sendall(data)

    def _stamp(self, sender, data):
        self.lanes[sender].send(self._tokens[sender] + data + time.time_ns().to_bytes(STAMP_BYTES))

    def _post(self, sender, datagrams):
        for data in datagrams:
            self.lanes[sender].send(self._tokens[sender] + data)

    def _say(self, sender, *said):
        self.streams[sender].send(*map(messages.encode, said))

    def _ping(self, sender, number, cookie=0):
        self._post(sender, [wire.encode(Ping(number, Lane.UDP, 1, RTT_MS, cookie))])

    def _open_lane(self, sender):
        udp, cookie = self.lanes[sender], 0
        for number in (1, 2):
            self._ping(sender, number, cookie)
            cookie = wire.decode(udp.recv(MAX_PACKET_BYTES)).cookie
        udp.setblocking(False)

    def _assemble(self):
        code = None
        for client, hostd in zip(CLIENTS, HOSTDS, strict=True):
            guest = rooms.Guest(secrets.token_hex(16), f"Seat {client}", (Player(0),))
            self._say(client, rooms.Join(guest, code) if code else rooms.Create(guest))
            code = _hear(self.streams[client], "roomState").code
            self._say(hostd, rooms.Serve(code, guest.key))
            self.streams[hostd].wait_for('"stop"')


def _hear(stream, type_):
    return messages.decode(stream.wait_for(f'"{type_}"'))


class SocketIoRoom:
    """Four connections, as the host's machine needs only one. It sends no pings of its own."""

    def __init__(self, source, relay):
        path, code = "/socket.io/?EIO=4&transport=websocket", secrets.token_hex(3)
        self.streams = [Stream(source, relay, path) for _ in CLIENTS]
        self.sockets = [stream.socket for stream in self.streams]
        self.delays_ns = []  # a stream has no time of arrival for each message
        for stream in self.streams:
            stream.wait_for("pingInterval")
            stream.send("40" + orjson.dumps({"code": code}).decode())
            stream.wait_for("40{")

    @staticmethod
    def prepare(cues):
        for at, sender, _, packet in cues:
            if type(packet) in RECIPIENTS:
                # An event with binary data is two frames. One write lets Node take both at once.
                head = f'451-["{type(packet).__name__}",{{"_placeholder":true,"num":0}}]'
                data = wires.framed(head, wire.encode(packet))
                yield at, sender % MAX_SEATS, SocketIoRoom._write, data

    @staticmethod
    def owed(cues):
        return OurRoom.owed(cue for cue in cues if type(cue.packet) in RECIPIENTS)

    def keep_alive(self):
        """socket.io's own heartbeat is not due within a run."""

    def begin(self):
        """It has no levels."""

    def collect(self, connection):
        self.streams[connection].collect()

    def take_delivered(self):
        delivered = (each for stream in self.streams for each in stream.messages())
        kinds = Counter(each[peek.KIND] for each in delivered if not isinstance(each, str))
        return Counter({type_: kinds[kind] for kind, (type_, _) in wire.PACKETS.items()})

    def _write(self, sender, data):
        self.streams[sender].socket.sendall(data)
