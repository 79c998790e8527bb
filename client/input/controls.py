"""All that the screens need from input: the couch, wired to a window and to the pads."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import arcade
from arcade import key
from pyglet.window import mouse

from client.input import keymaps, positions
from client.input.actions import COMMANDS, GESTURES, Action
from client.input.brands import GENERIC
from client.input.couch import Couch, Offer, SeatInfo, Steerable
from client.input.device import Labels
from client.input.keyboard import Keyboard
from client.input.menu import Command, MenuAction
from client.input.pad import Pad
from client.input.physical_keys import PhysicalKeyWindow
from client.input.ports import Ports, system_pads
from client.input.text_field import TextField
from client.settings import Settings
from protocol.vocabulary import limit

if TYPE_CHECKING:
    from pyglet.input.base import ControllerManager

__all__ = ["Command", "Controls", "Labels", "MenuAction", "Offer", "SeatInfo", "Steerable"]

POINTER_REACH = 0.08  # of the window's height: this far from the head, the arm is at full stretch
CLICKS = {
    arcade.MOUSE_BUTTON_LEFT: keymaps.LEFT_CLICK,
    arcade.MOUSE_BUTTON_RIGHT: keymaps.RIGHT_CLICK,
    arcade.MOUSE_BUTTON_MIDDLE: keymaps.MIDDLE_CLICK,
    mouse.MOUSE4: keymaps.FOURTH_CLICK,
    mouse.MOUSE5: keymaps.FIFTH_CLICK,
}


class Controls(Couch):
    """Its handlers consume no event, so the window's own still see them all."""

    def __init__(
        self,
        window: PhysicalKeyWindow,
        session: Steerable,
        settings: Settings,
        pads: ControllerManager | None = None,
    ) -> None:
        super().__init__(session, settings, Keyboard(settings, window.key_label))
        self.testing_keys = False
        self._window = window
        self._heads: Mapping[int, complex] = {}
        self._pointer: complex | None = None
        self._played_last_frame = False
        self._ports = Ports(pads or system_pads(), self)
        window.push_handlers(self)

    def update(self, now: float, heads: Mapping[int, complex]) -> None:
        """Call once a frame. `heads` are in the coordinates of mouse events, with y up."""
        self._heads = heads
        self._played_last_frame = self.playing
        self._aim_pointer()
        self.advance(now)

    def rumble(self, seat: int, strength: float, seconds: float) -> None:
        device = self._seating.devices.get(seat)
        if self._settings.rumble and device and device in self._plugged:
            device.rumble(self._settings.rumble_strength * max(0.0, min(1.0, strength)), seconds)

    @property
    def keyboard(self) -> Keyboard:
        return self._keyboard

    @property
    def pads(self) -> list[Pad]:
        return [device for device in self._plugged if isinstance(device, Pad)]

    def take_notices(self) -> list[str]:
        notices, self._ports.notices = self._ports.notices, []
        return notices

    def cheat_sheet(self) -> list[tuple[str, Labels]]:
        """Every way to play. The gamepad is the one last used or plugged in, if there is any."""
        pads = [device for device in (*self._plugged, self._last_used) if not device.is_keyboard]
        layouts = ("alone", "left", keymaps.RIGHT_HALF, "mouse")
        sheet = [*map(self._keyboard.labels, layouts), (pads[-1] if pads else GENERIC).labels()]
        return [(labels.device, labels) for labels in sheet]

    def held_keys(self) -> list[str]:
        """The keys that are down now. A keyboard that drops a key never reports it."""
        return self._keyboard.held_names()

    def copy(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def paste(self) -> None:
        with suppress(UnicodeDecodeError):  # another program put something else there
            text = self._window.get_clipboard_text()
            if self.field:
                self.field.paste(text)

    def close(self) -> None:
        self._window.remove_handlers(self)
        self._ports.close()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        keyboard = self._keyboard
        enter = symbol in keymaps.ENTER_KEYS
        if self.listener and self.listener.wants_keys and symbol != key.ESCAPE:
            self.listener.hear(symbol)
        elif enter and modifiers & key.MOD_ALT:
            self._command(MenuAction.FULLSCREEN, keyboard.first)
        elif symbol in keymaps.ANYTIME_KEYS:
            self._command(keymaps.ANYTIME_KEYS[symbol], keyboard.first)
        elif self.field:
            self._edit(self.field, symbol, modifiers)
        elif not self.playing and modifiers & key.MOD_ACCEL and symbol in positions.SCANCODES:
            return  # a shortcut: the S of Ctrl+S must not also move down the card that it opens
        elif self.testing_keys and symbol == key.SPACE:  # it is a hand's key too
            keyboard.press(symbol)
        elif not self.playing and symbol in keymaps.MENU_KEYS:
            # Not counted as held: the Space that closes a menu must not also work a hand.
            self.press(keyboard.first, keymaps.MENU_KEYS[symbol])
        elif symbol == key.ESCAPE:
            keyboard.press(symbol)
            self.press(keyboard.first, MenuAction.PAUSE)
        elif enter:
            first_is_seated = self._seating.seat_of(keyboard.first) is not None
            self.press(keyboard.second if first_is_seated else keyboard.first)
        else:
            self._perform(symbol)

    def _perform(self, symbol: int) -> None:
        owner, action = self._keyboard.job(symbol)
        if not self.playing and (self.testing_keys or symbol in keymaps.MENU_DIRECTIONS):
            action = None
        elif action is None:
            return
        if action in COMMANDS:
            self.ask(owner, COMMANDS[action])
            return
        if action in GESTURES:
            self.gesture(owner, GESTURES[action])
        self._keyboard.press(symbol)
        self.press(owner, MenuAction.PAUSE if action is Action.PAUSE else None)

    def on_text(self, text: str) -> None:
        if self.field:
            self.field.type(text)

    def on_text_motion(self, motion: int) -> None:
        if self.field:
            self.field.move(motion)

    on_text_motion_select = on_text_motion  # Shift is often still down for a Backspace

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keyboard.release(symbol)
        self._settle()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        # The click on "Resume" may get here after it has ended the pause.
        wanted = self.listener.wants_keys if self.listener else False
        if button in CLICKS and (wanted or (self.playing and self._played_last_frame)):
            self.on_key_press(CLICKS[button], modifiers)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in CLICKS:
            self.on_key_release(CLICKS[button], modifiers)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._pointer = complex(x, y)
        if self._settings.mouse_aim:
            self._aim_pointer()
            self.follow(self._keyboard.first)

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_deactivate(self) -> None:
        """The window releases the keys itself, but knows nothing of clicks that count as keys."""
        for click in CLICKS.values():
            self.on_key_release(click, 0)

    def _edit(self, field: TextField, symbol: int, modifiers: int) -> None:
        """Shortcuts go by the letter on the key, unlike the game's own keys."""
        self._last_used = self._keyboard.first
        # Windows reports AltGr, which types characters, as Ctrl with Alt.
        chord = modifiers & key.MOD_ACCEL and not modifiers & key.MOD_ALT
        letter = self._window.key_label(symbol) if chord and symbol in positions.SCANCODES else ""
        if letter == "V" or (symbol == key.INSERT and modifiers & key.MOD_SHIFT):
            self.paste()
        elif letter == "A":
            field.selected = True
        elif symbol in keymaps.TYPING_KEYS:
            self._command(keymaps.TYPING_KEYS[symbol], self._keyboard.first)

    def _aim_pointer(self) -> None:
        seat = self._seating.seat_of(self._keyboard.first)
        if self._pointer is None or seat is None or seat not in self._heads:
            self._keyboard.pointer_aim = None
        else:
            offset = (self._pointer - self._heads[seat]).conjugate()
            self._keyboard.pointer_aim = limit(offset / max(1, POINTER_REACH * self._window.height))
