"""A room's page: its lobby between levels, and the same page over a level that is in play."""

from functools import cache, partial

from client import shelf
from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED, STICKY, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.screens import phones
from client.screens.career.profiles import ProfilesScreen
from client.screens.career.wardrobe import WardrobeScreen
from client.screens.choosing.campaign import first_level
from client.screens.choosing.level_card import level_card
from client.screens.kit.badges import badge
from client.screens.kit.menu import Choice, Entry, box_at, column
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import fitting, paragraph, slip, taped_card, written
from client.screens.online import people, seats
from client.screens.online.bench import Bench
from client.screens.online.person import PersonCard
from client.screens.online.seats import Seats
from client.screens.settings.page import settings_entry
from client.screens.showdown import terms
from client.screens.showdown.forfeit import binding
from client.screens.showdown.rules_card import rules_card
from client.session.membership import Room
from client.words import _
from levels import loader
from levels.schema import Level
from protocol.rooms import Person
from protocol.showdown import Rules

CODE_CARD, CODE_AT = 510 + 350j, 462 + 235j
OPTIONS, OPTION = 465 + 465j, 470 + 51j
LEVEL_AT, LEVEL_SCALE = 1005 + 618j, 0.74
ACTIONS, ACTION = 1005 + 815j, 520 + 58j
KEEP = box_at(LEVEL_AT + 10j, 270 + 54j)
COPIED_S = 2.0
DOODLES = {"whale": (600 + 945j, 0.62), "star": (735 + 490j, 0.8)}
LEGEND = 830 + 1040j
PHONES, BOARD = 1595 + 892j, 1595 + 1042j


class RoomScreen(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert game.room
        self._room: Room = game.room
        self._in_play = game.session.run is not None
        self.name = "room" if self._in_play else "lobby"
        self.gathering = True
        self._seats, self._bench = Seats(game), Bench()
        self._copied_for = 0.0  # s
        self._suggested = False
        self._keepable: tuple[Level | None, bool] = (None, False)

    def back(self) -> None:
        if self._in_play:
            self.game.uncover()
        else:  # a slip of the thumb should not cost a seat
            self.menu.select(_("Leave the room"))

    def refresh(self) -> None:
        if (room := self.game.room) is None:
            self.game.uncover()
            return
        self._room = room
        self.game.phones.welcome()
        if room.hosting and room.state.chosen is None and not self._suggested:
            self._suggested = True
            self._suggest()
        self.menu.offer(
            [
                *column(ACTIONS, ACTION, self._actions()),
                *column(OPTIONS, OPTION, self._options(), flush=True),
                *self._seat_choices(),
                *self._bench.choices(room, self._open),
                phones.slip_choice(self.game, PHONES),
                *self._keeping(),
            ]
        )

    def _suggest(self) -> None:
        game = self.game
        if game.last_rules and not self._in_play:
            game.propose_match(game.last_rules)
        else:
            last = game.last_level
            shut = last and shelf.is_shipped(last) and game.sofa.clears_wanted(last.world)
            game.session.online.choose(last if last and not shut else first_level())

    def _actions(self) -> list[Entry]:
        game, room = self.game, self._room
        if self._in_play:
            entries = [Entry(_("Back to the game"), self.back)]
            stop = Entry(_("Everyone to the lobby"), game.session.stop)
            return entries + [stop] * (room.hosting and not binding(game))
        if not room.hosting:
            return people.readiness(game)
        choose = partial(game.to_levels, room.chosen.id if room.chosen else None)
        start = Entry(_("Start now"), self._start)
        showdown = Entry(_("Change the rules") if self._rules else _("Showdown"), game.to_showdown)
        return [start, *people.readiness(game), Entry(_("Choose a level"), choose), showdown]

    def _options(self) -> list[Entry]:
        game, room, online = self.game, self._room, self.game.session.online
        me, private = room.state.person(room.me), room.state.private
        watching = bool(me and me.watching)
        hidden = Entry(_("Private: code only"), partial(online.set_private, not private), private)
        figures, free = game.settings.link_figures, not (binding(game) and game.session.seats)
        return [
            Entry(_("Copy the invite"), self._copy),
            Entry(_("Who's playing?"), lambda: game.cover(ProfilesScreen(game))),
            Entry(_("Wardrobe"), lambda: game.cover(WardrobeScreen(game))),
            settings_entry(game),
            *[hidden] * room.hosting,
            *[Entry(_("Just watch"), partial(online.set_watching, not watching), watching)] * free,
            Entry(_("Link figures (F3)"), partial(game.toggle, "link_figures"), figures),
            people.exit_from_room(game),
        ]

    def _seat_choices(self) -> list[Choice]:
        state, controls = self._room.state, self.game.controls
        choices = [
            Choice("", partial(self._open, sitter.person), seats.BOXES[seat], key=seat)
            for seat, sitter in people.sitters(state).items()
        ]
        if controls.spare_keys and state.seats_of(self._room.me):
            choices += [
                Choice("", controls.seat_spare_keys, seats.BOXES[seat], key=seat)
                for seat in people.free_seats(state)[:1]
            ]
        return choices

    @property
    def _rules(self) -> Rules | None:
        """Of the match that is next."""
        return None if self._in_play else self._room.state.rules

    @property
    def _obstacle(self) -> str | None:
        return terms.obstacle(self._rules, len(self._room.state.seats)) if self._rules else None

    @property
    def _level(self) -> Level | None:
        return run.level if (run := self.game.session.run) else self._room.chosen

    def _keeping(self) -> list[Choice]:
        """For a level that came from somebody else."""
        if (level := self._level) is None or self._rules or level.id in loader.arena_ids():
            return []
        if level is not self._keepable[0]:
            ours = shelf.is_shipped(level) or shelf.source_of(level) or shelf.holds(level)
            self._keepable = (level, not ours)
        keep = Choice(_("Keep this level"), partial(self._keep, level), KEEP)
        return [keep] * self._keepable[1]

    def _keep(self, level: Level) -> None:
        try:
            shelf.keep(level)
        except OSError as error:
            reason = error.strerror or error
            self.game.notify(_("The level cannot be kept: {reason}").format(reason=reason))
        else:
            self._keepable = (level, False)
            self.game.notify(_("Kept. It is under Play, in Your levels."))

    def _start(self) -> None:
        if self._rules:
            self.game.to_match(self._rules)
        elif level := self._room.chosen:
            self.game.to_level(level)

    def _copy(self) -> None:
        self.game.controls.copy(str(self._room.invite))
        self._copied_for = COPIED_S

    def _open(self, person: Person) -> None:
        self.game.cover(PersonCard(self.game, self._room, person))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        room, chosen = self._room, self.menu.chosen
        self.lay_page(canvas)
        canvas.put(_set())
        self._paint_code(canvas, seconds)
        self._seats.paint(canvas, room, chosen, now, seconds)
        self._paint_level(canvas)
        self._bench.paint(canvas, room, chosen)
        phones.paint_slip(canvas, self.game.phones, PHONES)
        if address := room.invite.address:
            board = _("Party board: {address}").format(address=address.site)
            canvas.put(fitting(board, 28, 540, PENCIL), BOARD)
        if trouble := room.state.trouble or self._obstacle:
            canvas.put(paragraph(trouble, 30, 470, 4, RED), 465 + 915j)
        else:
            for name, (at, scale) in DOODLES.items():
                canvas.put(drawing("doodles", name, Pens()), at, scale)
        if any(it.assists.grab for it in room.state.seats) and not binding(self.game):
            legend = _("grab assist: chosen, or for a slow link")
            canvas.put(badge("grab"), LEGEND, 0.8)
            canvas.put(written(legend, 28, PENCIL, align=0, width=460), LEGEND + 30)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 465 + 1035j, back=self._in_play)

    def _paint_code(self, canvas: Canvas, seconds: float) -> None:
        room = self._room
        canvas.put(taped_card(CODE_CARD, STICKY, -0.015), CODE_AT)
        title = _("Private room") if room.state.private else _("Room code")
        canvas.put(written(title, 54, RED, Font.HEADING, width=440), CODE_AT - 112j)
        canvas.put(written(people.spaced_code(room.state.code), 140, width=450), CODE_AT - 6j)
        way_in = (
            _("Friends pick Join, and type it") if room.state.private else _("Friends pick Join")
        )
        canvas.put(written(way_in, 32, width=460), CODE_AT + 90j)
        self._copied_for -= seconds
        where = _("Invite copied!") if self._copied_for > 0 else str(room.invite.address or "")
        canvas.put(fitting(where, 30, 460, BLUE), CODE_AT + 132j)

    def _paint_level(self, canvas: Canvas) -> None:
        room = self._room
        if self._rules:
            canvas.put(rules_card(self._rules), LEVEL_AT, LEVEL_SCALE)
        elif level := self._level:
            canvas.put(level_card(level), LEVEL_AT, LEVEL_SCALE)
            if self._keeping():
                canvas.put(slip(KEEP.size), KEEP.centre)
        waiting = _("Waiting for {name} to start").format(name=people.host_name(room.state))
        if note := people.standing(room) or ("" if room.hosting or self._in_play else waiting):
            at = ACTIONS + 1j * ACTION.imag * len(self._actions()) + 10j
            canvas.put(paragraph(note, 32, 540, 2, BLUE), at)


@cache
def _set() -> Drawing:
    sketch = Sketch("room")
    stationery.punch_margin(sketch)
    stationery.coffee_ring(sketch, 330 + 935j, 62)
    return sketch.done()
