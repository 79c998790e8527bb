"""What every item's picture does: beckon, ride along, fade away, and say which button works it."""

import cmath
import math
from functools import lru_cache

from client.render import lettering, stationery
from client.render.canvas import Canvas
from client.render.colours import INK, STICKY, WHITE, Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch
from client.render.toys.picture import Easel, Picture, Sight
from client.words import _
from levels.items import Carriage
from protocol.packets import Event
from protocol.vocabulary import EventKind, Mode

PROMPT_SIZE = 27.0  # px
PROMPT_WIDTH = 260.0  # px, at most
FLOURISH_S = 0.6
FAINTEST = 0.25  # of its opacity, just before a loose item goes back


class ItemPicture:
    """A kind overrides `paint_item` to move, and `paint_carried` or `flourish` to add to it."""

    radius: float | None = 320.0  # px: with its prompt
    verb = ""  # what Use does with it

    def __init__(self, art: Drawing, easel: Easel) -> None:
        self.art, self.easel = art, easel
        self._glint = drawing("things", "glint", easel.pens)
        self._home = easel.layout.parts[easel.layout.toy_spans[easel.number].start].rest[0]
        self._heard: tuple[Event, float] | None = None

    def picture(self) -> Picture:
        return Picture(under=self._under, over=self._over, radius=self.radius, hear=self._hear)

    def paint_item(self, canvas: Canvas, sight: Sight, turn: complex, opacity: float) -> None:
        canvas.put(self.art, sight.poses[0][0], turn, opacity)

    def paint_carried(self, canvas: Canvas, sight: Sight, carriage: Carriage) -> None:
        """Over the players."""

    def flourish(self, canvas: Canvas, sight: Sight, event: Event, share: float) -> None:
        """After it is used, as `share` runs from 0 to 1."""

    def _hear(self, event: Event, now: float) -> None:
        if event.kind in (EventKind.USE, EventKind.PHOTO):
            self._heard = event, now

    def _under(self, canvas: Canvas, sight: Sight) -> None:
        (at, angle), mark = sight.poses[0], sight.mark
        if mark.mode in (Mode.GONE, Mode.DONE, Mode.CARRIED):
            return
        now, opacity = sight.now + self.easel.number, 1.0
        if mark.mode == Mode.WARNING:
            angle += 0.3 * mark.amount * math.sin(now * 14)
            opacity -= (1 - FAINTEST) * mark.amount
        elif mark.mode == Mode.RECOVERING or at == self._home:
            canvas.put(self._glint, at, cmath.rect(1.08 + 0.1 * math.sin(now * 3), now * 0.5))
            angle += 0.14 * math.sin(now * 2.2)
        self.paint_item(canvas, sight, cmath.rect(1, angle), opacity)

    def _over(self, canvas: Canvas, sight: Sight) -> None:
        if sight.mark.mode == Mode.CARRIED:
            (at, angle), carriage = sight.poses[0], Carriage.of(sight.mark.detail)
            self.paint_item(canvas, sight, cmath.rect(1, angle), 1.0)
            self.paint_carried(canvas, sight, carriage)
            button = sight.scene.use_keys.get(carriage.seat)
            if carriage.prompt and self.verb and button:
                level = 1 / canvas.frame.turn
                at += (46 + 3 * math.sin(sight.now * 5) - 6j) * level
                canvas.put(_prompt(self.verb, button), at, level)
        if self._heard:
            event, when = self._heard
            if 0 <= (share := (sight.now - when) / FLOURISH_S) < 1:
                self.flourish(canvas, sight, event, share)


@lru_cache(maxsize=32)
def _prompt(verb: str, button: str) -> Drawing:
    """A slip that lies to the right of the origin, and points at it."""
    sketch, text = Sketch(verb), _(verb).format(use=button)
    height = lettering.enlarged(PROMPT_SIZE)
    widest = PROMPT_WIDTH * height / PROMPT_SIZE
    size = complex(min(lettering.measure(text, height), widest) + 22, 36 + height - PROMPT_SIZE)
    corners = stationery.centred(size.real / 2, size)
    stationery.cut_out(sketch, corners)
    sketch.fill(corners, STICKY)
    sketch.outline(corners, width=2.2, graphite=False)
    sketch.add(drawing("items", "prompt-tail", Pens()))
    sketch.text(text, size.real / 2 - 1j, height, width=widest)
    return sketch.done()


@lru_cache(maxsize=64)
def lettered(text: str, size: float) -> Drawing:
    """Edged in white, to be read against anything."""
    sketch = Sketch()
    for way in range(8):
        sketch.text(text, cmath.rect(2.2, way * math.tau / 8), size, WHITE, lettering.Font.HEADING)
    sketch.text(text, 0j, size, INK, lettering.Font.HEADING)
    return sketch.done()


def exclaim(canvas: Canvas, text: str, at: complex, share: float) -> None:
    level = 1 / canvas.frame.turn
    at -= (92 + 30 * share) * 1j * level
    canvas.put(lettered(text, 42), at, level * cmath.rect(1, -0.1), fading(share))


def fading(share: float) -> float:
    return min(1.0, 3 * (1 - share))
