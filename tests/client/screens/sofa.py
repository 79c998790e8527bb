"""The real screens and session in this process, worked by pads that have no hardware."""

import time
from collections import deque
from copy import copy
from unittest.mock import patch

from client.game import NotebookGame
from client.input.controls import Controls
from client.input.menu import MenuAction
from client.render.canvas import Canvas, _collage
from client.render.sketch import Sketch
from client.screens.kit import writing
from client.screens.kit.menu import Menu
from client.screens.settings.form import SIDEWAYS, DialMenu
from client.settings import SettingsFile
from levels.records import record_key
from protocol.control import Result
from tests.client.input.rig import FakePad, FakePorts, FakeWindow
from tests.e2e.driver import PATIENCE_S

DPAD = {
    MenuAction.UP: "dpup",
    MenuAction.DOWN: "dpdown",
    MenuAction.LEFT: "dpleft",
    MenuAction.RIGHT: "dpright",
}
MOST_PRESSES = 60
PLAYSTATION = 0x054C


class Sofa:
    def __init__(self, window, session):
        self.pads = [FakePad(vendor=PLAYSTATION), FakePad()]
        self.quits = []
        file = SettingsFile()
        controls = Controls(FakeWindow(), session, file.values, FakePorts(self.pads))
        self.game = NotebookGame(session, controls, file, lambda: self.quits.append(True))
        self._canvas = Canvas(window.ctx)

    def frame(self):
        now = time.perf_counter()
        self.game.controls.update(now, {})
        self.game.obey()
        self._canvas.begin(64, now)
        self.game.paint(self._canvas, now, 1 / 30)
        self._canvas.finish()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, self.game.screen.name
            self.frame()

    def tap(self, *buttons, pad=0):
        """Returns the name of the screen that they lead to."""
        for button in buttons:
            self.pads[pad].tap(button)
            self.frame()
        return self.game.screen.name

    def until_screen(self, name):
        self.until(lambda: self.game.screen.name == name)

    def text(self):
        """What a frame writes, less repeats and the words on drawings that are made once."""
        for each in ("written", "unscaled", "fitting", "paragraph", "heading", "banner"):
            getattr(writing, each).cache_clear()
        _collage.cache_clear()
        with patch.object(Sketch, "text", autospec=True, side_effect=Sketch.text) as write:
            self.frame()
        return " ".join(call.args[1] for call in write.call_args_list)

    def until_text(self, text):
        self.until(lambda: text in self.text())

    def type(self, text):
        """Into the question that is up, as if pasted."""
        self.game.screen.field.paste(text)
        return self.tap("start")

    def seat_friend(self):
        """On a page where pads may join."""
        self.tap("a", "a", pad=1)
        return self.game.sofa.seated[1]

    def finish(self, ticks=3600, objectives=(), **more):
        """Ends the run as its host would, were the party at the goal."""
        self.until(lambda: self.game.heads)
        run, seats = self.game.session.run, tuple(self.game.session.seats.values())
        key = record_key(run.level)
        run.result = Result(
            run.id, run.level.id, ticks, 0, objectives, seats, level_key=key, **more
        )
        self.until_screen("results")

    def routes(self):
        """The presses of the d-pad that lead to each choice which it can reach, by its key."""
        menu = self.game.screen.menu
        routes, waiting = {}, deque([(menu.selected, [])] if menu.choices else [])
        while waiting:
            selected, presses = waiting.popleft()
            if (key := Menu(menu.choices, selected).chosen) not in routes:
                routes[key] = presses
                for action, button in DPAD.items():
                    if key in getattr(menu, "dials", ()) and action in SIDEWAYS:
                        continue
                    trial = copy(menu) if isinstance(menu, DialMenu) else Menu(menu.choices)
                    trial.selected = selected
                    trial.command(action)
                    waiting.append((trial.selected, [*presses, button]))
        return routes

    def pick(self, *keys):
        """Walks to each of these choices in turn, once it is on offer, and takes it."""
        for key in keys:
            self.frame()
            self.until(lambda key=key: key in self.routes())
            for _ in range(MOST_PRESSES):
                if not (presses := self.routes()[key]):
                    break
                self.tap(presses[0])
            assert self.game.screen.menu.chosen == key
            self.tap("a")
        return self.game.screen.name
