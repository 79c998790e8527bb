"""A match, from round to round."""

from random import Random

import pytest

from levels import loader, playlist
from protocol.control import Round
from protocol.showdown import KINDS, Entrant, Match, Rules
from tests.showdown.rig import arena


def people(*seats):
    return [Entrant(seat) for seat in seats]


def after(match, *winners):
    for each in winners:
        seats = each if isinstance(each, tuple) else (each,)
        match = match.after(Round(f"run {len(match.rounds)}", "", "", "race", 600, seats))
    return match


def test_it_goes_to_the_first_to_five():
    match = after(Match.begin(Rules(), people(0, 1, 3)), *[0, 3] * 4, (), 1)
    assert not match.over
    assert after(match, 3).winners == (3,)
    assert after(match, 3, 0).wins(0) == 4


def test_a_round_that_is_reported_twice_counts_once():
    match = after(Match.begin(Rules(), people(0, 1)), 0)
    assert match.after(match.rounds[0]) == match


@pytest.mark.parametrize(("partner", "rivals"), [(1, (2, 3)), (2, (1, 3)), (3, (1, 2))])
def test_a_team_shares_its_wins(partner, rivals):
    match = Match.begin(Rules(partner=partner, wins=2), people(0, 1, 2, 3))
    assert after(match, (0, partner), rivals[0], rivals[1]).winners == rivals


def test_endless_draws_end_it_for_the_leader_or_for_nobody():
    match = Match.begin(Rules(), people(0, 1))
    assert not after(match, *[()] * 24).over
    assert after(match, *[()] * 25).winners == ()
    assert after(match, 1, *[()] * 24).winners == (1,)


def test_computers_fill_seats_make_way_and_stand_in():
    match = after(Match.begin(Rules(computers="easy", size=3), people(1)), 0)
    assert dict(match.bout("next").computers) == {0: "easy", 2: "easy"}
    match = match.attended_by(people(0)).lined_up(people(0))
    assert (dict(match.bout("next").computers), match.wins(0)) == ({1: "easy", 2: "easy"}, 1)


def test_a_computer_takes_the_leavers_own_seat_and_tally():
    match = after(Match.begin(Rules(computers="easy", size=2), people(0, 2)), 2)
    assert match.attended_by(people(0)).lined_up(people(0)).seats == [0, 2]


def test_the_last_side_left_wins_and_a_ranked_leaver_cannot_come_back():
    assert Match.begin(Rules(), people(0, 1)).attended_by(people(1)).winners == (1,)
    match = after(Match.begin(Rules(ranked=True), people(0, 1, 2)), 0, 0).attended_by(people(1, 2))
    match = match.attended_by(people(0, 1, 2, 3)).lined_up(people(0, 1, 2, 3))
    assert (match.forfeits, match.bout("next").seats, match.over) == ((0,), (1, 2), False)
    assert match.attended_by(people(2)).winners == (2,)


@pytest.mark.parametrize("rule", [{"computers": "easy"}, {"wins": 1}, {"seed": 7}])
def test_a_ranked_match_has_the_one_set_of_rules(rule):
    with pytest.raises(ValueError, match="ranked"):
        Rules(ranked=True, **rule)


def test_a_round_keeps_its_terms_once_it_is_decided_and_spawns_go_round():
    match, firsts = Match.begin(Rules(wins=9, seed=1), people(0, 1)), set()
    for number in range(30):
        before, match = match.bout(f"run {number}"), after(match, ())
        later = match.bout(f"run {number}")
        assert (later.spawns, later.luck, later.decided) == (before.spawns, before.luck, ())
        firsts.add(before.spawns[0])
    assert firsts == {0, 1, 2, 3}


def played(seed, rounds, kinds=KINDS, **options):
    arenas = []
    for _ in range(rounds):
        arenas.append(playlist.next_arena(seed, [it.id for it in arenas], 4, kinds, **options))
    return arenas


@pytest.mark.parametrize("seed", Random(0).sample(range(2**32), 3))
def test_a_playlist_follows_its_seed_takes_the_kinds_in_turn_and_repeats_nothing(seed):
    arenas = played(seed, 45)
    assert arenas == played(seed, 45) != played(seed + 1, 45)
    assert len({it.id for it in arenas}) == 45
    assert all({it.arena for it in arenas[at : at + 3]} == set(KINDS) for at in range(0, 45, 3))


def test_a_playlist_that_has_run_out_goes_round_again():
    ids = [it.id for it in played(1, 32, ["handle"])]
    assert len(set(ids)) == 16
    assert ids[:16] == ids[16:]


def test_the_hosts_arenas_come_first_if_they_seat_everyone_and_stale_ones_last():
    own = [arena(id="mine"), arena(id="small", maxPlayers=2)]
    stale = [it for it in loader.arena_ids() if it != "w5-d"]
    assert [it.id for it in played(1, 2, ["race"], own=own, stale=stale)] == ["mine", "w5-d"]
