"""Who is in a room, who has which seat, and whose turn is next."""

import statistics
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from protocol.control import Player
from protocol.rooms import Occupant, Person
from protocol.vocabulary import MAX_SEATS
from relay.peer import Peer

RTT_SAMPLES = 30  # one a second


@dataclass(eq=False, slots=True)
class Member:
    id: str
    name: str
    players: tuple[Player, ...] = ()  # numbered as they are at its own screen
    watching: bool = False
    ready: bool = False
    client: Peer | None = None
    hostd: Peer | None = None
    heard: float = 0.0  # stands in for the client's, while there is no client
    away_since: float | None = None
    keeper: bool = False  # this relay is its process
    spare: str | None = None  # the URL of its own relay
    ping_ms: int = 0
    assisted: bool = False  # for its ping
    poor_since: float | None = None
    rtts: deque[float] = field(default_factory=lambda: deque(maxlen=RTT_SAMPLES))

    @property
    def present(self) -> bool:
        return self.client is not None and self.away_since is None

    @property
    def rtt_s(self) -> float:
        if self.rtts:
            return statistics.median(self.rtts)
        return self.client.rtt_s if self.client else 0.0

    def person(self) -> Person:
        away = self.away_since is not None
        return Person(self.id, self.name, self.watching, self.ready, away, self.ping_ms)


class Roster:
    def __init__(self) -> None:
        # In turn: whoever sits down or joins the queue goes to the end.
        self.members: dict[str, Member] = {}
        self.seats: dict[int, Occupant] = {}
        self.tenancies = 0  # given out so far

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self.members.values()))

    def seats_of(self, member: Member) -> list[int]:
        return sorted(seat for seat, each in self.seats.items() if each.member == member.id)

    @property
    def seated(self) -> list[Member]:
        ids = {occupant.member for occupant in self.seats.values()}
        return [member for member in self if member.id in ids]

    @property
    def queue(self) -> list[Member]:
        seated = self.seated
        return [m for m in self if m.present and m.players and not m.watching and m not in seated]

    def players(self) -> tuple[Player, ...]:
        """As hostd is told of them."""
        return tuple(
            Player(seat, it.grab_assist, self.members[it.member].away_since is not None, it.tenancy)
            for seat, it in sorted(self.seats.items())
        )

    def found(self, member: Member) -> None:
        """The founder's players may be in a level already, and hostd must see no change in them."""
        self.members[member.id] = member
        for player in () if member.watching else member.players:
            self.seats[player.seat] = Occupant(player.seat, member.id, player.seat, False, 0)

    def reseat(self) -> None:
        """Brings the seats into line with what each member wants."""
        for seat, occupant in list(self.seats.items()):
            member = self.members.get(occupant.member)
            wanted = member.players if member and not member.watching else ()
            player = next((each for each in wanted if each.seat == occupant.local), None)
            if member and player:
                assisted = player.grab_assist or member.assisted
                self.seats[seat] = msgspec.structs.replace(occupant, grab_assist=assisted)
            else:
                del self.seats[seat]
        for member in self.queue:
            if len(self.seats) < MAX_SEATS:
                self.send_to_the_end(member)
                self._seat(member)
        for member in self.seated:
            self._seat(member)

    def rotate(self) -> None:
        """Between levels, those who have sat longest make way for those who have waited longest."""
        outgoing, stood_up = deque(self.seated), []
        for member in self.queue:
            while outgoing and len(self.seats) + len(member.players) > MAX_SEATS:
                stood_up.append(leaver := outgoing.popleft())
                for seat in self.seats_of(leaver):
                    del self.seats[seat]
            if len(self.seats) < MAX_SEATS:
                self.send_to_the_end(member)
                self._seat(member)
        for member in stood_up:
            self.send_to_the_end(member)

    def rename(self, member: Member, id_: str) -> None:
        """A restarted game takes over its former self's place, with fresh streams of input."""
        for seat in self.seats_of(member):
            self.tenancies += 1
            was = self.seats[seat]
            self.seats[seat] = msgspec.structs.replace(was, member=id_, tenancy=self.tenancies)
        member.id = id_
        self.members = {each.id: each for each in self}

    def _seat(self, member: Member) -> None:
        placed = {each.local for each in self.seats.values() if each.member == member.id}
        free = [seat for seat in range(MAX_SEATS) if seat not in self.seats]
        unplaced = [player for player in member.players if player.seat not in placed]
        for seat, player in zip(free, unplaced, strict=False):
            self.tenancies += 1
            assisted = player.grab_assist or member.assisted
            self.seats[seat] = Occupant(seat, member.id, player.seat, assisted, self.tenancies)

    def send_to_the_end(self, member: Member) -> None:
        self.members[member.id] = self.members.pop(member.id)
