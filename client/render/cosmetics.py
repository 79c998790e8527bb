"""Each thing that can be worn, by itself: its name, and its picture for a wardrobe."""

import cmath
from functools import lru_cache

from client.render import costume, sleeves
from client.render.colours import Pens
from client.render.drawings import Element, Placing, book, drawing, extent, sketched
from client.render.inks import ink_of
from client.render.puppet import head, pupils
from client.render.sketch import Drawing
from client.words import N_, _
from protocol.outfits import PLAIN, Outfit
from protocol.vocabulary import LEFT, RIGHT

SWATCH = 84.0  # px, across and down
MAX_ENLARGEMENT = 1.5
SQUIGGLE = (
    (-38 + 35j, -26 + 24j, -14 + 28j, -2 + 34j),
    (-2 + 34j, 10 + 40j, 26 + 41j, 38 + 29j),
)

NAMES = {
    "head": {
        "biro": N_("Good old Biro"),
        "eraser": N_("Well-chewed eraser"),
        "sharpener": N_("Sharp thinker"),
        "staple": N_("Staple diet"),
        "paper-plane": N_("Frequent flyer"),
        "teacup": N_("Storm in a teacup"),
        "whisk": N_("Whisk taker"),
        "balloon": N_("Airhead"),
        "lightbulb": N_("Bright idea"),
        "helm": N_("Sir Clanksalot"),
        "inkpot": N_("Leaky inkpot"),
        "shuriken": N_("Throwing star pupil"),
        "snowball": N_("Snowball's chance"),
        "helmet": N_("Space cadet"),
        "speaker": N_("Loudmouth"),
        "inkblot": N_("Inkblot the cat"),
    },
    "hat": {
        "none": N_("Nothing on top"),
        "sailor-hat": N_("Ahoy there"),
        "chef-hat": N_("Yes, chef!"),
        "top-hat": N_("Frightfully top hat"),
        "headband": N_("Training montage"),
        "bobble-hat": N_("Gran's bobble hat"),
        "headphones": N_("Can't hear you"),
        "souwester": N_("Drizzle-proof sou'wester"),
        "snorkel": N_("Puddle snorkel"),
        "paper-boat": N_("Homework boat"),
        "colander": N_("Under some strain"),
        "saucepan": N_("Saucy saucepan"),
        "cupcake": N_("Cherry on top"),
        "clown-wig": N_("Class clown"),
        "jester": N_("Nobody's fool"),
        "feather-plume": N_("Feather in your cap"),
        "viking": N_("Part-time Viking"),
        "wizard": N_("Spelling hat"),
        "portcullis": N_("Mind the portcullis"),
        "topknot": N_("Tip-top topknot"),
        "lily-pad": N_("Lily pad, with lodger"),
        "noodle-bowl": N_("Use your noodle"),
        "antlers": N_("Oh deer"),
        "earmuffs": N_("Toasty earmuffs"),
        "icicles": N_("Brain freeze"),
        "satellite": N_("Good reception"),
        "bandage": N_("Only a scratch"),
        "planet-ring": N_("Centre of the universe"),
        "mohawk": N_("Detention mohawk"),
        "glitter-ball": N_("Personal disco"),
        "lampshade": N_("Life of the party"),
        "party-hat": N_("Somebody's birthday"),
        "traffic-cone": N_("Borrowed traffic cone"),
        "sticky-note": N_("Note to self"),
        "halo": N_("It wasn't me"),
        "bent-crown": N_("Slightly sat-on crown"),
    },
    "gloves": {
        "mitten": N_("Trusty mittens"),
        "oven-mitt": N_("Too hot to handle"),
        "boxing": N_("The old one-two"),
        "rubber": N_("Washing-up gloves"),
        "gauntlet": N_("Thrown-down gauntlets"),
        "tabi": N_("Sneaky ninja wraps"),
        "bubble-wrap": N_("Handle with care"),
        "claw": N_("Feeling crabby"),
        "ski": N_("Off-piste paws"),
        "space": N_("One small grab"),
        "sock-puppet": N_("Socks with opinions"),
        "foam-finger": N_("Number one fan"),
    },
    "ink": {
        "seat": N_("Whichever pen is free"),
        "red": N_("Seeing red"),
        "blue": N_("Out of the blue"),
        "green": N_("Green with envy"),
        "orange": N_("Freshly squeezed"),
        "highlighter": N_("Important highlighter"),
        "pencil": N_("Rough draft"),
        "correction": N_("See me after class"),
        "gel": N_("Best sparkly gel pen"),
        "invisible": N_("Invisible ink"),
        "crayon": N_("Half-eaten crayon"),
        "gold": N_("Good as gold"),
    },
}


def cosmetic_name(slot: str, id: str) -> str:
    return _(NAMES[slot][_known(slot, id)])


@lru_cache(maxsize=256)
def swatch(slot: str, id: str, seat: int = 0) -> Drawing:
    """The thing alone, round the origin."""
    id = _known(slot, id)
    if slot == "head":
        return head(seat, "calm", Outfit(head=id)) + pupils("calm")
    return {"hat": _hat, "gloves": _pair, "ink": _blot}[slot](id, seat)


def _hat(id: str, seat: int) -> Drawing:
    hat = costume.hats()[id]
    elements = [*hat.behind, *hat.front] or book("cast")["bare-peg"]
    return sketched(elements, id, Pens.of_seat(seat), _fitted(elements))


def _pair(id: str, seat: int) -> Drawing:
    """Fingers up, and thumbs inward."""
    glove = costume.glove(id, "open")
    box = extent(glove)
    up = cmath.rect(min(SWATCH * 0.45 / box.size.imag, SWATCH / box.size.real), -cmath.pi / 2)
    hands = []
    for side, outward in ((LEFT, -1), (RIGHT, 1)):
        axes = Placing(0j, up, abs(up) * outward)
        at = outward * SWATCH / 4 - axes.point(box.centre)
        hands.append(sketched(glove, id, costume.glove_pens(seat, side), axes._replace(at=at)))
    return b"".join(hands)


def _blot(id: str, seat: int) -> Drawing:
    ink, above = ink_of(seat, id), Placing(-9j)
    blot = [*ink.applied(book("cast")["ink-blot"]), *costume.flourish(ink)]
    arm = sleeves.sleeve(SQUIGGLE, ink, RIGHT, 0.0, 1.0)
    # The seat's own ink shows all four that it may turn out to be.
    pens = drawing("cast", "four-pens", Pens()) if id == PLAIN.ink else b""
    return arm + sketched(blot, id, ink.pens, above) + pens


def _fitted(elements: list[Element]) -> Placing:
    box = extent(elements)
    scale = min(MAX_ENLARGEMENT, SWATCH / max(box.size.real, box.size.imag))
    return Placing.turned(-box.centre * scale, scale)


def _known(slot: str, id: str) -> str:
    return id if id in NAMES[slot] else getattr(PLAIN, slot)
