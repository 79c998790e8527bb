"""What a room's members, its host and the hostd that reigns may each ask of it."""

import logging

from protocol import control, rooms
from protocol.invites import Address, plain_line
from protocol.messages import Message
from protocol.rooms import Denial, Denied
from relay.peer import Peer
from relay.room import Room
from relay.roster import Member

log = logging.getLogger(__name__)


def answer(room: Room, peer: Peer, message: Message, now: float) -> None:
    member = peer.member
    assert member
    if peer is room.succession.hostd:
        _from_hostd(room, message, now)
    elif peer is member.hostd or member.leaving:
        return
    elif isinstance(message, rooms.Emote):
        room.emote(peer, message, now)
        return
    elif not _from_member(room, peer, member, message, now) and not (
        member is room.succession.host and _from_host(room, peer, message, now)
    ):
        peer.send(Denied(Denial.NOT_ALLOWED, type(message).__name__))
        return
    room.settle(now)


def _from_hostd(room: Room, message: Message, now: float) -> None:
    match message:
        case control.Stopped():
            room.succession.stopped()
        case control.Result():
            room.record(message, now, from_host=True)
        case control.Round():
            room.score(message)
        case control.Refused() if room.programme.run and not room.succession.snapshots:
            room.programme.end(plain_line(message.reason, control.MAX_SENTENCE))
            log.warning("%s: the level was refused: %s", room.code, room.programme.trouble)


def _from_member(room: Room, peer: Peer, member: Member, message: Message, now: float) -> bool:
    match message:
        case rooms.Sit():
            room.roster.sit(member, message.name, message.players, message.watching)
        case rooms.SetReady():
            member.ready = message.ready
        case rooms.Spare():
            member.spare = Address(peer.host, message.port).url
        case control.Result():  # from a time when it was cut off from this relay
            room.record(message, now, from_host=False)
        case control.Round():
            room.recall(message, member, now)
        case rooms.Leave():
            log.info("%s: %s has left", room.code, member.name)
            member.leaving = True
            if member is room.succession.host:
                room.succession.pass_to(None, now)
        case _:
            return False
    return True


def _from_host(room: Room, peer: Peer, message: Message, now: float) -> bool:
    programme, members = room.programme, room.roster.members
    match message:
        case rooms.Choose() | control.Stop() if programme.binding:
            return False
        case control.SetPaused(paused=True) if not room.can_pause:
            return False
        case rooms.NextRound():
            if not room.level_changes.take(now):
                return False
            room.next_round(message.level, message.after, peer)
        case rooms.Choose():
            if not (
                room.level_changes.take(now)
                and programme.choose(message.level, peer, message.rules)
            ):
                return False
            if message.now:
                room.begin()
        case control.Stop():
            programme.end()
            for each in room.roster:
                each.ready = False
        case control.SetPaused():
            programme.set_paused(message.paused)
        case rooms.SetPrivate():
            room.private = message.private
        case rooms.PassHost() if message.member is None or message.member in members:
            return room.succession.pass_to(members.get(message.member or ""), now)
        case rooms.Kick() if (member := members.get(message.member)) and member is not peer.member:
            if programme.binding and room.roster.seats_of(member):
                return False  # or it would win the host the match
            room.kick(member)
        case _:
            return False
    return True
