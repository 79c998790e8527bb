"""Who is fit to host a room, and in what order."""

from protocol.rooms import MAX_HEIRS
from protocol.vocabulary import MAX_SEATS
from relay.roster import Member, Roster

ALIVE_S = 1.0  # a candidate's hostd was heard this lately
RTT_GRAIN_S = 0.01  # round trips this close to the shortest are equal to it
RTT_GRAIN = 0.1  # of the shortest, if that is more: a far link's jitter is larger


def can_host(member: Member, now: float) -> bool:
    alive = member.hostd is not None and now - member.hostd.heard < ALIVE_S
    return alive and member.present and not member.leaving


def candidates(roster: Roster, now: float, besides: Member | None = None) -> list[Member]:
    return _ranked(roster, [m for m in roster if m is not besides and can_host(m, now)])


def line(roster: Roster) -> list[Member]:
    """All who are here, with a hostd or without."""
    return _ranked(roster, [member for member in roster if member.present and not member.leaving])


def heirs(roster: Roster, *first: Member | None) -> list[Member]:
    """Whose spare relay the room moves to if this one goes, in order."""
    here = line(roster)
    in_order = dict.fromkeys([*(each for each in first if each and each in here), *here])
    return [each for each in in_order if each.spare and not each.keeper][:MAX_HEIRS]


def _ranked(roster: Roster, members: list[Member]) -> list[Member]:
    """The seated, then the nearest to the relay, then the lowest seat."""
    seats = {member: roster.seats_of(member) for member in members}
    shortest_s = min((m.rtt_s for m in [m for m in members if seats[m]] or members), default=0.0)

    def rank(member: Member) -> tuple[bool, float, int]:
        further = (member.rtt_s - shortest_s) // max(RTT_GRAIN_S, RTT_GRAIN * shortest_s)
        return not seats[member], further, min(seats[member], default=MAX_SEATS)

    return sorted(members, key=rank)
