"""Levels, readiness, pause, emotes, pings and results in one room."""

from protocol import control, rooms
from protocol.assists import Assists
from protocol.control import Player, Result, SetPaused, Start, Stop
from protocol.packets import Events, Handover, Input, LevelFile, Snapshot
from protocol.rooms import Denial, Emote, Gesture, RoomState, SetReady, Wish
from tests.relay.rig import Client, inputs, level, result, snapshot


def test_the_chosen_level_starts_once_every_seat_is_ready(relay):
    host, guest = relay.party(2, playing=False)
    Client(relay, "Watcher").join(host.state.code, Wish.WATCH)
    host.choose("first", now=False).say(SetReady(True))
    assert (guest.state.chosen.id, guest.state.run, host.hostd.run) == ("first", None, None)
    guest.say(SetReady(True))
    assert (guest.state.chosen, guest.state.run.level.id, host.hostd.run) == (None, "first", 1)
    assert not any(person.ready for person in guest.state.members)


def test_nobody_waits_for_a_dropped_player_to_be_ready(relay):
    host, guest = relay.party(2, playing=False)
    host.choose("first", now=False).say(SetReady(True))
    guest.drop()
    assert host.hostd.run == 1


def test_the_room_stays_together_from_level_to_level(relay):
    host, guest = relay.party(2)
    first = guest.state
    host.say(Stop())
    assert (guest.state.run, host.hostd.run) == (None, None)
    host.choose("second")
    assert (guest.state.seats, guest.state.code) == (first.seats, first.code)
    assert guest.state.run.id != first.run.id
    assert guest.got(Snapshot)[-1].run == guest.state.run.number == 2


def test_a_level_cannot_be_chosen_without_its_file(relay):
    (host,) = relay.party(1, playing=False)
    host.say(level("another")[0], rooms.Choose(level("custom")[1], now=True))
    assert (host.denial, host.state.run) == (Denial.NOT_ALLOWED, None)


def test_a_levels_file_reaches_everyone_once_and_before_the_state_that_names_it(relay):
    host, early = relay.party(2, playing=False)
    file, card = level("custom")
    host.choose("custom", now=False).choose("custom").choose("custom")
    late = Client(relay, "Late").join(host.state.code).say()
    for guest in (early, late):
        heard = guest.line.heard
        naming = next(s for s in guest.got(RoomState) if card in (s.chosen, s.run and s.run.level))
        assert guest.got(LevelFile) == guest.hostd.line.got(LevelFile) == [file]
        assert heard.index(file) < heard.index(naming)


def test_a_room_opens_round_a_level_that_is_under_way(relay):
    host = Client(relay, "Ann")
    host.players = (Player(0), Player(2))
    file, card = level("solo")
    run = rooms.Running(7, "under way", card)
    host.knock(file, rooms.Create(host.guest, quick=True, epoch=3, tick=500, run=run))
    assert host.hostd.line.got(control.Reign) == [control.Reign(3, 500)]
    assert host.hostd.line.got(Start) == [Start(7, "under way", host.players)]
    assert relay.ask(rooms.ListRooms()).rooms[0].quick
    assert relay.ask(rooms.Create(host.guest, run=run)).cause is Denial.MALFORMED


def test_a_level_that_hostd_refuses_ends_with_the_reason(relay):
    host, guest = relay.party(2, playing=False)
    host.hostd.hangs_on = Start
    host.choose("broken").hostd.line.say(control.Refused("no\ngoal"))
    relay.run(0.1)
    assert (guest.state.run, guest.state.trouble) == (None, "no goal")


def test_the_hosts_pause_is_everyones_and_a_guests_is_its_own(relay):
    host, guest = relay.party(2)
    assert guest.say(SetPaused(True)).denial is Denial.NOT_ALLOWED
    assert not guest.state.run.paused
    host.say(SetPaused(True))
    assert guest.state.run.paused
    host.say(SetPaused(False))
    assert host.hostd.line.got(SetPaused) == [SetPaused(True), SetPaused(False)]


def test_emotes_reach_everyone_from_ones_own_seat_and_at_a_limited_rate(relay):
    host, guest = relay.party(2)
    guest.say(Emote(0, Gesture.SORRY), *[Emote(1, Gesture.GO)] * 20)
    assert host.got(Emote) == [Emote(1, Gesture.GO)] * 6
    host.say(Emote(0, Gesture.WAIT))
    for gesture, seconds in ((Gesture.SORRY, 4), (Gesture.HOLLER, 1)):
        relay.run(seconds)
        guest.say(Emote(1, gesture))
    assert host.got(Emote)[-2:] == [Emote(0, Gesture.WAIT), Emote(1, Gesture.HOLLER)]


def test_a_hollers_swells_are_free_but_each_comes_only_once(relay):
    host, guest = relay.party(2)
    holler = [Emote(1, Gesture.HOLLER, swell) for swell in range(3)]
    guest.say(holler[1], Emote(1, Gesture.GO, 1), *[*holler, holler[2], holler[1]] * 8)
    assert host.got(Emote) == holler * 6


def test_nobody_gets_slow_motion_in_a_room(relay):
    host, guest = relay.party(2)
    for member in (host, guest):
        member.say(rooms.Sit("P", (Player(0, Assists(slow_motion=True, sticky_grip=True)),)))
    assert [it.assists for it in host.hostd.players] == [Assists(sticky_grip=True)] * 2


def test_grab_assist_comes_on_above_120_ms_to_the_host_and_does_not_flicker(relay):
    host, guest = relay.party(2, rtt_ms=20)
    assisted = []
    for ping_ms in (120, 125, 110, 95):
        guest.set_rtt(ping_ms - 20)
        relay.run(1.5)
        assisted.append([player.assists.grab for player in host.hostd.players])
    assert assisted == [[False, False], [False, True], [False, True], [False, False]]
    assert [person.ping_ms for person in guest.state.members] == [0, 95]


def test_a_ping_of_about_half_a_millisecond_is_not_told_again_and_again(relay):
    host, guest = relay.party(2, rtt_ms=0.1)
    relay.run(2)
    told = len(host.got(RoomState))
    for rtt_ms in (0.7, 0.1, 0.7, 0.1):
        guest.set_rtt(rtt_ms)
        relay.run(1.5)
    assert (len(host.got(RoomState)), host.state.person(guest.id).ping_ms) == (told, 1)


def test_grab_assist_that_a_player_asks_for_stays_on(relay):
    host, guest = relay.party(2)
    guest.say(rooms.Sit("P1", (Player(0, Assists(grab=True)),)))
    relay.run(2)
    assert host.hostd.players[1].assists.grab


def test_a_better_host_is_offered_after_10_s_above_300_ms_and_never_imposed(relay):
    host, guest, _ = relay.party(3, rtt_ms=20)
    host.set_rtt(320)
    assert 10 <= relay.until(lambda: host.state.better_host) < 12
    assert (host.state.better_host, host.hosting) == (guest.id, True)
    host.say(rooms.PassHost(guest.id))
    assert (guest.hosting, guest.state.better_host) == (True, None)


def test_no_host_is_offered_when_the_poor_link_is_a_guests_own(relay):
    host, far, _ = relay.party(3, rtt_ms=20)
    far.set_rtt(400)
    relay.run(15, step=0.1)
    assert host.state.person(far.id).ping_ms == 420
    assert not any(state.better_host for state in host.got(RoomState))


def test_a_clear_counts_once_whoever_repeats_it(relay):
    host, heir, guest = relay.party(3)
    cleared = host.clear()
    guest.say(cleared)
    host.drop()
    heir.say().clear()
    assert relay.stored == [cleared]
    assert (guest.state.clears, guest.state.run.result) == ((cleared,), cleared)


def test_a_clear_that_has_left_the_rooms_state_is_still_no_news(relay):
    host, guest = relay.party(2)
    for _ in range(rooms.KEPT_CLEARS + 1):
        host.clear()
        host.choose("first")
        relay.run(0.4, step=0.1)
    guest.say(relay.stored[0])
    assert len(relay.stored) == rooms.KEPT_CLEARS + 1


def test_only_the_reigning_hostd_can_end_a_run(relay):
    host, guest = relay.party(2)
    guest.clear()
    guest.say(result(guest.state.run.id))
    assert host.state.run.result is None
    assert host.clear() == host.state.run.result


def test_hot_packets_come_only_from_the_reigning_hostd_in_its_epoch_and_stay_in_its_room(relay):
    host, standby, guest = relay.party(3)
    _, neighbour = relay.party(2)
    epoch = host.state.epoch
    for line, its_epoch in [
        (standby.hostd.line, epoch),
        (standby.line, epoch),
        (host.line, epoch),
        (host.hostd.line, epoch - 1),
        (host.hostd.line, epoch + 1),
    ]:
        line.say(snapshot(its_epoch, 999, 1), Events(its_epoch, ()))
        line.say(Handover(its_epoch, 999, 1, b"forged"))
    assert {each.clock for each in guest.got(Snapshot)} == {host.hostd.signature}
    assert host.hostd.signature not in {each.clock for each in neighbour.got(Snapshot)}
    assert {each.state for each in standby.hostd.line.got(Handover)} == {b"state"}
    assert guest.got(Events) == []


def test_input_reaches_the_host_only_for_the_senders_own_seats(relay):
    host, guest = relay.party(2)
    watcher = Client(relay, "Watcher").join(host.state.code, Wish.WATCH)
    guest.say(inputs(0, sequence=1), inputs(1, 0, sequence=2), inputs(1, sequence=3))
    watcher.say(inputs(1, sequence=4), inputs(2, sequence=5))
    assert [each.sequence for each in host.hostd.line.got(Input) if each.sequence] == [3]


def test_going_back_to_the_lobby_unreadies_everyone_and_a_host_with_no_seat_is_waited_for(relay):
    host, guest = relay.party(2)
    host.say(rooms.Sit("Ann", (), watching=True))
    guest.say(SetReady(True))
    host.say(Stop()).choose("second", now=False)
    assert not any(person.ready for person in guest.say().state.members)
    assert guest.say(SetReady(True)).say().state.run is None
    relay.run(0.1)
    assert guest.state.run is None
    host.say(SetReady(True))
    relay.run(0.1)
    assert guest.state.run.level.id == "second"


def test_a_clear_is_doubted_if_it_has_a_seat_that_the_room_never_did(relay):
    host, _ = relay.party(2)
    honest = host.clear()
    host.choose("first")
    run_id = host.state.run.id
    host.hostd.line.say(Result(run_id, "a-level", 600, 0, (), (0, 3)))
    assert relay.doubts == {honest.run_id: None, run_id: "it has a seat that the room did not"}
