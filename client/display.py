"""Finds out whether there is anything to draw on, and says what still works if there is not."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from client.audio.device import hushed
from client.words import _

Opened = TypeVar("Opened")


class DisplayError(Exception):
    """Its text is for the player."""


def has_screen() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def open_display(create: Callable[[], Opened]) -> Opened:
    """Runs `create`, which imports arcade and makes its window."""
    try:
        return create()
    except Exception as error:
        # pyglet has a different error for each platform and missing part, with no common base,
        # and most of them cannot be imported unless that part is there.
        origin = type(error).__module__.partition(".")[0]
        if origin not in ("pyglet", "arcade") and not isinstance(error, ImportError):
            raise
        if type(error).__name__ == "NoSuchDisplayException":
            raise no_screen() from error
        problem = _("Bum's Rush needs OpenGL 3.3, and could not get it: {reason}")
        raise _explained(problem.format(reason=error), with_shot=False) from error


def no_screen() -> DisplayError:
    return _explained(_("Bum's Rush needs a display, and could not open one."), with_shot=True)


def _explained(problem: str, with_shot: bool) -> DisplayError:
    commands = {
        "bumsrush-hostd check LEVEL": _("validates a level"),
        "bumsrush-hostd sim LEVEL": _("plays a level from a script"),
    }
    if with_shot:
        commands["bumsrush shot LEVEL OUT.png"] = _("draws a level to a picture")
    heading = _("These commands, in {folder}, work without it:")
    lines = [f"  {command:<30}{purpose}" for command, purpose in commands.items()]
    return DisplayError(
        "\n".join([problem, heading.format(folder=Path(sys.argv[0]).parent), *lines])
    )


def open_offscreen() -> Any:
    """A hidden window to draw pictures with, whether or not there is a screen."""
    if not has_screen():
        os.environ["ARCADE_HEADLESS"] = "1"

    def open_window() -> Any:
        with hushed():  # importing arcade opens a sound driver
            from client.shot import open_hidden_window

        return open_hidden_window()

    return open_display(open_window)
