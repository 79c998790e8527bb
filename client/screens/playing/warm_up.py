"""Loads and sketches what play is going to need, before the frame that needs it."""

import string
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random

from PIL import Image

from client.feel.responses import RESPONSES
from client.render import lettering, puppet
from client.render.canvas import Canvas
from client.render.colours import INK, Pens
from client.render.drawings import book, drawing
from client.render.effects import Effects, blot
from client.render.flourishes import BLOTS, DEMISES, Remains, Spot
from client.render.lettering import Font
from client.render.photos import Photo
from client.render.sketch import shade_mark
from client.screens.showdown import fanfare
from levels.polygons import Box
from levels.schema import Level
from protocol.outfits import Outfit
from protocol.vocabulary import SIDES, HandPose

SLICE_S = 0.0005  # of a frame, after which no further job is begun
MOST_JOBS = 1000  # that wait: a stranger may change clothes without end
BOOKS = ("cast", "flourishes", "things", "showdown", "items", "aids", "assists", "prizes")
ON_A_PLAYER = (("flourishes", "speed-lines"), ("flourishes", "creak"), ("cast", "ketchup"))
LETTERS = string.ascii_letters + string.digits + string.punctuation + "äöüßàçèéêáíñóú¡¿·…"
FACES = sorted(
    {*puppet.OPEN_EYED, "blink", "wheee", puppet.STATUE}
    | {face for it in RESPONSES.values() for face in (it.reflex.face, it.onlookers) if face}
)

Job = Callable[[], object]


class WarmUp:
    """What cannot be cut small is done as the level opens, and the rest a little in each frame."""

    def __init__(self, level: Level) -> None:
        self._level, self._opened = level, False
        self._outfits: dict[int, Outfit] = {}
        self._jobs: list[Job] = [partial(drawing, *each, Pens()) for each in ON_A_PLAYER]
        if level.arena:
            self._jobs += fanfare.sketches()

    def work(self, canvas: Canvas, outfits: Mapping[int, Outfit]) -> None:
        """Call in each frame, before the paper is laid."""
        if not self._opened:
            self._opened = True
            _load(canvas, self._level)
        if outfits != self._outfits:
            for seat, outfit in outfits.items() - self._outfits.items():
                self._jobs += _sketches(seat, outfit)
            self._outfits = dict(outfits)
            del self._jobs[:-MOST_JOBS]
        until = time.perf_counter() + SLICE_S
        while self._jobs and time.perf_counter() < until:
            self._jobs.pop(0)()


def _load(canvas: Canvas, level: Level) -> None:
    kinds = {prop.kind for prop in level.props}
    for name in BOOKS + ("stickers",) * ("parcel" in kinds):
        book(name)
    for font in (Font.BODY, Font.HEADING):  # together, as each upload rebuilds the mipmaps
        for letter in LETTERS:
            lettering.sheet().letter(font, letter)
    if level.arena:
        for letter in "".join(fanfare.calls()):
            lettering.sheet().letter(Font.LOGO, letter)
    # A driver finishes compiling a shader when it is first drawn with.
    if "darkness" in kinds:
        canvas.shade([(shade_mark(0j, 9 + 9j, INK, 1), 0j, 1, 0.0)], [])
    if "camera" in kinds:
        Photo(canvas.context, Image.new("RGB", (4, 4))).paint(canvas, 0j, 9 + 9j, 1, 1.0)
        Image.preinit()


def _sketches(seat: int, outfit: Outfit) -> Iterator[Job]:
    """The soonest needed come first."""
    for pose in HandPose:
        yield from (partial(puppet.mitten, seat, side, pose, outfit) for side in SIDES)
    for face in FACES:
        yield partial(puppet.head, seat, face, outfit)
        yield partial(puppet.pupils, face)
    yield from (partial(blot, seat, variant) for variant in range(BLOTS))
    nowhere, spot = Effects(), Spot(0j, 0.0, Random(0), Box(0, 0, 1, 1), seat, outfit=outfit)
    for flourish in (it for response in RESPONSES.values() for it in response.picture):
        for cause in (-1, *DEMISES) if isinstance(flourish, Remains) else (-1,):
            yield partial(flourish.throw, nowhere, spot._replace(detail=cause))
