"""The game inside the window: which screens are up, and one frame of them."""

import logging
from collections import deque
from collections.abc import Callable

from client.input.controls import Controls
from client.input.menu import MenuAction
from client.render.canvas import SCREEN, Canvas
from client.screens.controls import ControlsScreen
from client.screens.hud import paint_banner
from client.screens.level_choice import LevelChoiceScreen
from client.screens.play import PlayScreen
from client.screens.screen import Screen
from client.screens.title import TitleScreen
from client.session.session import Session
from client.settings import Settings, SettingsFile
from levels import loader
from levels.schema import Level

NOTICE_S = 7.0

log = logging.getLogger(__name__)


class NotebookGame:
    def __init__(
        self,
        session: Session,
        controls: Controls,
        settings_file: SettingsFile,
        quit_game: Callable[[], None],
    ) -> None:
        self.session, self.controls = session, controls
        self._settings_file, self._quit = settings_file, quit_game
        self._screens: list[Screen] = []
        self._custom_level: Level | None = None
        self._painted: Screen | None = None
        self._announced: Screen | None = None
        self._notices: deque[str] = deque()
        self._notice_age = 0.0

    @property
    def settings(self) -> Settings:
        return self._settings_file.values

    @property
    def screen(self) -> Screen:
        """The one on top, which has the devices."""
        return self._screens[-1]

    @property
    def heads(self) -> dict[int, complex]:
        """Where each seat's head is on the stage, while a level is being played."""
        return self.screen.heads if isinstance(self.screen, PlayScreen) else {}

    def toggle(self, setting: str) -> None:
        self._settings_file.toggle(setting)

    def to_title(self) -> None:
        self._show([TitleScreen(self)])

    def to_levels(self, selected: str | None = None) -> None:
        self.session.stop()
        self._show([LevelChoiceScreen(self, selected, self._custom_level)])

    def to_level(self, level: Level) -> None:
        if level.id not in loader.shipped_ids():
            self._custom_level = level
        self.controls.limit_seats(level.max_players)
        self._show([PlayScreen(self, level)])

    def cover(self, screen: Screen) -> None:
        self._show([*self._screens, screen])

    def uncover(self) -> None:
        self._show(self._screens[:-1])

    def quit(self) -> None:
        self._quit()

    def _show(self, screens: list[Screen]) -> None:
        self._screens = screens
        self.controls.playing = isinstance(self.screen, PlayScreen)
        self.controls.testing_keys = isinstance(self.screen, ControlsScreen)

    def obey(self) -> None:
        """Carries out the menu commands that the devices have given."""
        for command in self.controls.take_commands():
            if command.action is MenuAction.FULLSCREEN:
                self.toggle("fullscreen")
            else:
                self.screen.command(command)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        screens = self._screens
        lowest = max(depth for depth, screen in enumerate(screens) if screen.opaque)
        for screen in screens[lowest:]:
            screen.paint(canvas, now, seconds)
        canvas.look(SCREEN)
        self._paint_notice(canvas, seconds)
        # A frame later, so that a script that reads this finds the screen already showing.
        if self._painted is not self._announced and self._painted is self.screen:
            self._announced = self._painted
            log.info("screen: %s", self.screen.name)
        self._painted = screens[-1]

    def _paint_notice(self, canvas: Canvas, seconds: float) -> None:
        for notice in [*self._settings_file.notices, *self.controls.take_notices()]:
            log.warning("%s", notice)
            self._notices.append(notice)
        self._settings_file.notices.clear()
        if self._notices:
            paint_banner(canvas, self._notices[0], 960 + 900j)
            self._notice_age += seconds
            if self._notice_age > NOTICE_S:
                self._notices.popleft()
                self._notice_age = 0.0
