"""Whole games but for their windows, with real saves, a real hostd and real relays."""

import socket

import psutil
import pytest

from client.profiles import courier
from client.profiles.courier import Posting
from client.profiles.line import NoAnswerError
from client.session import tickets
from levels import loader
from protocol import ledger, seals
from protocol.control import Player
from protocol.invites import parse_address
from protocol.outfits import Outfit
from protocol.progress import Counts, Preferences
from protocol.rooms import Wish
from tests.db.callers import board, honest, over_the_wire
from tests.db.commands import query
from tests.sample_levels import rect, yard

QUICK = loader.from_document(
    yard(goal={"shape": rect(0, 700, 900, 300), "requires": "all"}), "quick"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


def scores(relay, device):
    return [
        it.score for it in over_the_wire(relay.url, device.me.secret, ledger.AskBoard(board())).rows
    ]


def test_everyone_at_the_goal_is_credited_on_their_own_machine_and_a_watcher_is_not(
    world, tmp_path
):
    relay = world.relay("relay")
    sofa, guest, watcher = (
        world.device("sofa", players=2),
        world.device("guest"),
        world.device("watcher"),
    )
    guest.session.set_players((Player(0, name="Bo", outfit=Outfit(hat="halo")),))
    sofa.session.online.host(parse_address(relay.url))
    world.until(lambda: sofa.session.online.room)
    guest.session.online.join(invite := sofa.session.online.room.invite)
    watcher.session.online.join(invite, Wish.WATCH)
    world.until(lambda: len(sofa.session.online.room.state.members) == 3)
    world.until(lambda: watcher.session.outfits.get(2) == Outfit(hat="halo"))
    sofa.session.start(QUICK, sofa.players)
    world.until(lambda: all(it.scorer.takings for it in (sofa, guest, watcher)))
    assert list(watcher.scorer.takings.values()) == [None]
    for name, device, count in (("sofa", sofa, 2), ("guest", guest, 1)):
        (takings,) = device.scorer.takings.values()
        world.outcome(takings.saved)
        assert len(query(tmp_path / name / "saves.db", "SELECT * FROM earned")) == count
        assert [list(it.career.records(QUICK)) for it in device.register.everyone] == [[3]] * count
        assert device.me.career.cleared() == 0


def test_whoever_takes_over_a_seat_after_the_clear_is_not_credited(world):
    host, guest = world.room_of_two(world.relay("relay"))
    host.session.start(QUICK, host.players)
    world.until(lambda: host.scorer.takings and guest.scorer.takings)
    guest.session.online.leave()
    world.until(lambda: len(host.session.online.room.state.members) == 1)
    late = world.device("late")
    late.session.online.join(host.session.online.room.invite)
    world.until(lambda: late.session.online.room and late.scorer.takings)
    assert (late.session.seats, late.session.result.seats) == ({0: 1}, (0, 1))
    assert late.me.progress.clears == ()


def test_a_clear_that_a_new_host_reports_again_is_credited_once(world, tmp_path):
    host, guest = world.room_of_two(world.relay("relay"))
    host.session.start(QUICK, host.players)
    world.until(lambda: host.scorer.takings and guest.scorer.takings)
    before = [dict(it.scorer.takings) for it in (host, guest)]
    world.until(lambda: guest.session.run.snapshot and guest.session.online.room.state.standby)
    epoch = guest.session.run.snapshot.epoch
    psutil.Process(host.session.hostd_pid).kill()
    world.until(lambda: guest.session.run.snapshot.epoch > epoch)
    tick = guest.session.run.snapshot.tick
    world.until(lambda: guest.session.run.snapshot.tick > tick + 30)
    assert guest.session.online.room.hosting
    assert [it.scorer.takings for it in (host, guest)] == before
    for name, takings in zip(("host", "guest"), before, strict=True):
        world.outcome(takings[guest.session.run.id].saved)
        assert len(query(tmp_path / name / "saves.db", "SELECT * FROM earned")) == 1
    world.until(lambda: query(tmp_path / "relay.db", "SELECT * FROM run"))
    assert len(query(tmp_path / "relay.db", "SELECT * FROM run")) == 1


def test_party_mode_opens_every_world_and_touches_no_progress(world):
    device = world.device("sofa")
    before = device.me.progress
    assert device.sofa.clears_wanted(8) == 7
    device.sofa.party_mode = True
    device.session.start(QUICK, device.players)
    world.until(lambda: device.scorer.takings)
    assert (device.sofa.clears_wanted(8), device.me.progress) == (0, before)


def test_a_clear_is_resent_until_the_relay_has_it_and_then_never_again(world, tmp_path):
    port = free_port()
    device = world.device("desk", f"127.0.0.1:{port}")
    device.earn(honest("one"))
    device.frame()
    with pytest.raises(NoAnswerError):
        world.outcome(device.courier.board(device.me, board()))
    device.courier.close()
    relay, again = world.relay("relay", "--port", port), world.device("desk", f"127.0.0.1:{port}")
    world.until(lambda: query(tmp_path / "desk/saves.db", "SELECT * FROM receipt"))
    assert again.courier.verdicts == {"one": ""}
    (row,) = world.outcome(again.courier.board(again.me, board())).rows
    assert (row.name, row.score, row.mine) == (device.me.name, 3000, True)
    third = world.device("desk", relay.url)
    third.earn(honest("two", 2900))
    world.until(lambda: third.courier.verdicts or again.courier.verdicts.get("two") == "")
    assert "one" not in third.courier.verdicts
    assert scores(relay, third) == [2900]


def test_a_rooms_clears_follow_it_to_its_next_relay_and_no_others_do(world):
    first, second, device = world.relay("first"), world.relay("second"), world.device("desk")
    device.frozen = True
    device.earn(honest("alone", 2500))
    device.earn(honest("evening"), ("K7M2QX", first.url))
    for relay in (first, second):
        device.courier.follow(Posting(room=(parse_address(relay.url), "K7M2QX")))
        world.until(lambda relay=relay: scores(relay, device))
        assert scores(relay, device) == [3000]


def linked(world, relay):
    desk, lap = world.device("desk", relay.url), world.device("lap", relay.url)
    for device, deaths in ((desk, 5), (lap, 7)):
        device.earn(honest(device.me.id, 3000 + deaths, f"w1-0{deaths - 3}"))
        device.register.count(device.me, Counts(deaths=deaths))
        device.frame()
    desk.register.rename(desk.me, "Ann")
    desk.register.prefer(desk.me, Preferences(rumble=False))
    code = world.outcome(desk.courier.link_code(desk.me))
    return desk, lap, world.outcome(lap.courier.link(lap.me, f" {code[:4].lower()}-{code[4:]}\n"))


def test_linked_devices_come_to_agree_and_go_on_agreeing(world):
    desk, lap, outcome = linked(world, world.relay("relay"))
    assert outcome == courier.Linked(kept_ours=False, others=Preferences())
    world.until(lambda: desk.me.progress == lap.me.progress and desk.courier.is_linked(desk.me))
    assert (lap.me.name, lap.me.career.cleared(), lap.me.career.totals.deaths) == ("Ann", 2, 12)
    lap.register.count(lap.me, Counts(deaths=1))
    world.until(lambda: desk.me.career.totals.deaths == 13)
    with pytest.raises(NoAnswerError, match="wrong, used or out of date"):
        world.outcome(lap.courier.link(lap.me, "2222 2222"))


def test_a_linked_device_takes_up_the_seat_of_one_that_has_dropped(world, tmp_path, monkeypatch):
    relay = world.relay("relay")
    desk, lap, _ = linked(world, relay)
    friend = world.device("friend")
    friend.session.online.host(parse_address(relay.url))
    world.until(lambda: friend.session.online.room)
    desk.session.online.join(friend.session.online.room.invite)
    world.until(lambda: query(tmp_path / "relay.db", "SELECT 1 FROM profile WHERE seat NOT NULL"))
    assert (desk.session.seats, lap.courier.held_seat) == ({0: 1}, None)
    desk.frozen, desk.courier._seated = True, set()
    desk.courier.follow(Posting())  # as silent as if its power had gone
    world.until(lambda: lap.courier.held_seat)
    monkeypatch.setenv("BUMSRUSH_HOME", str(tmp_path / "lap"))
    lap.session.online.join(tickets.inherit(lap.courier.held_seat))
    world.until(lambda: lap.session.online.room)
    assert lap.session.seats == {0: 1}
    assert len(lap.session.online.room.state.members) == 2


def test_a_profile_that_gives_up_its_place_no_longer_holds_the_seat(world, tmp_path):
    relay = world.relay("relay")
    desk = world.device("desk", relay.url)
    ann, bo = desk.me, desk.register.create("Bo")
    desk.frame()
    desk.frozen = True
    for profile in (ann, bo):
        code = over_the_wire(relay.url, seals.new_secret(), ledger.AskCode()).code
        world.outcome(desk.courier.link(profile, code))

    def holders():
        rows = query(tmp_path / "relay.db", "SELECT name FROM profile WHERE seat NOT NULL")
        return [it["name"] for it in rows]

    seat = ledger.Pass("K7M2QX", "ab" * 16, (relay.url,))
    for profile in (bo, ann):
        desk.courier.follow(Posting(desk.home, None, (profile, seat)))
        world.until(lambda profile=profile: holders() == [profile.name])
