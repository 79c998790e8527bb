"""What lies over play: the clock, objectives, a chip for each seat, and arrows to the unseen."""

import math
from collections.abc import Mapping
from functools import lru_cache

from client.feel.responses import response_to
from client.render import camera
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, WHITE, Pens
from client.render.drawings import drawing
from client.render.effects import blot
from client.render.lettering import Font, enlarged
from client.render.name_tags import TEXT_SIZE, TEXT_WIDTH
from client.render.sketch import Drawing, Sketch
from client.render.stickers import sticker
from client.screens.kit.card import shade
from client.screens.kit.menu import box_at
from client.screens.kit.screen import Game
from client.screens.kit.writing import (
    banner,
    clock_text,
    fitting,
    heading,
    level_title,
    player_name,
    shortened,
    slip,
    taped_card,
    written,
)
from client.screens.online import people
from client.screens.playing import pocket
from client.screens.playing.chips import Chips, likeness_of, paint_face, pocket_at
from client.screens.playing.deliveries import Deliveries, Token
from client.screens.playing.objectives import Tray
from client.screens.playing.shyness import Shy
from client.screens.showdown.line_up import Contestant
from client.session.moment import Figure, Moment
from client.words import _
from levels import props
from levels.framing import Frame
from levels.polygons import Box, unit
from levels.schema import Level
from protocol.outfits import PLAIN, Outfit
from protocol.packets import Event
from protocol.vocabulary import NO_SEAT, EventKind, Phase, SeatState

PAUSE_BUTTON = box_at(1858 + 58j, 76 + 76j)
PX_PER_METRE = 100.0


class Hud:
    advice_at = 960 + 62j

    def __init__(self, level: Level, game: Game) -> None:
        self._level, self._game, self._chips = level, game, Chips(game)
        self._deliveries = Deliveries(game.senses)
        self._shy_corner, self._shy_chips = Shy(Box(0, 0, 440, 145)), Shy(Box(0, 970, 1320, 1080))
        self.reword()
        self.stand_ins: Mapping[int, Contestant] = {}  # the seats that computers play

    def reword(self) -> None:
        self._title = fitting(level_title(self._level), 40, 350, BLUE, Font.HEADING, 0)
        self._tray = Tray(self._level)

    @property
    def outfits(self) -> dict[int, Outfit]:
        return self._game.session.outfits | {seat: it.outfit for seat, it in self.stand_ins.items()}

    @property
    def names(self) -> dict[int, str]:
        game, seated = self._game, self._game.sofa.seated
        names = {
            seat: seated[local].name if local in seated else player_name(seat)
            for local, seat in game.session.seats.items()
        }
        for others in (self._chips.sitters, self.stand_ins):
            names.update((seat, it.name) for seat, it in others.items())
        return {seat: _tag_text(name) for seat, name in names.items()}

    def paint(
        self, canvas: Canvas, moment: Moment, frame: Frame, seconds_played: float, now: float
    ) -> None:
        snapshot = moment.snapshot
        for event in moment.events:
            if response_to(event, bool(self._level.arena)).delivered:
                self._deliver(event, camera.on_stage(frame, event.at), now)
        in_play = self._in_play(moment, frame)
        with self._shy_corner.over(canvas, in_play, now):
            self._paint_corner(canvas, moment, seconds_played, now)
        canvas.put(_pause_button(self._game.controls.menu_labels.pause), PAUSE_BUTTON.centre)
        outfits = self.outfits
        with self._shy_chips.over(canvas, in_play, now):
            self._chips.paint(canvas, moment, outfits, self.stand_ins)
        for figure in moment.figures:
            if figure.state != SeatState.DEAD:
                _paint_indicator(canvas, figure, outfits.get(figure.seat, PLAIN), frame)
        self._deliveries.paint(canvas, now)
        room = self._game.room
        if snapshot.phase == Phase.PLAYING and (advice := self._advice(moment.figures)):
            canvas.put(banner(advice), self.advice_at)
        elif room and not room.hosting and room.state.run and room.state.run.paused:
            paused = _("Paused by {name}").format(name=people.host_name(room.state))
            if self._game.controls.playing:  # or this screen's own card says so
                canvas.put(shade(), opacity=0.6)
                canvas.put(taped_card(860 + 180j, angle=-0.012), 960 + 290j)
                canvas.put(heading(paused, 88, 770), 960 + 280j)

    def _deliver(self, event: Event, start: complex, now: float) -> None:
        """To the objective that it counts toward, or else to its finder's chip."""
        picture, row = drawing("cast", "star", Pens()), None
        if event.kind != EventKind.OBJECTIVE and (run := self._game.session.run):
            toy, row = run.layout.toys[event.detail], self._tray.row_of(event.detail)
            if item := pocket.item_of(toy):
                picture = pocket.icon(item)
            elif isinstance(toy, props.Parcel):
                picture = sticker(toy.parcel_id)
        if event.kind == EventKind.OBJECTIVE:
            end = self._tray.box_at(event.detail)
        elif row is not None and not self._level.arena:
            end = self._tray.count_at(row)
        else:
            end = None if event.seat == NO_SEAT else pocket_at(event.seat)
        if end is not None:
            self._deliveries.send(Token(picture, camera.EDGE.nearest(start), end, now, row))

    def _in_play(self, moment: Moment, frame: Frame) -> list[complex]:
        """What must not be hidden, on the stage. A camera that follows keeps it clear by itself."""
        return []

    def _paint_corner(self, canvas: Canvas, moment: Moment, seconds: float, now: float) -> None:
        tenths = int(seconds * 10 + 1e-6)
        canvas.paste(_paint_figures, self._title, tenths, moment.snapshot.deaths)
        self._tray.paint(canvas, moment.snapshot, now, self._deliveries.awaited(now))

    def _advice(self, figures: list[Figure]) -> str | None:
        room, here = self._game.room, len(self._game.controls.players)
        if room and (standing := people.standing(room)):
            return standing
        if len(figures) < self._level.min_players:
            return _("This level needs {count} players").format(count=self._level.min_players)
        if (len(room.state.seats) if room else here) > self._level.max_players:
            text = _("This level has room for {count}: the rest sit it out")
            return text.format(count=self._level.max_players)
        if arrived := sum(figure.arrived for figure in figures):
            text = _("{arrived} of {count} at the flag: help the others!")
            return (
                text.format(arrived=arrived, count=len(figures)) if arrived < len(figures) else None
            )
        if room and len(room.state.seats_of(room.me)) < here and not people.free_seats(room.state):
            return _("The room is full, so somebody on this sofa sits it out")
        return None


def _paint_figures(canvas: Canvas, title: Drawing, tenths: int, deaths: int) -> None:
    paint_title(canvas, title)
    canvas.put(written(clock_text(tenths / 10, 1), 42, align=0), 42 + 92j)
    canvas.put(blot(0, 0), 300 + 92j, 0.32)
    canvas.put(written(str(deaths), 36, align=0), 330 + 92j)


def paint_title(canvas: Canvas, title: Drawing) -> None:
    canvas.put(slip(390 + 104j), 215 + 68j, opacity=0.93)
    canvas.put(title, 40 + 44j)


@lru_cache(maxsize=16)
def _tag_text(name: str) -> str:
    return shortened(name, TEXT_SIZE, TEXT_WIDTH)


@lru_cache(maxsize=8)
def _pause_button(key: str) -> Drawing:
    sketch = Sketch()
    for x in (-9, 9):
        sketch.marker(x - 22j, x + 0j, INK, 8)
    sketch.text(key, 20j, enlarged(22), PENCIL, width=70)
    return slip(PAUSE_BUTTON.size) + sketch.done()


def _paint_indicator(canvas: Canvas, figure: Figure, outfit: Outfit, frame: Frame) -> None:
    if found := camera.edge_indicator(frame, figure.head):
        at, distance = found
        way = unit(camera.on_stage(frame, figure.head) - at)
        canvas.put(drawing("things", "pointer", Pens.of_seat(figure.seat)), at, way)
        paint_face(canvas, likeness_of(figure, outfit), at, 0.95)
        text = _("{metres} m").format(metres=math.ceil(distance / PX_PER_METRE))
        beside = at + (54j if way.imag < 0.5 else -58j)
        canvas.put(slip(76 + 32j, WHITE) + written(text, 28, width=70), beside)
