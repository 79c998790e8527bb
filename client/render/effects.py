"""What events leave on the page: splats that stay, and scraps and scribbles that do not."""

import cmath
import math
from collections import deque
from functools import cache

from msgspec import Struct

from client.feel.comfort import MAX_PARTICLES
from client.render.canvas import Canvas
from client.render.colours import INK, SEATS, WHITE
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.render.spring import pop
from levels.polygons import Box

MAX_SPLATS = 40
SPLAT_S = 0.16  # to spread
SPLAT_OPACITIES = [min(1.0, (MAX_SPLATS - newer) / 6) for newer in range(MAX_SPLATS)]


class Particle(Struct, frozen=True):
    """Its whole flight follows from its age, so it is the same at any frame rate."""

    picture: Drawing
    born: float
    life: float
    at: complex
    turn: complex = 1
    velocity: complex = 0j
    gravity: complex = 0j
    drag: float = 0.5  # 1/s, which slows its growth too
    growth: float = 0.0  # of its first size, each second
    spin: float = 0.0
    fade: float = 1 / 3  # the share of its life over which it goes
    behind: bool = False  # the players


class Splat(Struct, frozen=True):
    picture: Drawing
    born: float
    at: complex
    turn: complex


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


class Effects:
    """Two pools of fixed size, in which the newest takes the place of the oldest."""

    def __init__(self) -> None:
        self.splats: deque[Splat] = deque(maxlen=MAX_SPLATS)
        self.particles: deque[Particle] = deque(maxlen=MAX_PARTICLES)
        self._behind_until = -math.inf

    def limit(self, particles: int) -> None:
        if particles != self.particles.maxlen:
            self.particles = deque(self.particles, particles)

    def add(self, particle: Particle) -> None:
        self.particles.append(particle)
        if particle.behind:
            self._behind_until = max(self._behind_until, particle.born + particle.life)

    def paint_splats(self, canvas: Canvas, view: Box, now: float) -> None:
        left, top, right, bottom = view.grown(90)
        for splat, opacity in zip(reversed(self.splats), SPLAT_OPACITIES, strict=False):
            at, turn, age = splat.at, splat.turn, now - splat.born
            if age >= 0 and left <= at.real <= right and top <= at.imag <= bottom:
                if age < SPLAT_S:
                    turn *= pop(0.2 + 0.8 * age / SPLAT_S)
                canvas.put(splat.picture, at, turn, opacity)

    def paint_particles(self, canvas: Canvas, now: float, behind: bool = False) -> None:
        particles = self.particles
        if behind and now >= self._behind_until:
            return
        while particles and now - particles[0].born > particles[0].life:
            particles.popleft()
        for it in particles:
            if it.behind is behind and 0.0 <= (age := now - it.born) < it.life:
                coasted = (1.0 - math.exp(-it.drag * age)) / it.drag
                at = it.at + it.velocity * coasted + it.gravity * ((age - coasted) / it.drag)
                turn = it.turn * cmath.rect(1.0 + it.growth * coasted, it.spin * age)
                left = (1.0 - age / it.life) / it.fade
                canvas.put(it.picture, at, turn, left if left < 1.0 else 1.0)
