"""How a room begins: new, round a run that is under way, or rebuilt from a member's last state."""

import logging

from msgspec.structs import replace

from protocol.control import Player
from protocol.rooms import Create, Denial, Rejoin, member_id
from relay.peer import DeniedError, Peer
from relay.room import Room
from relay.roster import Member
from relay.succession import LOADING_S

HOST_RETURNS_S = 1.5  # to a restarted relay, before the rebuilt room elects another
RECALLING_S = 10.0  # for members to get back, and tell of rounds that the first of them missed

log = logging.getLogger(__name__)


def create(room: Room, peer: Peer, request: Create, keeper: bool, now: float) -> None:
    if match := request.run and request.run.match:
        if match.rules.ranked:
            raise DeniedError(Denial.MALFORMED, "a ranked match must begin in its room")
        room.kept_match = match.id if match.over else None  # it was never the room's
    if request.run and not room.programme.resume(request.run, peer):
        raise DeniedError(Denial.MALFORMED, "the level's file must come first")
    log.info("%s: opened", room.code)
    room.private, room.quick = request.private, request.quick
    founder = room.admit(peer, request.guest, keeper, now)
    room.roster.found(founder)
    room.succession.found(founder, request.epoch, request.tick, now + LOADING_S)


def rebuild(room: Room, peer: Peer, request: Rejoin, keeper: bool, now: float) -> None:
    """Everyone's place is held, and the member that asked has still to be admitted."""
    state, id_ = request.room, member_id(request.guest.key)
    if not state.person(id_) or id_ in state.banned:
        raise DeniedError(Denial.MALFORMED, "only a member can rebuild a room")
    log.info("%s: rebuilt", room.code)
    room.private, room.quick = state.private, state.quick
    room.banned += state.banned
    room.recalling_until = now + RECALLING_S
    roster, programme = room.roster, room.programme
    for person in state.members:
        member = Member(person.id, ready=person.ready, heard=now)
        member.away_since = now if person.away else None
        seats = [each for each in state.seats if each.member == person.id]
        players = tuple(
            Player(it.local, it.assists, name=it.name, outfit=it.outfit) for it in seats
        )
        roster.members[member.id] = member
        roster.sit(member, person.name, players, person.watching)
    roster.seats = {it.seat: replace(it, assists=it.assists.in_a_room()) for it in state.seats}
    roster.tenancies = max((occupant.tenancy for occupant in state.seats), default=0)
    programme.runs = state.runs
    for clear in state.clears:
        programme.record(clear)
    if state.run:
        programme.resume(state.run, peer)
    if state.chosen:
        programme.choose(state.chosen, peer, state.rules)
    # A keeper is first in line by being here. Elsewhere, the host has the only exact state.
    host = roster.members.get(id_ if keeper else state.host or "")
    epoch = max(state.epoch, request.epoch) + 1
    room.succession.found(host, epoch, request.tick, now + HOST_RETURNS_S)
