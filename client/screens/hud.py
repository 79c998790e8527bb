"""What lies over play: the clock, objectives, a chip for each seat, and arrows to the unseen."""

import math
from functools import lru_cache

from client.input.controls import Controls, Labels
from client.render import camera, lettering
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, RED, SEATS, STICKY, WHITE, Pens
from client.render.drawings import drawing
from client.render.effects import blot
from client.render.lettering import Font
from client.render.puppet import expression, head, initial, mitten, pupils
from client.render.sketch import Drawing, Sketch
from client.screens.menu import box_at
from client.screens.objectives import Checklist
from client.screens.writing import clock_text, level_title, player_name, slip, taped_card, written
from client.session.moment import Figure, Moment
from client.words import _
from levels.framing import Frame
from levels.polygons import unit
from levels.schema import Level
from protocol.vocabulary import SIDES, Phase, SeatState

PAUSE_BUTTON = box_at(1858 + 58j, 76 + 76j)
CHIP = 300 + 66j
FIRST_CHIP, CHIP_STEP = 180 + 1030j, 320.0
PX_PER_METRE = 100.0
INVITATION_S = 12.0  # into a level, for which a lone player is told how friends join


class Hud:
    def __init__(self, level: Level, controls: Controls) -> None:
        self._level, self._controls = level, controls
        self._title = written(level_title(level), 40, BLUE, Font.HEADING, 0, 350)
        self._checklist = Checklist(level, 25, 250)

    def paint(self, canvas: Canvas, moment: Moment, frame: Frame, seconds_played: float) -> None:
        snapshot = moment.snapshot
        canvas.put(slip(390 + 104j), 215 + 68j, opacity=0.93)
        canvas.put(self._title, 40 + 44j)
        canvas.put(written(clock_text(seconds_played, 1), 42, align=0), 42 + 92j)
        canvas.put(blot(0, 0), 300 + 92j, 0.32)
        canvas.put(written(str(snapshot.deaths), 36, align=0), 330 + 92j)
        canvas.put(slip(310 + 108j), 1645 + 70j, opacity=0.93)
        self._checklist.paint(canvas, 1516 + 39j, snapshot.scored, snapshot.forfeited)
        canvas.put(_pause_button(self._controls.menu_labels.pause), PAUSE_BUTTON.centre)
        self._paint_seats(canvas, moment)
        for figure in moment.figures:
            if figure.state != SeatState.DEAD:
                _paint_indicator(canvas, figure, frame)
        if snapshot.phase == Phase.PLAYING and (advice := self._advice(moment.figures)):
            paint_banner(canvas, advice, 960 + 62j)

    def _advice(self, figures: list[Figure]) -> str | None:
        if len(figures) < self._level.min_players:
            return _("This level needs {count} players").format(count=self._level.min_players)
        if len(self._controls.seats) > self._level.max_players:
            text = _("This level has room for {count}: the rest sit it out")
            return text.format(count=self._level.max_players)
        if arrived := sum(figure.arrived for figure in figures):
            text = _("{arrived} of {count} at the flag: help the others!")
            return (
                text.format(arrived=arrived, count=len(figures)) if arrived < len(figures) else None
            )
        return None

    def _paint_seats(self, canvas: Canvas, moment: Moment) -> None:
        seats, offer = self._controls.seats, self._controls.offer
        for figure in moment.figures:
            if figure.seat in seats:
                labels, waiting = seats[figure.seat]
                _paint_chip(canvas, figure, labels, waiting)
        if offer:
            at = FIRST_CHIP + CHIP_STEP * offer.seat + 20 - 40j
            canvas.put(taped_card(CHIP + 30 + 60j, STICKY), at)
            name = written(player_name(offer.seat), 44, SEATS[offer.seat], Font.HEADING, width=300)
            canvas.put(name, at - 18j)
            prompt = _("press {key} to join").format(key=offer.label)
            canvas.put(written(prompt, 34, width=300), at + 28j)
        elif len(seats) == 1 and moment.seconds < INVITATION_S:
            text = _("Friends: press a pad's button, or Enter")
            width = 420 + 44j
            fade = min(0.9, INVITATION_S - moment.seconds)
            canvas.put(
                slip(width) + written(text, 25, PENCIL, width=390), 1684 + 1038j, opacity=fade
            )


def paint_banner(canvas: Canvas, text: str, at: complex) -> None:
    canvas.put(_banner(text), at)


@lru_cache(maxsize=16)
def _banner(text: str) -> Drawing:
    lines, sketch = lettering.wrap(text, 34, 940)[:4], Sketch()
    width = max(lettering.measure(line, 34) for line in lines)
    for number, line in enumerate(lines):
        sketch.text(line, 40j * (number - (len(lines) - 1) / 2), 34)
    return slip(complex(width + 56, 24 + 40 * len(lines)), STICKY) + sketch.done()


@lru_cache(maxsize=8)
def _pause_button(key: str) -> Drawing:
    sketch = Sketch()
    for x in (-9, 9):
        sketch.marker(x - 22j, x + 0j, INK, 8)
    sketch.text(key, 22j, 22, PENCIL, width=66)
    return slip(PAUSE_BUTTON.size) + sketch.done()


def _paint_face(canvas: Canvas, figure: Figure, at: complex, scale: float) -> None:
    if figure.state == SeatState.DEAD:
        canvas.put(blot(figure.seat, 0), at, scale * 0.6)
    else:
        face = expression(figure)
        canvas.put(head(figure.seat, face) + pupils(face), at, scale)


def _paint_chip(canvas: Canvas, figure: Figure, labels: Labels, waiting: float | None) -> None:
    at = FIRST_CHIP + CHIP_STEP * figure.seat
    canvas.put(slip(CHIP), at, opacity=0.93)
    _paint_face(canvas, figure, at - 114 + 3j, 0.86)
    if waiting is not None:
        text = _("Unplugged") + (f"  {math.ceil(waiting)}" if waiting else "")
        canvas.put(written(text, 30, RED, width=220), at + 30)
        return
    for side, hand, key in zip(SIDES, figure.hands, (labels.left, labels.right), strict=True):
        place = at - 56 + 108 * side + 3j
        canvas.put(mitten(figure.seat, side, hand.pose) + initial(side), place, 1.05)
        canvas.put(written(key, 32, align=0, width=66), place + 27 - 3j)


def _paint_indicator(canvas: Canvas, figure: Figure, frame: Frame) -> None:
    if found := camera.edge_indicator(frame, figure.head):
        at, distance = found
        way = unit(camera.on_stage(frame, figure.head) - at)
        canvas.put(drawing("things", "pointer", Pens.of_seat(figure.seat)), at, way)
        _paint_face(canvas, figure, at, 0.95)
        text = _("{metres} m").format(metres=math.ceil(distance / PX_PER_METRE))
        beside = at + (54j if way.imag < 0.5 else -58j)
        canvas.put(slip(76 + 32j, WHITE) + written(text, 28, width=70), beside)
