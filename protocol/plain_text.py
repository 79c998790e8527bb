"""A peer's text, made safe for one line of a log or of the screen."""

import re
import unicodedata

MAX_NAME = 20  # characters
MAX_DEBRIS = 1000  # characters looked at beyond those kept, so that a huge text costs little

_CONTROLS = {"Cc", "Cf", "Cs"}  # controls, format characters and lone surrogates
# Letters, marks and unassigned code points that draw nothing all the same.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\ufff0-\ufff8\ufffe\uffff\U000e0000-\U000e0fff]"
)


def plain_line(text: str, most: int) -> str:
    """At most `most` characters in NFC, with single spaces and nothing invisible. May be empty."""
    visible = "".join(
        character
        for character in _BLANKS.sub("", text[: most + MAX_DEBRIS])
        if character.isspace() or unicodedata.category(character) not in _CONTROLS
    )
    return unicodedata.normalize("NFC", " ".join(visible.split()))[:most].rstrip()


def plain_name(text: str) -> str:
    return plain_line(text, MAX_NAME)


def same_name(one: str, other: str) -> bool:
    """Of two plain names. A phone's keyboard has its own ideas about capitals."""
    return one.casefold() == other.casefold()
