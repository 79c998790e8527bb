"""A room keeps a Showdown match: its rounds, who may come and go, and what a rebuild keeps."""

import pytest
from msgspec.structs import replace

from protocol import control, rooms
from protocol.control import Round
from protocol.rooms import SEAT_HELD_S, Denial, Running, Wish
from protocol.showdown import Entrant, Match, Rules
from relay.founding import RECALLING_S
from tests.relay.rig import Client, level

CASUAL, RANKED = Rules(wins=2), Rules(ranked=True)


def playing(relay, size, rules=CASUAL):
    party = relay.party(size, playing=False)
    party[0].choose("arena", rules=rules)
    return party


def match_of(client):
    return client.state.run.match


def scores(client):
    return [each.winners for each in match_of(client).rounds]


def verdict(client, *winners):
    return Round(client.state.run.id, "arena", "key", "race", 600, winners)


def decide(host, *winners):
    host.hostd.line.say(verdict(host, *winners))
    host.relay.run(0.1)


def go_on(host, after=None):
    file, card = level("next arena")
    host.say(file, rooms.NextRound(card, after or host.state.run.id))
    host.relay.run(0.5)  # a room may change level only so often


def play(host, *winners):
    for seat in winners:
        decide(host, seat)
        go_on(host)


def bout_of(host):
    return host.hostd.line.got(control.Start)[-1].bout


def test_a_match_is_stored_once_it_is_won_and_then_takes_no_more_rounds(relay):
    host, guest = playing(relay, 2)
    play(host, 1, 0)
    assert relay.matches == []
    play(host, 1, 0)
    assert (scores(guest), match_of(guest).winners) == ([(1,), (0,), (1,)], (1,))
    assert relay.matches == [match_of(guest)]
    assert {each.hosts for each in match_of(guest).rounds} == {(0,)}


@pytest.mark.parametrize("winners", [(), (0, 1), (3,)], ids=["nobody", "rivals", "an empty seat"])
def test_a_tie_scores_for_nobody_and_the_match_goes_on(relay, winners):
    host, guest = playing(relay, 2, Rules(wins=1))
    decide(host, *winners)
    go_on(host)
    assert (scores(guest), match_of(guest).over, guest.state.runs) == ([()], False, 2)


def test_the_next_round_waits_for_a_verdict_and_starts_once(relay):
    host, _ = playing(relay, 2)
    first = host.state.run.id
    go_on(host)
    assert host.state.run.id == first
    decide(host, 0)
    go_on(host, first)
    go_on(host, first)
    assert host.state.runs == 2


def test_a_successor_is_told_the_verdict_and_cannot_change_it(relay):
    host, heir, _ = playing(relay, 3)
    decide(host, 2)
    host.drop()
    relay.until(lambda: heir.hosting)
    assert bout_of(heir).decided == (2,)
    decide(heir, 1)
    assert scores(heir) == [(2,)]


def test_a_match_that_waits_needs_enough_players_and_all_of_them_ready(relay):
    (host,) = relay.party(1, playing=False)
    host.choose("arena", now=False, rules=CASUAL).say(rooms.SetReady(True))
    guest = Client(relay, "Guest").join(host.state.code)
    assert host.state.run is None
    guest.say(rooms.SetReady(True))
    assert (match_of(host).seats, host.state.rules) == ([0, 1], None)


def test_what_is_chosen_to_follow_a_match_outlasts_its_rounds(relay):
    host, _ = playing(relay, 2)
    host.choose("afterwards", now=False)
    play(host, 0)
    assert (host.state.run.level.id, host.state.chosen.id) == ("next arena", "afterwards")


def test_a_newcomer_waits_for_the_next_round_and_takes_a_computers_place(relay):
    (host,) = playing(relay, 1, Rules(computers="easy", size=2))
    decide(host, 1)
    Client(relay, "Late").join(host.state.code)
    assert match_of(host).entrants[1].computer
    go_on(host)
    assert (bout_of(host).seats, bout_of(host).computers) == ((0, 1), ())
    assert (match_of(host).entrants[1].name, match_of(host).wins(1)) == ("Late", 1)


def test_a_computer_stands_in_for_a_leaver_from_the_next_round(relay):
    host, guest = playing(relay, 2, Rules(computers="hard", size=2))
    guest.say(rooms.Leave())
    assert (match_of(host).over, bout_of(host).computers) == (False, ())
    play(host, 0)
    assert bout_of(host).computers == ((1, "hard"),)


def test_with_no_computers_the_last_side_left_wins(relay):
    host, guest = playing(relay, 2)
    guest.say(rooms.Leave())
    assert [(it.winners, it.forfeits) for it in relay.matches] == [((0,), ())]
    assert match_of(host).over


def test_the_queue_has_its_turn_between_matches_and_not_between_rounds(relay):
    host, *_, waiting = playing(relay, 5)
    decide(host, 1)
    go_on(host)
    decide(host, 1)
    assert (match_of(host).over, waiting.seats) == (True, [])
    host.choose("next arena", rules=CASUAL)  # the same as the last round's
    assert waiting.seats


def wait_out(guest):
    guest.drop()
    guest.relay.run(SEAT_HELD_S - 2, step=0.2)
    assert guest.relay.matches == []
    guest.relay.run(4, step=0.2)


@pytest.mark.parametrize(
    "go",
    [
        lambda guest: guest.say(rooms.Leave()),
        lambda guest: guest.say(rooms.Sit(guest.name, guest.players, watching=True)),
        wait_out,
    ],
    ids=["leaving", "watching", "dropping"],
)
def test_giving_up_a_ranked_seat_forfeits_even_a_lead(relay, go):
    host, guest = playing(relay, 2, RANKED)
    play(host, 1)
    go(guest)
    assert [(it.winners, it.forfeits) for it in relay.matches] == [((0,), (1,))]


def test_nobody_is_seated_in_a_ranked_match_until_it_is_over(relay):
    host, second, third = playing(relay, 3, RANKED)
    third.say(rooms.Sit("P2", third.players, watching=True)).say(rooms.Sit("P2", third.players))
    late = Client(relay, "Late").join(host.state.code, Wish.QUEUE)
    play(host, 0)
    assert (third.seats, late.seats, bout_of(host).seats) == ([], [], (0, 1))
    second.say(rooms.Leave())
    assert (match_of(host).winners, len(host.state.seats)) == ((0,), 3)


def test_a_restarted_game_takes_its_ranked_seat_back(relay):
    host, guest = playing(relay, 2, RANKED)
    guest.drop()
    again = Client(relay, "P1").join(host.state.code, former_keys=(guest.key,))
    play(host, 1)
    assert (again.seats, match_of(host).forfeits, scores(again)) == ([1], (), [(1,)])


@pytest.mark.parametrize(
    "ask",
    [
        lambda guest: [control.Stop()],
        lambda guest: [rooms.Kick(guest.id)],
        lambda guest: [level("other")[0], rooms.Choose(level("other")[1], now=True)],
    ],
    ids=["stop", "kick", "choose"],
)
@pytest.mark.parametrize("rules", [RANKED, CASUAL], ids=["ranked", "casual"])
def test_only_a_casual_host_may_interfere(relay, rules, ask):
    host, guest = playing(relay, 2, rules)
    before = host.state.run
    host.say(*ask(guest))
    assert (host.state.run == before) == (host.denial is Denial.NOT_ALLOWED) == rules.ranked


@pytest.mark.parametrize("rules", [RANKED, CASUAL], ids=["ranked", "casual"])
def test_no_host_may_pause_a_match_with_others(relay, rules):
    host, guest = playing(relay, 2, rules)
    host.say(control.SetPaused(True))
    assert (host.denial, guest.state.run.paused) == (Denial.NOT_ALLOWED, False)


def test_a_refused_arena_ends_the_match_with_the_reason_and_stores_nothing(relay):
    host, guest = relay.party(2, playing=False)
    host.hostd.line.frozen = True
    host.choose("not an arena", rules=CASUAL)
    host.hostd.line.say(control.Refused("it is no arena"))
    relay.run(0.1)
    assert (guest.state.run, guest.state.trouble, relay.matches) == (None, "it is no arena", [])


def opened_round(relay, match):
    (file, card), host = level("arena"), Client(relay, "Host")
    return host.knock(file, rooms.Create(host.guest, run=Running(1, "run", card, match=match)))


def test_a_room_takes_up_a_match_that_was_begun_alone_but_stores_none_that_had_ended(relay):
    match = Match.begin(Rules(computers="easy", wins=1), [Entrant(0)])
    opened_round(relay, replace(match, id="ended", winners=(0,)))
    decide(opened_round(relay, match), 0)
    assert [(it.id, it.winners) for it in relay.matches] == [(match.id, (0,))]


def test_no_room_opens_round_a_ranked_match(relay):
    host = opened_round(relay, Match.begin(RANKED, [Entrant(0), Entrant(1)]))
    assert (host.denial, relay.matches) == (Denial.MALFORMED, [])


@pytest.mark.parametrize(
    ("rules", "teller", "after_s", "heeded"),
    [
        (CASUAL, 1, 0, True),
        (CASUAL, 1, RECALLING_S, False),
        (RANKED, 0, 0, True),
        (RANKED, 1, 0, False),
    ],
)
def test_a_room_that_is_rebuilt_a_round_behind_is_told_of_it(relay, rules, teller, after_s, heeded):
    party = host, guest = playing(relay, 2, rules)
    stale, played = guest.state, verdict(host, 1)
    relay.restart()
    guest.rejoin(stale)
    host.rejoin()
    relay.run(after_s, step=0.1)
    party[teller].say(played, played)
    assert scores(guest) == [(1,)] * heeded


def test_a_guest_cannot_score_a_round(relay):
    host, guest = playing(relay, 2)
    guest.say(verdict(host, 1))
    guest.hostd.line.say(verdict(host, 1))
    relay.run(0.1)
    assert scores(host) == []


def test_a_rebuilt_room_stores_a_finished_match_again_as_the_same_one(relay):
    host, _ = playing(relay, 2)
    play(host, 0, 0)
    relay.restart()
    host.rejoin()
    assert relay.matches == [match_of(host)] * 2
