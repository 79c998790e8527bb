"""A player's own free hands answer before the host does."""

import cmath
import random

import pytest

from client.session.own_arms import EASE_S, MAX_LEAD, OwnArms
from client.session.steering import Steering
from client.session.stride import Stride
from client.session.walls import MAX_EDGES, Walls
from levels.parts import Layout
from levels.shapes import Region
from protocol.packets import BodyView
from protocol.vocabulary import (
    GRIP_WORLD,
    HAND_RADIUS,
    REACH,
    STRETCHED_REACH,
    Condition,
    Intent,
    Phase,
    SeatState,
)
from tests.client.session.snapshots import seat, snapshot
from tests.levels.every_kind import SHAPES
from tests.sample_levels import level, point, rect, solid
from tests.toys.exhibits.set_pieces import tilt

YARD, HEAD = level(), 500 + 500j
RESTING = [HEAD - 30, HEAD + 30]


class Rig:
    def __init__(self, level=YARD):
        self.layout = Layout(level)
        self.steering = Steering()
        self.steering.seat({0: 0})
        self.arms = OwnArms(level, self.steering)

    def aim(self, aim):
        self.steering.steer(0, Intent((aim, aim)), (False, False), 0.0)
        return self.steering.packet(1, 0, 0.0).sequence

    def hands(self, view, now=0.0, **changes):
        shown = snapshot(0, view, **changes)
        moment = self.arms.lead(Stride(shown, shown, 0, self.layout).moment(0), now)
        return [hand.at for hand in moment.figures[0].hands]


def test_a_hand_leads_until_the_host_has_the_aim_and_then_eases_back():
    rig = Rig()
    old, new = rig.aim(0j), rig.aim(1 + 0j)
    assert rig.hands(seat(HEAD, sequence=old)) == [at + MAX_LEAD for at in RESTING]
    leads = [
        (rig.hands(seat(HEAD, sequence=new), EASE_S * step / 4)[0] - RESTING[0]).real
        for step in range(5)
    ]
    assert MAX_LEAD == leads[0] > leads[1] > leads[2] > leads[3] > leads[4] == 0


def test_a_hand_stops_at_the_aimed_point():
    rig = Rig()
    old, _ = rig.aim(0j), rig.aim(0.3 + 0j)
    assert rig.hands(seat(HEAD, sequence=old))[1] == pytest.approx(HEAD + 0.3 * REACH)


def test_a_stretched_hand_is_led_to_its_longer_reach():
    rig = Rig()
    old, _ = rig.aim(0j), rig.aim(0.3 + 0j)
    stretched = seat(HEAD, sequence=old)._replace(condition=Condition.STRETCHED)
    assert rig.hands(stretched)[1] == pytest.approx(HEAD + 0.3 * STRETCHED_REACH)


def test_on_a_turned_page_a_hand_leads_the_way_that_the_stick_points_on_the_screen():
    rig = Rig(level(props=[tilt(2, 9)]))
    old, _ = rig.aim(0j), rig.aim(1j)
    quarter = (BodyView(0, 0, 0, cmath.pi / 2),)
    hands = rig.hands(seat(HEAD, sequence=old), bodies=quarter)
    assert hands == pytest.approx([at + MAX_LEAD for at in RESTING])


def test_a_trembling_stick_barely_moves_a_hand():
    rig = Rig()
    old, _ = rig.aim(-1j), rig.aim(0.01 - 0.999j)
    assert rig.hands(seat(HEAD, sequence=old)) == pytest.approx(RESTING, abs=2)


def test_only_the_free_hands_of_a_living_local_player_lead_and_only_in_play():
    rig = Rig()
    old, _ = rig.aim(0j), rig.aim(1 + 0j)
    held = rig.hands(seat(HEAD, sequence=old, left_grip=GRIP_WORLD))
    assert held == [RESTING[0], RESTING[1] + MAX_LEAD]
    assert rig.hands(seat(HEAD, sequence=old, state=SeatState.DRONE))[1] == held[1]
    assert rig.hands(seat(HEAD, sequence=old, state=SeatState.DEAD)) == RESTING
    assert rig.hands(seat(HEAD, sequence=old), phase=Phase.PAUSED) == RESTING
    assert rig.hands(seat(HEAD, sequence=old)._replace(seat=1)) == RESTING


def test_letting_go_of_the_stick_moves_nothing():
    rig = Rig()
    old, _ = rig.aim(1j), rig.aim(0j)
    assert rig.hands(seat(HEAD, sequence=old)) == RESTING


def test_a_hand_stops_on_the_floor_and_may_leave_it():
    rig = Rig()
    old, _ = rig.aim(0j), rig.aim(1j)
    assert rig.hands(seat(500 + 974j, sequence=old))[0].imag == pytest.approx(1000 - HAND_RADIUS)
    rig.aim(-1j)
    assert rig.hands(seat(500 + 990.5j, sequence=old))[0].imag < 960


def test_nothing_is_moved_among_more_edges_than_can_be_tested_in_a_frame():
    for edges, moved in ((MAX_EDGES, -9j), (MAX_EDGES + 1, 0j)):
        points = [point(480 + step / 8, 540 + step % 2) for step in range(edges + 1)]
        comb = solid({"kind": "chain", "points": points, "thickness": 2})
        walls = Walls(level(geometry=[comb]), MAX_LEAD)
        assert walls.shorten(HEAD, -9j) == walls.slide(HEAD, -9j, HAND_RADIUS) == moved


def test_no_lead_goes_into_or_through_any_shape():
    walled = level(geometry=[solid(shape) for shape in [*SHAPES, rect(700, 200, 2, 300)]])
    walls, regions = Walls(walled, MAX_LEAD), [Region(piece.shape) for piece in walled.geometry]
    chance, shortened = random.Random(14), 0
    for _ in range(3000):
        hand = complex(chance.uniform(500, 1900), chance.uniform(200, 1100))
        if not any(region.touches(hand, HAND_RADIUS) for region in regions):
            wanted = cmath.rect(MAX_LEAD, chance.uniform(0, cmath.tau))
            move = walls.shorten(hand, wanted)
            shortened += move != wanted
            for place in (hand + move * step / 4 for step in range(1, 5)):
                assert not any(region.touches(place, HAND_RADIUS - 1e-6) for region in regions)
    assert shortened > 100
