"""Opens gamepads as they are plugged in, and closes them as they go."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

from client.input.pad import Pad
from client.words import _

if TYPE_CHECKING:
    from pyglet.input import Controller
    from pyglet.input.base import ControllerManager

    from client.input.couch import Couch

LINUX_DEVICE_LIST = Path("/proc/bus/input/devices")


def system_pads() -> ControllerManager | None:
    """None where there can be no pads: without a display, or on Linux without /dev/input."""
    # Left to find this out itself, pyglet prints a traceback as it clears up.
    if arcade.headless or (sys.platform == "linux" and not LINUX_DEVICE_LIST.exists()):
        return None
    try:
        return arcade.ControllerManager()
    except OSError:
        return None


class Ports:
    def __init__(self, source: ControllerManager | None, couch: Couch) -> None:
        self.notices: list[str] = []
        self._source = source
        self._couch = couch
        self._pads: dict[Controller, Pad] = {}
        if source is not None:
            source.push_handlers(self)
            for controller in source.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Controller) -> None:
        if controller in self._pads:
            return
        try:
            controller.open()
        except Exception as error:  # each platform's driver raises its own kinds
            _close(controller)
            reason = " ".join(str(error).split()) or type(error).__name__
            notice = _("{pad} could not be opened: {reason}")
            self.notices.append(notice.format(pad=controller.name, reason=reason))
            return
        pad = self._pads[controller] = Pad(controller, self._couch)
        controller.push_handlers(pad)
        self._couch.plug(pad)

    def on_disconnect(self, controller: Controller) -> None:
        if controller in self._pads:
            self._couch.unplug(self._forget(controller))

    def close(self) -> None:
        if self._source is not None:
            self._source.remove_handlers(self)
        for controller in list(self._pads):
            self._forget(controller)

    def _forget(self, controller: Controller) -> Pad:
        pad = self._pads.pop(controller)
        controller.remove_handlers(pad)
        _close(controller)
        return pad


def _close(controller: Controller) -> None:
    # The device is usually gone or half open by now, and its driver may object.
    with suppress(Exception):
        controller.close()
