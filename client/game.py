"""The game inside the window: which screens are up, how they follow a room, and one frame."""

import logging
from collections.abc import Callable
from contextlib import suppress

from client import shelf
from client.audio.audio import Audio
from client.editor.manuscript import Manuscript
from client.editor.screen import EditorScreen
from client.feel.senses import Senses
from client.input import preferences
from client.input.binder import Binder
from client.input.controls import Controls
from client.input.menu import MenuAction
from client.input.touch import touches
from client.phones.reception import Reception
from client.profiles.courier import Courier, Posting
from client.profiles.register import Register
from client.profiles.scorer import Scorer
from client.profiles.sofa import Sofa
from client.render.canvas import SCREEN, Canvas
from client.screens.career.board_cache import BoardCache
from client.screens.career.profiles import ProfilesScreen
from client.screens.choosing.campaign import first_level
from client.screens.choosing.world_map import WorldMapScreen
from client.screens.kit.errands import Errands
from client.screens.kit.overlay import Overlay
from client.screens.kit.pages import Pages
from client.screens.kit.screen import Screen
from client.screens.kit.typesetter import Typesetter
from client.screens.music import choose_music
from client.screens.online.entering import EnteringCard, SetbackCard
from client.screens.online.join import JoinScreen
from client.screens.online.room import RoomScreen
from client.screens.playing.play import PlayScreen
from client.screens.playing.shouts import Voice, bubble, voice_in
from client.screens.playing.spoils import announcement
from client.screens.settings.assists import NO_SLOW_MOTION
from client.screens.showdown import terms
from client.screens.showdown.choices import Choices
from client.screens.showdown.round import RoundScreen
from client.screens.showdown.set_up import SetUpScreen
from client.screens.title import TitleScreen
from client.session.membership import Room
from client.session.session import Session
from client.settings import Settings, SettingsFile
from client.words import _
from levels import daily
from levels.faults import LevelError
from levels.schema import Level
from protocol.assists import Assists
from protocol.invites import Address, Invite, InviteError, parse_address
from protocol.rooms import Wish
from protocol.showdown import Rules
from protocol.vocabulary import MAX_SEATS

log = logging.getLogger(__name__)


class NotebookGame:
    def __init__(
        self,
        session: Session,
        controls: Controls,
        settings_file: SettingsFile,
        quit_game: Callable[[], None],
        audio: Audio | None = None,
    ) -> None:
        self.session, self.controls = session, controls
        self._typesetter = Typesetter()
        self._typesetter.follow(settings_file.values)
        self.audio = audio or Audio(settings_file.values)
        self.senses = Senses(self.audio, controls.rumble, settings_file.values)
        self._pages = Pages(self.senses)
        self.room: Room | None = None
        self.home_relay: Address | None = None
        self.muted: set[Voice] = set()
        self.last_level: Level | None = None
        self.last_rules: Rules | None = None
        self.showdown = Choices.load()
        self.register = Register()
        self.sofa = Sofa(self.register, settings_file)
        self.binder = Binder(self.sofa)
        self.phones = Reception(
            session.phone_line, controls, self.sofa, settings_file.values, self.choose_assists
        )
        self.scorer = Scorer(session, self.register, self.sofa)
        self.courier = Courier(self.register, session.route)
        self.boards, self.errands = BoardCache(self.courier), Errands()
        self._name = ""  # that the session has
        self._settings_file, self._quit = settings_file, quit_game
        self._screens: list[Screen] = []
        self._set_aside: list[Screen] = []  # during a rehearsal
        self._overlay = Overlay(self)
        self._custom_level: Level | None = None
        self._wish = Wish.SEAT
        self._browsing = False
        self._painted: Screen | None = None
        self._announced: Screen | None = None
        self._find_home_relay()
        self._follow_profiles()

    @property
    def settings(self) -> Settings:
        return self._settings_file.values

    @property
    def screen(self) -> Screen:
        """The one on top, which has the devices."""
        return self._screens[-1]

    @property
    def heads(self) -> dict[int, complex]:
        """Where the head of each seat at this screen is on the stage, during play."""
        return self.screen.heads if isinstance(self.screen, PlayScreen) else {}

    @property
    def leading(self) -> bool:
        return self.room is None or self.room.hosting

    def notify(self, notice: str) -> None:
        self._overlay.notify(notice)

    def toggle(self, setting: str) -> None:
        self._settings_file.toggle(setting)
        self.sofa.remember_settings()

    def choose(self, setting: str, value: object) -> None:
        self._settings_file.choose(setting, value)
        self.sofa.remember_settings()

    def remember_relay(self, invite: str) -> None:
        self.settings.relay = invite
        self._find_home_relay()
        self._settings_file.save()

    def choose_assists(self, seat: int, assists: Assists) -> None:
        self.settings.assists[preferences.profile(seat, self.controls.devices[seat])] = assists
        self._settings_file.save()
        self.sofa.remember_settings()

    def to_title(self) -> None:
        self.last_rules = None
        if self.room is None and self.session.match:
            self.session.stop()
        self._show([TitleScreen(self)])

    def to_join(self) -> None:
        self._show([JoinScreen(self)])

    def to_levels(self, selected: str | None = None) -> None:
        self._turn_to(WorldMapScreen(self, selected, self._custom_level))

    def to_level(self, level: Level) -> None:
        # Drawn first, so that the run's clock does not count the drawing of a large level.
        screen = None if self.room else PlayScreen(self, level)
        self.session.start(level, self.controls.players)
        if screen and (run := self.session.run) and run.level == level:
            self._play(screen, run.id)

    def to_showdown(self) -> None:
        self._turn_to(SetUpScreen(self))

    def to_match(self, rules: Rules) -> None:
        people = len(self.room.state.seats if self.room else self.controls.players)
        if obstacle := terms.obstacle(rules, people):
            self.notify(obstacle)
        else:
            self._ask_for_match(rules, now=True)

    def propose_match(self, rules: Rules) -> None:
        self.last_rules, session = rules, self.session
        if self.room is None:  # its lobby will propose it
            self.host_room(self.home_relay)
            return
        session.online.set_ready(False)  # or a ready room would start on terms it had not seen
        if not self._ask_for_match(rules, now=False):
            return
        if session.run:
            session.stop()
        elif isinstance(self.screen, SetUpScreen):
            self.uncover()

    def to_editor(self, name: str | None = None) -> None:
        """With a level's id or path, or else a new level."""
        try:
            manuscript = Manuscript.new() if name is None else Manuscript.open(name)
        except LevelError as error:
            self.notify(str(error))
            return
        self.session.stop()
        self._show([editor := EditorScreen(self, manuscript)])
        editor.filing.offer_draft(of_any_level=name is None)

    def rehearse(self, screen: PlayScreen, unassisted: bool) -> None:
        self._set_aside, screen.unassisted = self._screens, unassisted
        self.controls.go_unassisted(unassisted)
        self.session.start(screen.level, self.controls.players, recorded=False)
        if run := self.session.run:
            self._play(screen, run.id)

    def end_rehearsal(self) -> None:
        self.session.stop()
        screens, self._set_aside = self._set_aside, []
        self._show(screens)

    def host_room(self, relay: Address | None = None) -> None:
        self._set_out(Wish.SEAT, _("Opening a room"))
        self.session.online.host(relay)

    def join_room(self, invite: Invite, wish: Wish = Wish.SEAT) -> None:
        self._set_out(wish, _("Knock, knock"))
        self.session.online.join(invite, wish)

    def quick_play(self, level: Level | None = None) -> None:
        self.to_level(level or first_level())
        self._set_out(Wish.SEAT, "")
        self.session.online.quick_play(level.id if level else None)

    def quick_match(self, rules: Rules) -> None:
        if self._ask_for_match(rules, now=True):
            self._follow()
            self._set_out(Wish.SEAT, "")
            self.session.online.quick_play(showdown=True)

    def cover(self, screen: Screen) -> None:
        self._show([*self._screens, screen])

    def uncover(self) -> None:
        self._show(self._screens[:-1] or [TitleScreen(self)])

    def quit(self) -> None:
        self._quit()

    def close(self) -> None:
        for screen in (*self._screens, *self._set_aside):
            screen.close()
        self.audio.close()
        self.controls.close()
        self.scorer.follow(counting=not self._set_aside)
        self.scorer.tally()
        self.courier.close()
        self.register.close()

    def _find_home_relay(self) -> None:
        self.home_relay = None
        with suppress(InviteError):  # the Join screen then shows that none is remembered
            self.home_relay = parse_address(self.settings.relay)
        self.session.online.set_home_relay(self.home_relay)

    def _follow_profiles(self) -> None:
        sofa, room, online = self.sofa, self.room, self.session.online
        self.register.poll(reread=not self.controls.playing)
        if self.errands.poll() and not any(isinstance(it, ProfilesScreen) for it in self._screens):
            self.notify(self.errands.news.text)
        sofa.receive(self.phones.names)
        sofa.follow(self.controls.devices)
        self.controls.bind(self.binder.in_force)
        self.controls.dress({place: (it.name, it.outfit) for place, it in sofa.seated.items()})
        if self._name != (name := sofa.lead.name):
            self._name = name
            online.set_name(name)
        self.scorer.follow(counting=not self._set_aside)
        where = (room.invite.address, room.state.code) if room and room.invite.address else None
        seat = online.seat
        held = (sofa.lead, seat) if seat else None
        self.courier.follow(Posting(self.home_relay, where, held, self.scorer.fixture))

    def _ask_for_match(self, rules: Rules, now: bool) -> bool:
        own = self.showdown.own_arenas()
        asked = self.session.start_match(rules, self.controls.players, own, now)
        if not asked:
            self.notify(_("No arena suits that match."))
        return asked

    def _turn_to(self, choice: Screen) -> None:
        """A room plays on beneath the page. Play alone ends."""
        if self.room:
            self.cover(choice)
        else:
            if self.session.online.entering:  # quick play is still looking
                self.session.online.leave()
            self.session.stop()
            self._show([choice])

    def _set_out(self, wish: Wish, title: str) -> None:
        self._wish = wish
        if not self.controls.playing:  # nobody stares at a card who could be playing
            self.cover(EnteringCard(self, title))

    def _play(self, screen: PlayScreen, run_id: str) -> None:
        screen.run_id = run_id
        self.last_rules = match.rules if (match := self.session.match) else None
        if not (screen.rehearsal or match):
            self.last_level = screen.level
            if not (shelf.is_shipped(screen.level) or daily.day_of(screen.level.id)):
                self._custom_level = screen.level
        for seat in self.controls.seats:
            self.controls.let_go(seat)
        self._show([screen])

    def _show(self, screens: list[Screen]) -> None:
        for gone in set(self._screens).difference(screens, self._set_aside):
            gone.close()
        self._screens, screen, controls = screens, screens[-1], self.controls
        controls.field, controls.gathering = screen.field, screen.gathering
        controls.testing_keys, controls.testing_sticks = screen.testing_keys, screen.testing_sticks
        controls.playing = isinstance(screen, PlayScreen)
        controls.go_unassisted(screens[0].unassisted)
        self._limit_seats()
        if self._browsing != isinstance(screens[0], JoinScreen):
            self._browsing = not self._browsing
            self.session.online.browse(self._browsing)
        screen.refresh()

    def _limit_seats(self) -> None:
        base, room = self._screens[0], self.room
        most = base.most_players if isinstance(base, PlayScreen) else MAX_SEATS
        others = sum(each.member != room.me for each in room.state.seats) if room else 0
        self.controls.limit_seats(most - others)

    def _follow(self) -> None:
        """In a room it is the relay that decides what is being played."""
        online, base = self.session.online, self._screens[0]
        was, room = self.room, online.room
        self.room = room
        if room and not was and any(each.assists.slow_motion for each in self.controls.players):
            self._overlay.notify(_(NO_SLOW_MOTION))
        if run := self.session.run:
            if not (isinstance(base, PlayScreen) and base.run_id == run.id):
                match, level = run.match, run.level
                screen = RoundScreen(self, level, match.rules) if match else PlayScreen(self, level)
                self._play(screen, run.id)
        elif room:
            if not isinstance(base, RoomScreen):
                self._show([RoomScreen(self)])
        elif isinstance(base, PlayScreen | RoomScreen) and not online.entering:
            self.to_title()
        if setback := online.setback:
            online.dismiss()
            if self.controls.playing:
                self._overlay.notify(setback.text)
            else:
                log.info("setback: %s", setback.text)
                kept = [each for each in self._screens if not isinstance(each, EnteringCard)]
                self._show([*kept, SetbackCard(self, setback, self._wish)])

    def _follow_style(self) -> None:
        if self._typesetter.follow(self.settings):
            for screen in (*self._screens, *self._set_aside):
                screen.reword()

    def _pass_on_touch(self) -> None:
        """From the newest snapshot, which is ahead of the picture."""
        run, seats = self.session.run, self.session.seats
        for local in self.controls.feeling:
            if local in seats and run and (snapshot := run.snapshot):
                self.controls.feel(local, touches(snapshot, seats[local], run.layout))

    def obey(self) -> None:
        """Catches up with the session, then carries out the commands that the devices gave."""
        self._follow()
        self.phones.follow()
        self._follow_profiles()
        self._limit_seats()
        self._pass_on_touch()
        self.screen.refresh()
        for command in self.controls.take_commands():
            self._pages.obey(command)
            if command.action is MenuAction.FULLSCREEN:
                self.toggle("fullscreen")
            elif command.action is MenuAction.LINK_FIGURES:
                self.toggle("link_figures")
            elif command.action is MenuAction.NAME_TAGS:
                self.toggle("name_tags")
            elif command.action is not MenuAction.ACCEPT:
                self.screen.command(command)
            elif self.room and self.room.hosting and self.room.state.better_host:
                self.session.online.pass_host(self.room.state.better_host)
        self._follow_style()
        self.phones.show(self.session.seats)
        for shout in self.controls.take_shouts():
            self.session.online.emote(*shout)
            if isinstance(self.screen, PlayScreen):
                self.screen.linger()

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        top = self.screen
        page = next(screen for screen in reversed(self._screens) if screen.opaque)
        for emote in self.session.online.take_emotes():
            if isinstance(page, PlayScreen) and voice_in(self.room, emote.seat) not in self.muted:
                text, size = bubble(emote)
                page.say(emote.seat, text, now, size)
        self._pages.paint(canvas, page, top, now, seconds)
        canvas.look(SCREEN)
        for notices in (
            self._settings_file.notices,
            self.register.notices,
            self.binder.notices,
            self.controls.take_notices(),
        ):
            while notices:
                self._overlay.notify(notices.pop(0))
        while self.scorer.gains:
            self._overlay.mention(announcement(self.scorer.gains.pop(0)), now)
        self._overlay.paint(canvas, now, seconds)
        canvas.finish()  # before sound wakes its thread, which would take turns with each GL call
        # A frame later, so that a script that reads this finds the screen already showing.
        if self._painted is not self._announced and self._painted is self.screen:
            self._announced = self._painted
            log.info("screen: %s", self.screen.name)
        self._painted = top
        choose_music(self.audio, self._screens, page, self.session.run)
        self.senses.end_frame(now)
        self.audio.update(now)
