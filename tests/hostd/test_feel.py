"""The four feel tests, which every retuning must pass, and the ways of getting about."""

import pytest

from protocol.vocabulary import STRAIN_WARNING, Cause, EventKind
from tests.hostd import moves
from tests.hostd.rig import DOWN, UP

by_stick_and_keys = pytest.mark.parametrize("keys", [False, True], ids=["stick", "keys"])


def test_one_player_swings_from_a_handhold_to_a_ledge_300_px_away():
    window = [tick for tick in range(60, 90) if moves.swing_reaches(300, tick)]
    assert len(window) >= 9
    assert window == list(range(window[0], window[-1] + 1))


def test_one_swing_does_not_cross_any_gap_at_all():
    assert not any(moves.swing_reaches(560, tick) for tick in range(60, 90))


@pytest.mark.parametrize("back_ticks", [0, 50])
def test_two_players_chain_across_420_px_with_one_anchored(back_ticks):
    assert moves.chain_crosses(420, back_ticks) is not None


def test_four_hanging_from_one_hand_do_not_tear_at_rest():
    world, tore_at = moves.four_hang(60)
    assert tore_at is None
    grips = [character.arms[0].grip for character in world.party.living.values()]
    assert [grip.load for grip in grips] == pytest.approx([4, 3, 2, 1], abs=0.05)
    assert STRAIN_WARNING < grips[0].load / grips[0].limit < 0.8


@pytest.mark.parametrize("half_period", [30, 45, 60, 75])
def test_four_hanging_from_one_hand_tear_if_the_lowest_swings_hard(half_period):
    _, tore_at = moves.four_hang(10, half_period)
    assert tore_at is not None


@pytest.mark.parametrize("aim", [0j, UP, DOWN])
def test_a_fall_of_1000_px_is_survived_and_one_of_1600_px_is_not(aim):
    assert moves.fall(1000, aim).kind is EventKind.IMPACT
    death = moves.fall(1600, aim)
    assert (death.kind, death.detail) == (EventKind.DEATH, Cause.IMPACT)


@by_stick_and_keys
@pytest.mark.parametrize(
    ("surface", "least"), [("floor", 400), ("ceiling", 240), ("wall", 200), ("rope", 100)]
)
def test_hand_over_hand_travels_along_any_surface(surface, least, keys):
    assert moves.travel(surface, keys) > least


@by_stick_and_keys
@pytest.mark.parametrize(("thickness", "below_lip"), [(16, 8), (40, 5), (40, 35), (400, 35)])
def test_a_hanging_player_mantles_onto_the_ledge(thickness, below_lip, keys):
    assert moves.mantles(thickness, below_lip, keys)
