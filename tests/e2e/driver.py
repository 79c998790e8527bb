"""Drives the real game from outside: keys and clicks in, state lines and pixels out."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
from PIL import ImageGrab

BUMSRUSH = Path(sys.executable).parent / "bumsrush"
PATIENCE_S = 60  # only ends a test that is stuck; nothing is asserted about speed


class RunningGame:
    def __init__(
        self,
        display,
        *arguments,
        size="480x270",
        command=BUMSRUSH,
        cwd=None,
        on=None,
        home=None,
        share_with=None,
    ):
        """`on` is a machine of a private LAN, and `home` a data folder of this game's own.

        `share_with` is a game that is on this display already.
        """
        self.display = display
        self.environment = os.environ | {"DISPLAY": display}
        self.environment.pop("ARCADE_HEADLESS", None)
        self._earlier_windows = []
        if share_with:
            self._earlier_windows = share_with.windows()
        if home:
            self.environment["BUMSRUSH_HOME"] = str(home)
        words = [command, *map(str, arguments), "--trace", *(["--size", size] if size else [])]
        self.process = subprocess.Popen(
            on.command(words) if on else words,
            env=self.environment,
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.states, self.log = [], []
        self.window = None
        self._news = threading.Condition()
        self._readers = [
            threading.Thread(target=self._read, args=reading, daemon=True)
            for reading in (
                (self.process.stdout, self.states, json.loads),
                (self.process.stderr, self.log, str.rstrip),
            )
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        for reader in self._readers:
            reader.join(PATIENCE_S)
        assert not any("Traceback" in line for line in self.log), "\n".join(self.log)

    def _read(self, stream, lines, parse):
        with stream:
            for line in stream:
                with self._news:
                    if line.endswith("\n"):
                        lines.append(parse(line))
                    self._news.notify_all()

    @property
    def screen(self):
        shown = [line.removeprefix("screen: ") for line in self.log if line.startswith("screen: ")]
        return shown[-1] if shown else None

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not (met := condition()) and time.monotonic() < deadline:
            with self._news:
                self._news.wait(0.02)  # some conditions come true with no line to announce it
        assert met, f"gave up waiting.\nLog: {self.log}\nState: {self.states[-1:]}"
        return met

    def wait_for_screen(self, name):
        self.wait(lambda: self.screen == name)
        if self.window is None:
            self.focus()

    def wait_for_line(self, words):
        return self.wait(lambda: next((line for line in self.log if words in line), None))

    def wait_for_state(self, condition):
        """The first state line from now on that meets the condition."""
        unread = len(self.states)

        def found():
            nonlocal unread
            fresh = self.states[unread:]
            unread += len(fresh)
            return next(filter(condition, fresh), None)

        return self.wait(found)

    def wait_ticks(self, ticks):
        start = self.wait_for_state(bool)["tick"]
        return self.wait_for_state(lambda state: state["tick"] >= start + ticks)

    def events(self, kind):
        return [
            event for state in self.states for event in state["events"] if event["kind"] == kind
        ]

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE_S)

    def choose(self, *steps):
        """Each step is a screen to wait for, followed by the keys to tap there."""
        for step in steps:
            screen, *keys = step.split()
            self.wait_for_screen(screen)
            if keys:
                self.xdotool("key", *keys)

    def windows(self):
        search = ["xdotool", "search", "--onlyvisible", "--name", "Rush"]
        found = subprocess.run(search, env=self.environment, capture_output=True, text=True)
        return [window for window in found.stdout.split() if window not in self._earlier_windows]

    def focus(self):
        self.window = self.wait(self.windows)[0]
        self.refocus()

    def refocus(self):
        self.xdotool("windowfocus", "--sync", self.window)

    @property
    def area(self):
        """The window's left, top, width and height on the screen."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        found = dict(line.split("=") for line in lines)
        return tuple(int(found[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))

    def click(self, x, y):
        """At a place on the 1920 x 1080 stage, in a window of any shape."""
        left, top, width, height = self.area
        scale = min(width / 1920, height / 1080)
        across, down = left + width / 2 + (x - 960) * scale, top + height / 2 + (y - 540) * scale
        self.xdotool("mousemove", round(across), round(down), "click", 1)

    def picture(self):
        left, top, width, height = self.area
        return ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.display)

    def pull_the_plug(self):
        """Kills the game, its hostd and its relay, before any of them can say goodbye."""
        game = psutil.Process(self.process.pid)
        family = [game, *game.children()]
        for act in (psutil.Process.suspend, psutil.Process.kill):
            for process in family:
                act(process)

    def hostd(self):
        [child] = psutil.Process(self.process.pid).children()
        return child
