"""A window whose key symbols name positions, so that WASD is one cluster on every layout."""

from __future__ import annotations

import ctypes
import functools
import sys
from typing import TYPE_CHECKING, Any

import arcade

from client.input import positions

if TYPE_CHECKING:
    from pyglet.libs.x11.xlib import XEvent

X11 = sys.platform not in ("win32", "darwin") and not arcade.headless
X11_GROUP_BITS = 0x6000  # of a key event's state: which of the loaded layouts is in use
MAPVK_VSC_TO_VK, MAPVK_VK_TO_CHAR = 1, 2

if X11:
    from pyglet.libs.x11 import xlib


class PhysicalKeyWindow(arcade.Window):
    """`on_key_press` and `on_key_release` get the symbol that US QWERTY has in the key's place.

    Every press is matched by one release, focus or no focus. `on_text` still follows the layout.
    On macOS pyglet's symbols are positions already.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Events arrive while the window is still being made.
        self._keys_down: set[int] = set()
        self._key_labels: dict[int, str] = {}
        self._x11_symbols: dict[int, int] = {}  # by keycode, as each key was when it went down
        self._x11_group = 0
        self._windows_symbol: int | None = None
        super().__init__(*args, **kwargs)

    def key_label(self, symbol: int) -> str:
        """What the local layout prints on the character key in this position."""
        if symbol not in self._key_labels:
            self._key_labels[symbol] = positions.legend(symbol, self._printed(symbol))
        return self._key_labels[symbol]

    def dispatch_event(self, event: str, *args: Any) -> None:
        if event in ("on_key_press", "on_key_release"):
            args = (self._windows_symbol or args[0], *args[1:])
            (self._keys_down.add if event == "on_key_press" else self._keys_down.discard)(args[0])
        if event in ("on_key_press", "on_activate"):
            self._key_labels.clear()  # pyglet has no event for a change of layout
        super().dispatch_event(event, *args)
        if event == "on_deactivate":
            self._release_keys(self._keys_down.copy())
        elif event == "on_activate" and X11:
            self._release_lifted_keys()

    def set_fullscreen(self, *args: Any, **kwargs: Any) -> None:
        super().set_fullscreen(*args, **kwargs)
        if X11:
            self._release_lifted_keys()

    def _release_keys(self, symbols: set[int]) -> None:
        for symbol in symbols:
            self.dispatch_event("on_key_release", symbol, 0)
        # pyglet's X11 window takes a press of any key in this set for auto-repeat, and drops it.
        getattr(self, "pressed_keys", set()).difference_update(symbols)
        self._x11_symbols = {
            keycode: symbol
            for keycode, symbol in self._x11_symbols.items()
            if symbol not in symbols
        }

    def _release_lifted_keys(self) -> None:
        """Going full screen replaces the X11 window, and releases sent to the old one are lost."""
        bits = ctypes.create_string_buffer(32)
        xlib.XQueryKeymap(self._x_display, bits)
        down = int.from_bytes(bits.raw, "little")
        self._release_keys(
            {symbol for keycode, symbol in self._x11_symbols.items() if not down >> keycode & 1}
        )

    def _event_text_symbol(self, ev: XEvent) -> tuple[str | None, int]:
        """pyglet's X11 window calls this for every key event."""
        text, symbol = super()._event_text_symbol(ev)
        keycode = ev.xkey.keycode
        self._x11_group = ev.xkey.state & X11_GROUP_BITS
        symbol = positions.x11_symbol(keycode) or symbol
        if not symbol:  # text from an input method, with no key behind it
            return text, symbol
        # Shift renames keys outside the main block too, such as Tab and the keypad.
        if ev.type == xlib.KeyPress:
            return text, self._x11_symbols.setdefault(keycode, symbol)
        return text, self._x11_symbols.pop(keycode, symbol)

    if sys.platform == "win32":
        # `wraps` copies the marks by which pyglet routes key messages to this method.
        @functools.wraps(arcade.Window._event_key)
        def _event_key(self, message: int, virtual_key: int, key_data: int) -> Any:
            self._windows_symbol = positions.windows_symbol(key_data)
            try:
                return super()._event_key(message, virtual_key, key_data)
            finally:
                self._windows_symbol = None

    def _printed(self, symbol: int) -> int:
        """The code point that the key types on its own, or 0 where there is no way to ask."""
        scancode = positions.SCANCODES[symbol]
        if sys.platform == "win32":
            translate = ctypes.windll.user32.MapVirtualKeyW
            character: int = translate(translate(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)
            return character & 0xFFFF  # the top bit marks a dead key
        if not X11:
            return 0
        keycode = scancode + positions.X11_OFFSET
        event = xlib.XKeyEvent(display=self._x_display, keycode=keycode, state=self._x11_group)
        keysym = xlib.KeySym()
        xlib.XLookupString(event, None, 0, ctypes.byref(keysym), None)
        return keysym.value  # Latin-1 keysyms equal their code points
