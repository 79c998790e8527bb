"""Brings the translations' catalogues up to date with the game, and lists what they lack.

python -m tests.catalogues [--missing LANG]
"""

import argparse
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_file

from assets.catalogues import LAST_RESORT, catalogue_path
from client.editor import forms, stamps
from client.settings import LANGUAGES
from levels.files import replace_whole
from relay.web.files import PHRASE

ROOT = Path(__file__).parents[1]
TRANSLATED = [language for language in LANGUAGES if language != LAST_RESORT]
KEYWORDS = {
    "_": None,
    "N_": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "NP_": ((1, "c"), 2),
    "InviteError": (1,),
}
PLURALS = {"fr": "n > 1"}  # when the second form is used, if not as in English
ENGLISH = "English: "  # starts the comment on a level's message key
HEADER = """\
# Bum's Rush in {name}. Made by a language model, and not reviewed by a speaker.
# `python -m tests.catalogues` keeps this file in order: see docs/languages.md.
msgid ""
msgstr ""
"Project-Id-Version: bumsrush\\n"
"Language: {language}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: nplurals=2; plural=({plurals});\\n"

"""


def read(language: str) -> Catalog:
    path = catalogue_path(language)
    text = path.read_bytes() if path.exists() else b""
    return pofile.read_po(io.BytesIO(text), locale=language, abort_invalid=True)


@cache
def gathered() -> Catalog:
    """Every message of the code and the pages, the editor's words and the levels' keys."""
    template = Catalog()
    for path in [*sorted((ROOT / "client").rglob("*.py")), ROOT / "protocol" / "invites.py"]:
        place = [(path.relative_to(ROOT).as_posix(), None)]
        found = extract_from_file("python", path, KEYWORDS, ["Translators:"], {}, True)
        for _line, message, comments, context in found:
            template.add(message, None, place, auto_comments=comments, context=context)
    for path in sorted((ROOT / "assets" / "web").glob("*.html")):
        for phrase in PHRASE.findall(path.read_text("utf-8")):
            template.add(phrase, None, [(path.relative_to(ROOT).as_posix(), None)])
    for word in sorted(set(map(forms.in_english, _schema_names()))):
        template.add(word, context=forms.SCHEMA_WORD)
    for key in sorted(filter(lambda it: it.id, read(LAST_RESORT)), key=lambda it: it.id):
        template.add(key.id, auto_comments=[ENGLISH + key.string.replace("\n", "\\n")])
    return template


def _schema_names() -> Iterator[str]:
    def keys(form: forms.Form) -> Iterator[str]:
        for member in forms.options(form):
            for key, field in forms.fields(member).items():
                yield key
                yield from keys(field.type)
            if item := getattr(member, "item_type", None):
                yield from keys(item)

    yield from (key for key in keys(forms.LEVEL) if key != "$schema")
    yield from forms.kinds()
    yield from (stamp.name for group in stamps.palette().values() for stamp in group)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's singular and plural, or its one form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def english(message: Message) -> tuple[str, ...]:
    comment = " ".join(message.auto_comments)
    if comment.startswith(ENGLISH):
        return (comment.removeprefix(ENGLISH).replace("\\n", "\n"),)
    return forms_of(message.id)


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


def updated(language: str) -> Catalog:
    """With no leftovers. A level's text is marked fuzzy if its English has changed."""
    old, new = read(language), Catalog(language)
    new.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]  # only the count matters
    for wanted in filter(lambda it: it.id, gathered()):
        message, had = wanted.clone(), old.get(wanted.id, wanted.context)
        message.flags.clear()
        if had and had.pluralizable == message.pluralizable:
            message.string, message.user_comments = had.string, had.user_comments
            reworded = " ".join(english(had)).split() != " ".join(english(message)).split()
            if all(forms_of(had.string)) and (had.fuzzy or reworded):
                message.flags.add("fuzzy")
        new[message.id] = message
    return new


def missing(catalogue: Catalog) -> list[Message]:
    return [it for it in catalogue if it.id and (it.fuzzy or not all(forms_of(it.string)))]


def write(language: str, catalogue: Catalog) -> None:
    """Under a header of our own, because Babel's has dates in it."""
    body, locale = io.BytesIO(), catalogue.locale
    pofile.write_po(body, catalogue, width=200, omit_header=True, include_lineno=False)
    header = HEADER.format(
        name=locale.english_name, language=language, plurals=PLURALS.get(language, "n != 1")
    )
    replace_whole(catalogue_path(language), header.encode() + body.getvalue().rstrip() + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--missing", choices=TRANSLATED, help="list what it lacks; change nothing")
    if language := parser.parse_args().missing:
        for message in missing(updated(language)):
            parts = [message.context, *forms_of(message.id), *english(message)]
            print(*dict.fromkeys(filter(None, parts)), sep=" | ")
        return
    gathered()
    for language in TRANSLATED:
        write(language, catalogue := updated(language))
        print(f"{language}: {len(missing(catalogue))} of {len(catalogue)} missing")


if __name__ == "__main__":
    main()
