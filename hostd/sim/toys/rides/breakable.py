"""What a toy needs in order to wear out in a grip, break, and come back."""

import pymunk

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import CRATE, ITEM
from hostd.sim.physics import INTANGIBLE, probe
from hostd.sim.toys.behaviour import Behaviour
from hostd.sim.toys.rides.timing import advanced
from levels.rides import CRUMBLY_TICKS
from levels.shapes import Region
from levels.values import Rect, Size
from protocol.packets import Mark
from protocol.vocabulary import HEAD_RADIUS, EventKind, Mode

AWAY_S = 3.0  # long enough to fall, and about as long as it takes to respawn and try again
MEND_TICKS = 4  # of being left alone, to undo one tick of wear
ELBOW_ROOM = HEAD_RADIUS - 2.0  # px: a head that lies on the next piece is not in the way

_ANY_LOOSE = probe(CRATE | ITEM)


class Breakable:
    """Its state is its owner's mark: the wear as the detail, and GONE while it is away.

    `region` is where it comes back, in the frame of the owner's first body if there is one.
    """

    def __init__(self, owner: Behaviour, region: Region, shapes: list[pymunk.Shape]) -> None:
        self._owner, self._stage = owner, owner.stage
        self._region = region
        self._filters = {shape: shape.filter for shape in shapes}
        self._at_rest = Mark(owner.number)
        self._held_at = -1
        self.whole = True

    @property
    def mark(self) -> Mark:
        return self._stage.marks.get(self._at_rest.toy, self._at_rest)

    def wear(self, arm: Arm, clock: int) -> None:
        """Two hands wear it no faster than one, and a statue, who cannot hurry, not at all."""
        _, mode, wear, amount = self.mark
        if arm.pose is None and clock != self._held_at and mode is not Mode.GONE:
            self._held_at = clock
            if wear + 1 < CRUMBLY_TICKS:
                self._owner.show(mode, wear + 1, amount)
            else:
                self.smash(clock)

    def smash(self, clock: int) -> None:
        self._owner.tell(EventKind.CRUMBLE, self._to_world(self._region.box.centre))
        self._owner.show(Mode.GONE)
        self.follow_mark(clock)

    def mend(self, clock: int) -> None:
        """From its owner's `drive`, in each tick in which that shows a mark."""
        _, mode, wear, amount = self.mark
        if mode is not Mode.GONE:
            if wear and clock != self._held_at and clock % MEND_TICKS == 0:
                self._owner.show(mode, wear - 1, amount)
        elif amount < 1:
            self._owner.show(mode, 0, advanced(amount, AWAY_S))
        elif clock % tuning.LOST_CHECK_TICKS == 0 and not self._obstructed():
            self._owner.show(Mode.REST)
        self.follow_mark(clock)

    def follow_mark(self, clock: int) -> None:
        """Makes it solid or not, as its mark says."""
        if self.whole == (self.mark.mode is Mode.GONE):
            self.whole = not self.whole
            for shape, solid in self._filters.items():
                # Taking a shape out of the space is what wakes those who sleep on it.
                self._stage.physics.space.remove(shape)
                shape.filter = solid if self.whole else INTANGIBLE
                self._stage.physics.space.add(shape)
            for body in self._owner.bodies:
                body.hidden = not self.whole
            if not self.whole:
                self._stage.grips.crumble(self._owner.piece, clock)
                self._stage.grips.shake_off(self._owner.bodies, clock)

    def _obstructed(self) -> bool:
        """By a head, or by the middle of something loose, which it would wall in."""
        box = self._region.box
        near = self._stage.physics.around(self._to_world(box.centre), abs(box.size) / 2, _ANY_LOOSE)
        loose = (surface.body for surface, *_ in near)
        return any(
            self._touches(character.head.at, ELBOW_ROOM)
            for character in self._stage.party.living.values()
        ) or any(self._touches(it.to_world(complex(*it.rigid.center_of_gravity))) for it in loose)

    def _touches(self, point: complex, radius: float = 0.0) -> bool:
        bodies = self._owner.bodies
        return self._region.touches(bodies[0].to_local(point) if bodies else point, radius)

    def _to_world(self, point: complex) -> complex:
        bodies = self._owner.bodies
        return bodies[0].to_world(point) if bodies else point


def breakable_box(owner: Behaviour, size: Size, shape: pymunk.Shape) -> Breakable:
    return Breakable(owner, Region(Rect(0, 0, size.x, size.y)), [shape])
