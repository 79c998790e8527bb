"""What each make of pad prints on its buttons, and how to tell the makes apart."""

import re
from typing import NamedTuple

from client.input import padmap
from client.input.actions import QUICK_SHOUTS, UNBOUND, Action, ActionMap, Input
from client.input.device import Labels
from client.words import N_, NP_, _

PRINTED = (*padmap.TRIGGERS, "leftshoulder", "rightshoulder", "a", "b", "x", "y", "back", "start")
ON_EVERY_PAD = {
    "leftstick": N_("Left stick"),
    "rightstick": N_("Right stick"),
    "leftthumb": N_("Click LS"),
    "rightthumb": N_("Click RS"),
    "dpup": N_("D-pad up"),
    "dpdown": N_("D-pad down"),
    "dpleft": N_("D-pad left"),
    "dpright": N_("D-pad right"),
}


class Brand(NamedTuple):
    vendor: str | None  # the USB vendor id, in hexadecimal
    names: str  # a pattern for the pads of other makers that copy its buttons
    title: str
    legends: tuple[str, ...]  # in the order of PRINTED

    def name(self, pressed: Input) -> str:
        return _(ON_EVERY_PAD.get(str(pressed)) or self.legends[PRINTED.index(pressed)])

    def labels(self, actions: ActionMap = padmap.USUAL, split: bool = False) -> Labels:
        def first(action: Action) -> str:
            return self.name(actions[action][0]) if actions[action] else _(UNBOUND)

        either = _("Both sticks") if split else _("Stick")
        one_stick = len(actions[Action.STICK] + actions[Action.SECOND_STICK]) == 1
        shouts = [actions[it][0] for it in QUICK_SHOUTS if actions[it]]
        on_dpad = set(shouts) == set(padmap.DPAD.values())
        return Labels(
            device=_(self.title),
            aim=first(Action.STICK) if one_stick else either,
            left=first(Action.LEFT_HAND),
            right=first(Action.RIGHT_HAND),
            use=first(Action.USE),
            drop=first(Action.DROP),
            respawn=first(Action.GIVE_UP),
            holler=first(Action.HOLLER),
            emotes=_("D-pad") if on_dpad else "/".join(map(self.name, shouts)) or _(UNBOUND),
            tags=first(Action.NAME_TAGS),
            pause=first(Action.PAUSE),
            confirm=self.name("a"),
            back=self.name("b"),
            join=self.name("a"),
            accept=first(Action.ACCEPT),
            erase=self.name("x"),
            submit=self.name(padmap.START),
        )


# fmt: off
BRANDS = {
    "xbox": Brand("045e", r"x-?box|xinput", N_("Xbox pad"), (
        "LT", "RT", "LB", "RB", "A", "B", "X", "Y",
        NP_("pad button", "View"), NP_("pad button", "Menu"))),
    "playstation": Brand(
        "054c", r"playstation|dual(shock|sense)|\bps[345]\b", N_("PlayStation pad"), (
        "L2", "R2", "L1", "R1", NP_("pad button", "Cross"), NP_("pad button", "Circle"),
        NP_("pad button", "Square"), NP_("pad button", "Triangle"),
        NP_("pad button", "Share"), NP_("pad button", "Options"))),
    "nintendo": Brand("057e", r"nintendo|switch|joy-?con", N_("Nintendo pad"), (
        "ZL", "ZR", "L", "R", "B", "A", "Y", "X",
        NP_("pad button", "Minus"), NP_("pad button", "Plus"))),
    "generic": Brand(None, "", N_("Gamepad"), (
        "LT", "RT", "LB", "RB", "A", "B", "X", "Y",
        NP_("pad button", "Select"), NP_("pad button", "Start"))),
}
# fmt: on
GENERIC = BRANDS["generic"]


def brand_of(guid: str, name: str) -> Brand:
    """pyglet's own `Controller.type` knows only two product ids, and only on Linux."""
    vendor = (guid[10:12] + guid[8:10]).lower()  # little-endian, in an SDL GUID
    by_vendor = (brand for brand in BRANDS.values() if brand.vendor == vendor)
    by_name = (brand for brand in BRANDS.values() if re.search(brand.names, name, re.IGNORECASE))
    return next(by_vendor, None) or next(by_name)
