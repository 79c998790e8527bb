"""What a level is called, in a visitor's language."""

import re

import msgspec

from assets.catalogues import LAST_RESORT, catalogue
from levels import daily

PLACE = re.compile(r"w(\d)-0?(\d+)")  # in a campaign level's id


class Title(msgspec.Struct, frozen=True):
    id: str
    name: str
    number: str = ""  # such as 1-2, in the campaign


def title(id_: str, name: str, language: str) -> Title:
    """A shipped level's name is a message key. Any other is text, even a word of the game's."""
    if name not in catalogue(LAST_RESORT).forms:
        return Title(id_, name)
    translate = catalogue(language).translate
    if daily.day_of(id_):
        return Title(id_, f"{translate('Daily challenge')}: {translate(name)}")
    place = PLACE.fullmatch(id_)
    return Title(id_, translate(name), "-".join(place.groups()) if place else "")
