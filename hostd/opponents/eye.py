"""What a climber sees from where it hangs: which hold is better, and where its head should go."""

import cmath

from hostd.opponents.atlas import LOST
from hostd.opponents.flight import ANY_HOLD, is_firm
from hostd.opponents.way import Way
from hostd.sim.arm import Arm
from hostd.sim.physics import ANY_PIT, ANY_WALL
from hostd.workshop.fingers import EIGHT_WAYS, eight_way
from hostd.workshop.moves import Bot
from levels.polygons import dot, unit
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS, REACH

SPAN = 2 * REACH + 14  # px from one hold to the next, at most
LOOKS = (7, 5, 3, 1)  # cells ahead, near which it looks for a hold
LOOK_ROUND = 190.0  # px from such a cell
LEAST_STEP = 36.0  # px between holds
LEAST_GAIN = 12.0  # px nearer the target
SETBACK = 20.0  # px further from the target
SQUEEZED = HEAD_RADIUS - 8  # px: a head slides past whatever it overlaps by less
PIT_MARGIN = HEAD_RADIUS + 10  # px
SIDELONG = 0.55  # the cosine, from straight up or down, under which a way lies to one side
NEAR_SHARE = 0.25  # of a hold's worth is where a head lies on it, and the rest where it can swing
_FAN = [cmath.rect(REACH - 12, turn) for turn in (-1.3, -0.65, 0, 0.65, 1.3)]


class Eye:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._physics = bot, bot.world.physics

    def worth(self, way: Way, hand: complex) -> float:
        """Of a hold there, in px from the target: mostly, by where it lets a head go."""
        hit = self._physics.nearest(hand, 3 * HAND_RADIUS, ANY_HOLD)
        return (
            _worth(way, hit[1], hit[3]) if hit else _worth(way, hand, unit(self._bot.head - hand))
        )

    def next_hold(
        self, way: Way, path: list[complex], anchor: Arm | None, here: float
    ) -> complex | None:
        physics, head = self._physics, self._bot.head
        start, span = (head, REACH + 20) if anchor is None else (anchor.hand.at, SPAN)
        best, found = LOST if anchor is None else here - LEAST_GAIN, None
        onward = unit(path[-1] - start) * REACH
        for place in (*(path[look] for look in LOOKS), start + onward, start + onward / 2):
            if not ((hit := physics.nearest(place, LOOK_ROUND, ANY_HOLD)) and is_firm(hit[0])):
                continue
            if anchor and self.only_slides(anchor, hit[0].piece, onward):
                continue
            hold = hit[1] + hit[3] * HAND_RADIUS
            if not LEAST_STEP * (anchor is not None) <= abs(hold - start) < span:
                continue
            worth = _worth(way, hit[1], hit[3])
            if worth < best and not physics.blocked(head, hold + hit[3] * 4):
                best, found = worth, hold
        return found

    def only_slides(self, anchor: Arm, piece: str, onward: complex) -> bool:
        """Whether it is the same rope or bar again, when the way lies to one side."""
        same = (
            anchor.grip and anchor.target and anchor.target.climbable and anchor.grip.piece == piece
        )
        return bool(same) and abs(dot(unit(onward), self._bot.down)) < SIDELONG

    def lean(self, way: Way, anchor: complex) -> complex | None:
        """Of the stick's eight ways, the one that takes the head nearest to the target.

        The stick says where the head goes as seen from its hold, which matters round a corner.
        """
        physics, head, turn = self._physics, self._bot.head, self._physics.turn
        places = [(it / turn, anchor + it / turn * (REACH - 8)) for it in EIGHT_WAYS]
        ranked = []
        for aim, place in places:
            if wall := physics.nearest(place, HEAD_RADIUS, ANY_WALL):  # it would slide along that
                place += wall[3] * (HEAD_RADIUS - wall[2]) * (wall[2] > -HAND_RADIUS)
            ranked.append((way.distance(place), aim, place))
        for left, aim, place in sorted(ranked, key=lambda it: it[0]):
            if left < LOST and physics.has_room(head, place, SQUEEZED) and self.is_safe(place):
                return aim
        return None

    def over_the_top(self, way: Way, aim: complex, anchor: complex) -> complex:
        """A head that is sent across its hold swings under it. At a lip, it must go up first."""
        bot, physics = self._bot, self._physics
        arm, up, across = bot.head - anchor, -bot.down, bot.down * -1j
        side = across if dot(arm, across) > 0 else -across
        crosses = dot(aim, side) < -0.3 and dot(arm, side) > HEAD_RADIUS + 4
        if (
            not crosses
            or dot(arm, up) > 0.8 * abs(arm)
            or not physics.has_room(bot.head, bot.head - up * 30, SQUEEZED)
        ):
            return aim
        if way.distance(anchor - up * (REACH - 20)) < way.distance(bot.head) + SETBACK:
            return aim
        return up if physics.has_room(bot.head, anchor + up * REACH, SQUEEZED) else unit(up + side)

    def is_safe(self, place: complex) -> bool:
        """For the head to go straight to."""
        head, nearest = self._bot.head, self._physics.nearest
        return not any(nearest(at, PIT_MARGIN, ANY_PIT) for at in (place, (place + head) / 2))

    def steer_clear(self, aim: complex, anchor: complex) -> complex:
        """The nearest way to that which keeps the head out of spikes."""
        if not self._physics.nearest(anchor, REACH + 2 * PIT_MARGIN, ANY_PIT):
            return aim
        keyed = eight_way(aim)
        for way in sorted(EIGHT_WAYS, key=lambda it: abs(it - aim) + it.imag / 4)[:6]:
            place = anchor + way * REACH
            if wall := self._physics.nearest(place, HEAD_RADIUS, ANY_WALL):
                place += wall[3] * (HEAD_RADIUS - wall[2])
            if self.is_safe(place) and (way == keyed or abs(way - keyed) > 0.1):
                return aim if way == keyed else way
        return aim


def _worth(way: Way, point: complex, outward: complex) -> float:
    near = way.distance(point + outward * (HEAD_RADIUS - 2))
    far = min([way.distance(point + outward * it) for it in _FAN])
    if near >= LOST or far >= LOST:
        return far if near >= LOST else near
    return NEAR_SHARE * near + (1 - NEAR_SHARE) * min(far, near)
