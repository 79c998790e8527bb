"""Prepares Hebrew and Arabic for a pen that sets one letter at a time, from left to right."""

import re
import unicodedata
from functools import cache

_LETTER = "\u0590-\u065f\u066e-\u06ef\u06fa-\u06ff"  # less the digits, which run the other way
_RUN = re.compile(f"[{_LETTER}](?:[{_LETTER} .'-]*[{_LETTER}])?")
# Lam and alef are written as one. Vowel marks do not come between two letters that join.
_MARKED = re.compile("(\u0644[\u0622\u0623\u0625\u0627]|.)([\u064b-\u065f\u0670]*)")
_POSITIONS = (("<isolated>", "<initial>"), ("<final>", "<medial>"))  # joined before, and after
_PRESENTATION_FORMS = range(0xFB50, 0xFEFD)


def as_set(text: str) -> str:
    """The letters to draw, in the order in which they stand on the page."""
    return text if text.isascii() else _RUN.sub(lambda run: _joined(run[0])[::-1], text)


def _joined(run: str) -> str:
    forms, (letters, marks) = _forms(), zip(*_MARKED.findall(run), strict=True)
    joined, before = "", False
    for letter, mark, following in zip(letters, marks, [*letters[1:], ""], strict=True):
        after = (letter, "<initial>") in forms and (following, "<final>") in forms
        joined += forms.get((letter, _POSITIONS[before][after]), letter) + mark
        before = after
    return joined


@cache
def _forms() -> dict[tuple[str, str], str]:
    """Of each Arabic letter, by its position in a word."""
    forms = {}
    for form in map(chr, _PRESENTATION_FORMS):
        position, _, codes = unicodedata.decomposition(form).partition(" ")
        forms["".join(chr(int(code, 16)) for code in codes.split()), position] = form
    return forms
