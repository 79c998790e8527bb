"""The cards that interrupt play: the pause, and the news that it cannot go on."""

from functools import partial

from client.input.menu import Command, MenuAction
from client.render.canvas import Canvas
from client.render.colours import BLUE
from client.render.lettering import Font
from client.replay.rival import Rival
from client.screens.films.show_me import Coach
from client.screens.kit.card import Card
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, level_title, paragraph
from client.screens.online import people
from client.screens.online.room import RoomScreen
from client.screens.phones import paint_note, phone_entry
from client.screens.playing.offers import mouse_at_hand
from client.screens.settings.assists import AssistsScreen
from client.screens.settings.page import settings_entry
from client.words import _
from levels.schema import Level

PHONE_NOTE = 1625 + 540j


def room_entries(game: Game) -> list[Entry]:
    if game.room is None:
        return []
    return [Entry(_("The room"), lambda: game.cover(RoomScreen(game))), people.exit_from_room(game)]


class PlayCard(Card):
    def __init__(self, game: Game, level: Level, title: str, body_height: float) -> None:
        super().__init__(game, title, body_height)
        self.level = level

    def again(self, label: str) -> Entry:
        return Entry(label, partial(self.game.to_level, self.level))

    def ways_out(self) -> list[Entry]:
        game = self.game
        levels = Entry(_("Choose a level"), partial(game.to_levels, self.level.id))
        return [levels] * game.leading + room_entries(game)

    def back(self) -> None:
        if self.game.room:
            self.game.cover(RoomScreen(self.game))
        else:
            self.game.to_levels(self.level.id)

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(fitting(level_title(self.level), 48, 680, BLUE, Font.HEADING), top)


class PauseCard(PlayCard):
    """A guest's is a personal menu: only a host can stop play, and not a match with others."""

    name = "pause"

    def __init__(
        self, game: Game, level: Level, seat: int | None, coach: Coach, rival: Rival
    ) -> None:
        """`seat` is whoever paused, by its number at this screen."""
        super().__init__(game, level, "", 55)
        self._seat, self._coach, self._rival = seat, coach, rival
        self._stops_play = game.leading
        game.session.set_paused(True)
        if coach.offering:
            super().refresh()
            self.menu.select(_("Show me"))

    def entries(self) -> list[Entry]:
        game = self.game
        entries = [Entry(_("Resume"), self.back)]
        entries += [self.again(_("Start again"))] * game.leading
        entries += [Entry(_("Show me"), self._show_me)] * self._coach.able
        racing = partial(game.toggle, "race_best")
        entries += [Entry(_("Race my best"), racing, game.settings.race_best)] * self._rival.ready
        aiming = partial(game.toggle, "mouse_aim")
        entries += [Entry(_("Mouse aim"), aiming, game.settings.mouse_aim)] * mouse_at_hand(game)
        entries.append(settings_entry(game))
        entries.append(Entry(_("Assists"), lambda: game.cover(AssistsScreen(game))))
        entries.append(phone_entry(game))
        if game.room is None:
            entries.append(Entry(_("Open to friends"), game.host_room))
        return [*entries, *people.leavers(game, self.back), *self.ways_out()]

    def refresh(self) -> None:
        room = self.game.room
        running = room.state.run if room else None
        self.game.phones.welcome()
        match = self.game.session.match
        contested = room and match and not match.can_pause(len(room.state.members))
        self._stops_play &= self.game.leading and not contested
        paused = self._stops_play or (running and running.paused)
        self.title = _("Paused") if paused else _("Play goes on")
        super().refresh()
        if self._seat is not None and self._seat not in self.game.controls.seats:
            self.back()  # they held the button down to leave, and the rest play on

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        super().paint(canvas, now, seconds)
        paint_note(canvas, self.game.phones, PHONE_NOTE)

    def back(self) -> None:
        self.game.session.set_paused(False)
        self.game.uncover()

    def _show_me(self) -> None:
        """Nobody else in a room is kept waiting while the ghost plays."""
        room = self.game.room
        if room and len(room.state.members) > 1:
            self.back()
            self._coach.show(lambda: None)
        else:
            self._coach.show(self._resume)

    def _resume(self) -> None:
        if self._seat is None or self._seat in self.game.controls.seats:  # or `refresh` just has
            self.back()

    def command(self, command: Command) -> None:
        if command.action is MenuAction.PAUSE:
            self.back()
        else:
            super().command(command)


class FailureCard(PlayCard):
    name = "failure"

    def __init__(self, game: Game, level: Level, reason: str) -> None:
        super().__init__(game, level, _("The pen ran dry"), 220)
        self._reason = reason

    def entries(self) -> list[Entry]:
        return [self.again(_("Try again")), *self.ways_out()]

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(paragraph(self._reason, 34, 680), top + 85j)
