"""The sticker that each parcel holds, and its name."""

from functools import lru_cache

from client.render import lettering, stationery
from client.render.colours import INK, PENCIL, SHADOW, STICKY, WHITE, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.words import N_, _

RADIUS = 45.0  # px
STAND_IN = "stand-in"
NAMES = {
    "anchor": N_("Anchors Aweigh"),
    "sailor-hat": N_("Sailor's Hat"),
    "bottle": N_("Message in a Bottle"),
    "crab": N_("Sideways Sid"),
    "lifebuoy": N_("Oh Buoy"),
    "chef-hat": N_("Yes, Chef"),
    "fried-egg": N_("Sunny Side Up"),
    "ketchup": N_("Saucy"),
    "sushi": N_("On a Roll"),
    "carrot": N_("One of Five a Day"),
    "top-hat": N_("Ringmaster"),
    "balloon": N_("Full of Hot Air"),
    "popcorn": N_("Front Row Snack"),
    "big-top": N_("The Big Top"),
    "bow-tie": N_("Clown About Town"),
    "crown": N_("Heavy Is the Head"),
    "shield": N_("Coat of Arms"),
    "sword": N_("Mightier Than the Pen"),
    "turret": N_("For Keeps"),
    "goblet": N_("Wholly Grail"),
    "shuriken": N_("Star Pupil"),
    "ninja": N_("Nobody Here"),
    "paper-lantern": N_("Night Light"),
    "folding-fan": N_("Biggest Fan"),
    "bonsai": N_("Small Talk"),
    "bobble-hat": N_("Bobble Hat"),
    "snowman": N_("Cold Shoulder"),
    "snowflake": N_("One of a Kind"),
    "cocoa": N_("Summit Cocoa"),
    "summit": N_("Peak Performance"),
    "rocket": N_("Not Rocket Science"),
    "planet": N_("Put a Ring on It"),
    "saucer": N_("Just Visiting"),
    "alien": N_("Little Green Friend"),
    "comet": N_("Back in a Century"),
    "headphones": N_("Silent Disco"),
    "glitter-ball": N_("Time to Reflect"),
    "cassette": N_("Mixtape"),
    "shades": N_("Too Cool for School"),
    "highlighter": N_("The Highlight"),
    STAND_IN: N_("Mystery Sticker"),
}


def sticker_name(parcel_id: str) -> str:
    return _(NAMES[_known(parcel_id)])


@lru_cache(maxsize=64)
def sticker(parcel_id: str) -> Drawing:
    """On its own round of white, so that it looks the same on any paper."""
    sketch, radii = Sketch(), RADIUS * (1 + 1j)
    sketch.disc(3 + 4j, radii, SHADOW)
    sketch.disc(0j, radii, WHITE)
    sketch.ring(0j, radii, PENCIL.faded(0.5), 1.4)
    return sketch.done() + drawing("stickers", _known(parcel_id), Pens())


@lru_cache(maxsize=64)
def name_slip(name: str, align: float = 0.5) -> Drawing:
    """The origin is `align` of the way along it."""
    sketch, width = Sketch(), lettering.measure(name, 36, Font.HEADING) + 40
    middle = complex(width * (0.5 - align))
    stationery.card(sketch, middle, complex(width, 44), 0, STICKY)
    sketch.text(name, middle - 3, 36, INK, Font.HEADING)
    return sketch.done()


def _known(parcel_id: str) -> str:
    return parcel_id if parcel_id in NAMES else STAND_IN
