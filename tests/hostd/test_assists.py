"""Slow motion in the host, and which assists a result lists."""

import pytest

from client.input.preferences import FOR_KEYS
from protocol.assists import Assists
from protocol.control import Player, Result, SetPlayers
from tests.hostd.test_host import GOAL_AT_SPAWN, Client, start

SLOW = Player(0, Assists(slow_motion=True))


def result_of(player, in_room=False):
    client = Client()
    client.host.in_room = in_room
    client.send(start(GOAL_AT_SPAWN, [player]))
    client.wait(60)
    (result,) = client.all(Result)
    return result


def test_one_seats_slow_motion_slows_the_sofa_until_it_is_switched_off_or_a_room_opens():
    client = Client(start(seats=[SLOW, 1]))
    assert client.host.speed == 0.75
    client.send(SetPlayers((Player(0),)))
    assert client.host.speed == 1
    client.host.in_room = True
    client.send(SetPlayers((SLOW,)))
    assert client.host.speed == 1


def test_slow_motion_counts_the_same_ticks_and_is_listed_only_where_it_worked():
    alone, in_room = result_of(SLOW), result_of(SLOW, in_room=True)
    assert (alone.ticks, alone.assists, in_room.assists) == (in_room.ticks, ("slowMotion",), ())


@pytest.mark.parametrize(
    ("assists", "clean"),
    [(FOR_KEYS, True), (Assists(one_handed=True), False)],
)
def test_what_a_player_starts_with_leaves_a_run_clean(assists, clean):
    assert result_of(Player(0, assists)).clean is clean
