"""Where everything that moves and can be held has lately been."""

import cmath
from collections.abc import Iterable

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import GROUND, Body
from hostd.sim.physics import ANY_GROUND, Hit, Physics, grab_probe

_GROUND_HOLDS = grab_probe(layers=GROUND)


# A hand's place and the surface near it, both carried along by that surface's body to the present.
Sighting = tuple[complex, Hit]


class History:
    def __init__(self, physics: Physics) -> None:
        self._physics = physics
        # By the clock: bodies, places and angles. Columns are the cheapest to write each tick.
        self._poses: dict[int, tuple[list[Body], list[complex], list[float]]] = {}

    def record(self, clock: int) -> None:
        """Called as this tick becomes the past."""
        bodies = [*self._physics.movers]
        self._poses[clock] = bodies, [body.at for body in bodies], [body.angle for body in bodies]
        self._poses.pop(clock - tuning.MAX_LAG_TICKS, None)

    def forget(self, bodies: Iterable[Body]) -> None:
        for body in bodies:
            for recorded, places, angles in self._poses.values():
                if body in recorded:
                    row = recorded.index(body)
                    del recorded[row], places[row], angles[row]

    def near(self, arm: Arm, place: complex, clock: int) -> list[Sighting]:
        """What a hand at this place had in reach then. An unrecorded tick is the present."""
        physics, radius, poses = self._physics, arm.grab_radius, self._poses.get(clock)
        query = arm.grab_query if poses is None else _GROUND_HOLDS
        found = []
        if physics.nearest(place, radius, query):
            found = [(place, hit) for hit in physics.around(place, radius, query)]
        for body, at, angle in zip(*poses, strict=True) if poses else ():
            if abs(place - at) < body.extent + radius and body in physics.movers:
                turn = cmath.rect(1.0, body.angle - angle)
                carried = body.at + (place - at) * turn
                hit = surface, point, distance, outward = physics.nearest_on(body, carried)
                if distance < radius and surface.piece != arm.head.name and not body.hidden:
                    touch_then = at + (point + outward - body.at) / turn
                    if distance <= 0 or not physics.first_along(place, touch_then, ANY_GROUND):
                        found.append((carried, hit))
        return found
