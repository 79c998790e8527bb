"""Reads the message catalogues, for the game's window and for the relay's pages."""

import gettext
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

CATALOGUES = Path(__file__).parent / "locale"
LAST_RESORT = "en"  # holds the text of the shipped levels' message keys
CONTEXT_END = "\x04"  # gettext's own mark between a context and its message


class Catalogue(NamedTuple):
    forms: dict[str, list[str]]  # of each message: one, or its singular and its plurals
    plural: Callable[[int], int]  # which form suits a count

    def translate(self, message: str) -> str:
        """A message or a level's message key. An unknown one is given as written."""
        forms = self.forms.get(message)
        return forms[0] if forms else message.rpartition(CONTEXT_END)[2]


def catalogue_path(language: str) -> Path:
    return CATALOGUES / language / "LC_MESSAGES" / "bumsrush.po"


def first_spoken(wanted: Iterable[str]) -> str:
    """The first of these languages that has a catalogue."""
    spoken = {folder.name for folder in CATALOGUES.iterdir()}
    return next(filter(spoken.__contains__, wanted), LAST_RESORT)


@cache
def catalogue(language: str) -> Catalogue:
    """With English behind it."""
    own = read_catalogue(catalogue_path(language))
    behind = {} if language == LAST_RESORT else catalogue(LAST_RESORT).forms
    return own._replace(forms=behind | own.forms)


def read_catalogue(path: Path) -> Catalogue:
    """A .po file, less what is untranslated or fuzzy."""
    from babel.messages import pofile  # late: most commands show no translated word

    with path.open("rb") as file:
        entries = pofile.read_po(file)
    forms = {}
    for entry in entries:
        message = entry.id if isinstance(entry.id, str) else entry.id[0]
        strings = [entry.string] if isinstance(entry.string, str) else list(entry.string or [""])
        if message and all(strings) and not entry.fuzzy:
            forms[f"{entry.context}{CONTEXT_END}{message}" if entry.context else message] = strings
    return Catalogue(forms, gettext.c2py(entries.plural_expr))
