"""What a player can wear. None of it touches the physics."""

from functools import lru_cache
from typing import Annotated

import msgspec

HEADS = (
    *("biro", "eraser", "sharpener", "staple", "paper-plane", "teacup", "whisk", "balloon"),
    *("lightbulb", "helm", "inkpot", "shuriken", "snowball", "helmet", "speaker", "inkblot"),
)
HATS = (
    "none",
    *("sailor-hat", "chef-hat", "top-hat", "headband", "bobble-hat", "headphones"),
    *("souwester", "snorkel", "paper-boat", "colander", "saucepan", "cupcake"),
    *("clown-wig", "jester", "feather-plume", "viking", "wizard", "portcullis"),
    *("topknot", "lily-pad", "noodle-bowl", "antlers", "earmuffs", "icicles"),
    *("satellite", "bandage", "planet-ring", "mohawk", "glitter-ball", "lampshade"),
    *("party-hat", "traffic-cone", "sticky-note", "halo", "bent-crown"),
)
GLOVES = (
    *("mitten", "oven-mitt", "boxing", "rubber", "gauntlet", "tabi", "bubble-wrap", "claw"),
    *("ski", "space", "sock-puppet", "foam-finger"),
)
INKS = (
    *("seat", "red", "blue", "green", "orange"),
    *("highlighter", "pencil", "correction", "gel", "invisible", "crayon", "gold"),
)
SLOTS = {"head": HEADS, "hat": HATS, "gloves": GLOVES, "ink": INKS}

_Id = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9-]{1,24}\Z")]


class Outfit(msgspec.Struct, frozen=True):
    head: _Id = HEADS[0]
    hat: _Id = HATS[0]
    gloves: _Id = GLOVES[0]
    ink: _Id = INKS[0]  # of whichever seat the player has

    def known(self) -> "Outfit":
        """With the plain thing in place of any that only a later version can draw."""
        return _known(self)


PLAIN = Outfit()


@lru_cache(maxsize=64)
def _known(outfit: Outfit) -> Outfit:
    worn = {slot: getattr(outfit, slot) for slot in SLOTS}
    return Outfit(**{slot: id_ for slot, id_ in worn.items() if id_ in SLOTS[slot]})
