"""Who hosts next, how the change is made, and when silence is no reason for one."""

import pytest

from protocol import rooms
from protocol.control import Reign, SetPaused, Start, Stop
from protocol.packets import Event, Events, Handover, LevelFile, Snapshot
from protocol.rooms import Denial, Poke, RoomState, Wish
from protocol.silence import LONGEST_S, MEMORY_S, Silence
from protocol.vocabulary import EventKind, Lane
from relay.succession import DISTRUST_AFTER, GIVE_UP_AFTER, LOADING_S
from tests.relay.rig import Client, Relay, snapshot


def hosts_seen_by(client):
    return {state.host for state in client.got(RoomState)}


@pytest.mark.parametrize(
    ("rtts_ms", "winner"),
    [((80, 40, 60), 1), ((40, 40, 40), 0), ((80, 41, 39), 1), ((80, 60, 5), 2)],
)
def test_the_lowest_round_trip_is_elected_ahead_of_time_and_then_the_lowest_seat(
    relay, rtts_ms, winner
):
    (host,) = relay.party(1)
    guests = [Client(relay, "Guest", rtt_ms=ms).join(host.state.code) for ms in rtts_ms]
    Client(relay, "Near watcher", rtt_ms=1).join(host.state.code, Wish.WATCH)
    relay.run(2)
    assert host.state.standby == guests[winner].id
    host.drop()
    assert guests[winner].hostd.run == 1


def test_the_election_goes_by_the_median_of_30_s(relay):
    host, steady, other = relay.party(3, rtt_ms=20)
    relay.run(30, step=0.1)
    steady.set_rtt(200)
    relay.run(12, step=0.1)
    assert host.state.standby == steady.id
    relay.run(6, step=0.1)
    assert host.state.standby == other.id


def test_the_standby_alone_is_fed_and_a_new_one_is_warmed_at_once(relay):
    host, standby, third = relay.party(3)
    assert host.hostd.tick - standby.hostd.line.got(Handover)[-1].tick < 6
    assert third.hostd.line.got(Handover) == []
    last = standby.hostd.line.got(Handover)[-1]
    host.drop()
    assert third.hostd.line.got(Handover) == [last]
    assert third.hostd.line.got(LevelFile)


def test_a_successor_gets_a_new_epoch_the_highest_tick_and_all_the_state_before_it_starts(relay):
    host, heir, guest = relay.party(3)
    host.say(SetPaused(True))
    seen, before = guest.got(Snapshot)[-1], len(heir.hostd.line.heard)
    host.hostd.line.hang_up()
    relay.deliver()
    reign, last, handover, start = heir.hostd.line.heard[before:]
    assert (reign, last, type(handover)) == (Reign(2, seen.tick), seen, Handover)
    assert (start.run_id, start.paused, start.trust_state) == (guest.state.run.id, True, True)
    assert guest.say().state.host == heir.id


def test_a_host_that_leaves_hands_over_its_last_state_first(relay):
    host, heir = relay.party(2)
    host.line.write(rooms.Leave())
    assert heir.hostd.line.got(Reign) == []
    relay.deliver()
    assert heir.hostd.line.got(Handover)[-1].state == b"last"
    assert (heir.hostd.run, host.denial) == (1, Denial.CLOSED)
    assert [player.seat for player in heir.hostd.players] == [1]


def test_a_leaving_host_whose_hostd_hangs_or_dies_is_not_waited_for(relay):
    host, heir, third = relay.party(3)
    host.hostd.hangs_on = Stop
    host.line.say(rooms.Leave())
    relay.until(lambda: heir.hosting and host.denial, patience_s=0.4)
    heir.line.write(rooms.Leave())
    heir.hostd.line.hang_up()
    relay.deliver()
    assert (third.hostd.run, heir.denial) == (1, Denial.CLOSED)


def test_the_host_can_pass_to_anyone_who_is_able(relay):
    host, _, chosen = relay.party(3)
    unable = Client(relay, "No hostd", hostd=False).join(host.state.code)
    host.say(rooms.PassHost(unable.id), rooms.PassHost(host.id), rooms.PassHost("ab" * 12))
    assert (len(host.got(rooms.Denied)), host.state.epoch) == (3, 1)
    host.say(rooms.PassHost(chosen.id))
    assert (chosen.hosting, chosen.state.epoch, host.hostd.run) == (True, 2, None)


def test_a_host_that_wakes_is_fenced_and_carries_on_as_a_guest(relay):
    host, heir, guest = relay.party(3)
    host.freeze()
    relay.run(1)
    guest.line.heard.clear()
    host.wake()
    host.hostd.line.write(snapshot(1, 9999, 1), snapshot(2, 9999, 1))
    relay.run(2)
    assert {each.clock for each in guest.got(Snapshot)} == {heir.hostd.signature}
    assert (host.hostd.run, host.seats, host.state.host) == (None, [0], heir.id)
    assert host.got(Snapshot)[-1].epoch == 2


def test_a_host_whose_client_has_gone_gives_way_though_its_hostd_lives(relay):
    host, heir = relay.party(2)
    relay.run(5)
    host.line.hang_up()
    relay.deliver()
    assert (heir.hostd.run, heir.hostd.line.got(Handover)[-1].state) == (1, b"last")


def test_with_no_hostd_anywhere_somebody_still_leads_in_a_new_epoch(relay):
    host, guest = relay.party(2, hostd=False)
    host.drop()
    assert (guest.say().hosting, guest.state.epoch) == (True, 2)
    guest.attach()
    assert (guest.hostd.epoch, guest.hostd.run) == (2, 1)


def test_a_new_room_waits_for_its_founders_hostd_unless_the_founder_goes(relay):
    founder = Client(relay, "Ann", hostd=False).create().choose("first")
    guest = Client(relay, "Bo").join(founder.state.code)
    relay.run(LOADING_S / 2)
    assert (founder.hosting, guest.hostd.run) == (True, None)
    founder.line.say(rooms.Leave())
    assert guest.hostd.run == 1


@pytest.mark.parametrize(
    ("lane", "rtt_ms", "least_s", "most_s"),
    [
        (Lane.UDP, 1, 0.25, 0.3),
        (Lane.WS, 1, 0.25, 0.3),
        (Lane.UDP, 150, 0.5, 0.8),
        (Lane.WS, 150, 1.0, 2.5),
    ],
)
def test_the_silence_that_counts_as_loss_follows_the_link(relay, lane, rtt_ms, least_s, most_s):
    host, heir = relay.party(2, lane=lane, rtt_ms=rtt_ms)
    host.freeze()
    assert least_s <= relay.until(lambda: heir.hostd.run) <= most_s


def test_a_host_with_jitter_is_given_longer_until_its_link_has_been_clean_for_a_while(relay):
    host, heir = relay.party(2, lane=Lane.UDP)
    for gap_s in (0.2, 0.4, 0.6):
        host.freeze()
        relay.run(gap_s)
        host.wake()
        relay.run(1)
    assert hosts_seen_by(heir) == {host.id}
    relay.run(2 * MEMORY_S)
    host.freeze()
    assert relay.until(lambda: heir.hostd.run) < 0.3


def test_stalls_that_go_round_the_room_change_the_host_once(relay):
    party = relay.party(3, lane=Lane.UDP)
    for _ in range(5):
        host = next(client for client in party if client.hosting)
        host.freeze()
        relay.run(0.45)
        host.wake()
        relay.run(2)
    assert {client.state.epoch for client in party} == {2}


def test_one_resend_marks_a_websocket_as_lossy_and_no_gap_buys_endless_patience():
    silence = Silence()
    for silent_s in (0.0, 0.15, 0.0):
        silence.observe(silent_s, now=1)
    assert silence.limit_s(Lane.UDP, 0.001) < 0.5 < 1 <= silence.limit_s(Lane.WS, 0.001)
    for silent_s in (60, 0.0):
        silence.observe(silent_s, now=2)
    assert silence.limit_s(Lane.UDP, 0.001) == LONGEST_S


def test_a_host_that_falls_silent_by_udp_is_asked_once_to_try_the_websocket(relay):
    host, heir = relay.party(2, lane=Lane.UDP)
    host.freeze()
    relay.run(0.2)
    host.wake()
    assert (host.say().hostd.line.got(Poke), heir.hosting) == ([Poke()], False)


def test_a_watcher_that_only_pings_can_replace_a_frozen_host(relay):
    (host,) = relay.party(1)
    watcher = Client(relay, "Bo").join(host.state.code, Wish.WATCH)
    relay.run(1)
    host.freeze()
    assert relay.until(lambda: watcher.hostd.run) < 0.7


def test_a_silent_host_with_nobody_to_follow_it_keeps_its_reign(relay):
    (host,) = relay.party(1)
    guest = Client(relay, "Bo", hostd=False).join(host.state.code)
    host.freeze()
    relay.run(8)
    host.wake()
    assert (guest.say().state.epoch, guest.tick) == (1, host.hostd.tick)


@pytest.mark.parametrize("lane", Lane)
@pytest.mark.parametrize(("blackout_s", "lag_s"), [(0.3, 0.06), (0.5, 0.3), (2, 1), (5, 2)])
def test_a_blackout_of_everyone_changes_no_host_though_the_host_is_last_back(
    relay, lane, blackout_s, lag_s
):
    host, *guests = party = relay.party(3, lane=lane)
    relay.run(5)
    for client in party:
        client.freeze()
    relay.run(blackout_s)
    for guest in guests:
        guest.wake()
    relay.run(lag_s)
    host.wake()
    relay.run(5)
    assert (hosts_seen_by(guests[0]), host.state.epoch) == ({host.id}, 1)


def test_a_host_that_dials_again_after_a_blackout_of_everyone_is_still_the_host(relay):
    host, guest = relay.party(2)
    relay.run(5)
    host.freeze()
    guest.freeze()
    relay.run(3)
    guest.wake()
    relay.run(0.5)
    host.drop()
    relay.run(0.5)
    host.rejoin()
    relay.run(5)
    assert (hosts_seen_by(guest), guest.tick) == ({host.id}, host.hostd.tick)


def test_a_host_that_does_not_return_from_a_blackout_is_replaced(relay):
    host, guest = relay.party(2)
    host.freeze()
    guest.freeze()
    relay.run(5)
    guest.wake()
    assert relay.until(lambda: guest.hostd.run) < LONGEST_S + 0.5


@pytest.mark.parametrize("stall_s", [0.3, 2, 20])
def test_a_relay_that_stalls_blames_nobody(relay, stall_s):
    host, guest = relay.party(2)
    relay.stall(stall_s)
    host.freeze()
    relay.run(0.1)
    host.wake()
    relay.run(2)
    assert (hosts_seen_by(guest), guest.state.epoch) == ({host.id}, 1)
    assert not any(person.away for state in guest.got(RoomState) for person in state.members)


def test_a_host_may_be_long_in_loading_a_level_but_not_for_ever(relay):
    host, heir = relay.party(2)
    host.hostd.hangs_on = Start
    host.choose("heavy")
    assert LOADING_S - 0.2 < relay.until(lambda: heir.hostd.run) < LOADING_S + 0.2


def test_a_warm_successor_gets_no_time_to_load(relay):
    host, heir, third = relay.party(3)
    relay.run(LOADING_S)
    heir.hostd.hangs_on = Start
    host.drop()
    assert relay.until(lambda: third.hostd.run) < 0.8


def test_a_state_that_kills_each_host_is_distrusted_and_at_last_the_level_is_given_up(relay):
    (host,) = relay.party(1)
    trusted = []
    while host.state.run:
        host.hostd.line.hang_up()
        host.hostd = None
        host.attach()
        trusted += [start.trust_state for start in host.hostd.line.got(Start)]
        relay.run(0.04)
    assert trusted == [True] * DISTRUST_AFTER + [False] * (GIVE_UP_AFTER - DISTRUST_AFTER)
    assert host.state.trouble
    assert host.choose("second").hostd.line.got(Start)[-1].trust_state


def test_a_relay_that_could_vanish_with_the_host_feeds_everyone_in_line():
    host, *heirs = Relay(keeper="a game's").party(4)
    for heir in heirs:
        assert host.hostd.tick - heir.hostd.line.got(Handover)[-1].tick < 6


def test_a_member_that_returns_is_told_the_events_that_it_missed_and_a_newcomer_is_not(relay):
    host, guest = relay.party(2)
    heard, missed = (Events(1, (Event(kind),)) for kind in (EventKind.GRAB, EventKind.CLEAR))
    host.hostd.line.say(heard)
    relay.run(2)
    guest.drop()
    host.hostd.line.say(missed)
    relay.run(2)
    guest.rejoin()
    assert guest.got(Events) == [missed]
    assert Client(relay, "New").join(host.state.code).got(Events) == []
