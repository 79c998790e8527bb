"""A relay on a fake clock, with model clients and hostds that speak to it in real frames."""

import itertools
import math
from collections import deque

from protocol import control, messages, rooms
from protocol.control import Player, Result
from protocol.counters import EPOCH, TICK
from protocol.packets import Handover, Input, LevelFile, Ping, Pong, SeatInput, Snapshot
from protocol.pulse import PING_S
from protocol.rooms import Denied, Guest, LevelCard, RoomState, Wish, level_digest, member_id
from protocol.vocabulary import Lane, Phase
from relay.directory import Directory
from relay.peer import Peer
from relay.switchboard import WATCH_S, Switchboard

KEEPER = "the keeper's secret"
SPARE_PORT = 4000
_serials = itertools.count(1)


def new_key():
    return f"{next(_serials):032x}"


def level(name):
    """Its file, which a relay never opens, and its card."""
    packed = f"the file of {name}".encode()
    return LevelFile(packed), LevelCard(level_digest(packed), name, name)


def snapshot(epoch, tick, run, signature=0):
    return Snapshot(epoch, tick, run, signature, Phase.PLAYING, 0, 0, 0, 0, 0, 0, (), ())


def inputs(*seats, sequence=0):
    return Input(1, sequence, 0, tuple(SeatInput(seat, *[0] * 12) for seat in seats))


def result(run_id):
    return Result(run_id, "a-level", 600, 0, (), (0,))


class Archive:
    """In place of the database: it lists what it is given, and knows of no other relay."""

    elsewhere = ()

    def __init__(self, stored, doubts, matches):
        self._stored, self._doubts, self._matches = stored, doubts, matches

    def keep(self, result, doubt, names):
        self._stored.append(result)
        self._doubts.setdefault(result.run_id, doubt)

    def keep_match(self, match):
        self._matches.append(match)

    def answer(self, peer, asked, now):
        peer.send(rooms.Unavailable(asked.number))

    def look_up(self, code, then):
        then(None)

    def sweep(self, now):
        pass


class Relay:
    def __init__(self, keeper=None):
        self.now = 1000.0
        self.lines = []
        self.stored, self.doubts, self.matches = [], {}, []
        self._keeper = keeper
        self.restart()

    def restart(self):
        for line in self.lines:
            line.open = False
        self.lines = []
        self.directory = Directory(self._keeper, Archive(self.stored, self.doubts, self.matches))
        self.switchboard = Switchboard(self.directory, self.post)

    def post(self, data, endpoint):
        for line in self.lines:
            if line.endpoint == endpoint:
                line.send_frame(data)

    def deliver(self):
        while busy := [line for line in self.lines if line.inbox and not line.frozen]:
            for line in busy:
                line.read()

    def run(self, seconds, step=WATCH_S):
        """A longer step makes a long wait quick, and must stay short of any limit on silence."""
        for _ in range(round(seconds / step)):
            self.now += step
            for line in self.lines.copy():
                if not line.frozen:
                    line.beat()
            self.switchboard.watch(self.now)
            self.deliver()

    def until(self, outcome, patience_s=30):
        """Returns how long it took, on the fake clock."""
        began = self.now
        while not outcome():
            assert self.now - began < patience_s
            self.run(WATCH_S)
        return self.now - began

    def stall(self, seconds):
        """The relay's process does not run. On waking it looks at its clock before its sockets."""
        self.now += seconds
        self.switchboard.watch(self.now, seconds)
        self.deliver()

    def ask(self, *requests, address="192.0.2.1"):
        """The last thing that a new connection is told."""
        line = Line(self, address)
        line.say(*requests)
        line.hang_up()
        return line.heard[-1]

    def party(self, size, playing=True, **options):
        """Each has a seat if there is one, and a hostd. The first hosts."""
        host = Client(self, "P0", **options).create()
        guests = [Client(self, f"P{n}", **options) for n in range(1, size)]
        for guest in guests:
            guest.join(host.state.code, Wish.QUEUE)
        if playing:
            host.choose("first")
        self.run(0.5)
        return [host, *guests]


class Line:
    """One connection. It is the relay's outlet, and at its far end it pings and listens."""

    def __init__(self, relay, address, rtt_ms=1, lane=Lane.WS, take=None, act=None):
        self.relay, self.rtt_ms, self.lane = relay, rtt_ms, lane
        self.endpoint = (address, next(_serials))
        self.open, self.frozen = True, False
        self.inbox, self.heard = deque(), []
        self._take, self._act = take, act
        self._pings, self._pinged_at, self._cookie = 0, -math.inf, 0
        self.peer = Peer(address, self, relay.post, relay.now)
        relay.lines.append(self)
        relay.switchboard.connect(self.peer)
        self._ping()
        self._ping()

    def send_frame(self, frame):
        self.inbox.append(frame)

    def send_hot(self, packet, source=None):
        self.inbox.append(packet)

    def close(self, after_s=0.0):
        self.inbox.append(None)

    def read(self):
        while self.inbox and self.open:
            if (frame := self.inbox.popleft()) is None:
                self.hang_up()
            elif isinstance(message := messages.decode(frame), Pong):
                self._cookie = message.cookie
            else:
                self.heard.append(message)
                if self._take:
                    self._take(message)

    def got(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def write(self, *said):
        for message in said if self.open else ():
            frame = messages.encode(message)
            if self.lane is Lane.UDP and isinstance(message, Ping | Input | Snapshot | Handover):
                data = self.peer.token + frame
                self.relay.switchboard.datagram(data, self.endpoint, self.relay.now)
            else:
                self.relay.switchboard.frame(self.peer, frame, self.relay.now)

    def say(self, *said):
        self.write(*said)
        self.relay.deliver()

    def hang_up(self):
        if self.open:
            self.open = False
            self.relay.lines.remove(self)
            self.relay.switchboard.disconnect(self.peer, self.relay.now)

    def beat(self):
        if self.relay.now - self._pinged_at >= PING_S:
            self._ping()
        if self._act:
            self._act()

    def _ping(self):
        self._pings, self._pinged_at = self._pings + 1, self.relay.now
        self.write(Ping(self._pings, self.lane, 1, self.rtt_ms, self._cookie))
        self.read()


class Hostd:
    """Obeys as the real one does. Its snapshots carry its signature in place of a clock."""

    def __init__(self):
        self.signature = next(_serials)
        self.line = None
        self.epoch, self.tick, self.run, self.players = None, 0, None, ()
        self.hangs_on = ()  # kinds of message

    def take(self, message):
        if isinstance(message, self.hangs_on):
            self.line.frozen = True
        match message:
            case control.Reign():
                self.epoch = message.epoch
                if self.run is None or TICK.ahead(message.tick, self.tick) > 0:
                    self.tick = message.tick
            case control.Start():
                self.run, self.players = message.run, message.players
            case control.SetPlayers():
                self.players = message.players
            case control.Stop() if not self.line.frozen:
                if self.run is not None:
                    self.line.write(Handover(self.epoch, self.tick, self.run, b"last"))
                self.run = None
                self.line.write(control.Stopped())

    def act(self):
        if self.run is not None:
            self.tick += 1
            self.line.write(snapshot(self.epoch, self.tick, self.run, self.signature))
            if self.tick % 6 == 0:
                self.line.write(Handover(self.epoch, self.tick, self.run, b"state"))


class Client:
    def __init__(
        self, relay, name, players=1, hostd=True, address=None, rtt_ms=1, lane=Lane.WS, keeper=""
    ):
        self.relay, self.name, self.keeper, self.rtt_ms = relay, name, keeper, rtt_ms
        serial = next(_serials)
        self.address = address or f"10.{serial >> 16}.{serial >> 8 & 255}.{serial & 255}"
        self.key, self.wish, self.lane = new_key(), Wish.SEAT, lane
        self.players = tuple(map(Player, range(players)))
        self.hostd = Hostd() if hostd else None
        self.line = self.state = None
        self.epoch = self.tick = 0
        self.files = {}

    @property
    def id(self):
        return member_id(self.key)

    @property
    def guest(self):
        return Guest(self.key, self.name, self.players, self.wish, self.keeper)

    @property
    def seats(self):
        return sorted(self.state.seats_of(self.id).values())

    @property
    def hosting(self):
        return self.state.host == self.id

    @property
    def denial(self):
        return next((each.cause for each in reversed(self.got(Denied))), None)

    @property
    def lines(self):
        return [line for line in (self.line, self.hostd and self.hostd.line) if line]

    def got(self, kind):
        return self.line.got(kind)

    def say(self, *said):
        """Waits until everyone has been told what came of it."""
        self.line.say(*said)
        self.relay.run(0.1)
        return self

    def knock(self, *said):
        self.line = Line(self.relay, self.address, self.rtt_ms, self.lane, self.take, self.act)
        self.line.say(*said)
        if self.hostd and self.got(RoomState):
            self.attach()
        self.relay.run(WATCH_S)
        return self

    def attach(self):
        hostd = self.hostd = self.hostd or Hostd()
        hostd.line = Line(self.relay, self.address, self.rtt_ms, self.lane, hostd.take, hostd.act)
        hostd.line.say(rooms.Serve(self.state.code, self.key))

    def create(self, **options):
        return self.knock(rooms.Create(self.guest, **options))

    def join(self, code, wish=Wish.SEAT, former_keys=()):
        self.wish = wish
        return self.knock(rooms.Join(self.guest, code, former_keys))

    def rejoin(self, state=None):
        state = state or self.state
        cards = filter(None, (state.chosen, state.run and state.run.level))
        files = [self.files[card.digest] for card in cards if card.digest in self.files]
        return self.knock(*files, rooms.Rejoin(self.guest, state, self.epoch, self.tick))

    def choose(self, name, now=True, rules=None):
        file, card = level(name)
        return self.say(file, rooms.Choose(card, now, rules))

    def clear(self):
        self.hostd.line.say(cleared := result(self.state.run.id))
        self.relay.run(0.1)
        return cleared

    def set_rtt(self, rtt_ms):
        self.rtt_ms = rtt_ms
        for line in self.lines:
            line.rtt_ms = rtt_ms

    def freeze(self, frozen=True):
        for line in self.lines:
            line.frozen = frozen

    def wake(self):
        self.freeze(False)

    def drop(self):
        for line in self.lines:
            line.hang_up()
        self.relay.deliver()

    def take(self, message):
        match message:
            case RoomState():
                self.state, self.epoch = message, max(self.epoch, message.epoch)
            case Snapshot():
                self.epoch, self.tick = EPOCH.unwrap(message.epoch, self.epoch), message.tick
            case LevelFile():
                self.files[level_digest(message.packed)] = message

    def act(self):
        if self.state and self.state.run and (seats := self.seats):
            self.line.write(inputs(*seats))
