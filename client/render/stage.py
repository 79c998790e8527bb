"""A level on the page, with its players and whatever happens to them."""

import math
from collections import deque
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from client.feel.comfort import Comfort
from client.feel.near_misses import NearMisses
from client.feel.responses import RESPONSES, Occasion, Response, response_to
from client.feel.skids import Skids
from client.render.camera import upright
from client.render.canvas import ACTOR_BOIL, WORLD_BOIL, Canvas
from client.render.colours import Pens
from client.render.effects import Effects
from client.render.flags import Flags
from client.render.flourishes import Spot, throw
from client.render.ghost import paint_ghosts
from client.render.name_tags import paint_name_tags
from client.render.puppet import Puppet
from client.render.scene import Scene
from client.render.scenery import Scenery
from client.render.shake import Shake
from client.render.speech import Speech
from client.render.tension import tensions
from client.render.tussles import paint_tussles
from client.session.moment import Figure, Moment
from levels.framing import Frame
from levels.parts import Layout
from levels.polygons import Box
from levels.schema import Level
from protocol.counters import TICK
from protocol.outfits import PLAIN, Outfit
from protocol.packets import Event
from protocol.vocabulary import NO_SEAT, TICK_RATE, EventKind, Mode, SeatState

MOST_SHOWN = 32  # that wait to be heard and felt
LATEST_S = (
    2 / TICK_RATE
)  # an event that is older still is shown from here on, or it would be missed
EDGE = 36.0  # px: what happens off the page is shown this far inside it
ONLOOKING_S, ONLOOKING = 0.5, 700.0  # for how long a face is pulled, and from how many px


class Shown(NamedTuple):
    response: Response
    seat: int
    at: complex


class Stage:
    def __init__(self, level: Level) -> None:
        pens = Pens.of(level.palette)
        self.page = level.bounds.box
        self.layout, self._pens = Layout(level), pens
        self.scenery = Scenery(self.layout, pens)
        self.effects, self.comfort = Effects(), Comfort()
        self.outfits: Mapping[int, Outfit] = {}  # by seat
        self.names: Mapping[int, str] = {}  # of those who wear a tag
        self.shown: deque[Shown] = deque(maxlen=MOST_SHOWN)
        self._shake, self._near_misses = Shake(), NearMisses(self.layout)
        self._skids = Skids(level)
        self._cat = next((n for n, toy in enumerate(self.layout.toys) if toy.kind == "cat"), -1)
        self._cat_here = False
        self._pans = [n for n, toy in enumerate(self.layout.toys) if toy.kind == "heat"]
        self._flags = Flags(level, self.scenery.solids, pens)
        self._puppets: dict[int, Puppet] = {}
        self._speech = Speech()
        self._frame, self._view = Frame(self.page.centre, 1.0), self.page

    def reword(self) -> None:
        self.scenery = Scenery(self.layout, self._pens, self.scenery)

    def say(self, seat: int, text: str, now: float, size: float = 1.0) -> None:
        """Pops a bubble above that seat's head, in place of any that is there."""
        self._speech.say(seat, text, now, size)

    def wipe(self, checkpoint: int) -> None:
        """Clears away all that has happened, and leaves the flags up as far as this one."""
        self.effects, self._puppets = Effects(), {}
        self._flags.settle(checkpoint)

    def sees(self, point: complex) -> bool:
        """Whether it was in view in the last frame, or all but."""
        return self._view.grown(2 * EDGE).holds(point)

    def cooking(self, scene: Scene) -> dict[int, float]:
        """For each seat in the heat, the share of the grace that its thermometer shows."""
        marks = filter(None, map(scene.marks.get, self._pans))
        return {
            figure.seat: mark.amount
            for mark in sorted(marks, key=lambda mark: mark.amount)
            for figure in scene.figures
            if mark.mode == Mode.WARNING and mark.detail >> figure.seat & 1
        }

    def shaken(self, frame: Frame, now: float) -> Frame:
        return self._shake.shaken(frame, now, self.comfort.shake)

    def show_moment(self, moment: Moment, scene: Scene, now: float) -> None:
        """Each event is dated by its tick, and not by the frame that happens to bring it."""
        snapshot = moment.snapshot
        for event in moment.events:
            ticks = TICK.ahead(snapshot.tick, event.tick) - snapshot.clock
            late = min(LATEST_S, max(0.0, moment.seconds + ticks / TICK_RATE))
            self.show(event, [_rewound(it, late) for it in moment.figures], now - late)
        self.watch(scene, now)

    def watch(self, scene: Scene, now: float) -> None:
        """For what no event tells of."""
        for figure in self._near_misses.escapes(scene, now):
            at = figure.head
            escape = Event(EventKind.MISS, figure.seat, x=at.real, y=at.imag)
            self._respond(RESPONSES[Occasion.NEAR_MISS], escape, scene.figures, now)
        cat = scene.marks.get(self._cat)
        was_here, self._cat_here = self._cat_here, bool(cat and cat.mode == Mode.WARNING)
        if self._cat_here and not was_here:
            self._respond(RESPONSES[Occasion.CAT], Event(EventKind.SWAT), scene.figures, now)

    def show(self, event: Event, figures: list[Figure], now: float) -> None:
        response = response_to(event, bool(self.layout.level.arena))
        if self._skids.is_skid(event, figures):
            response = RESPONSES[EventKind.SLIP]
        self._respond(response, event, figures, now)
        self.scenery.gallery.show(event, now)
        if event.kind == EventKind.CHECKPOINT and event.seat != NO_SEAT:
            self._flags.pass_by(event.seat, event.detail, now)

    def _respond(self, response: Response, event: Event, figures: list[Figure], now: float) -> None:
        at, turn, head = self.page.grown(-EDGE).nearest(event.at), self._frame.turn, 0j
        for figure in figures:
            if figure.seat == event.seat:
                head = figure.head - event.at
                if response.reflex.entrance:
                    self._puppets[figure.seat] = Puppet(upright(figure, turn), now)
            if not (puppet := self._puppets.get(figure.seat)):
                continue
            if figure.seat == event.seat:
                reflex, side = response.reflex, event.detail
                puppet.reflexes.answer(reflex, now, figure.head * turn, event.at * turn, side)
            elif response.onlookers and (
                event.seat == NO_SEAT or abs(figure.head - at) < ONLOOKING
            ):
                puppet.reflexes.pull_face(response.onlookers, now + ONLOOKING_S)
        seat, outfit = (
            0 if event.seat == NO_SEAT else event.seat,
            self.outfits.get(event.seat, PLAIN),
        )
        luck, level = Random(event.number), turn.conjugate()
        spot = Spot(at, now, luck, self.page, seat, head, event.speed, event.detail, level, outfit)
        self.effects.limit(self.comfort.particles)
        throw(response.picture, self.effects, spot)
        if response.shake and self.sees(at):
            self._shake.jolt(response.shake, now)
        self.shown.append(Shown(response, event.seat, at))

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
        self.effects.paint_particles(canvas, now, behind=True)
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
        if self.names:
            paint_name_tags(canvas, living, self.names, self.outfits)
        canvas.look(frame)
        self.effects.paint_particles(canvas, now)
        self.scenery.gallery.paint_over(canvas, scene, self._view, now)
        self._speech.paint(canvas, figures, self._frame, now, seconds)


def _rewound(figure: Figure, seconds: float) -> Figure:
    return replace(figure, head=figure.head - figure.velocity * seconds)
