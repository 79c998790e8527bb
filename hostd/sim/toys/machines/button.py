"""A button, which weighs whatever lies on its top face and whatever is stacked on that."""

import cmath

import pymunk

from hostd.sim.bodies import CRATE, HEAD, HEAVY, ITEM
from hostd.sim.chipmunk import pair
from hostd.sim.physics import probe
from hostd.sim.terrain import add_wall
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.machines.stacks import stacked
from hostd.sim.toys.machines.switch import DWELL_TICKS, Switch
from levels import props
from levels.polygons import rectangle
from levels.shapes import footprint
from protocol.vocabulary import PLAYER_MASS, Mode

WEIGH_TICKS = 3  # between weighings: a head at a crawl moves 13 px
FEEL = 6.0  # px above its face: a head that fidgets, or skims the floor beside it, still counts
INSET = 3.0  # px at each end, so that a crate that stands beside it does not
MASS_TOLERANCE = 1e-6  # three players are 4.2, whatever the rounding

LOADS = HEAD | CRATE | HEAVY | ITEM
_ANY_LOAD = probe(LOADS)


class Button(Switch):
    def __init__(self, stage: Stage, number: int, prop: props.Button) -> None:
        super().__init__(stage, number, prop.signal, prop.latching)
        self._needed = max(prop.min_mass - MASS_TOLERANCE, MASS_TOLERANCE)
        add_wall(stage.physics, footprint(prop), self.piece)
        turn, inset = cmath.rect(1.0, prop.angle), min(INSET, prop.size.x / 4)
        corner = prop.at.xy + complex(inset, -FEEL) * turn
        pad = rectangle(corner, complex(prop.size.x - 2 * inset, FEEL), turn)
        self._pad = pymunk.Poly(stage.physics.ground.rigid, [pair(corner) for corner in pad])
        self._pad.filter = _ANY_LOAD
        self._up, self._middle = -1j * turn, (pad[0] + pad[2]) / 2
        self._range = abs(pad[0] - self._middle)

    def react(self, presses: Presses, clock: int) -> None:
        if (clock + self.number) % WEIGH_TICKS or self.latched:
            return
        share, contact = self._weigh() / self._needed, self.memory
        if share >= 1 or contact.on:
            self.throw(share >= 1, clock, self._middle)
        if not contact.on:
            self.show(Mode.REST, amount=min(share, 1.0))
        elif share >= 1:
            contact.steady_until = clock + DWELL_TICKS  # a bounce does not let it up
            self.show(self.firing)

    def _weigh(self) -> float:
        physics = self.stage.physics
        if not physics.nearest(self._middle, self._range, _ANY_LOAD):
            return 0.0
        hits = physics.space.shape_query(self._pad)
        lying = {hit.shape.body: _mass(hit.shape) for hit in hits if hit.shape}
        mass: float = sum(lying.values())
        if mass < self._needed:
            mass += sum(map(_mass, stacked(lying, self._up, LOADS)))
        return mass


def _mass(shape: pymunk.Shape) -> float:
    layer = shape.filter.categories
    if layer == HEAD:
        return PLAYER_MASS  # however it is shared with the hands just now
    return shape.body.mass if layer & LOADS else 0.0
