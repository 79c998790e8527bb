"""A level on the page, with its players and whatever happens to them."""

import math
from collections.abc import Mapping

from client.render.camera import upright
from client.render.canvas import ACTOR_BOIL, WORLD_BOIL, Canvas
from client.render.colours import Pens
from client.render.effects import Effects
from client.render.flags import Flags
from client.render.ghost import paint_ghosts
from client.render.puppet import Puppet
from client.render.scene import Scene
from client.render.scenery import Scenery
from client.render.speech import Speech
from client.render.tension import tensions
from client.render.tussles import paint_tussles
from client.session.moment import Figure
from levels.framing import Frame
from levels.parts import Layout
from levels.polygons import Box
from levels.schema import Level
from protocol.outfits import PLAIN, Outfit
from protocol.packets import Event
from protocol.vocabulary import NO_SEAT, EventKind, SeatState


class Stage:
    def __init__(self, level: Level) -> None:
        pens, bounds = Pens.of(level.palette), level.bounds
        self.page = Box(bounds.x, bounds.y, bounds.x + bounds.w, bounds.y + bounds.h)
        self.layout, self._pens = Layout(level), pens
        self.scenery = Scenery(self.layout, pens)
        self.effects = Effects(self.page)
        self.outfits: Mapping[int, Outfit] = {}  # by seat
        self._flags = Flags(level, self.scenery.solids, pens)
        self._puppets: dict[int, Puppet] = {}
        self._speech = Speech()
        self._frame, self._view = Frame(self.page.centre, 1.0), self.page

    def say(self, seat: int, text: str, now: float, size: float = 1.0) -> None:
        """Pops a bubble above that seat's head, in place of any that is there."""
        self._speech.say(seat, text, now, size)

    def wipe(self, checkpoint: int) -> None:
        """Clears away all that has happened, and leaves the flags up as far as this one."""
        self.effects, self._puppets = Effects(self.page), {}
        self._flags.settle(checkpoint)

    def show(self, event: Event, figures: list[Figure], now: float) -> None:
        figure = next((figure for figure in figures if figure.seat == event.seat), None)
        head, velocity = (figure.head, figure.velocity) if figure else (event.at, 0j)
        self.effects.show(event, head, velocity, now)
        self.scenery.gallery.show(event, now)
        if event.kind == EventKind.CHECKPOINT and event.seat != NO_SEAT:
            self._flags.pass_by(event.seat, event.detail, now)
        if event.kind == EventKind.IMPACT and event.seat in self._puppets:
            self._puppets[event.seat].strike((event.at - head) * self._frame.turn, now)

    def paint_level(
        self, canvas: Canvas, frame: Frame, view: Box, scene: Scene, now: float
    ) -> None:
        self._frame, self._view = frame, view
        canvas.look(frame, WORLD_BOIL)
        self.scenery.paint(canvas, view)
        canvas.look(frame, ACTOR_BOIL)
        self._flags.paint(canvas, scene.checkpoint, view, now)
        self.effects.paint_splats(canvas, view, now)
        self.scenery.gallery.paint_under(canvas, scene, view, now)

    def paint_players(
        self,
        canvas: Canvas,
        scene: Scene,
        now: float,
        seconds: float,
        entrances: bool = True,
        pencilled: bool = False,
    ) -> None:
        figures = scene.figures
        born = now if entrances else -math.inf
        frame = self._frame
        if pencilled:
            paint_ghosts(canvas, figures, frame, 1.0)
            figures = []
        living = [upright(it, frame.turn) for it in figures if it.state != SeatState.DEAD]
        canvas.look(frame.upright)
        self._puppets = {
            figure.seat: self._puppets.get(figure.seat) or Puppet(figure, born) for figure in living
        }
        chained = tensions(living)
        for figure in living:
            puppet = self._puppets[figure.seat]
            puppet.outfit = self.outfits.get(figure.seat, PLAIN)
            puppet.paint(canvas, figure, now, seconds, chained.get(figure.seat))
        for puppet in self._puppets.values():
            puppet.paint_fists(canvas)
        paint_tussles(canvas, living, self._pens, now)
        canvas.look(frame)
        self.effects.paint_particles(canvas, now)
        self.scenery.gallery.paint_over(canvas, scene, self._view, now)
        self._speech.paint(canvas, figures, self._frame, now, seconds)
