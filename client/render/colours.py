"""The pencil case."""

from typing import NamedTuple

from levels.schema import Palette
from levels.values import channels


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @classmethod
    def of(cls, code: str) -> "Colour":
        return cls(*channels(code))

    def faded(self, alpha: float) -> "Colour":
        return Colour(self.red, self.green, self.blue, self.alpha * alpha)

    def toward(self, other: "Colour", share: float) -> "Colour":
        red, green, blue, alpha = self
        return Colour(
            red + (other.red - red) * share,
            green + (other.green - green) * share,
            blue + (other.blue - blue) * share,
            alpha + (other.alpha - alpha) * share,
        )


PAPER = Colour.of("#f4ead6")
CARD = Colour.of("#fdf8ec")
WHITE = Colour.of("#fffdf7")
INK = Colour.of("#1e2430")
PENCIL = Colour.of("#6b7280")
STONE = Colour.of("#b4b8bd")
GRAPHITE = Colour.of("#4b515c")
SHADOW = Colour.of("#4a3b22").faded(0.2)
HIGHLIGHTER = Colour.of("#ffe94a").faded(0.5)
STICKY = Colour.of("#fff09a")
TAPE = Colour.of("#d9caa4").faded(0.75)
COFFEE = Colour.of("#b9823f")
DESK = Colour.of("#2b2620")
RED, BLUE, GREEN, ORANGE = map(Colour.of, ("#d1495b", "#2a7fbf", "#3f8f52", "#c9761a"))
# With deuteranopia GREEN is RED, so its seat is told apart by being darker. See docs/access.md.
DEEP_GREEN = Colour.of("#1e7a46")
SEATS = (RED, BLUE, DEEP_GREEN, ORANGE)
YELLOW = Colour.of("#f5cd47")
WOOD = Colour.of("#f0bd7e")
BROWN = Colour.of("#a9794a")
PINK = Colour.of("#f0a9b0")


class Pens(NamedTuple):
    """The colours that change from level to level, and from seat to seat."""

    paper: Colour = PAPER
    ink: Colour = INK
    accent: Colour = BLUE

    @classmethod
    def of(cls, palette: Palette) -> "Pens":
        return cls(*map(Colour.of, (palette.paper, palette.ink, palette.accent)))

    @classmethod
    def of_seat(cls, seat: int) -> "Pens":
        return cls(accent=SEATS[seat])

    @property
    def pale(self) -> Colour:
        return self.accent.toward(WHITE, 0.38 if self.accent == DEEP_GREEN else 0.56)

    def named(self, name: str) -> Colour:
        """A colour as a drawing's data names it."""
        if name.startswith("#"):
            return Colour.of(name)
        colour: Colour = _NAMED.get(name) or getattr(self, name)
        return colour


_NAMED = {
    "pencil": PENCIL,
    "white": WHITE,
    "red": RED,
    "blue": BLUE,
    "green": GREEN,
    "orange": ORANGE,
    "yellow": YELLOW,
    "brown": BROWN,
    "grey": Colour.of("#aab0b8"),
    "pink": PINK,
}
