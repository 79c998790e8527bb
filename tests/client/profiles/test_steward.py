"""Ranked matches between real sessions, through real relays and their databases."""

import json
import secrets
import socket
import subprocess

import trio
from msgspec.structs import replace
from trio_websocket import open_websocket_url

from client.profiles.courier import Posting
from client.profiles.steward import Fixture
from protocol import messages, rooms, wire
from protocol.greeting import GREETING
from protocol.invites import Address, parse_address
from protocol.ledger import Ratings, Rerating
from protocol.packets import LevelFile
from protocol.progress import Counts
from protocol.showdown import Rules
from tests.db.commands import PATIENCE_S, RELAY, query, wait_until
from tests.db.matches import KEYS, begun

FORFEIT = Ratings((Rerating(0, 1000, 1012), Rerating(1, 1000, 988)))


def entries(path):
    return query(path, "SELECT * FROM entry")


def ranked_room(world, relay, path):
    host, guest = world.room_of_two(relay)
    host.session.start_match(Rules(ranked=True), host.players)
    world.until(lambda: len(entries(path)) == 2 and host.session.match)
    return host, guest, host.session.match


def rebuilt(relay, device, match):
    """What the relay says to a member who brings it a room in which `match` stands so."""
    online, secret = device.session.online, secrets.token_hex(16)
    state = online.room.state
    run = replace(state.run, match=match)
    state = replace(state, code=rooms.room_code(secret), secret=secret, run=run)
    rejoin = rooms.Rejoin(rooms.Guest(online.membership.key, "Bob", ()), state, 1, 0)

    async def converse():
        with trio.fail_after(PATIENCE_S):
            async with open_websocket_url(relay.url + GREETING) as line:
                await line.send_message(wire.encode(LevelFile(device.session.run.file.packed)))
                await line.send_message(messages.encode(rejoin))
                while True:
                    frame = await line.get_message()
                    said = messages.decode(frame) if isinstance(frame, str) else None
                    if isinstance(said, rooms.Denied | rooms.RoomState):
                        return said

    return trio.run(converse)


def test_one_who_quits_loses_and_cannot_report_otherwise_from_another_room(world, tmp_path):
    relay = world.relay("relay")
    host, guest, match = ranked_room(world, relay, tmp_path / "relay.db")
    assert host.courier.ratings(match.id) is None
    forged = replace(match, forfeits=(0,), winners=(1,))
    assert "another room's" in rebuilt(relay, guest, forged).detail
    guest.session.online.leave()
    world.until(lambda: host.courier.ratings(match.id))
    assert host.courier.ratings(match.id) == FORFEIT
    assert [it.me.career.totals for it in (host, guest)] == [Counts(matches=1, wins=1), Counts()]
    for name in ("relay.db", "host/saves.db"):
        assert query(tmp_path / name, "SELECT * FROM run") == []


def test_a_room_that_is_rebuilt_on_another_database_is_rated_there(world, tmp_path):
    relay = world.relay("old")
    host, guest, match = ranked_room(world, relay, tmp_path / "old.db")
    relay.stop()
    world.relay("new", "--port", str(parse_address(relay.url).port))
    world.until(lambda: len(entries(tmp_path / "new.db")) == 2)
    guest.session.online.leave()
    world.until(lambda: host.courier.ratings(match.id))
    assert host.courier.ratings(match.id) == FORFEIT


def test_an_entry_follows_its_room_from_a_silent_relay_even_after_the_end(world, tmp_path):
    relay, device = world.relay("relay"), world.device("device")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE_S)
        fixture = Fixture(begun().id, Address(*silent.getsockname()), KEYS[0], {0: device.me}, True)
        device.courier.follow(Posting(fixture=fixture))
        with silent.accept()[0]:
            device.courier.follow(Posting(fixture=fixture._replace(relay=parse_address(relay.url))))
            wait_until(lambda: entries(tmp_path / "relay.db"))


def test_a_members_word_for_a_match_is_judged_logged_and_listed(world, tmp_path):
    host, guest, match = ranked_room(world, world.relay("relay"), tmp_path / "relay.db")
    other = world.relay("other")
    for winner in (1, 0):
        rebuilt(other, guest, replace(match, winners=(winner,)))
    other.stop()
    assert other.said(f"match {match.id} is unranked: its rounds do not add up") == 1
    listing = [*RELAY, "--db", tmp_path / "other.db", "--unranked"]
    listed = json.loads(subprocess.run(listing, capture_output=True, check=True).stdout)
    assert (listed["id"], listed["winners"]) == (match.id, [1])
    assert listed["why"] == "its rounds do not add up to its score"
    assert [it["name"] for it in listed["entrants"]] == [host.me.name, guest.me.name]
