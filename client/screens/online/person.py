"""What can be done about one person in the room: oneself, or somebody else."""

from collections.abc import Callable
from functools import partial

from client.render.canvas import Canvas
from client.render.colours import BLUE
from client.render.lettering import Font
from client.screens.kit.card import Card
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting
from client.screens.online import people
from client.screens.online.questions import ask_name
from client.screens.showdown.forfeit import binding
from client.session.membership import Room
from client.words import _
from protocol.rooms import Person


class PersonCard(Card):
    name = "person"

    def __init__(self, game: Game, room: Room, person: Person) -> None:
        super().__init__(game, "", 55)
        self._room, self._person = room, person

    def refresh(self) -> None:
        room = self.game.room
        if room and (person := room.state.person(self._person.id)):
            self._room, self._person, self.title = room, person, people.shown_name(person.name)
            super().refresh()
        else:
            self.back()

    def entries(self) -> list[Entry]:
        game, room, member = self.game, self._room, self._person.id
        online = game.session.online
        if member == room.me:
            entries = [Entry(_("Change my name"), partial(ask_name, game))]
            entries += people.leavers(game, self.back)
        else:
            entries = self._mutes()
            if room.hosting and room.state.seats_of(member) and not self._person.away:
                entries.append(Entry(_("Make them host"), partial(self._do, online.pass_host)))
            if room.hosting and not (binding(game) and room.state.seats_of(member)):
                entries.append(Entry(_("Kick them out for good"), partial(self._do, online.kick)))
        return [*entries, Entry(_("Back"), self.back)]

    def _mutes(self) -> list[Entry]:
        """One for each player at their screen."""
        muted, member, state = self.game.muted, self._person.id, self._room.state
        seats, sitters, entries = state.seats_of(member), people.sitters(state), []
        for local in sorted(seats) or [0]:
            label = _("Mute their shouts")
            if len(seats) > 1:
                label = _("Mute {name}").format(name=sitters[seats[local]].name)
            toggle = partial(muted.symmetric_difference_update, {(member, local)})
            entries.append(Entry(label, toggle, (member, local) in muted))
        return entries

    def _do(self, deed: Callable[[str], None]) -> None:
        deed(self._person.id)
        self.back()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(fitting(self._doing(), 46, 680, BLUE, Font.HEADING), top)

    def _doing(self) -> str:
        state, person = self._room.state, self._person
        if person.away:
            return _("has dropped out, and may come back")
        if person.id == state.host:
            return _("is hosting")
        if state.seats_of(person.id):
            return _("is playing, {ping} ms from the host").format(ping=person.ping_ms)
        if place := people.place_in_queue(state, person.id):
            return _("is number {place} in the queue").format(place=place)
        return _("is watching")
