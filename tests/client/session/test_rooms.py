"""Sessions meet through a real relay on loopback, each with a real hostd."""

import json
import socket
import subprocess
from contextlib import ExitStack

import psutil
import pytest
import trustme
from msgspec.structs import replace

from client.session.child import RELAY
from protocol.control import Player, Route
from protocol.invites import Address, Invite, parse_address
from protocol.rooms import Denial, Emote, Gesture, Wish
from protocol.showdown import Rules
from protocol.vocabulary import Button, Intent, Phase
from tests.client.session.rig import HOLD, PAIR, SOLO, Watched, until
from tests.e2e.company import LOOPBACK, loopback_company
from tests.sample_levels import level, point

AT_THE_GOAL = level(id="home-made", spawn=[point(2750, 960)])


@pytest.fixture(scope="module")
def relay():
    with loopback_company() as company:
        yield company.address


@pytest.fixture
def arrive():
    """Opens a session for a named machine."""
    with ExitStack() as closing:

        def arrive(name, players=SOLO, **options):
            session = closing.enter_context(Watched(bind=LOOPBACK, **options))
            session.online.set_name(name)
            session.set_players(players)
            return session

        yield arrive


def room_of(session, condition=lambda room: True):
    def attempt():
        assert session.online.setback is None
        return (room := session.online.room) and condition(room) and room

    return until(attempt)


def hosted(session, relay=None, playing=None):
    session.online.host(relay)
    invite = room_of(session).invite
    if playing:
        session.start(playing, SOLO)
        session.show()
    return invite


def joined(session, invite, wish=Wish.SEAT):
    session.online.join(invite, wish)
    room_of(session)
    return session


def news_of(session, text):
    heard = []
    until(lambda: heard.extend(news.text for news in session.online.take_news()) or text in heard)


def test_opening_a_room_and_joining_it_interrupt_nothing(arrive):
    host, guest = arrive("Ann"), arrive("Bo")
    host.start(level(), SOLO)
    before, run = host.take_hold().snapshot, host.run
    guest.start(level(id="elsewhere"), SOLO)
    guest.play(200)  # so that its own ticks are far ahead of the room's
    joined(guest, hosted(host))

    seen = guest.show(lambda moment: len(moment.figures) == 2)
    assert (host.run, guest.run.id, guest.run.level) == (run, run.id, level())
    assert seen.figures[0].hands[0].grip
    assert seen.snapshot.clock - before.clock == seen.snapshot.tick - before.tick
    assert {line["phase"] for line in host.lines} == {"playing"}
    assert guest.seats == {0: 1}
    news_of(host, "Bo has joined.")


@pytest.mark.parametrize("udp", [True, False], ids=["udp", "ws"])
def test_two_on_a_sofa_steer_their_own_seats_on_either_lane(arrive, relay, udp):
    host, sofa = arrive("Ann"), arrive("Sofa", PAIR, route=Route(udp=udp))
    joined(sofa, hosted(host, relay, level()))
    until(lambda: sofa.online.link.lane == ("udp" if udp else "ws"))
    assert sofa.seats == {0: 1, 1: 2}
    sofa.steer(1, HOLD)
    moment = host.show(lambda moment: any(figure.hands[0].grip for figure in moment.figures))
    assert [figure.seat for figure in moment.figures if figure.hands[0].grip] == [2]
    sofa.set_players(PAIR[1:])
    host.show(lambda moment: [figure.seat for figure in moment.figures] == [0, 2])


def test_no_press_release_or_event_is_lost_on_a_bad_link(arrive, relay):
    host, guest = arrive("Ann"), arrive("Bo", route=Route(60, 10, 0.2))
    joined(guest, hosted(host, relay, level(spawn=[point(200, 960), point(900, 960)])))
    guest.steer(0, Intent(aims=(1j, 1j)))
    guest.show(lambda moment: len(moment.figures) == 2)
    guest.play(40)
    for taps in range(1, 13):
        guest.steer(0, HOLD)
        guest.steer(0, Intent(aims=(1j, 1j)))
        until(lambda taps=taps: guest.traced_kinds.count("release") == taps)
    until(lambda: host.traced_kinds.count("release") == 12)
    assert [each.traced_kinds.count("grab") for each in (host, guest)] == [12, 12]


def test_only_the_hosts_pause_stops_play(arrive, relay):
    host, guest = arrive("Ann"), arrive("Bo")
    joined(guest, hosted(host, relay, level()))
    guest.set_paused(True)
    guest.stop()
    assert guest.play(20).snapshot.phase is Phase.PLAYING
    host.set_paused(True)
    guest.show(lambda moment: moment.snapshot.phase is Phase.PAUSED)
    until(lambda: guest.run.paused)


def test_the_room_stays_together_from_a_custom_level_to_the_next(arrive, relay):
    host, guest = arrive("Ann"), arrive("Bo")
    joined(guest, hosted(host, relay))
    host.online.choose(AT_THE_GOAL)
    assert room_of(guest, lambda room: room.chosen).chosen == AT_THE_GOAL
    host.online.set_ready(True)
    room_of(guest, lambda room: room.state.person(room.state.host).ready)
    assert guest.run is None
    guest.online.set_ready(True)
    assert until(lambda: guest.result) == until(lambda: host.result)
    assert (guest.result.level_id, guest.result.seats) == ("home-made", (0, 1))
    host.start(level(), SOLO)
    until(lambda: guest.run.level == level())
    assert (guest.result, len(guest.play(5).figures)) == (None, 2)
    host.stop()
    until(lambda: guest.run is None)


def test_a_full_room_can_be_watched_or_queued_for_and_seats_rotate(arrive, relay):
    four = tuple(map(Player, range(4)))
    host, late = arrive("Sofa", four), arrive("Late")
    invite = hosted(host, relay)
    host.start(level(), four)
    late.online.join(invite)
    assert until(lambda: late.online.setback)[::2] == (Denial.FULL, invite)
    joined(late, invite, Wish.WATCH)
    assert (len(late.show().figures), late.seats) == (4, {})
    late.online.set_watching(False)
    room_of(host, lambda room: room.state.queue)
    host.start(level(id="next"), four)
    news_of(late, "It's your turn!")
    late.steer(0, Intent(buttons=frozenset({Button.RESPAWN})))
    late.show(lambda moment: moment.snapshot.deaths == 1)


def test_ten_clients_all_see_the_game_and_all_get_a_turn(arrive, relay):
    host, *guests = party = [arrive(f"Guest {number}") for number in range(10)]
    invite = hosted(host, relay, level())
    for guest in guests:
        joined(guest, invite, Wish.QUEUE)
    turns = []
    for number in range(3):
        leader = until(lambda: next((each for each in party if each.online.room.hosting), None))
        if number:
            leader.start(level(id=f"level-{number}"), SOLO)
        for each in party:
            until(lambda each=each, number=number: each.run and each.run.number == number + 1)
            each.show(lambda moment: len(moment.figures) == 4)
        turns.append([place for place, each in enumerate(party) if each.seats])
    assert turns == [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 8, 9]]


def test_an_emote_reaches_everyone_once_and_a_kick_is_final(arrive, relay):
    host, guest = arrive("Ann"), arrive("Bo")
    joined(guest, hosted(host, relay))
    guest.online.emote(0, Gesture.SORRY)
    assert until(host.online.take_emotes) == [Emote(1, Gesture.SORRY)]
    host.online.kick(guest.online.room.me)
    assert until(lambda: guest.online.setback).cause is Denial.KICKED
    assert (guest.online.room, guest.online.take_emotes()) == (None, [Emote(1, Gesture.SORRY)])
    guest.start(level(), SOLO)
    assert [figure.seat for figure in guest.play(5).figures] == [0]


def test_a_level_that_is_refused_sends_the_room_back_to_its_lobby(arrive, relay):
    host = arrive("Ann")
    hosted(host, relay)
    host.start(replace(level(), min_players=3), SOLO)
    assert "$.spawn" in room_of(host, lambda room: room.state.trouble).state.trouble
    host.start(level(), SOLO)
    host.play(5)


def test_a_lone_host_carries_on_after_its_hostd_and_then_its_relay_are_killed(arrive):
    host = arrive("Ann")
    code = hosted(host, playing=level()).code
    host.take_hold()
    for module in ("hostd", "relay"):
        before = host.play(20).snapshot
        [victim] = [each for each in psutil.Process().children() if module in each.cmdline()]
        victim.kill()
        after = host.show(lambda moment, before=before: moment.snapshot.epoch > before.epoch)
        assert after.snapshot.clock > before.clock
        assert after.figures[0].hands[0].grip
    assert room_of(host, lambda room: not room.reconnecting).invite.code == code


def test_whoever_leaves_takes_its_relay_with_it_and_can_play_alone_at_once(arrive):
    host, guest = arrive("Ann"), arrive("Bo")
    invite = hosted(host, playing=level())
    joined(guest, invite).steer(0, HOLD)
    guest.show(lambda moment: moment.figures[-1].hands[0].grip)
    room_of(host, lambda room: room.state.heirs and room.state.standby)
    host.online.leave()
    host.start(level(id="alone"), SOLO)
    assert (host.online.room, host.run.level.id) == (None, "alone")

    room = room_of(guest, lambda room: room.invite != invite)
    assert (room.hosting, room.invite.code, len(room.state.members)) == (True, invite.code, 1)
    [figure] = guest.play(20).figures
    assert (figure.seat, bool(figure.hands[0].grip)) == (1, True)
    assert ([figure.seat for figure in host.play(5).figures], host.run.level.id) == ([0], "alone")


@pytest.mark.parametrize("wanted", [(None, None), ("this", None), ("this", "this")], ids=str)
def test_two_who_ask_for_quick_play_at_once_end_up_together(arrive, wanted):
    with loopback_company() as company:
        both = arrive("Ann"), arrive("Bo")
        for session, level_id in zip(both, wanted, strict=True):
            session.online.set_home_relay(company.address)
            session.start(level(id=level_id or "any"), SOLO)
            session.online.quick_play(level_id)
        rooms = [room_of(each, lambda room: len(room.state.seats) == 2) for each in both]
        assert rooms[0].invite == rooms[1].invite
        both[0].show(lambda moment: len(moment.figures) == 2)
        assert both[1].run.level.id == (wanted[0] or "any")


def test_quick_play_passes_over_older_rooms_of_another_kind(arrive):
    with loopback_company() as company:
        invites = {}
        for kind, rules in (("ranked", Rules(ranked=True)), ("casual", Rules()), ("co-op", None)):
            invites[kind] = hosted(host := arrive(kind), company.address)
            host.online.choose(level(), rules=rules)
            room_of(host, lambda room: room.chosen)
        seeker = arrive("Bo")
        seeker.online.set_home_relay(company.address)
        for kind in ("co-op", "casual"):
            seeker.online.quick_play(showdown=kind == "casual")
            assert room_of(seeker).invite == invites[kind]


def test_a_remembered_relay_lists_public_rooms_and_finds_a_private_ones_code(arrive, relay):
    host, guest = arrive("Ann"), arrive("Bo")
    invite = hosted(host, relay)
    guest.online.set_home_relay(relay)
    guest.online.browse(True)
    [found] = until(lambda: [room for room in guest.online.found if room.invite == invite])
    assert (found.listing.host, found.listing.seats) == ("Ann", 1)
    host.online.set_private(True)
    until(lambda: invite not in [room.invite for room in guest.online.found])
    assert room_of(joined(guest, Invite(None, invite.code))).invite == invite


def test_a_failure_to_join_names_the_place_and_the_cause(arrive, relay):
    guest = arrive("Bo")
    with socket.socket() as unused:
        unused.bind((LOOPBACK, 0))
        nowhere = Address(*unused.getsockname())
        for address, cause in [(relay, Denial.NO_ROOM), (nowhere, Denial.NOBODY_THERE)]:
            guest.online.join(Invite(address, "K7M2QX"))
            setback = until(lambda: guest.online.setback)
            assert (setback.cause, str(address) in setback.text) == (cause, True)
            until(lambda: not guest.online.entering)


def test_a_certificate_that_is_not_trusted_is_named(arrive, tmp_path):
    issued = trustme.CA().issue_cert(LOOPBACK)
    issued.private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "relay.pem")
    command = [*RELAY, "--host", LOOPBACK, "--port", "0", "--cert", pem]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        guest = arrive("Bo")
        guest.online.host(parse_address(json.loads(process.stdout.readline())["url"]))
        assert "certificate verify failed" in until(lambda: guest.online.setback).text


def test_a_watcher_keeps_the_room_when_everyone_seated_goes_with_the_relay(arrive):
    host, watcher = arrive("Ann"), arrive("Bo")
    invite = hosted(host, playing=level())
    room_of(joined(watcher, invite, Wish.WATCH), lambda room: room.state.heirs)
    host.online.leave()
    room = room_of(watcher, lambda room: room.invite != invite)
    assert (room.hosting, room.invite.code) == (True, invite.code)
    watcher.online.set_watching(False)
    watcher.show(lambda moment: moment.figures and moment.snapshot.epoch >= room.state.epoch)


def test_a_guest_whose_hostd_has_hung_replaces_it_on_becoming_the_host(arrive, relay):
    host, guest = arrive("Ann"), arrive("Bo")
    joined(guest, hosted(host, relay, level()))
    room_of(host, lambda room: room.state.standby)
    psutil.Process(hung := guest.hostd_pid).suspend()
    room_of(host, lambda room: room.state.standby is None)
    before = guest.play(30).snapshot
    host.online.leave()
    after = guest.show(lambda moment: moment.snapshot.epoch > before.epoch).snapshot
    assert (guest.hostd_pid != hung, after.clock > before.clock) == (True, True)


def test_quick_play_stays_in_its_own_room_when_the_open_one_will_not_have_it():
    with loopback_company() as company, ExitStack() as closing:
        host, guest = (closing.enter_context(Watched(bind=f"127.0.0.{n}")) for n in (1, 2))
        host.set_players(SOLO)
        guest.set_players(SOLO)
        joined(guest, hosted(host, company.address))
        host.online.kick(guest.online.room.me)
        until(lambda: guest.online.setback)
        guest.online.set_home_relay(company.address)
        guest.start(level(), SOLO)
        run = guest.run
        guest.online.quick_play()
        own = room_of(guest).invite
        guest.play(120)
        assert (guest.online.room.invite, guest.run) == (own, run)
