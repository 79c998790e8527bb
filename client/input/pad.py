"""One gamepad: the state that pyglet's events build up, read through its player's bindings."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from client.input import padmap
from client.input.actions import BUTTONS, COMMANDS, GESTURES, HANDS, Action, Input, action_of
from client.input.analog import Trigger, stick_aim
from client.input.brands import BRANDS, Brand, brand_of
from client.input.device import Device, Labels, Reading
from client.input.menu import DIRECTIONS, MenuAction, nearest_direction

if TYPE_CHECKING:
    from pyglet.input import Controller
    from pyglet.math import Vec2

    from client.input.actions import ActionMap
    from client.input.bindings import Bindings, Scheme
    from client.input.couch import Couch

SYSTEM_BUTTON = "guide"  # wakes the pad or opens the desktop's overlay

MENU_PUSH = 0.55  # of a stick's aim, to step through a menu
MENU_HOLD = 0.35  # along the same direction, to go on holding it


class Pad(Device):
    kind = "pad"

    def __init__(self, controller: Controller, couch: Couch) -> None:
        self.model = controller.device.get_guid()
        self.recognised = brand_of(self.model, f"{controller.name} {controller.device.name}")
        self.sticks: dict[Input, complex] = dict.fromkeys(padmap.STICKS, 0j)  # as reported
        self._controller = controller
        self._couch = couch
        self._held: set[Input] = set()
        self._triggers: dict[Input, Trigger] = {name: Trigger() for name in padmap.TRIGGERS}
        self._stick_direction: MenuAction | None = None
        self._dpad_direction: MenuAction | None = None
        # The last reading, and what it went by. Each event forgets it.
        self._last: tuple[Reading, Bindings, bool] | None = None

    @property
    def brand(self) -> Brand:
        return BRANDS.get(self._scheme.brand, self.recognised)

    @property
    def _scheme(self) -> Scheme:
        return self._couch.bindings_of(self).scheme(self.model)

    @property
    def _actions(self) -> ActionMap:
        return self._couch.bindings_of(self).actions(self.model)

    def labels(self) -> Labels:
        return _labels(self.recognised, self._couch.bindings_of(self), self.model)

    def aim(self, *sticks: Input) -> complex:
        """Of whichever is pushed furthest."""
        if not (furthest := max([self.sticks[it] for it in sticks], key=abs)):
            return 0j
        scheme = self._scheme
        return stick_aim(furthest, scheme.dead_zone, scheme.saturation)

    def read(self) -> Reading:
        bindings, testing = self._couch.bindings_of(self), self._couch.testing_sticks
        if not self._last or self._last[1:] != (bindings, testing):
            self._last = self._read(bindings), bindings, testing
        return self._last[0]

    def _read(self, bindings: Bindings) -> Reading:
        actions = bindings.actions(self.model)
        pulled = {name: it.pull for name, it in self._triggers.items() if it.pull}
        pulls: dict[Action | None, float] = {}
        for name, pull in (pulled | dict.fromkeys(self._held, 1.0)).items():
            action = action_of(actions, name)
            pulls[action] = max(pull, pulls.get(action, 0.0))
        first, second = actions[Action.STICK], actions[Action.SECOND_STICK]
        if second and bindings.scheme(self.model).split:
            left, right = self.aim(*first), self.aim(*second)
        else:
            left = right = self.aim(*first, *second)
        stick_direction = None if self._couch.testing_sticks else self._stick_direction
        return Reading(
            aims=(left, right),
            pulls=(pulls.get(HANDS[0], 0.0), pulls.get(HANDS[1], 0.0)),
            buttons=frozenset(BUTTONS[action] for action in pulls if action in BUTTONS),
            direction=self._dpad_direction or stick_direction,
            pausing=Action.PAUSE in pulls,
        )

    def rumble(self, strength: float, seconds: float) -> None:
        # Drivers fail in many ways, and none is worth interrupting play for.
        with suppress(Exception):
            self._controller.rumble_play_strong(strength, seconds)
            self._controller.rumble_play_weak(strength, seconds)

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._last = None
        couch, button = self._couch, padmap.THUMBS.get(button, button)
        if button == SYSTEM_BUTTON or self._is_heard(button):
            return
        menu_buttons = padmap.TYPING_BUTTONS if couch.field else padmap.MENU_BUTTONS
        if not couch.playing and button in menu_buttons:
            # Not counted as held: the press that closes a menu must not also use an item.
            couch.press(self, menu_buttons[button])
        elif not couch.playing and button == padmap.START:
            self._held.update({button}.intersection(self._actions[Action.PAUSE]))
            couch.press(self, MenuAction.PAUSE)
        else:
            self._held.add(button)
            couch.press(self, self._perform(button))

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._last = None
        self._held.discard(padmap.THUMBS.get(button, button))
        self._couch.follow(self)

    def on_trigger_motion(self, controller: Controller, name: str, value: float) -> None:
        self._last, trigger = None, self._triggers[name]
        was_held = trigger.pull > 0
        trigger.move(value)
        if trigger.pull and not was_held and not self._is_heard(name):
            self._couch.press(self, self._perform(name))
        else:
            self._couch.follow(self)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        self._last, self.sticks[stick] = None, complex(vector.x, -vector.y)
        aim, held = self.aim(*self.sticks), self._stick_direction
        if held is None or (aim / DIRECTIONS[held]).real < MENU_HOLD:
            self._stick_direction = nearest_direction(aim) if abs(aim) >= MENU_PUSH else None
        if abs(self.aim(stick)) >= MENU_PUSH:
            self._is_heard(stick)
        self._couch.follow(self)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self._last = None
        pushed, was = complex(vector.x, -vector.y), self._dpad_direction
        self._dpad_direction = direction = nearest_direction(pushed) if pushed else None
        self._held.difference_update(padmap.DPAD.values())
        if direction and not self._is_heard(name := padmap.DPAD[direction]) and self._couch.playing:
            self._held.add(name)
            if not was and (pause := self._perform(name)):  # a thumb that rolls does one thing
                self._couch.press(self, pause)
        self._couch.follow(self)

    def _is_heard(self, name: str) -> bool:
        """Gives it to whatever is waiting to bind it."""
        listener = self._couch.listener
        if listener is None or not listener.wants(self.model, stick=name in padmap.STICKS):
            return False
        listener.hear(name)
        return True

    def _perform(self, name: str) -> MenuAction | None:
        """Does what happens once for each press. Returns the command to pause, if it is that."""
        action = action_of(self._actions, name)
        if action in GESTURES:
            self._couch.gesture(self, GESTURES[action])
        elif action in COMMANDS:
            self._couch.ask(self, COMMANDS[action])
        return MenuAction.PAUSE if action is Action.PAUSE else None


@lru_cache(maxsize=16)
def _labels(recognised: Brand, bindings: Bindings, model: str) -> Labels:
    """Every frame asks several times. A change of language clears it."""
    scheme = bindings.scheme(model)
    return BRANDS.get(scheme.brand, recognised).labels(bindings.actions(model), scheme.split)
