"""What has changed in a room, as lines for its players."""

from collections.abc import Iterator
from typing import NamedTuple

from client.words import _
from protocol.invites import plain_name
from protocol.rooms import ASSIST_PING_MS, Person, RoomState


class News(NamedTuple):
    text: str
    new_host: bool = False


def between(before: RoomState, after: RoomState, me: str) -> Iterator[News]:
    # A restarted game comes back under a new id, in its old place.
    seats = {occupant.seat: occupant.member for occupant in before.seats}
    returned = {
        each.member: was.id
        for each in after.seats
        if not before.person(each.member)
        and (was := before.person(seats.get(each.seat)))
        and was.away
        and not after.person(was.id)
    }
    for person in after.members:
        if person.id != me and (
            text := _of_person(before.person(returned.get(person.id, person.id)), person, after)
        ):
            yield News(text.format(name=plain_name(person.name)))
    for person in before.members:
        if not after.person(person.id) and person.id not in returned.values():
            yield News(_("{name} has left.").format(name=plain_name(person.name)))
    if (host := after.person(after.host)) and after.host != before.host:
        text = _("You are hosting now.") if host.id == me else _("{name} is hosting now.")
        yield News(text.format(name=plain_name(host.name)), new_host=True)
    was, now = before.person(me), after.person(me)
    ranked = after.run and after.run.match and after.run.match.rules.ranked
    if was and now and not ranked and was.ping_ms <= ASSIST_PING_MS < now.ping_ms:
        text = _("Grab assist is on, because your ping is {ping} ms.")
        yield News(text.format(ping=now.ping_ms))
    if now and not now.watching and bool(before.seats_of(me)) != bool(after.seats_of(me)):
        seated = after.seats_of(me)
        yield News(_("It's your turn!") if seated else _("Your seat has gone to the next in line."))


def _of_person(was: Person | None, person: Person, state: RoomState) -> str | None:
    seated = bool(state.seats_of(person.id))
    if was is None:
        if seated:
            return _("{name} has joined.")
        return _("{name} is watching.") if person.watching else _("{name} is waiting for a seat.")
    if seated and was.away != person.away:
        return _("{name} has dropped. Their seat is held.") if person.away else _("{name} is back.")
    return None
