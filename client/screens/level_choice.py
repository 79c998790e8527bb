"""The level choice: a card for each level, with a map of it."""

import cmath
from functools import lru_cache, partial

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, PINK, RED, Colour, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.terrain import FINISHES
from client.screens.menu import Choice, Menu, box_at
from client.screens.screen import Game, Screen
from client.screens.writing import clock_text, heading, highlighted, level_title, shortened
from client.words import _
from levels import loader
from levels.hazards import Area, Void
from levels.schema import Backdrop, Level
from levels.shapes import Region, outline
from levels.values import Shape

CARD = 510 + 420j
MAP = 460 + 240j
FIRST_CARD = 470 + 540j
CARD_STEP = 560.0
DOODLES = {"gull": 1560 + 326j, "star": 1500 + 150j, "crab": 1620 + 940j, "anchor": 400 + 960j}


class LevelChoiceScreen(Screen):
    name = "levels"

    def __init__(self, game: Game, selected: str | None, custom: Level | None) -> None:
        super().__init__(game)
        ids = loader.shipped_ids()
        self._in_room = game.room is not None
        self._levels = [loader.load(id_) for id_ in ids]
        cards = [
            Choice("", partial(self._pick, level), box_at(FIRST_CARD + CARD_STEP * place, CARD))
            for place, level in enumerate(self._levels)
        ]
        back = Choice(_("Back"), self.back, box_at(1030 + 900j, 300 + 84j))
        if custom:
            label = _("Your level: {name}").format(name=shortened(level_title(custom), 36, 600))
            cards.append(Choice(label, partial(self._pick, custom), box_at(1030 + 822j, 900 + 64j)))
        self.menu = Menu([*cards, back], ids.index(selected) if selected in ids else 0)

    def back(self) -> None:
        self.game.uncover()

    def refresh(self) -> None:
        if self._in_room and not (self.game.room and self.game.leading):
            self.back()

    def _pick(self, level: Level) -> None:
        if self._in_room and self.game.session.run is None:  # a lobby waits until all are ready
            self.game.session.online.choose(level)
            self.back()
        else:
            self.game.to_level(level)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        world = f"bums.world.{self._levels[0].world}.name"
        canvas.put(heading(_(world), 128, 900), 1030 + 150j, cmath.rect(1, -0.02))
        for name, at in DOODLES.items():
            canvas.put(drawing("doodles", name, Pens()), at)
        for place, level in enumerate(self._levels):
            chosen = place == self.menu.selected
            centre = self.menu.choices[place].box.centre
            turn = cmath.rect(1.06, 0) if chosen else cmath.rect(0.96, 0.025 * (-1) ** place)
            if chosen:
                canvas.put(highlighted(CARD * 1.06 + 26 + 46j), centre)
            canvas.put(level_card(level), centre, turn)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 1030 + 1010j)


def first_level() -> Level:
    return loader.load(loader.shipped_ids()[0])


@lru_cache(maxsize=16)
def level_card(level: Level) -> Drawing:
    sketch = Sketch(level.id)
    stationery.card(sketch, 0j, CARD, 0)
    _map(sketch, level, -62j)
    stationery.tape(sketch, -0.5j * CARD.imag, 0.03, 140)
    title = shortened(level_title(level), 38, MAP.real, Font.HEADING)
    sketch.text(title, 108j, 54, font=Font.HEADING, width=MAP.real)
    facts = _("{fewest} to {most} players, par {time}").format(
        fewest=level.min_players, most=level.max_players, time=clock_text(level.par_seconds)
    )
    sketch.text(facts, 168j, 30, PENCIL, width=MAP.real)
    return sketch.done()


def _map(sketch: Sketch, level: Level, centre: complex) -> None:
    """The whole level, drawn taller than life where it is too long to fill the frame."""
    bounds, pens = level.bounds, Pens.of(level.palette)
    frame = box_at(centre, MAP)

    def placed(point: complex) -> complex:
        across, down = (point.real - bounds.x) / bounds.w, (point.imag - bounds.y) / bounds.h
        return frame.nearest(complex(frame.left + across * MAP.real, frame.top + down * MAP.imag))

    def patch(shape: Shape, colour: Colour, pen: Colour | None) -> None:
        corners = [placed(corner) for corner in outline(shape)]
        sketch.fill(corners, colour, Pattern.MARKER)
        if pen:
            sketch.outline(corners, pen, 1.8, graphite=False)

    sketch.fill(stationery.centred(centre, MAP), pens.paper)
    for entry in level.decorations:
        if isinstance(entry, Backdrop):
            patch(entry.shape, PENCIL.toward(pens.paper, 0.72), None)
    for hazard in level.hazards:
        if isinstance(hazard, Void):
            patch(hazard.shape, BLUE.toward(pens.paper, 0.55), None)
        elif isinstance(hazard, Area):
            patch(hazard.shape, PINK, RED)
    for piece in level.geometry:
        colour = Colour.of(piece.tint) if piece.tint else FINISHES[piece.material].colour
        patch(piece.shape, colour, pens.ink)
    goal, start = placed(Region(level.goal.shape).box.centre), placed(level.spawn[0].xy)
    sketch.line(goal + 6j, goal - 24j, width=2.4)
    sketch.fill([goal - 24j, goal + 18 - 17j, goal - 10j], RED)
    sketch.disc(start - 3j, 6 + 6j, PINK)
    sketch.ring(start - 3j, 6 + 6j, width=2)
    sketch.outline(stationery.centred(centre, MAP), PENCIL, 2, graphite=False)
