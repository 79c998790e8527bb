"""Puts an outfit together from the heads, hats and gloves in assets/drawings."""

import cmath
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

import msgspec
from msgspec.structs import replace

from client.render.colours import GRAPHITE, SEATS, STONE, WHITE, Colour, Pens
from client.render.drawings import AS_DRAWN, Element, Placing, book, drawing, extent, read, sketched
from client.render.inks import RIM, RIM_WIDTH, Ink, ink_of
from client.render.sketch import Drawing
from protocol.outfits import PLAIN, Outfit
from protocol.vocabulary import HEAD_RADIUS, LEFT

Elements = tuple[Element, ...]
STONE_PENS = Pens(ink=GRAPHITE, accent=STONE)
STONE_SHADES = ("#8e949c", "#aeb2b8", "#c9cbcd", "#dddedf")  # from the darkest


class Head(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    shape: Elements = ()
    tuft: Elements = ()  # what a hat takes the place of
    crown: tuple[float, float] = (0, -HEAD_RADIUS)  # where a hat sits
    tilt: float = 0.0  # degrees clockwise, of a hat
    ears: float = HEAD_RADIUS  # px from the middle to each side


class Hat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    front: Elements = ()
    behind: Elements = ()
    worn: Literal["on top", "round", "on the face"] = "on top"
    shows_tuft: bool = False


@cache
def heads() -> dict[str, Head]:
    return msgspec.convert(read("heads"), dict[str, Head])


@cache
def hats() -> dict[str, Hat]:
    return msgspec.convert(read("hats"), dict[str, Hat])


@cache
def _gloves() -> dict[str, dict[str, Elements]]:
    return msgspec.convert(read("gloves"), dict[str, dict[str, Elements]])


def rise(head_id: str) -> complex:
    """From a plain head's crown to this one's."""
    return complex(*heads().get(head_id, Head()).crown) + HEAD_RADIUS * 1j


def top_and_bottom(outfit: Outfit) -> tuple[float, float]:
    """Of a head and its hat, from the middle of the head."""
    head, hat = heads()[outfit.head], hats()[outfit.hat]
    parts = ((head.shape + head.tuft, AS_DRAWN), (hat.behind + hat.front, _fit(hat, head)))
    heights = [-HEAD_RADIUS, HEAD_RADIUS]
    for elements, placing in parts:
        if elements:
            box = extent(elements)
            heights += [
                placing.point(box.centre + way * box.size.imag).imag for way in (-0.5j, 0.5j)
            ]
    return min(heights), max(heights)


@lru_cache(maxsize=64)
def faceless(seat: int, outfit: Outfit) -> Drawing:
    """A head and its hat. The seat's mark goes on last, so that nothing hides it."""
    head, hat, ink = heads()[outfit.head], hats()[outfit.hat], ink_of(seat, outfit.ink)
    shape, seed, tuft, tuft_seed = head.shape, outfit.head, head.tuft, outfit.head
    if outfit.head == PLAIN.head:
        seed, tuft_seed = "skull", f"hair-{seat}"
        shape, tuft = tuple(book("cast")[seed]), tuple(book("cast")[tuft_seed])
    fit = _fit(hat, head)
    layers = [
        (hat.behind, outfit.hat, fit),
        (ink.applied(shape), seed, AS_DRAWN),
        (ink.applied(tuft if hat.shows_tuft else ()), tuft_seed, AS_DRAWN),
        (flourish(ink), outfit.ink, AS_DRAWN),
        (hat.front, outfit.hat, fit),
    ]
    drawn = b"".join(sketched(elements, seed, ink.pens, at) for elements, seed, at in layers)
    mark = drawing("cast", f"mark-{seat}", Pens.of_seat(seat))
    if replace(outfit, gloves=PLAIN.gloves) == PLAIN:
        return drawn + mark
    rims = b"".join(_rim(*layer) for layer in layers)
    return rims + drawn + _rim(book("cast")[f"mark-{seat}"], f"mark-{seat}", AS_DRAWN) + mark


def face(seat: int, name: str, ink_id: str) -> Drawing:
    """An expression, which has the bare paper behind it if the ink is invisible."""
    rim = _rim(book("cast")[name], name, AS_DRAWN) if ink_of(seat, ink_id).hollow else b""
    return rim + drawing("cast", name, Pens.of_seat(seat))


def flourish(ink: Ink) -> list[Element]:
    return book("cast")[ink.flourish] if ink.flourish else []


def bust(seat: int, head_id: str) -> Drawing:
    if head_id == PLAIN.head:
        return b"".join(drawing("cast", part, STONE_PENS) for part in ("stone", f"hair-{seat}"))
    head = heads()[head_id]
    return sketched(map(_carved, head.shape + head.tuft), head_id, STONE_PENS)


def glove(id: str, pose: str) -> list[Element]:
    if id == PLAIN.gloves:
        return book("cast")[pose]
    parts, sparks = _gloves()[id], book("cast")["glove-sparks"] if pose == "reaching" else []
    return [*sparks, *parts[pose], *parts["cuff"]]


def glove_pens(seat: int, side: int) -> Pens:
    return Pens(accent=WHITE if side == LEFT else SEATS[seat])


def stone_glove(id: str, pose: str) -> Drawing:
    elements = glove(id, pose)
    return sketched(elements if id == PLAIN.gloves else map(_carved, elements), pose, STONE_PENS)


def _fit(hat: Hat, head: Head) -> Placing:
    crown = complex(*head.crown)
    if hat.worn == "on top":
        return Placing.turned(crown, cmath.rect(1, math.radians(head.tilt)))
    if hat.worn == "round":
        return Placing(0j, head.ears / HEAD_RADIUS, crown.imag * -1j / HEAD_RADIUS)
    return AS_DRAWN


def _rim(elements: Iterable[Element], seed: str, placing: Placing) -> Drawing:
    pale = (
        replace(
            it, fill=None, pen="ink", grain=0.0, width=RIM_WIDTH + it.width * (it.pen != "none")
        )
        for it in elements
        if "ink" in (it.pen, it.fill)
    )
    return sketched(pale, seed, Pens(ink=RIM), placing)


def _carved(element: Element) -> Element:
    fill = element.fill and _stone_shade(STONE_PENS.named(element.fill))
    pen = element.pen if element.pen in ("ink", "none") else None
    return replace(
        element, fill=fill, lines=None, pen=pen or _stone_shade(STONE_PENS.named(element.pen))
    )


def _stone_shade(colour: Colour) -> str:
    lightness = sum(colour[:3]) / 3
    return STONE_SHADES[sum(lightness > step for step in (0.4, 0.7, 0.92))]
