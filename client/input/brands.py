"""What each make of pad prints on its buttons, and how to tell the makes apart."""

import re
from typing import NamedTuple

from client.input.device import Labels
from client.words import N_, _


class Brand(NamedTuple):
    vendor: str | None  # the USB vendor id, in hexadecimal
    names: str  # a pattern for the pads of other makers that copy its buttons
    title: str
    triggers: tuple[str, str]
    south: str
    east: str
    west: str
    north: str
    back: str
    start: str

    def labels(self) -> Labels:
        return Labels(
            device=_(self.title),
            aim=_("Stick"),
            left=self.triggers[0],
            right=self.triggers[1],
            use=_(self.east),
            drop=_(self.west),
            respawn=_(self.back),
            holler=_(self.south),
            emotes=_("D-pad"),
            pause=_(self.start),
            confirm=_(self.south),
            back=_(self.east),
            join=_(self.south),
            accept=_(self.north),
        )


# fmt: off
XBOX = Brand("045e", r"x-?box|xinput", N_("Xbox pad"),
             ("LT", "RT"), "A", "B", "X", "Y", N_("View"), N_("Menu"))
PLAYSTATION = Brand("054c", r"playstation|dual(shock|sense)|\bps[345]\b", N_("PlayStation pad"),
                    ("L2", "R2"), N_("Cross"), N_("Circle"), N_("Square"), N_("Triangle"),
                    N_("Share"), N_("Options"))
NINTENDO = Brand("057e", r"nintendo|switch|joy-?con", N_("Nintendo pad"),
                 ("ZL", "ZR"), "B", "A", "Y", "X", N_("Minus"), N_("Plus"))
GENERIC = Brand(None, "", N_("Gamepad"),
                ("LT", "RT"), "A", "B", "X", "Y", N_("Select"), N_("Start"))
# fmt: on
BRANDS = (XBOX, PLAYSTATION, NINTENDO, GENERIC)


def brand_of(guid: str, name: str) -> Brand:
    """pyglet's own `Controller.type` knows only two product ids, and only on Linux."""
    vendor = (guid[10:12] + guid[8:10]).lower()  # little-endian, in an SDL GUID
    by_vendor = (brand for brand in BRANDS if brand.vendor == vendor)
    by_name = (brand for brand in BRANDS if re.search(brand.names, name, re.IGNORECASE))
    return next(by_vendor, None) or next(by_name)
