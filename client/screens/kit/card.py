"""A card that slides over a screen: a heading, a body, and a column of choices."""

import cmath
from abc import abstractmethod
from functools import cache

from client.render.canvas import SCREEN, Canvas
from client.render.colours import INK
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.screens.kit.menu import Entry, column
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import heading, shortened, taped_card
from levels.framing import STAGE, Frame
from levels.polygons import rectangle

SLIDE_S = 0.18
ROW = 620 + 80j
TRIMMINGS = 250.0  # px of height for the heading and the prompts
TALLEST = 1020.0  # px: past this, the rows close up
MIDDLE = STAGE / 2


@cache
def shade() -> Drawing:
    sketch = Sketch()
    sketch.fill(rectangle(-10 - 10j, STAGE + 20 + 20j), INK.faded(0.32))
    return sketch.done()


class Sheet(Screen):
    """A card whose choices are laid out by its own kind."""

    opaque = False

    def __init__(self, game: Game, title: str, size: complex) -> None:
        super().__init__(game)
        self.title, self.size = title, size
        self.age = 0.0

    @property
    def top(self) -> complex:
        return MIDDLE - 0.5j * self.size.imag

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.age += seconds
        arrived, width = min(1.0, self.age / SLIDE_S), self.size.real - 100
        canvas.look(SCREEN)
        if not self.opaque:
            canvas.put(shade(), opacity=arrived)
        canvas.look(Frame(MIDDLE - 160j * (1 - arrived) ** 3, 1.0))
        canvas.put(taped_card(self.size, angle=-0.008), MIDDLE)
        title = heading(shortened(self.title, 56, width, Font.HEADING), 100, width)
        canvas.put(title, self.top + 85j, cmath.rect(1, -0.02))
        self.paint_body(canvas, self.top + 180j)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, self.top + 1j * (self.size.imag - 42))

    @abstractmethod
    def paint_body(self, canvas: Canvas, top: complex) -> None: ...


class Card(Sheet):
    """Leaves `body_height` px for `paint_body`."""

    def __init__(self, game: Game, title: str, body_height: float) -> None:
        super().__init__(game, title, 0j)
        self.body_height = body_height

    @abstractmethod
    def entries(self) -> list[Entry]:
        """Asked every frame, because a room changes under an open card."""

    def refresh(self) -> None:
        entries, fixed = self.entries(), TRIMMINGS + self.body_height
        row = complex(ROW.real, min(ROW.imag, (TALLEST - fixed) / len(entries)))
        self.size = complex(780, fixed + row.imag * len(entries))
        self.menu.offer(column(self.top + 1j * (205 + self.body_height), row, entries))
