"""Real Controls between a recording session, a window with no screen and pads with no hardware."""

from itertools import pairwise

import arcade  # first, or pyglet looks for a display
import pyglet.window.xlib  # noqa: F401 - pyglet.input needs it, and headless pyglet leaves it out
from pyglet.event import EventDispatcher
from pyglet.input import base
from pyglet.input.controller import Relation, create_guid

from client.input.controls import Controls
from client.settings import Settings
from protocol.vocabulary import Intent

BUTTONS = ["a", "b", "x", "y", "back", "start", "guide", "leftshoulder", "rightshoulder"]
BUTTONS += ["dpup", "dpdown", "dpleft", "dpright", "leftstick", "rightstick"]
STICKS = ["leftx", "lefty", "rightx", "righty"]
TRIGGERS = ["lefttrigger", "righttrigger"]
TRAVEL = 1000
FRAME_S = 1 / 64  # adds up exactly


class FakeDevice(base.Device):
    def __init__(self, name, vendor, trigger_range):
        super().__init__(None, name)
        self.guid = create_guid(3, vendor, 0x1234, 1, name, 0, 0)
        self.fault = None
        self.controls = {name: base.Button(name) for name in BUTTONS}
        self.controls |= {name: base.AbsoluteAxis(name, -TRAVEL, TRAVEL) for name in STICKS}
        for name in TRIGGERS:
            self.controls[name] = (
                base.AbsoluteAxis(name, *trigger_range) if trigger_range else base.Button(name)
            )

    def open(self, window=None, exclusive=False):
        if self.fault:
            raise self.fault
        super().open(window, exclusive)

    def get_controls(self):
        return list(self.controls.values())

    def get_guid(self):
        return self.guid


class FakePad(base.Controller):
    """pyglet's own Controller, worked by setting the raw values of its device's controls."""

    def __init__(self, name="Test pad", vendor=0x045E, trigger_range=(0, TRAVEL)):
        device = FakeDevice(name, vendor, trigger_range)
        mapping = {"name": name, "guid": device.guid}
        for relation, kind in (("button", base.Button), ("axis", base.AbsoluteAxis)):
            names = [name for name, one in device.controls.items() if isinstance(one, kind)]
            mapping |= {name: Relation(relation, index) for index, name in enumerate(names)}
        super().__init__(device, mapping)
        self.rumbles = []

    def set(self, **values):
        for name, value in values.items():
            self.device.controls[name].value = value

    def tap(self, *names):
        for name in names:
            self.set(**{name: True})
            self.set(**{name: False})

    def push(self, position, stick="left"):
        self.set(**{f"{stick}x": position.real * TRAVEL, f"{stick}y": position.imag * TRAVEL})

    def squeeze(self, *travels):
        """Moves the left trigger through these fractions of its range."""
        control = self.device.controls["lefttrigger"]
        for travel in travels:
            control.value = control.min + travel * (control.max - control.min)

    def rumble_play_strong(self, strength=1.0, duration=0.5):
        if self.device.fault:
            raise self.device.fault
        self.rumbles.append((strength, duration))


class FakePorts(base.ControllerManager):
    def __init__(self, pads):
        self.pads = pads

    def get_controllers(self):
        return list(self.pads)


class FakeWindow(EventDispatcher):
    event_types = arcade.Window.event_types
    height = 720
    clipboard = ""

    def get_clipboard_text(self):
        return self.clipboard

    def set_clipboard_text(self, text):
        self.clipboard = text

    def key_label(self, symbol):
        return chr(symbol).upper()


class RecordingSession:
    def __init__(self):
        self.players = ()
        self.steered = []

    def steer(self, seat, intent, swept):
        assert seat in [player.seat for player in self.players]
        self.steered.append((seat, intent, swept))

    def set_players(self, players):
        self.players = players


class Rig:
    def __init__(self, *pads, playing=True, **settings):
        self.settings = Settings(**settings)
        self.session = RecordingSession()
        self.window = FakeWindow()
        self.ports = FakePorts(pads)
        self.controls = Controls(self.window, self.session, self.settings, self.ports)
        self.controls.playing = playing
        self.now = 1000.0
        self.heads = {}
        self.wait(FRAME_S)

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now += FRAME_S
            self.controls.update(self.now, self.heads)

    def press(self, *symbols, modifiers=0):
        for symbol in symbols:
            self.window.dispatch_event("on_key_press", symbol, modifiers)

    def release(self, *symbols):
        for symbol in symbols:
            self.window.dispatch_event("on_key_release", symbol, 0)

    def tap(self, *symbols):
        for symbol in symbols:
            self.press(symbol)
            self.release(symbol)

    def plug(self, pad):
        self.ports.dispatch_event("on_connect", pad)
        return pad

    def unplug(self, pad):
        self.ports.dispatch_event("on_disconnect", pad)

    def intents(self, seat=0):
        return [Intent(), *(intent for at, intent, _ in self.session.steered if at == seat)]

    def intent(self, seat=0):
        return self.intents(seat)[-1]

    def grabs(self, seat=0):
        """How often the left hand has closed."""
        held = [intent.pulls[0] > 0 for intent in self.intents(seat)]
        return sum(now and not before for before, now in pairwise(held))

    def seated(self):
        assert self.session.players == self.controls.players
        return [player.seat for player in self.session.players]

    def actions(self):
        return [command.action for command in self.controls.take_commands()]


def with_pads(count, **settings):
    """A level in play, with this many pads of one model in the first seats."""
    pads = [FakePad() for _ in range(count)]
    rig = Rig(*pads, **settings)
    for pad in pads:
        pad.tap("a", "a")
    return rig, *pads
