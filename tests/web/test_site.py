"""What a real relay says to programs that ask by HTTP."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import islice

import pytest
from prometheus_client.parser import text_string_to_metric_families

from protocol import rooms
from protocol.invites import Address
from protocol.ledger import PAGE_ROWS
from protocol.rooms import Wish
from protocol.showdown import Rules
from relay.door import Door
from relay.web import joining
from tests.db import commands, matches
from tests.db.callers import Caller, honest, office
from tests.db.commands import wait_until
from tests.web.party import party

PATHS = [
    *("/", "/pad", "/healthz", "/metrics", "/api/rooms", "/api/tonight", "/api/boards"),
    *("/api/boards/w1-01", "/api/boards/showdown", "/api/boards/ladder", "/api/boards/daily"),
]


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """A relay whose boards have more than a page."""
    path = tmp_path_factory.mktemp("site") / "db"
    with office(str(path)) as desk:
        callers = [Caller(desk, f"P{number}") for number in range(PAGE_ROWS + 2)]
        for number, caller in enumerate(callers):
            assert not caller.claim(honest(f"run{number}", 3000 + number))
        match = matches.begun()
        for seat in (0, 1):
            matches.enter(callers[seat], match, seat)
        matches.keep(desk, matches.after(match, "11111"))
    with party("--db", path) as running:
        yield running


def events(stream):
    for line in stream:
        if line.startswith(b"event: "):
            yield line[7:].strip().decode(), json.loads(next(stream)[6:])


def first(kind, stream):
    return next(data for name, data in events(stream) if name == kind)


def figures(evening):
    families = text_string_to_metric_families(evening.get("/metrics")[1])
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([it.name, *it.labels.values()]): it.value for it in samples}


def with_limits(statement, monkeypatch):
    program = f"from relay import limits; {statement}; from relay.cli import main; main()"
    monkeypatch.setattr(commands, "RELAY", [sys.executable, "-c", program, *commands.RELAY[1:]])


def test_a_private_room_is_on_no_path_and_no_secret_of_any_room_is():
    with party() as evening:
        public, hidden = evening.room("Ann"), evening.room("Bo", "Cy", private=True)
        turned = evening.room("Di")
        hidden.clear("w1-01", 3000)
        hidden.duel(Rules(wins=1), 0)
        wait_until(lambda: evening.json("/api/tonight")["wins"])
        assert turned.code in evening.get("/api/rooms")[1]
        turned.say(rooms.SetPrivate(True))
        wait_until(lambda: turned.state.private)
        answers = [evening.get(path) for path in PATHS]
        assert {status for status, _ in answers} == {200}
        with evening.open("/api/live") as stream:
            live = dict(islice(events(stream), 3))
        said = str([answers, live])
        assert public.code in str(live["rooms"])
        for secret in (hidden.code, turned.code, hidden.state.secret, public.state.secret):
            assert secret not in said
        assert evening.get(f"/api/rooms/{hidden.code}") == evening.get("/api/rooms/222222")


def test_metrics_parse_and_count_what_has_happened():
    with party() as evening:
        room = evening.room("Ann", "Bo")
        room.admit("Gran", Wish.WATCH)
        evening.room("Cy", private=True)
        room.clear("w1-01", 3000)
        evening.get("/nothing")
        with evening.open("/api/live") as stream:
            first("tonight", stream)
            found = figures(evening)
        expected = {"rooms public": 1, "rooms private": 1, "rooms_in_play": 1, "seats": 3}
        expected |= {"clears_total": 1, "board_viewers": 1, "database up": 1, "database down": 0}
        expected |= {"http_responses_total 404": 1}
        assert {name: found[f"bumsrush_{name}"] for name in expected} == expected
        assert found["process_resident_memory_bytes"] > 0
        sent = found["bumsrush_datagrams_sent_total"]
        assert sent > 0
        for each in (room.host, room.hostd, *room.guests):
            evening.do(each.uplink.close)
        wait_until(lambda: figures(evening)["bumsrush_members away"] >= 2)
        assert figures(evening)["bumsrush_datagrams_sent_total"] >= sent


def test_a_leaderboard_is_read_a_page_at_a_time(stocked):
    listed = {it["id"]: it for it in stocked.json("/api/boards")["boards"]}
    one = stocked.json(listed["w1-01"]["url"])
    two = stocked.json(one["next"])
    assert one["rows"][0] == {"rank": 1, "name": "P0", "ticks": 3000, "seconds": 50.0}
    assert [(it["rank"], it["name"]) for it in two["rows"]] == [(11, "P10"), (12, "P11")]
    assert two["next"] is None
    assert stocked.json("/api/boards/w1-01?players=2")["rows"] == []
    assert stocked.json("/api/boards/w1-01?runs=assisted")["rows"] == []
    assert stocked.json("/api/boards/ladder")["rows"][0]["levels"] == 1
    winner, loser = stocked.json("/api/boards/showdown")["rows"]
    assert (winner["name"], loser["name"]) == ("P1", "P0")
    assert winner["rating"] > 1000 > loser["rating"]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/api", 404, "/api/rooms"),
        ("/api/boards/..%2F..%2Fpyproject.toml", 404, "no such board"),
        ("/api/boards/w1-01?players=9", 400, "players must be one of: 1, 2, 3, 4"),
        ("/api/boards/w1-01?after=1'--", 400, "not a cursor"),
        ("/api/boards/showdown?players=1", 400, "only these parameters: after"),
    ],
)
def test_a_bad_question_is_told_why(stocked, path, status, cause):
    got, text = stocked.get(path)
    assert got == status
    assert cause in json.loads(text)["error"]


def test_only_reading_is_allowed_and_only_of_the_pages_own_files(stocked):
    assert stocked.get("/api/rooms", method="POST")[0] == 405
    assert stocked.get("/api/live", method="HEAD") == (200, "")
    for path in ("/web/board.html", "/web/../catalogues.py", "/fonts/Caveat-OFL.txt"):
        assert stocked.get(path)[0] == 404
    with stocked.open("/") as page:
        policy = page.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_relay_whose_database_is_down_is_alive_and_says_so(home):
    home.mkdir()
    (home / "relay.db").write_text("milk, eggs")
    with party() as evening:
        for path in ("/api/tonight", "/api/boards/w1-01"):
            assert evening.get(path)[0] == 503
        health = evening.json("/healthz")
        assert (health["status"], health["database"]) == ("degraded", "down")
        assert figures(evening)["bumsrush_database down"] == 1


def test_a_viewer_too_many_gets_one_look_until_another_leaves(monkeypatch):
    two = "limits.MAX_VIEWERS_PER_ADDRESS = 2; limits.QUESTIONS = limits.Rate(1e3, 1e3)"
    with_limits(two, monkeypatch)
    with party() as evening:
        with ExitStack() as viewers:
            for _ in range(2):
                first("rooms", viewers.enter_context(evening.open("/api/live")))
            with evening.open("/api/live") as extra:
                kinds = [kind for kind, _ in islice(events(extra), 4) if kind != "tonight"]
            assert kinds == ["rooms", "join"]
        wait_until(lambda: not figures(evening)["bumsrush_board_viewers"])
        with evening.open("/api/live") as stream:
            assert first("pulse", stream) is None


def test_too_many_questions_are_refused_while_pages_and_rooms_go_on(monkeypatch):
    with_limits("limits.QUESTIONS = limits.Rate(1e-6, 2)", monkeypatch)
    with party() as evening:
        paths = ("/api/rooms", "/metrics", "/api/rooms", "/metrics", "/", "/healthz")
        assert [evening.get(path)[0] for path in paths] == [200, 200, 429, 429, 200, 200]
        assert evening.room("Ann").state.seats


def test_a_relay_loads_none_of_the_board_until_it_is_looked_at():
    profiled = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with party("--spawned", env=profiled, stdin=subprocess.PIPE) as evening:
        assert evening.json("/healthz")["status"] == "ok"
        assert not any(map(evening.relay.said, ("segno", "prometheus", "babel", "tortoise")))
        evening.get("/metrics")
        wait_until(lambda: evening.relay.said("prometheus"))


def test_the_board_gives_the_public_address_with_a_code_to_scan():
    public = ("--public-address", "https://play.example")
    with party(*public) as evening, evening.open("/api/live") as stream:
        join = first("join", stream)
    assert join["address"] == "bumsrushs://play.example:443"
    assert join["board"] == "https://play.example/"
    assert join["qr"].startswith("data:image/svg+xml")


@pytest.mark.parametrize(
    ("bound", "seen", "visitor", "shown"),
    [
        ("0.0.0.0", "localhost", "127.0.0.1", "192.0.2.7"),
        ("0.0.0.0", "laptop", "127.0.0.1", "192.0.2.7"),
        ("0.0.0.0", "198.51.100.1", "198.51.100.2", "198.51.100.1"),
        ("0.0.0.0", "play.example", "198.51.100.2", "play.example"),
        ("127.0.0.1", "localhost", "127.0.0.1", "127.0.0.1"),
    ],
)
def test_the_address_shown_is_one_that_others_can_use(monkeypatch, bound, seen, visitor, shown):
    monkeypatch.setattr(joining, "lan_addresses", lambda: ["192.0.2.7"])
    assert joining.reachable(Door(), Address(bound, 9), Address(seen, 9), visitor) == Address(
        shown, 9
    )
