"""Every word that the player reads comes through here, in their language."""

import gettext
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import assets
from client.system_languages import system_languages

CATALOGUES = Path(assets.__file__).parent / "locale"
LAST_RESORT = "en"  # holds the text of the shipped levels' message keys
CONTEXT_END = "\x04"  # gettext's own mark between a context and its message


class Catalogue(NamedTuple):
    forms: dict[str, list[str]]  # of each message: one, or its singular and its plurals
    plural: Callable[[int], int]  # which form suits a count


def read_catalogue(path: Path) -> Catalogue:
    """A .po file, less what is untranslated or fuzzy."""
    from babel.messages import pofile  # late: most commands show no translated word

    with path.open("rb") as file:
        catalogue = pofile.read_po(file)
    forms = {}
    for entry in catalogue:
        message = entry.id if isinstance(entry.id, str) else entry.id[0]
        strings = [entry.string] if isinstance(entry.string, str) else list(entry.string or [""])
        if message and all(strings) and not entry.fuzzy:
            forms[NP_(str(entry.context), message) if entry.context else message] = strings
    return Catalogue(forms, gettext.c2py(catalogue.plural_expr))


def catalogue_path(language: str) -> Path:
    return CATALOGUES / language / "LC_MESSAGES" / "bumsrush.po"


_chosen = ""


def choose_language(language: str) -> bool:
    """An empty or unknown one means the system's. Says whether that is a change."""
    global _chosen
    if changed := language != _chosen:
        _chosen = language
        _catalogue.cache_clear()
    return changed


@cache
def _catalogue() -> Catalogue:
    wanted = filter(str.isidentifier, [_chosen, *system_languages(), LAST_RESORT])
    language = next(it for it in wanted if catalogue_path(it).is_file())
    if language == LAST_RESORT:
        return _english()
    own = read_catalogue(catalogue_path(language))
    return own._replace(forms=_english().forms | own.forms)


@cache
def _english() -> Catalogue:
    return read_catalogue(catalogue_path(LAST_RESORT))


def in_english(key: str) -> str:
    """What a level's author saw, whatever the player's language."""
    return _english().forms.get(key, [key])[0]


def _(message: str) -> str:
    """The translation of a message or a level's message key. An unknown one is shown as written."""
    forms = _catalogue().forms.get(message)
    return forms[0] if forms else message.rpartition(CONTEXT_END)[2]


def ngettext(one: str, several: str, count: int) -> str:
    """The wording that suits the count, which the caller still has to fill in."""
    forms, plural = _catalogue()
    return forms[one][plural(count)] if one in forms else one if count == 1 else several


def pgettext(context: str, message: str) -> str:
    """For a word with two meanings: `context` tells a translator which this is."""
    return _(NP_(context, message))


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Marks a message in a table for extraction; `_` translates it when it is shown."""
    return message


def NP_(context: str, message: str) -> str:  # noqa: N802 - as N_
    """As `N_`, with a context."""
    return f"{context}{CONTEXT_END}{message}"


def fill_in(text: str, values: Mapping[str, str]) -> str:
    """Replaces each known {name}. Unlike str.format, it is safe on a custom level's text."""
    return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), text)
