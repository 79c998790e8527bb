"""Puts the language and the size of text into force as soon as either setting changes."""

import sys

from client import words
from client.render import faces, lettering
from client.settings import Settings

DRAWERS = ("client.screens.", "client.editor.", "client.render.", "client.input.")


class Typesetter:
    def __init__(self) -> None:
        self._style: tuple[str, float] | None = None

    def follow(self, settings: Settings) -> bool:
        """Says whether there was a change, after which open screens have to be reworded."""
        if self._style == (style := (settings.language, settings.text_size)):
            return False
        self._style = style
        set_style(*style)
        return True


def set_style(language: str, text_size: float) -> None:
    changes = words.choose_language(language), lettering.choose_scale(text_size)
    if any(changes):
        _forget_drawings()


def _forget_drawings() -> None:
    """Every remembered one, so that no new cache can be left out and keep the old words."""
    for name, module in list(sys.modules.items()):
        if name.startswith(DRAWERS) and module not in (lettering, faces):  # theirs are on the GPU
            for member in vars(module).values():
                if hasattr(member, "cache_clear") and member.__module__ == name:
                    member.cache_clear()
