"""Every word that the player reads comes through here, in their language."""

import gettext
import io
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from babel.messages import mofile, pofile

import assets

CATALOGUES = Path(assets.__file__).parent / "locale"
LAST_RESORT = "en"  # holds the text of the shipped levels' message keys
CONTEXT_END = "\x04"  # gettext's own mark between a context and its message


def read_catalogues(languages: Sequence[str], folder: Path) -> gettext.NullTranslations:
    """Compiles as it reads, so that there is no binary file to fall out of date."""
    chain = gettext.NullTranslations()
    for language in dict.fromkeys([*languages, LAST_RESORT]):
        source = folder / language / "LC_MESSAGES" / "bumsrush.po"
        if source.is_file():
            compiled = io.BytesIO()
            mofile.write_mo(compiled, pofile.read_po(io.BytesIO(source.read_bytes())))
            chain.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))
    return chain


def preferred_languages() -> list[str]:
    """As gettext reads the environment: `de_AT.UTF-8` asks for `de_AT`, then `de`."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    names = re.findall(r"(?:^|:)(\w+)", next(filter(None, settings), ""))
    return [language for name in names for language in (name, name.partition("_")[0])]


@cache
def _catalogue() -> gettext.NullTranslations:
    return read_catalogues(preferred_languages(), CATALOGUES)


def _(message: str) -> str:
    """The translation of a message or a level's message key. An unknown one is shown as written."""
    return _catalogue().gettext(message).rpartition(CONTEXT_END)[2] if message else ""


def ngettext(one: str, several: str, count: int) -> str:
    """The wording that suits the count, which the caller still has to fill in."""
    return _catalogue().ngettext(one, several, count)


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
