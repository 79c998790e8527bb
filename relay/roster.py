"""Who is in a room, who has which seat, and whose turn is next."""

import statistics
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from protocol.control import Player
from protocol.invites import plain_name
from protocol.rooms import Occupant, Person
from protocol.showdown import Entrant
from protocol.vocabulary import MAX_SEATS
from relay.limits import COUNT
from relay.peer import Peer

RTT_SAMPLES = 30  # one a second
NO_NAME = "?"


@dataclass(eq=False, slots=True)
class Member:
    id: str
    name: str = NO_NAME
    players: tuple[Player, ...] = ()  # numbered as they are at its own screen
    watching: bool = False
    ready: bool = False
    leaving: bool = False  # and waiting only for its hostd to hand over
    network: str | None = None  # that it last connected from, if it ever has to this relay
    client: Peer | None = None
    hostd: Peer | None = None
    heard: float = 0.0  # stands in for the client's, while there is no client
    away_since: float | None = None
    steady_since: float = 0.0  # its client has been heard without a break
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
    def wanted(self) -> tuple[Player, ...]:
        """The players that it wants seats for."""
        return () if self.watching else self.players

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
        return [m for m in self if m.present and m.wanted and m not in seated]

    def players(self) -> tuple[Player, ...]:
        """As hostd is told of them."""
        return tuple(
            Player(seat, it.assists, self.members[it.member].away_since is not None, it.tenancy)
            for seat, it in sorted(self.seats.items())
        )

    def entrants(self) -> list[Entrant]:
        return [
            Entrant(seat, it.name or self.members[it.member].name, it.member)
            for seat, it in sorted(self.seats.items())
        ]

    def sit(self, member: Member, name: str, players: tuple[Player, ...], watching: bool) -> None:
        """Notes what the member wants. Call `reseat` afterwards."""
        wanted_before = member.wanted
        member.name = plain_name(name) or NO_NAME
        member.players, member.watching = players, watching
        # After a rebuild, nothing is known of the players of those in the queue until they return.
        if member.wanted and not wanted_before and member.network:
            self._send_to_the_end(member)

    def found(self, member: Member) -> None:
        """The founder's players may be in a level already, and hostd must see no change in them."""
        for player in member.wanted:
            self.seats[player.seat] = _occupant(player.seat, member, player, 0)

    def reseat(self, newcomers: bool = True) -> None:
        """Brings the seats into line with what each member wants."""
        for seat, occupant in list(self.seats.items()):
            member = self.members.get(occupant.member)
            wanted = member.wanted if member else ()
            player = next((each for each in wanted if each.seat == occupant.local), None)
            if member and player:
                self.seats[seat] = _occupant(seat, member, player, occupant.tenancy)
            else:
                del self.seats[seat]
        for member in self.queue + self.seated:
            if newcomers and len(self.seats) < MAX_SEATS:
                self._seat(member)

    def rotate(self) -> None:
        """Between levels, those who have sat longest make way for those who have waited longest.

        A sofa with only some of its players seated is among those who wait.
        """
        waiting = [member for member in self if member.present and self._unplaced(member)]
        outgoing, stood_up = deque(m for m in self.seated if m not in waiting), []
        for member in waiting:
            while outgoing and len(self.seats) + len(self._unplaced(member)) > MAX_SEATS:
                stood_up.append(leaver := outgoing.popleft())
                for seat in self.seats_of(leaver):
                    del self.seats[seat]
            if len(self.seats) < MAX_SEATS:
                self._send_to_the_end(member)
                self._seat(member)
        for member in stood_up:
            self._send_to_the_end(member)
        self.reseat()

    def rename(self, member: Member, id_: str) -> None:
        """A restarted game takes over its former self's place, with fresh streams of input."""
        for seat in self.seats_of(member):
            was, tenancy = self.seats[seat], self._new_tenancy()
            self.seats[seat] = msgspec.structs.replace(was, member=id_, tenancy=tenancy)
        member.id = id_
        self.members = {each.id: each for each in self}

    def _unplaced(self, member: Member) -> list[Player]:
        placed = {each.local for each in self.seats.values() if each.member == member.id}
        return [player for player in member.wanted if player.seat not in placed]

    def _seat(self, member: Member) -> None:
        if not self.seats_of(member):
            self._send_to_the_end(member)
        free = [seat for seat in range(MAX_SEATS) if seat not in self.seats]
        for seat, player in zip(free, self._unplaced(member), strict=False):
            self.seats[seat] = _occupant(seat, member, player, self._new_tenancy())

    def _new_tenancy(self) -> int:
        self.tenancies = COUNT.wrap(self.tenancies + 1)
        return self.tenancies

    def _send_to_the_end(self, member: Member) -> None:
        self.members[member.id] = self.members.pop(member.id)


def _occupant(seat: int, member: Member, player: Player, tenancy: int) -> Occupant:
    """A slow link earns the wider grab."""
    assists = player.assists.in_a_room()
    assists = msgspec.structs.replace(assists, grab=assists.grab or member.assisted)
    name = plain_name(player.name)
    return Occupant(seat, member.id, player.seat, assists, tenancy, name, player.outfit)
