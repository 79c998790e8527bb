"""Who is in a room, in the words and choices that several screens share."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import player_name
from client.screens.showdown.forfeit import asking_first
from client.session.membership import Room
from client.words import _
from protocol.assists import Assists
from protocol.invites import CODE_LENGTH, plain_name
from protocol.outfits import Outfit
from protocol.rooms import Person, RoomState
from protocol.vocabulary import MAX_SEATS


class Sitter(NamedTuple):
    person: Person
    name: str  # its own, or else the person's, numbered from the second player on a sofa
    hosting: bool
    assists: Assists
    outfit: Outfit


def shown_name(name: str) -> str:
    return plain_name(name) or _("Somebody")


def host_name(state: RoomState) -> str:
    host = state.person(state.host)
    return shown_name(host.name) if host else _("The host")


def spaced_code(code: str) -> str:
    """In two halves, which are easier to call across a room."""
    return f"{code[: CODE_LENGTH // 2]} {code[CODE_LENGTH // 2 :]}"


def sitters(state: RoomState) -> dict[int, Sitter]:
    """By seat."""
    found = {}
    for occupant in state.seats:
        if person := state.person(occupant.member):
            place = sorted(state.seats_of(person.id)).index(occupant.local)
            borrowed = shown_name(person.name) + (f" {place + 1}" if place else "")
            name, hosting = plain_name(occupant.name) or borrowed, person.id == state.host
            outfit = occupant.outfit.known()
            found[occupant.seat] = Sitter(person, name, hosting, occupant.assists, outfit)
    return found


def free_seats(state: RoomState) -> list[int]:
    return sorted(set(range(MAX_SEATS)) - {occupant.seat for occupant in state.seats})


def place_in_queue(state: RoomState, member: str) -> int | None:
    """Counted from 1."""
    return next((place for place, each in enumerate(state.queue, 1) if each.id == member), None)


def standing(room: Room) -> str | None:
    """What to tell someone who has no seat."""
    if room.state.seats_of(room.me):
        return None
    if place := place_in_queue(room.state, room.me):
        text = _("You are number {place} in the queue. Seats go round between levels.")
        return text.format(place=place)
    return _("You are watching")


def readiness(game: Game) -> list[Entry]:
    """The tick box of a seated member, or nothing."""
    room = game.room
    if not (room and room.state.seats_of(room.me) and (me := room.state.person(room.me))):
        return []
    return [Entry(_("I'm ready"), partial(game.session.online.set_ready, not me.ready), me.ready)]


def leavers(game: Game, then: Callable[[], None]) -> list[Entry]:
    """A way off the sofa for each player at this screen, if there are several."""

    def leave(seat: int) -> None:
        game.controls.leave(seat)
        then()

    seats, in_room = game.controls.seats, game.session.seats
    seated = sitters(game.room.state) if game.room else {}
    entries = []
    for seat, (labels, _waiting) in seats.items() if len(seats) > 1 else ():
        sitter = seated.get(in_room.get(seat, -1))
        name = sitter.name if sitter else labels.device if game.room else player_name(seat)
        label = _("{player} leaves").format(player=name)
        entries.append(Entry(label, asking_first(game, partial(leave, seat))))
    return entries


def exit_from_room(game: Game) -> Entry:
    return Entry(_("Leave the room"), asking_first(game, game.session.online.leave))
