"""Grabbing, letting go and tearing, and the forgiveness in each."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from hostd.sim import chains, tuning
from hostd.sim.arm import Arm, Grip
from hostd.sim.bodies import HAND, Body, Surface
from hostd.sim.character import Character
from hostd.sim.history import History
from hostd.sim.holds import Hold, Holds
from hostd.sim.physics import Physics
from protocol.packets import Event
from protocol.vocabulary import GRIP_PULL, TICK_RATE, EventKind, Intent

_WEIGHTS_PER_IMPULSE = TICK_RATE / tuning.WEIGHT
_LOAD_BLEND = 1 / (1 + TICK_RATE * tuning.LOAD_SMOOTHING_S)
_PULL_GAIN = (1 - tuning.LIGHTEST_PULL) / (1 - GRIP_PULL)


class Grips:
    def __init__(self, physics: Physics, events: list[Event]) -> None:
        self.gripping: list[Arm] = []
        self.joints: list[Any] = []  # of those arms, as C pointers
        self._physics, self._events = physics, events
        self._characters: list[Character] = []
        self._arms: dict[Body, Arm] = {}
        self._history = History(physics)
        self._holds = Holds(physics, self._history, self._arms)
        self._changed = False

    def admit(self, character: Character) -> None:
        self._characters.append(character)
        self._characters.sort(key=lambda other: other.seat)
        self._arms.update({arm.hand: arm for arm in character.arms})

    def dismiss(self, character: Character, clock: int) -> None:
        self.shake_off(character.bodies, clock)
        for arm in character.arms:
            if arm.grip:
                self._let_go(arm, EventKind.RELEASE, clock)
            del self._arms[arm.hand]
        self._characters.remove(character)

    def forbid(self, rule: Callable[[Arm, Surface], bool]) -> None:
        """From now on, a hand passes over whatever the rule is true of."""
        self._holds.forbids = rule

    def shake_off(self, bodies: Collection[Body], clock: int) -> None:
        """Frees every hand from bodies that are about to vanish."""
        self._history.forget(bodies)
        for arm in self._arms.values():
            if arm.target in bodies:
                self._let_go(arm, EventKind.RELEASE, clock)

    def crumble(self, piece: str, clock: int) -> None:
        """Frees every hand from one piece of the level."""
        for arm in self._arms.values():
            if arm.grip and arm.grip.piece == piece:
                self._let_go(arm, EventKind.RELEASE, clock)

    def pry(self, arm: Arm, clock: int) -> None:
        """Opens a hand, which takes nothing more until its button has come up."""
        if arm.grip:
            self._let_go(arm, EventKind.RELEASE, clock)
            arm.press.spent = arm.press.down

    def set_tangible(self, character: Character, tangible: bool, clock: int) -> None:
        """Nothing touches, holds or hurts an intangible player, who holds nothing either."""
        if not tangible:
            self.shake_off(character.bodies, clock)
            for arm in character.arms:
                self.pry(arm, clock)
        character.set_tangible(tangible)

    def set_anchored(self, body: Body, anchored: bool) -> None:
        """Whether a pull on it moves the player instead."""
        body.anchored, self._changed = anchored, True

    def attach(self, arm: Arm, grip: Grip) -> None:
        arm.attach(grip, self._physics.bodies[grip.body])
        self._changed = True

    def update(self, intents: Mapping[int, Intent], lags: Mapping[int, int], clock: int) -> None:
        playing = [character for character in self._characters if not character.frozen]
        for character in playing:
            left, right = character.arms
            left.aim, right.aim = intents[character.seat].aims
        for character in playing:
            left, right = character.arms
            left_pull, right_pull = intents[character.seat].pulls
            # Presses go first, so that a swap within one tick never leaves both hands empty.
            if left_pull >= GRIP_PULL:
                self._squeeze(left, left_pull, lags, clock)
            if right_pull >= GRIP_PULL:
                self._squeeze(right, right_pull, lags, clock)
            if left_pull < GRIP_PULL and (left.press.down or left.grip):
                self._relax(left, right, right_pull >= GRIP_PULL, clock)
            if right_pull < GRIP_PULL and (right.press.down or right.grip):
                self._relax(right, left, left_pull >= GRIP_PULL, clock)
        self.retrace()
        self._history.record(clock)

    def retrace(self) -> None:
        if self._changed:
            self._changed = False
            chains.trace(self._characters)
            self.gripping = [arm for each in self._characters for arm in each.arms if arm.grip]
            self.joints = [arm.joint._constraint for arm in self.gripping if arm.joint]

    def tear_overloaded(self, impulses: Sequence[float], clock: int) -> None:
        for at, arm in enumerate(self.gripping):
            if (grip := arm.grip) and arm.pose is None:
                load, clip = impulses[at] * _WEIGHTS_PER_IMPULSE, tuning.LOAD_CLIP * grip.strength
                grip.load += ((load if load < clip else clip) - grip.load) * _LOAD_BLEND
                speed = abs(arm.head.velocity - arm.hand.velocity)
                if speed > grip.swing_speed:
                    grip.fastest_at = clock
                grip.swing_speed = speed
                if grip.load > grip.limit and not arm.sticky:
                    self._let_go(arm, EventKind.TEAR, clock)

    def watch_for_holds(self, clock: int) -> None:
        for arm in self._arms.values():
            if arm.press.down or arm.grip or arm.busy or arm.pose is not None or not arm.tangible:
                arm.reaching = False
            else:
                arm.reaching = self._holds.watch(arm, clock)

    def _squeeze(self, arm: Arm, pull: float, lags: Mapping[int, int], clock: int) -> None:
        press = arm.press
        if not (arm.grip or press.spent or arm.busy) and arm.tangible:
            if press.down:
                hold = self._holds.in_reach(arm, clock)
            else:
                lag = min(lags.get(arm.seat, 0), tuning.MAX_LAG_TICKS)
                hold = self._holds.for_press(arm, clock, lag)
            if hold:
                self._grab(arm, hold, clock)
        if not press.down:
            press.down = True
            press.trail.clear()
        if grip := arm.grip:
            press.caught, grip.lingers_until = True, None
            firmness = tuning.LIGHTEST_PULL + (pull - GRIP_PULL) * _PULL_GAIN
            strength = grip.strength
            if grip.greasy:
                arm.greased_until = clock + tuning.GREASE_TICKS
            elif clock < arm.greased_until:
                strength *= tuning.MATERIALS["grease"].grip
            grip.limit = tuning.BREAK_LOAD * strength * firmness

    def _grab(self, arm: Arm, hold: Hold, clock: int) -> None:
        surface = hold.surface
        body = surface.carrier or surface.body
        if hold.passed:
            arm.stretch_to(hold.at)
        anchor = body.to_local(hold.at)
        grip = Grip(
            body.name, surface.piece, anchor, surface.strength, clock, greasy=surface.greasy
        )
        self.attach(arm, grip)
        # A hand must not fight its own hold; but clasped hands would sink through walls.
        arm.set_ghost(surface.layer != HAND)
        self._tell(EventKind.GRAB, arm)

    def _relax(self, arm: Arm, other: Arm, other_down: bool, clock: int) -> None:
        press, grip = arm.press, arm.grip
        if press.down and not press.caught:
            self._tell(EventKind.MISS, arm)
        press.down = press.caught = press.spent = False
        if not grip:
            return
        other_seeks = other_down and not other.grip and not other.press.spent
        if grip.lingers_until is None:
            if other_seeks and arm.supported and self._is_hand_swap(arm, other):
                grip.lingers_until = clock + tuning.LINGER_TICKS
                return
            if arm.supported and not other.grip:
                _boost_throw(arm, other, grip, clock)
        elif other_seeks and clock < grip.lingers_until:
            return
        self._let_go(arm, EventKind.RELEASE, clock)

    def _is_hand_swap(self, arm: Arm, other: Arm) -> bool:
        if abs(arm.head.velocity) < tuning.FLING_SPEED:
            return True
        return bool(self._physics.nearest(other.hand.at, tuning.LINGER_NEAR, other.grab_query))

    def _let_go(self, arm: Arm, kind: EventKind, clock: int) -> None:
        press = arm.press
        if arm.grip:
            press.released, press.released_at = arm.grip.piece, clock
        press.spent = press.down and kind is EventKind.TEAR
        arm.detach()
        arm.set_ghost(arm.cut_off())
        self._changed = True
        self._tell(kind, arm)

    def _tell(self, kind: EventKind, arm: Arm) -> None:
        at, speed = arm.hand.at, abs(arm.head.velocity)
        self._events.append(Event(kind, arm.seat, arm.side, at.real, at.imag, speed))


def _boost_throw(arm: Arm, other: Arm, grip: Grip, clock: int) -> None:
    if (
        grip.swing_speed >= tuning.THROW_MIN_SPEED
        and clock - grip.fastest_at <= tuning.THROW_WINDOW_TICKS
        and clock - grip.since >= tuning.THROW_MIN_TICKS
    ):
        boost = (arm.head.velocity - arm.hand.velocity) * tuning.THROW_BOOST
        for body in (arm.head, other.hand):
            body.set_velocity(body.velocity + boost)
