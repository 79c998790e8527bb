"""A program: a real window with Controls, which answers each line on stdin with what it has seen.

It has a process of its own because pyglet binds to one X display for good.
"""

import sys

import orjson
from pyglet.libs.x11 import xlib

from client.input.controls import Controls
from client.input.physical_keys import PhysicalKeyWindow
from client.settings import Settings


class Probe:
    def __init__(self):
        self.intent = None
        self.down = []
        self.text = ""

    def steer(self, seat, intent, swept):
        self.intent = intent

    def set_players(self, players):
        pass

    def on_key_press(self, symbol, modifiers):
        self.down.append(symbol)

    def on_key_release(self, symbol, modifiers):
        if symbol in self.down:
            self.down.remove(symbol)

    def on_text(self, text):
        self.text += text


def main():
    probe = Probe()
    window = PhysicalKeyWindow(160, 90, antialiasing=False)
    other = PhysicalKeyWindow(160, 90, antialiasing=False)
    controls = Controls(window, probe, Settings())
    controls.playing = True
    window.push_handlers(probe)
    orders = {
        "look": lambda: None,
        "focus": window.activate,
        "blur": other.activate,
        "fullscreen": lambda: window.set_fullscreen(not window.fullscreen),
    }
    for line in sys.stdin:
        orders[line.strip()]()
        xlib.XSync(window._x_display, False)  # all that the server has done so far is now queued
        window.dispatch_events()
        aim = probe.intent.aims[0]
        report = {
            "aim": [round(aim.real), round(aim.imag)],
            "pulls": probe.intent.pulls,
            "down": probe.down,
            "text": probe.text,
            "labels": controls.seats[0].labels[1:4],
            "actions": [command.action.name for command in controls.take_commands()],
            "closed": window.closed or window.has_exit,
        }
        print(orjson.dumps(report).decode(), flush=True)


if __name__ == "__main__":
    main()
