"""The parts that a response's picture is made of. Each puts its particles on the page."""

import cmath
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from client.render import puppet
from client.render.colours import HIGHLIGHTER, INK, WHITE, Colour, Pens
from client.render.drawings import drawing
from client.render.effects import Effects, Particle, Splat, blot
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.words import N_, _
from levels.polygons import Box, unit
from protocol.outfits import PLAIN, Outfit
from protocol.vocabulary import MAX_SEATS, Cause

BOOK = "flourishes"
BLOTS = 6
FALL = 1100.0  # px/s²
CRY_POP = 22.0  # 1/s
SUNBEAMS = 12


class Spot(NamedTuple):
    """Where and when something happened, and to whom."""

    at: complex
    now: float
    luck: Random
    page: Box
    seat: int = 0
    head: complex = 0j  # from `at`
    speed: float = 0.0
    detail: int = 0
    level: complex = 1  # the screen's +x, on a page that may have turned
    outfit: Outfit = PLAIN

    def drawing(self, name: str, book: str = BOOK) -> Drawing:
        return drawing(book, name, Pens.of_seat(self.seat))

    def any_way(self) -> complex:
        return cmath.rect(1, self.luck.uniform(0, math.tau))


class Flash(NamedTuple):
    """One drawing that swells where it is. If `aimed`, it points away from the head."""

    name: str
    life: float
    size: float = 1.0
    swell: float = 1.6  # times that size, by the end
    behind: bool = False
    aimed: bool = False

    def throw(self, effects: Effects, spot: Spot) -> None:
        way = (self.aimed and unit(-spot.head)) or spot.any_way()
        drag = 3 / self.life
        effects.add(
            Particle(
                spot.drawing(self.name),
                spot.now,
                self.life,
                spot.at,
                way * self.size,
                drag=drag,
                growth=(self.swell - 1) * drag,
                fade=0.5,
                behind=self.behind,
            )
        )


class Burst(NamedTuple):
    """Bits that are thrown up in a fan, and fall."""

    name: str
    bits: int
    speed: float
    life: float
    book: str = BOOK
    party: bool = False  # in every seat's colour
    drag: float = 1.0
    size: float = 1.0
    start: complex = 0j  # px from the spot
    lean: float = 0.0  # radians clockwise from straight up
    fan: float = 1.35  # radians to each side

    def throw(self, effects: Effects, spot: Spot) -> None:
        between, level = spot.luck.uniform, spot.level
        seats = range(MAX_SEATS) if self.party else [spot.seat]
        pictures = [drawing(self.book, self.name, Pens.of_seat(seat)) for seat in seats]
        at, up = spot.at + self.start * level, -1j * level
        for number in range(self.bits):
            way = cmath.rect(between(0.4, 1), self.lean + between(-self.fan, self.fan))
            effects.add(
                Particle(
                    pictures[number % len(pictures)],
                    spot.now,
                    self.life,
                    at,
                    cmath.rect(self.size * between(0.7, 1.3), number),
                    up * way * self.speed,
                    -up * FALL,
                    self.drag,
                    spin=between(-9, 9),
                )
            )


class Dust(NamedTuple):
    """Puffs that roll out each way along whatever was hit, further from a harder knock."""

    puffs: int = 2

    def throw(self, effects: Effects, spot: Spot) -> None:
        away, force = unit(spot.head) or -1j * spot.level, min(1.0, spot.speed / 1600)
        for number in range(self.puffs):
            along = away * (1j if number % 2 else -1j)
            speed = (260 + 520 * force) * spot.luck.uniform(0.6, 1) / (1 + number // 2 * 0.5)
            effects.add(
                Particle(
                    spot.drawing("dust"),
                    spot.now,
                    0.38,
                    spot.at + along * 16 + away * 6,
                    away * 1j * (0.5 + 0.4 * force),
                    (along + away * 0.2) * speed,
                    drag=8,
                    growth=7,
                    fade=0.6,
                )
            )


class Cry(NamedTuple):
    """A word that pops out, and floats up."""

    text: str
    start: complex = -84j  # px from the spot
    size: float = 1.0
    life: float = 1.0

    def throw(self, effects: Effects, spot: Spot) -> None:
        picture = _lettered(_(self.text), Pens.of_seat(spot.seat).accent)
        at = spot.page.grown(-70 * self.size).nearest(spot.at + self.start * spot.level)
        turn = spot.level * cmath.rect(0.4 * self.size, spot.luck.uniform(-0.2, 0.1))
        lift = -40j * CRY_POP * spot.level
        effects.add(
            Particle(picture, spot.now, self.life, at, turn, 0j, lift, CRY_POP, 1.5 * CRY_POP)
        )


class Sunburst(NamedTuple):
    """Highlighter rays that fan out behind everyone. Only a peak has them."""

    life: float = 1.9
    size: float = 1.0

    def throw(self, effects: Effects, spot: Spot) -> None:
        small = spot.any_way() * self.size / 10
        rays = Particle(sunburst(), spot.now, self.life, spot.at, small, drag=7, growth=63)
        effects.add(replace(rays, spin=0.2, behind=True))


class Demise(NamedTuple):
    cry: str
    remains: str = ""  # a drawing in the cast's book, in place of a blot
    debris: tuple[str, str] = (BOOK, "droplet")  # a book, and a drawing in it


DEMISES: dict[int, Demise] = {
    Cause.VOID: Demise(N_("sploosh!")),
    Cause.CRUSHED: Demise(N_("squish!"), "pancake"),
    Cause.LASER: Demise(N_("zzap!"), "sliced", ("cast", "spark")),
    Cause.SAW: Demise(N_("shrrred!"), "shredded", ("cast", "shaving")),
    Cause.HEAT: Demise(N_("toast!"), "toast", ("cast", "ash")),
    Cause.TIDE: Demise(N_("glug!"), "washed-out", ("cast", "bubble")),
}
SPLATTED = Demise(N_("splat!"))  # any other way


class Remains(NamedTuple):
    """The head is held where it was struck, and then becomes what its death makes of it."""

    hold: float

    def throw(self, effects: Effects, spot: Spot) -> None:
        cry, remains, (book, debris) = DEMISES.get(spot.detail, SPLATTED)
        struck = puppet.head(spot.seat, "stunned", spot.outfit)
        Flash("flash", 1.3 * self.hold, 1.8, 1.4, behind=True).throw(effects, spot)
        effects.add(Particle(struck, spot.now, self.hold, spot.at, spot.level * 1.2, fade=0.01))
        spot = spot._replace(now=spot.now + self.hold)
        if remains:
            picture, turn = spot.drawing(remains, "cast"), spot.luck.uniform(-0.25, 0.25)
        else:
            picture, turn = blot(spot.seat, spot.luck.randrange(BLOTS)), spot.luck.uniform(-1, 1)
        effects.splats.append(Splat(picture, spot.now, spot.at, cmath.rect(1, turn)))
        throw((Burst(debris, 10, 680, 0.7, book), Cry(cry)), effects, spot)


Flourish = Flash | Burst | Dust | Cry | Sunburst | Remains


def throw(flourishes: Iterable[Flourish], effects: Effects, spot: Spot) -> None:
    for flourish in flourishes:
        flourish.throw(effects, spot)


@lru_cache(maxsize=64)
def _lettered(text: str, colour: Colour) -> Drawing:
    """Edged in white, so that it shows on any paper."""
    sketch = Sketch()
    for edge in (2 + 2j, -2 + 2j, -2 - 2j, 2 - 2j):
        sketch.text(text, edge, 54, WHITE, Font.HEADING)
    sketch.text(text, 0j, 54, colour.toward(INK, 0.2), Font.HEADING)
    return sketch.done()


@cache
def sunburst() -> Drawing:
    sketch = Sketch("sunburst")
    for ray in range(SUNBEAMS):
        way, reach = cmath.rect(1, math.tau * ray / SUNBEAMS), 430 if ray % 2 else 330
        corners = [70 - 7j, reach - 0.09j * reach, reach * 0.94, reach + 0.09j * reach, 70 + 7j]
        sketch.fill([way * corner for corner in corners], HIGHLIGHTER.faded(0.9))
    return sketch.done()
