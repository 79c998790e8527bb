"""One gamepad: its map, and the state that pyglet's events build up."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from client.input.analog import Trigger, stick_aim
from client.input.brands import brand_of
from client.input.device import Device, Labels, Reading
from client.input.menu import DIRECTIONS, QUICK_EMOTES, MenuAction, nearest_direction
from protocol.rooms import Gesture
from protocol.vocabulary import Button

if TYPE_CHECKING:
    from pyglet.input import Controller
    from pyglet.math import Vec2

    from client.input.couch import Couch

# pyglet names buttons by their place on an Xbox pad. Some pads report their triggers as buttons.
HANDS = (("lefttrigger", "leftshoulder"), ("righttrigger", "rightshoulder"))
BUTTONS = {"a": Button.HOLLER, "b": Button.USE, "x": Button.DROP, "back": Button.RESPAWN}
MENU_BUTTONS = {"a": MenuAction.CONFIRM, "b": MenuAction.BACK}
TYPING_BUTTONS = MENU_BUTTONS | {"x": MenuAction.ERASE, "start": MenuAction.SUBMIT}
PAUSE_BUTTON, ACCEPT_BUTTON = "start", "y"
SYSTEM_BUTTON = "guide"  # wakes the pad or opens the desktop's overlay

MENU_PUSH = 0.55  # of a stick's aim, to step through a menu
MENU_HOLD = 0.35  # along the same direction, to go on holding it


class Pad(Device):
    is_keyboard = False

    def __init__(self, controller: Controller, couch: Couch) -> None:
        self.model = controller.device.get_guid()
        self._labels = brand_of(self.model, f"{controller.name} {controller.device.name}").labels()
        self._controller = controller
        self._couch = couch
        self._held: set[str] = set()
        self._sticks = {"leftstick": 0j, "rightstick": 0j}
        self._triggers = {trigger: Trigger() for trigger, _bumper in HANDS}
        self._stick_direction: MenuAction | None = None
        self._dpad_direction: MenuAction | None = None

    def labels(self) -> Labels:
        return self._labels

    def read(self) -> Reading:
        aim = self._aim()
        left, right = (
            self._triggers[hand[0]].pull if self._held.isdisjoint(hand) else 1.0 for hand in HANDS
        )
        return Reading(
            aims=(aim, aim),
            pulls=(left, right),
            buttons=frozenset(BUTTONS[name] for name in self._held & BUTTONS.keys()),
            direction=self._dpad_direction or self._stick_direction,
            pausing=PAUSE_BUTTON in self._held,
        )

    def rumble(self, strength: float, seconds: float) -> None:
        # Drivers fail in many ways, and none is worth interrupting play for.
        with suppress(Exception):
            self._controller.rumble_play_strong(strength, seconds)
            self._controller.rumble_play_weak(strength, seconds)

    def on_button_press(self, controller: Controller, button: str) -> None:
        if button == SYSTEM_BUTTON:
            return
        couch = self._couch
        if BUTTONS.get(button) is Button.HOLLER:
            couch.gesture(self, Gesture.HOLLER)
        elif button == ACCEPT_BUTTON:
            couch.accept(self)
        menu_buttons = TYPING_BUTTONS if couch.field else MENU_BUTTONS
        action = None if couch.playing else menu_buttons.get(button)
        if action is None:  # the press that closes a menu must not also use an item
            self._held.add(button)
        couch.press(self, action or (MenuAction.PAUSE if button == PAUSE_BUTTON else None))

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._held.discard(button)
        self._couch.follow(self)

    def on_trigger_motion(self, controller: Controller, name: str, value: float) -> None:
        trigger = self._triggers[name]
        was_held = trigger.pull > 0
        trigger.move(value)
        if trigger.pull and not was_held:
            self._couch.press(self)
        else:
            self._couch.follow(self)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        self._sticks[stick] = stick_aim(complex(vector.x, -vector.y))
        aim, held = self._aim(), self._stick_direction
        if held is None or (aim / DIRECTIONS[held]).real < MENU_HOLD:
            self._stick_direction = nearest_direction(aim) if abs(aim) >= MENU_PUSH else None
        self._couch.follow(self)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        pushed = complex(vector.x, -vector.y)
        direction = nearest_direction(pushed) if pushed else None
        if direction and not self._dpad_direction:  # a thumb that rolls says only one thing
            self._couch.gesture(self, QUICK_EMOTES[direction])
        self._dpad_direction = direction
        self._couch.follow(self)

    def _aim(self) -> complex:
        return max(self._sticks.values(), key=abs)
