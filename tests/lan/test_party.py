"""Bots on separate machines play on through whatever a LAN does to them."""

import json
import subprocess
import time

import pytest

from protocol.invites import DEFAULT_PORT
from tests.e2e.driver import BUMSRUSH
from tests.lan.namespaces import needs_namespaces, private_lan
from tests.lan.party import HOLD_THE_FLOOR, Bot, as_one, each_is_obeyed, gather, wide_yard
from tests.lan.peer import eventually

pytestmark = needs_namespaces

BLACKOUTS = [("everyone", 0.5), ("host", 0.5), ("standby", 2), ("host", 2), ("everyone", 5)]


def start_relay(host):
    relay = host.popen([BUMSRUSH.with_name("bumsrush-relay")], stdout=subprocess.PIPE)
    return relay, json.loads(relay.stdout.readline())["url"]


def listens(host):
    return f":{DEFAULT_PORT}" in host.run(["ss", "-Hltn"])


def with_spares(bots):
    """Waits until the room knows where it would move to."""
    for bot in bots:
        eventually(lambda bot=bot: listens(bot.host))
    each_is_obeyed(bots)
    time.sleep(0.3)
    return bots


def assert_whole(bots, seats):
    as_one(bots)
    each_is_obeyed(bots)
    assert [bot.room["mySeats"] for bot in bots] == seats
    assert len({room["room"] for bot in bots for room in bot.rooms}) == 1
    for bot in bots:
        assert bot.never_went_back()
        assert "Traceback" not in bot.log.read_text()


def test_four_play_through_loss_and_with_udp_blocked_either_way_under_one_host(tmp_path):
    with private_lan(5) as lan:
        *machines, server = lan.hosts
        lan.lose(2)
        machines[3].block_udp()  # from the start
        bots = gather(machines, tmp_path, "--create", start_relay(server)[1])
        rounds = 0
        for fault in (
            lambda: None,
            lambda: (machines[1].block_udp("in"), machines[2].block_udp("out")),
            lambda: (lan.heal(), machines[0].block_udp()),
            lan.heal,
        ):
            fault()
            for _ in range(3):
                each_is_obeyed(bots)
                rounds += 1
        for bot in bots:
            eventually(lambda bot=bot: len(bot.told("release")) >= 4 * rounds)
            assert len(bot.told("release")) == 4 * rounds
        assert {room["epoch"] for bot in bots for room in bot.rooms} == {1}


def test_the_hosting_machine_is_unplugged_and_plugged_in_again(tmp_path):
    with private_lan(4) as lan:
        bots = with_spares(gather(lan.hosts[:3], tmp_path))
        host, *guests = bots
        invite, seats = host.room["invite"], [bot.room["mySeats"] for bot in bots]
        host.host.unplug()
        for guest in guests:
            statue = guest.sees(lambda state: state["seats"][0]["state"] == "frozen")["seats"][0]
            assert statue["grips"][0] == "world"
        assert guests[0].room["invite"] == guests[1].room["invite"] != invite

        host.host.plug()
        assert_whole(bots, seats)
        assert not host.room["hosting"]
        late = Bot(lan.hosts[3], tmp_path, invite)  # the old invite is sent on
        late.steer(HOLD_THE_FLOOR)
        as_one([*bots, late])


@pytest.mark.parametrize("standalone", [False, True], ids=["spawned relay", "standalone relay"])
def test_blackouts_of_host_standby_and_everyone_end_in_one_room(tmp_path, standalone):
    with private_lan(4) as lan:
        *machines, server = lan.hosts
        if standalone:
            bots = gather(machines, tmp_path, "--create", start_relay(server)[1])
        else:
            bots = with_spares(gather(machines, tmp_path))
        seats = [bot.room["mySeats"] for bot in bots]
        for who, seconds in BLACKOUTS:
            host = next(bot for bot in bots if bot.room["hosting"])
            standby = min(set(bots) - {host}, key=lambda bot: bot.room["mySeats"])
            for bot in {"host": [host], "standby": [standby], "everyone": bots}[who]:
                bot.host.block_all()
            time.sleep(seconds)
            lan.heal()
            assert_whole(bots, seats)


def test_a_clear_on_the_losing_side_of_a_partition_is_kept(tmp_path):
    with private_lan(3) as lan:
        # Within one pull of the first seat.
        goal = {"shape": {"kind": "rect", "x": 40, "y": 880, "w": 100, "h": 120}, "requires": "any"}
        level = wide_yard(tmp_path, goal=goal)
        host = Bot(lan.hosts[0], tmp_path, "--lan", "--level", level)
        code = eventually(lambda: host.room)["room"]
        bots = [host, *(Bot(each, tmp_path, code) for each in lan.hosts[1:])]
        for bot in bots:
            bot.steer(HOLD_THE_FLOOR)
        as_one(bots)
        with_spares(bots)
        lan.partition(lan.hosts[:1], lan.hosts[1:])
        bots[1].sees(lambda state: state["epoch"] > 1)
        host.steer({"aim": [[-1, 0], [-1, 0]], "grip": [1, 0]})
        host.sees(lambda state: state["phase"] == "cleared")
        lan.heal()
        host.steer(HOLD_THE_FLOOR)
        as_one(bots)
        for bot in bots:
            eventually(lambda bot=bot: "cleared yard" in bot.log.read_text())
            assert bot.log.read_text().count("cleared yard") == 1
            assert (bot.states[-1]["phase"], bot.never_went_back()) == ("playing", True)


def test_an_invite_outlives_the_machine_that_gave_it_and_its_player_gets_the_seat_back(tmp_path):
    with private_lan(2) as lan:
        host, guest = with_spares(gather(lan.hosts, tmp_path))
        invite = host.room["invite"]
        host.process.kill()
        guest.sees(lambda state: state["seats"][0]["state"] == "frozen")
        again = Bot(lan.hosts[0], tmp_path, invite)
        assert eventually(lambda: again.room)["mySeats"] == [0]
        as_one([again, guest])  # with the grip that it left, though nothing is pressed


def test_a_firewall_that_drops_everything_is_named(tmp_path):
    with private_lan(2) as lan:
        host, guest = lan.hosts
        opener = Bot(host, tmp_path, "--lan")
        invite = eventually(lambda: opener.room)["invite"]
        host.block_all("in")
        joiner = Bot(guest, tmp_path, invite)
        assert joiner.process.wait(60) == 2
        assert f"{host.address}:{DEFAULT_PORT} cannot be reached" in joiner.log.read_text()


def test_a_spawned_relay_moves_off_a_port_that_is_taken(tmp_path):
    with private_lan(2) as lan:
        start_relay(lan.hosts[0])
        host, _ = gather(lan.hosts, tmp_path)
        assert f":{DEFAULT_PORT}/" not in host.room["invite"]
