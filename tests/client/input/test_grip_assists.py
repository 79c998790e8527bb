"""Auto-grab and one-handed mode, from real keys and pads through the real simulation."""

from collections import deque

import pytest
from arcade import key
from msgspec.structs import replace

from client.input.preferences import FOR_A_PAD, FOR_KEYS
from client.input.touch import touches
from client.session.steering import Steering
from hostd.sim import view
from levels.polygons import dot, unit
from protocol.edges import EdgeReader
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE
from tests.client.input.rig import FakePad, Rig
from tests.hostd.moves import STRIDE, SURFACES
from tests.hostd.rig import DOWN, LEFT, RIGHT, UP, box, build, crate, eight_way, peg, place

KEYS = {key.W: UP, key.A: LEFT, key.S: DOWN, key.D: RIGHT}
each_device = pytest.mark.parametrize("device", ["keys", "pad"])
near_and_far = pytest.mark.parametrize("lag", [0, 8], ids=["host", "guest at 130 ms"])


class Player:
    """Has the left half of a device and nothing else, and sees the world `lag` ticks late."""

    def __init__(self, world, at, hands, device, lag=0, **assists):
        self.pad = FakePad() if device == "pad" else None
        chosen = replace(FOR_A_PAD if self.pad else FOR_KEYS, **assists)
        self.rig = Rig(*filter(None, [self.pad]), assists={f"{device}1": chosen})
        if self.pad:
            self.pad.tap("y")
        self.world, self.character = world, place(world, at, hands, grab_assist=chosen.grab)
        self._steering, self._reader, self._lag = Steering(), EdgeReader(), lag
        self._steering.seat({0: 0})
        self._seen = deque(maxlen=lag + 1)

    @property
    def head(self):
        return self.character.head.at

    @property
    def grips(self):
        return [arm.grip.piece for arm in self.character.arms if arm.grip]

    def play(self, ticks, aim=0j, button=False, other_button=False):
        rig, world = self.rig, self.world
        if self.pad:
            self.pad.push(unit(aim))
            self.pad.set(leftshoulder=button, rightshoulder=other_button)
        else:
            held = {symbol: dot(way, eight_way(aim)) > 0.5 for symbol, way in KEYS.items()}
            for symbol, down in (held | {key.Q: button, key.E: other_button}).items():
                (rig.press if down else rig.release)(symbol)
        for _ in range(ticks):
            self._seen.append(view.snapshot(world, 1, world.clock, 0, {}, False))
            rig.controls.feel(0, touches(self._seen[0], 0, world.layout))
            rig.now += 1 / TICK_RATE
            rig.controls.update(rig.now, {})
            while rig.session.steered:
                self._steering.steer(*rig.session.steered.pop(0), rig.now)
            packet = self._steering.packet(1, 0, rig.now)
            self._reader.receive(packet.seats[0], packet.sequence)
            world.step({0: self._reader.next_intent()}, {0: self._lag})

    def tap(self, aim=0j):
        self.play(5, aim, True)
        self.play(1, aim)


def on_surface(surface, device, lag, **assists):
    """The player, where they start, the way along, and the aim that leads there."""
    contents, side, hands, way = SURFACES[surface]
    player = Player(build(**contents), side * HEAD_RADIUS, hands, device, lag, **assists)
    return player, player.head, way, way - side * 0.15


def auto_travel(surface, device, lag, seconds=5):
    player, start, way, aim = on_surface(surface, device, lag, auto_grab=True)
    player.play(seconds * TICK_RATE, aim)
    return player, dot(player.head - start, way) / seconds


def one_handed_travel(surface, device, lag, seconds=5):
    player, start, way, aim = on_surface(surface, device, lag, one_handed=True)
    player.tap(aim)
    while player.world.clock < seconds * TICK_RATE:
        player.play(lag + 10, aim)
        for _ in range(40):
            left, right = (arm.hand.at for arm in player.character.arms)
            free_ahead = dot(left - right, way) * (-1 if player.character.arms[0].grip else 1)
            if free_ahead > STRIDE:
                break
            player.play(1, aim)
        for _ in range(TICK_RATE):
            player.play(1, aim, True)
            if len(player.grips) == 2:
                break
        player.play(lag + 1, aim, True)  # until they see that it has caught
    return player, dot(player.head - start, way) / player.world.clock * TICK_RATE


@each_device
@near_and_far
@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("travel", [auto_travel, one_handed_travel])
def test_it_goes_hand_over_hand(travel, surface, device, lag):
    player, speed = travel(surface, device, lag)
    assert speed > 100
    assert player.grips


def crosses(gap, release_tick, device, lag, **assists):
    """From a peg: swings back, then forth, lets go, and flies for a ledge."""
    world = build(peg(), box(gap, 0, 400, 40))
    player = Player(world, 136j, (30, -118j), device, lag, **assists)
    if assists.get("one_handed"):
        player.tap()
    else:
        player.play(6, UP)
    player.play(40, LEFT)
    player.play(release_tick - 40, RIGHT)
    if assists.get("one_handed"):
        player.tap(RIGHT)
    else:
        player.play(5, RIGHT)
        player.play(3, RIGHT, True, True)
    for _ in range(45):
        player.play(1, gap + 20j - player.head)
        if any(arm.grip and arm.hand.at.real > gap - 20 for arm in player.character.arms):
            break
    player.play(40)
    return bool(player.grips) and player.head.real > gap - 140


@each_device
@near_and_far
@pytest.mark.parametrize("assist", ["auto_grab", "one_handed"])
def test_it_swings_across_a_gap_that_is_wider_than_both_arms(assist, device, lag):
    assert all(crosses(330, tick, device, lag, **{assist: True}) for tick in (72, 74))


@pytest.mark.parametrize("assist", ["auto_grab", "one_handed"])
def test_a_grip_outlasts_a_resting_stick_and_a_pause(assist):
    player, *_ = on_surface("ceiling", "pad", 0, **{assist: True})
    player.play(3, UP) if assist == "auto_grab" else player.tap()
    player.rig.controls.playing = False
    player.play(10)
    player.rig.controls.playing = True
    player.play(3 * TICK_RATE)
    assert player.grips


def test_auto_grab_takes_nothing_until_the_stick_is_pushed_and_lets_go_for_the_buttons():
    player, *_ = on_surface("floor", "pad", 0, auto_grab=True)
    player.play(20)
    assert not player.grips
    player.play(20, DOWN)
    assert player.grips
    player.play(20, DOWN, True, True)
    assert not player.grips


@pytest.mark.parametrize("other", ["crate", "friend"])
def test_auto_grab_never_trades_the_ceiling_for_something_loose(other):
    props = [crate(0, 200, mass=0.3)] * (other == "crate")
    world = build(box(-100, -40, 200, 40), box(-200, 262, 400, 40), props=props)
    if other == "friend":
        place(world, 235j, seat=1)
    player = Player(world, 26j, (-15j, 30j), "pad", auto_grab=True)
    player.play(1, UP, other_button=True)
    player.play(80, DOWN)
    assert len(player.grips) == 2
    assert player.character.arms[0].hand.at.imag < 20


def test_one_button_holds_with_both_hands_and_opens_an_empty_fist():
    player, *_ = on_surface("floor", "pad", 0, one_handed=True)
    player.tap(DOWN)
    player.play(30, DOWN, True)
    assert len(player.grips) == 2
    player.play(40, UP)
    player.tap(UP)
    player.play(45, UP)
    player.tap(UP)
    player.play(60, DOWN)
    assert not player.grips
