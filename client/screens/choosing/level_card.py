"""A level's card, with a map of it."""

from functools import lru_cache

from client.render import stationery
from client.render.colours import BLUE, PENCIL, PINK, RED, Colour, Pens
from client.render.lettering import Font, enlarged
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.terrain import FINISHES
from client.screens.kit.menu import box_at
from client.screens.kit.writing import clock_text, level_title, shortened
from client.words import _
from levels.hazards import Area, Void, Wind
from levels.schema import Backdrop, Level
from levels.shapes import Region, outline
from levels.values import Shape

CARD = 510 + 420j
MAP = 460 + 240j
MOST_OUTLINED = 300  # pieces of geometry: with more, the map would be all ink, and slow to sketch


@lru_cache(maxsize=16)
def level_card(level: Level) -> Drawing:
    sketch = Sketch(level.id)
    stationery.card(sketch, 0j, CARD, 0)
    _map(sketch, level, -62j)
    stationery.tape(sketch, -0.5j * CARD.imag, 0.03, 140)
    title = shortened(level_title(level), 31, MAP.real, Font.HEADING)
    sketch.text(title, 108j, enlarged(54), font=Font.HEADING, width=MAP.real)
    facts = _("{fewest} to {most} players, par {time}").format(
        fewest=level.min_players, most=level.max_players, time=clock_text(level.par_seconds)
    )
    sketch.text(facts, 168j, enlarged(30), PENCIL, width=MAP.real)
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
            wash = Colour.of(entry.tint) if entry.tint else PENCIL
            patch(entry.shape, wash.toward(pens.paper, 0.78), None)
    for hazard in level.hazards:
        if isinstance(hazard, Void):
            water = Colour.of(hazard.tint) if hazard.tint else BLUE
            patch(hazard.shape, water.toward(pens.paper, 0.55), None)
        elif isinstance(hazard, Area) and not isinstance(hazard, Wind):
            patch(hazard.shape, PINK, RED)
    for piece in level.geometry:
        colour = Colour.of(piece.tint) if piece.tint else FINISHES[piece.material].colour
        patch(piece.shape, colour, pens.ink if len(level.geometry) <= MOST_OUTLINED else None)
    goal, start = placed(Region(level.goal.shape).box.centre), placed(level.spawn[0].xy)
    sketch.line(goal + 6j, goal - 24j, width=2.4)
    sketch.fill([goal - 24j, goal + 18 - 17j, goal - 10j], RED)
    sketch.disc(start - 3j, 6 + 6j, PINK)
    sketch.ring(start - 3j, 6 + 6j, width=2)
    sketch.outline(stationery.centred(centre, MAP), PENCIL, 2, graphite=False)
