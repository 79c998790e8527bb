"""Every word that the player reads comes through here, in their language."""

import re
from collections.abc import Mapping
from functools import cache

from assets.catalogues import CONTEXT_END, LAST_RESORT, Catalogue, catalogue, first_spoken
from client.system_languages import system_languages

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
    return catalogue(first_spoken([_chosen, *system_languages()]))


def in_english(key: str) -> str:
    """What a level's author saw, whatever the player's language."""
    return catalogue(LAST_RESORT).forms.get(key, [key])[0]


def _(message: str) -> str:
    """The translation of a message or a level's message key. An unknown one is shown as written."""
    return _catalogue().translate(message)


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
