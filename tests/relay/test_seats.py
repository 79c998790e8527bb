"""Ways into a room, and who gets which seat for how long."""

from collections import Counter

import pytest

from protocol import rooms
from protocol.control import Player, Start, Stop
from protocol.invites import parse_code
from protocol.packets import Snapshot
from protocol.rooms import SEAT_HELD_S, Denial, ListRooms, Wish
from tests.relay.rig import Client, new_key


def seated(state):
    return sorted(state.person(each.member).name for each in state.seats)


def queue(state):
    return [person.name for person in state.queue]


def test_each_room_has_its_own_code_and_its_founder_hosts(relay):
    hosts = [Client(relay, "Ann").create() for _ in range(20)]
    codes = {host.state.code for host in hosts}
    assert len(codes) == 20
    assert all(parse_code(code) == code for code in codes)
    assert all(host.hosting and host.seats == [0] and host.state.epoch == 1 for host in hosts)


def test_a_wrong_code_finds_no_room(relay):
    assert Client(relay, "Bo").join("222222").denial is Denial.NO_ROOM


def test_a_private_room_is_off_the_list_but_open_to_its_code(relay):
    host = Client(relay, "Ann").create(private=True)
    assert relay.ask(ListRooms()).rooms == ()
    assert Client(relay, "Bo").join(host.state.code).seats == [1]
    host.say(rooms.SetPrivate(False))
    assert [each.code for each in relay.ask(ListRooms()).rooms] == [host.state.code]


def test_the_list_has_rooms_with_a_free_seat_first_and_then_the_oldest(relay):
    full, older, newer = (relay.party(5)[0], relay.party(2)[0], relay.party(1, playing=False)[0])
    listed = relay.ask(ListRooms()).rooms
    assert [each.code for each in listed] == [host.state.code for host in (older, newer, full)]
    assert [(each.seats, each.waiting, each.people, each.playing) for each in listed] == [
        (2, 0, 2, True),
        (1, 0, 1, False),
        (4, 1, 5, True),
    ]
    assert (listed[0].host, listed[0].level.id) == ("P0", "first")


def test_a_room_that_everyone_has_dropped_from_is_not_listed(relay):
    relay.party(1)[0].drop()
    assert relay.ask(ListRooms()).rooms == ()


def test_two_on_a_sofa_and_two_elsewhere_fill_a_room(relay):
    sofa = Client(relay, "Sofa", players=2).create()
    others = [Client(relay, name).join(sofa.state.code) for name in ("Bo", "Cy")]
    assert [each.seats for each in (sofa, *others)] == [[0, 1], [2], [3]]
    assert Client(relay, "Di").join(sofa.state.code).denial is Denial.FULL


def test_a_sofa_gains_and_loses_a_player_and_nobody_else_moves(relay):
    host, guest = relay.party(2)
    host.say(rooms.Sit("P0", (Player(0), Player(1))))
    assert (host.seats, guest.seats) == ([0, 2], [1])
    host.say(rooms.Sit("P0", (Player(1),)))
    assert (host.seats, guest.seats) == ([2], [1])
    assert [player.seat for player in host.hostd.players] == [1, 2]


def test_joining_mid_level_neither_pauses_nor_restarts_it(relay):
    (host,) = relay.party(1)
    guest = Client(relay, "Bo").join(host.state.code).say()
    assert guest.state.run == host.state.run
    assert not guest.state.run.paused
    assert len(host.hostd.line.got(Start)) == 1
    assert [player.seat for player in host.hostd.players] == [0, 1]
    assert guest.got(Snapshot)


def test_a_watcher_sees_play_and_is_never_given_a_seat(relay):
    (host,) = relay.party(1)
    watcher = Client(relay, "Bo").join(host.state.code, Wish.WATCH)
    host.choose("second")
    assert (watcher.seats, queue(host.state)) == ([], [])
    assert watcher.got(Snapshot)
    assert watcher.say(rooms.Sit("Bo", watcher.players)).seats == [1]


def test_a_full_room_still_takes_those_who_watch_or_queue(relay):
    host, leaver, *_ = relay.party(4)
    watcher = Client(relay, "Watcher").join(host.state.code, Wish.WATCH)
    first, second = (Client(relay, name).join(host.state.code, Wish.QUEUE) for name in "AB")
    leaver.say(rooms.Leave())
    assert leaver.denial is Denial.CLOSED
    assert (watcher.seats, first.seats, second.seats) == ([], [1], [])


@pytest.mark.parametrize("aside", [rooms.Sit("P4", (Player(0),), True), rooms.Sit("P4", ())])
def test_whoever_steps_out_of_the_queue_comes_back_at_its_end(relay, aside):
    host, *_, stepper, _ = relay.party(6)
    stepper.say(aside, rooms.Sit("P4", stepper.players))
    assert queue(host.state) == ["P5", "P4"]


def test_ten_clients_take_equal_turns_in_order(relay):
    host, *_ = relay.party(10)
    turns = [seated(host.state)]
    for number in range(4):
        turns.append(seated(host.choose(f"level {number}").state))
        assert len(host.hostd.players) == 4
    assert turns[:3] == [
        ["P0", "P1", "P2", "P3"],
        ["P4", "P5", "P6", "P7"],
        ["P0", "P1", "P8", "P9"],
    ]
    assert Counter(name for turn in turns for name in turn) == {f"P{n}": 2 for n in range(10)}
    assert (host.hosting, host.state.epoch) == (True, 1)


def test_another_try_at_a_level_is_nobodys_turn_but_a_replay_after_a_clear_is(relay):
    host, *_ = relay.party(5)
    assert queue(host.choose("first").state) == ["P4"]
    host.clear()
    assert queue(host.choose("first").state) == ["P0"]


def test_every_player_on_a_sofa_gets_a_turn_and_no_level_starts_with_a_seat_empty(relay):
    host, *_ = relay.party(3)
    sofa = Client(relay, "Sofa", players=2).join(host.state.code)
    assert len(sofa.seats) == 1
    played = Counter()
    for number in range(10):
        state = host.choose(f"level {number}").state
        relay.run(0.4)
        played.update((each.member, each.local) for each in state.seats)
    assert len(played) == 5
    assert min(played.values()) >= 5
    assert {len(start.players) for start in host.hostd.line.got(Start)[1:]} == {4}


def test_a_dropped_seat_is_a_statue_for_90_s_and_then_goes_to_the_queue(relay):
    host, dropped, *_, waiting = relay.party(5)
    dropped.drop()
    relay.run(SEAT_HELD_S - 1, step=0.1)
    assert host.state.person(dropped.id).away
    assert [player.frozen for player in host.hostd.players] == [False, True, False, False]
    relay.run(2.5)
    assert (host.state.person(dropped.id), waiting.seats) == (None, [1])
    assert not any(player.frozen for player in host.hostd.players)


def test_a_silent_guest_turns_to_a_statue_and_back(relay):
    host, guest = relay.party(2)
    before = host.hostd.players
    guest.freeze()
    assert 1.4 < relay.until(lambda: host.hostd.players[1].frozen) < 2
    guest.wake()
    relay.until(lambda: host.hostd.players == before, patience_s=0.5)


def test_a_guest_that_dials_again_has_the_same_seat_and_stream_of_input(relay):
    host, guest = relay.party(2)
    before = host.hostd.players
    guest.drop()
    relay.run(5)
    assert guest.rejoin().seats == [1]
    assert host.hostd.players == before


def test_a_restarted_game_takes_back_its_seats_in_a_full_room_by_its_former_key(relay):
    host, _ = relay.party(2)
    old = Client(relay, "Sofa", players=2).join(host.state.code)
    before = host.hostd.players
    old.drop()
    relay.run(SEAT_HELD_S - 5, step=0.1)
    new = Client(relay, "Sofa", players=2).join(host.state.code, former_keys=(new_key(), old.key))
    relay.run(10, step=0.1)
    assert (new.seats, len(host.state.members)) == ([2, 3], 3)
    assert not any(player.frozen for player in host.hostd.players)
    assert host.hostd.players[2].tenancy != before[2].tenancy


def test_a_public_id_is_no_key_to_a_held_seat(relay):
    host, dropped, *_ = relay.party(4)
    dropped.drop()
    thief = Client(relay, dropped.name).join(host.state.code, former_keys=(dropped.id,))
    assert thief.denial is Denial.FULL
    assert relay.ask(rooms.Serve(host.state.code, dropped.id)).cause is Denial.NO_ROOM


def test_a_second_connection_replaces_the_first(relay):
    host, guest = relay.party(2)
    first = guest.line
    assert guest.rejoin().seats == [1]
    assert first.heard[-1] == rooms.Denied(Denial.REPLACED)
    assert not host.state.person(guest.id).away


def test_a_kicked_member_stays_out_under_any_key(relay):
    host, pest = relay.party(2)
    host.say(rooms.Kick(pest.id))
    assert (pest.denial, seated(host.state)) == (Denial.KICKED, ["P0"])
    assert not pest.hostd.line.open
    disguised = Client(relay, "New", address=pest.address)
    elsewhere = Client(relay, "New")
    assert pest.rejoin().denial is Denial.KICKED
    assert disguised.join(host.state.code).denial is Denial.KICKED
    assert disguised.rejoin(pest.state).denial is Denial.KICKED
    assert elsewhere.join(host.state.code, former_keys=(pest.key,)).denial is Denial.KICKED


def test_a_kick_does_not_bar_an_address_that_a_friend_shares_even_while_away(relay):
    (host,) = relay.party(1)
    pest, friend = (Client(relay, n, address="192.0.2.7").join(host.state.code) for n in "AB")
    friend.drop()
    host.say(rooms.Kick(pest.id))
    assert friend.rejoin().seats == [2]
    assert Client(relay, "C", address="192.0.2.7").join(host.state.code).seats == [1]


def test_only_the_host_leads_and_it_cannot_kick_itself(relay):
    host, guest = relay.party(2)
    before = host.state
    orders = [rooms.Kick(host.id), rooms.SetPrivate(True), rooms.PassHost(guest.id), Stop()]
    guest.say(*orders).choose("second")
    assert [each.cause for each in guest.got(rooms.Denied)] == [Denial.NOT_ALLOWED] * 5
    assert host.say(rooms.Kick(host.id)).denial is Denial.NOT_ALLOWED
    assert (host.state.run, host.state.seats, host.hosting) == (before.run, before.seats, True)
    assert not host.state.private


def test_a_crowded_room_gives_a_dropped_watchers_place_to_a_newcomer(relay):
    host = Client(relay, "Ann").create()
    crowd = [
        Client(relay, "Fan", hostd=False).join(host.state.code, Wish.WATCH)
        for _ in range(rooms.MAX_MEMBERS - 1)
    ]
    late = Client(relay, "Late")
    assert late.join(host.state.code).denial is Denial.CROWDED
    crowd[3].drop()
    assert late.join(host.state.code).seats == [1]
