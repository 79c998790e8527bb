"""The sheet that each world is drawn on. A level's palette gives its colour."""

from typing import NamedTuple

from client.render.colours import Colour

UNRULED = 1e7  # px between lines: the nearest is far off any page
_NONE = Colour(0, 0, 0, 0)


class Paper(NamedTuple):
    rule: Colour = _NONE
    spacing: tuple[float, float] = (UNRULED, UNRULED)  # px between upright rules, and level ones
    margin: Colour = _NONE
    stain: Colour = _NONE
    stain_size: float = 145.0  # px
    fibre: float = 0.028
    clouding: float = 0.022
    punched: bool = False
    weedy: bool = True  # out of doors, where grass grows on the land


def _pen(code: str, strength: float = 1.0) -> Colour:
    return Colour.of(code).faded(strength)


EXERCISE_BOOK = Paper(_pen("#a8bfd4"), (UNRULED, 54), _pen("#e299a3"), punched=True)
PAPERS = {
    1: EXERCISE_BOOK,
    # A recipe card, spotted with grease
    2: Paper(
        _pen("#e3a99a", 0.8), (UNRULED, 72), _pen("#7fa9cf"), _pen("#e6b95c", 0.2), 210, weedy=False
    ),
    # A poster's newsprint, in broad columns
    3: Paper(_pen("#e8a24c", 0.75), (160, UNRULED), stain=_pen("#f7d56b", 0.16), stain_size=520),
    # Parchment
    4: Paper(stain=_pen("#a9824c", 0.17), stain_size=190, fibre=0.06, clouding=0.05),
    # Rice paper, with an ink wash
    5: Paper(stain=_pen("#5c6470", 0.13), stain_size=640, fibre=0.05),
    # Cartridge paper, smudged with chalk
    6: Paper(stain=_pen("#a9c9ea", 0.26), stain_size=330, fibre=0.04, clouding=0.0, weedy=False),
    # Graph paper
    7: Paper(_pen("#8ea3b5", 0.8), (48, 48), clouding=0.012, punched=True, weedy=False),
    # Sugar paper
    8: Paper(stain=_pen("#4b2a73", 0.22), stain_size=420, fibre=0.42, clouding=0.1, weedy=False),
}
