"""What events leave on the page: splats that stay, and scraps and scribbles that do not."""

import cmath
import math
import random
from collections import deque
from functools import cache, lru_cache
from typing import NamedTuple

from client.render.canvas import Canvas
from client.render.colours import INK, SEATS, WHITE, Colour, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.words import N_, _
from levels.polygons import Box, unit
from protocol.packets import Event
from protocol.vocabulary import MAX_SEATS, NO_SEAT, Cause, EventKind

MAX_SPLATS, MAX_PARTICLES = 40, 120
BLOTS = 6
SPLAT_S = 0.12  # to spread
FLING_SPEED = 450.0  # px/s: a release this fast leaves speed lines


class Particle(NamedTuple):
    """Its whole flight follows from its age, so it is the same at any frame rate."""

    picture: Drawing
    born: float
    life: float
    at: complex
    velocity: complex = 0j
    gravity: float = 0.0
    turn: complex = 1
    spin: float = 0.0
    growth: float = 0.0


class Splat(NamedTuple):
    picture: Drawing
    born: float
    at: complex
    turn: complex


class Demise(NamedTuple):
    cry: str
    remains: str = ""  # a drawing in the cast's book, in place of a blot
    debris: tuple[str, str] = ("things", "droplet")  # a book, and a drawing in it


DEMISES: dict[int, Demise] = {
    Cause.VOID: Demise(N_("sploosh!")),
    Cause.CRUSHED: Demise(N_("squish!"), "pancake"),
    Cause.LASER: Demise(N_("zzap!"), "sliced", ("cast", "spark")),
    Cause.SAW: Demise(N_("shrrred!"), "shredded", ("cast", "shaving")),
    Cause.HEAT: Demise(N_("toast!"), "toast", ("cast", "ash")),
    Cause.TIDE: Demise(N_("glug!"), "washed-out", ("cast", "bubble")),
}
SPLATTED = Demise(N_("splat!"))  # any other way


@cache
def blot(seat: int, variant: int) -> Drawing:
    sketch, colour = Sketch(variant), SEATS[seat].toward(INK, 0.3)
    sketch.disc(0j, 25 + 23j, colour)
    arms = sketch.luck.randint(9, 12)
    for arm in range(arms):
        way = cmath.rect(1, math.tau * (arm + sketch.luck.uniform(-0.3, 0.3)) / arms)
        reach, drop = sketch.luck.uniform(30, 54), sketch.luck.uniform(2.5, 6)
        sketch.add(stroke_mark(straight(way * 14, way * 30), colour, (22, drop * 1.6)))
        sketch.add(stroke_mark(straight(way * 30, way * reach), colour, (drop * 1.4, drop)))
        sketch.disc(way * reach, drop * (1 + 1j), colour)
        if sketch.luck.random() < 0.6:
            spray = way * (reach + sketch.luck.uniform(12, 24)) + sketch.jitter(6)
            sketch.disc(spray, sketch.luck.uniform(1.5, 3.5) * (1 + 1j), colour)
    for eye in (-9 - 2j, 9 - 3j):
        for slant in (4 + 4j, 4 - 4j):
            sketch.line(eye - slant, eye + slant, WHITE, 2.8)
    return sketch.done()


@lru_cache(maxsize=64)
def _exclamation(text: str, colour: Colour) -> Drawing:
    sketch = Sketch()
    sketch.text(text, 2 + 2j, 50, WHITE, Font.HEADING)
    sketch.text(text, 0j, 50, colour, Font.HEADING)
    return sketch.done()


class Effects:
    def __init__(self, page: Box) -> None:
        self._page = page.grown(-36)
        self.splats: deque[Splat] = deque(maxlen=MAX_SPLATS)
        self.particles: deque[Particle] = deque(maxlen=MAX_PARTICLES)

    def show(self, event: Event, head: complex, velocity: complex, now: float) -> None:
        """`head` and `velocity` are those of the event's seat."""
        luck, at = random.Random(event.number), self._page.nearest(event.at)
        seat = 0 if event.seat == NO_SEAT else event.seat
        pens = Pens.of_seat(seat)

        def flash(name: str, where: complex, life: float, turn: complex, growth: float) -> None:
            picture = drawing("things", name, pens)
            self.particles.append(Particle(picture, now, life, where, turn=turn, growth=growth))

        def burst(
            name: str,
            count: int,
            speed: float,
            life: float,
            party: bool = False,
            book: str = "things",
        ) -> None:
            for number in range(count):
                colours = Pens.of_seat(number % MAX_SEATS) if party else pens
                thrown = cmath.rect(speed * luck.uniform(0.4, 1), -luck.uniform(0.2, math.pi - 0.2))
                turn, spin = cmath.rect(luck.uniform(0.7, 1.3), number), luck.uniform(-9, 9)
                picture = drawing(book, name, colours)
                self.particles.append(Particle(picture, now, life, at, thrown, 900, turn, spin))

        def exclaim(text: str, aside: float = 0.0) -> None:
            picture, turn = _exclamation(text, pens.accent), cmath.rect(1, luck.uniform(-0.2, 0.1))
            self.particles.append(Particle(picture, now, 1.0, at + aside - 80j, -45j, turn=turn))

        any_way = cmath.rect(1, luck.uniform(0, math.tau))
        match event.kind:
            case EventKind.GRAB:
                flash("snap", at, 0.16, any_way, 4)
            case EventKind.MISS:
                flash("whiff", at, 0.25, any_way, 1.5)
            case EventKind.RELEASE if event.speed > FLING_SPEED:
                flash("speed-lines", head, 0.3, unit(velocity), 1.0)
            case EventKind.TEAR:
                burst("scrap", 5, 300, 0.5)
                exclaim(_("rrrip!"))
            case EventKind.IMPACT:
                burst("scrap", 4, 120 + event.speed / 5, 0.45)
            case EventKind.DEATH:
                cry, remains, (book, debris) = DEMISES.get(event.detail, SPLATTED)
                if remains:
                    picture, turn = drawing("cast", remains, pens), luck.uniform(-0.25, 0.25)
                else:
                    picture, turn = blot(seat, luck.randrange(BLOTS)), luck.uniform(-0.9, 0.9)
                self.splats.append(Splat(picture, now, at, cmath.rect(1, turn)))
                burst(debris, 10, 560, 0.7, book=book)
                exclaim(_(cry))
            case EventKind.RESPAWN | EventKind.JOIN | EventKind.PICKUP:
                flash("snap", at, 0.3, any_way * 1.8, 4)
            case EventKind.LEAVE:
                burst("scrap", 12, 380, 0.8)
            case EventKind.CHECKPOINT:
                burst("confetti", 12, 520, 0.9, party=True)
                exclaim(_("checkpoint!"))
            case EventKind.RESCUE:
                flash("snap", at, 0.25, any_way * 1.8, 4)
                exclaim(_("yoink!"), aside=-130)
            case EventKind.SWAT:
                burst("star", 7, 620, 0.7, book="cast")
                exclaim(_("bap!"), aside=120)
            case EventKind.ARRIVE:
                burst("confetti", 24, 760, 1.5, party=True)
            case EventKind.SLIP:
                burst("sweat", 6, 420, 0.5, book="showdown")
                exclaim(_("slip!"))
            case EventKind.CLEAR if event.seat != NO_SEAT:
                burst("confetti", 36, 860, 1.6)

    def paint_splats(self, canvas: Canvas, view: Box, now: float) -> None:
        view = view.grown(90)
        for newer, splat in enumerate(reversed(self.splats)):
            if view.holds(splat.at):
                spread = min(1.0, 0.4 + (now - splat.born) / SPLAT_S)
                canvas.put(
                    splat.picture, splat.at, splat.turn * spread, min(1, (MAX_SPLATS - newer) / 6)
                )

    def paint_particles(self, canvas: Canvas, now: float) -> None:
        while self.particles and now - self.particles[0].born > self.particles[0].life:
            self.particles.popleft()
        for picture, born, life, at, velocity, gravity, turn, spin, growth in self.particles:
            if (age := now - born) < life:
                at += velocity * age + 0.5j * gravity * age * age
                turn *= cmath.rect(1 + growth * age, spin * age)
                canvas.put(picture, at, turn, min(1.0, 3 * (1 - age / life)))
