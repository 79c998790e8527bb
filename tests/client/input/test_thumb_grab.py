"""Two thumbs on a phone, through the real simulation."""

import pytest

from client.phones.phone import Phone
from levels.polygons import dot, unit
from protocol.phones import Touch
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE
from tests.client.input.test_grip_assists import Player, near_and_far
from tests.hostd.moves import SURFACES
from tests.hostd.rig import DOWN, LEFT, RIGHT, UP, box, build, peg

RIM = 64


class Thumbs(Player):
    def __init__(self, world, at, hands, lag=0):
        super().__init__(world, at, hands, "keys", lag)
        self.phone = Phone("a token", self.rig.controls)
        self.phone.touch = Touch()
        self.rig.controls.plug(self.phone)
        assert self.rig.controls.seat_at_once(self.phone)

    def drag(self, ticks, left=None, right=None):
        """Each thumb's offset is in radii of its stick."""
        thumbs = [it if it is None else (it.real * RIM, it.imag * RIM) for it in (left, right)]
        self.phone.touch = Touch(tuple(thumbs))
        self.rig.controls.hurry(self.phone)
        self.play(ticks)


def hanging(lag=0, *more):
    player = Thumbs(build(peg(), *more), 136j, (30, -118j), lag)
    player.drag(15 + lag, right=UP)
    assert player.grips
    return player


@near_and_far
@pytest.mark.parametrize("surface", SURFACES)
def test_lifting_each_thumb_in_turn_goes_hand_over_hand(surface, lag):
    contents, side, hands, way = SURFACES[surface]
    player = Thumbs(build(**contents), side * HEAD_RADIUS, hands, lag)
    start, aim = player.head, unit(way - side * 0.3)
    player.drag(30, -side, -side)
    for stride in range(8):
        player.drag(8, *[(None, aim), (aim, None)][stride % 2])
        player.drag(40, aim, aim)
    assert player.grips
    assert dot(player.head - start, way) / player.world.clock * TICK_RATE > 100


@near_and_far
def test_a_thumb_holds_wherever_it_points_until_it_lifts(lag):
    player = hanging(lag)
    for aim in (LEFT, RIGHT, DOWN, 0j):
        player.drag(30, right=aim)
        assert player.grips
    player.drag(30)
    assert not player.grips


def test_dragging_far_past_the_rim_pulls_a_hand_free():
    player = hanging()
    player.drag(20, right=LEFT * 1.8)
    assert player.grips
    player.drag(20, right=LEFT * 2.2)
    assert not player.grips


@near_and_far
@pytest.mark.parametrize("swing_ticks", [36, 42])
def test_it_swings_across_the_gap_that_a_pad_does(lag, swing_ticks):
    player = hanging(lag, box(330, 0, 400, 40))
    player.drag(40, right=LEFT)
    player.drag(swing_ticks, RIGHT, RIGHT)
    for _ in range(85):
        player.drag(1, left=unit(330 + 20j - player.head))
    assert player.grips
    assert player.head.real > 190


def test_a_phone_that_drops_out_for_a_moment_keeps_its_hold():
    player = hanging()
    player.phone.touch = None
    player.rig.controls.hurry(player.phone)
    player.play(TICK_RATE)
    player.drag(TICK_RATE, right=UP)
    assert player.grips
