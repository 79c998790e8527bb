"""Real relays on one real PostgreSQL."""

import json
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
import trio
from trio_websocket import open_websocket_url

from client.profiles.line import NoAnswerError
from protocol import ledger, messages, rooms, seals
from protocol.greeting import GREETING
from tests.db.callers import board, honest, office, over_the_wire
from tests.db.commands import COMMANDS, PATIENCE_S, Relay, refusal, wait_until
from tests.db.postgres import PASSWORD


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def answer_to(relay, message):
    async def converse():
        with trio.fail_after(PATIENCE_S):
            async with open_websocket_url(relay.url + GREETING) as socket:
                await socket.send_message(messages.encode(message))
                await socket.get_message()  # the welcome
                return messages.decode(await socket.get_message())

    return trio.run(converse)


def listed(relay):
    return [it.code for it in answer_to(relay, rooms.ListRooms()).rooms]


@contextmanager
def bot(*words):
    command = [COMMANDS / "bumsrush", "bot", *words, "--bind", "127.0.0.1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.terminate()


def test_relays_that_start_together_share_profiles_boards_and_rooms_until_one_dies(url):
    ann, guest = seals.new_secret(), rooms.Guest("ab" * 16, "Bo", ())
    with ExitStack() as running:
        one, two = (running.push(Relay("--db", url)) for _ in range(2))
        one.__enter__(), two.__enter__()
        over_the_wire(one.url, ann, ledger.Claim(honest("a"), 0, "Ann"), ledger.Kept)
        (row,) = over_the_wire(two.url, ann, ledger.AskBoard(board())).rows
        assert (row.name, row.mine) == ("Ann", True)

        code = running.enter_context(bot("--create", one.url, "--level", "w1-01"))["room"]
        wait_until(lambda: listed(two) == [code])
        with bot(f"{two.url.replace('ws:', 'bumsrush:')}/{code}") as line:
            assert (line["room"], line["mySeats"]) == (code, [1])
        assert answer_to(two, rooms.Join(guest, "222222")).cause is rooms.Denial.NO_ROOM

        one.process.kill()
        wait_until(lambda: listed(two) == [])
        assert answer_to(two, rooms.Join(guest, code)).cause is rooms.Denial.NO_ROOM
    assert not one.said(PASSWORD)


def test_a_private_room_is_joined_through_any_relay_and_listed_on_none(url):
    with (
        Relay("--db", url, "--public-address", "localhost:4000") as one,
        Relay("--db", url) as two,
        bot("--create", one.url, "--level", "w1-01", "--private") as line,
    ):
        join = rooms.Join(rooms.Guest("ab" * 16, "Bo", ()), line["room"])
        wait_until(lambda: answer_to(two, join) == rooms.Moved("ws://localhost:4000"))
        assert listed(two) == []


def test_an_outage_delays_results_and_stops_no_room(postgres, url):
    ann, claim = seals.new_secret(), ledger.Claim(honest("claimed"), 0, "Ann")
    with Relay("--db", url) as relay:
        postgres.stop()
        try:
            relay.report(honest("reported"))
            with pytest.raises(NoAnswerError, match="cannot reach its database"):
                over_the_wire(relay.url, ann, claim)
            with bot("--create", relay.url, "--level", "w1-01") as line:
                assert listed(relay) == [line["room"]]
        finally:
            postgres.start()
        wait_until(lambda: relay.said("again"))
        assert over_the_wire(relay.url, ann, claim) == ledger.Kept()
        assert postgres.query(url, "SELECT run_id FROM run ORDER BY id") == ["reported", "claimed"]
    assert not relay.said(PASSWORD)


def test_an_older_database_is_copied_before_it_is_migrated(postgres, url):
    with Relay("--db", url) as relay:
        relay.report(honest("old"))
        relay.stop()
    newer = "identity, lodging, own, earned, receipt, profile, best, credential, credit"
    newer += ", contest, contest_round, contender, entry, rating, finish"
    postgres.query(url, f"DROP TABLE {newer}; ALTER TABLE run DROP unranked")
    postgres.query(url, "DELETE FROM tortoise_migrations WHERE name > '0003'")
    with office(url):
        (copy,) = postgres.query(
            url, "SELECT nspname FROM pg_namespace WHERE nspname ~ '^bumsrush_v2'"
        )
    for table in ("run", f"{copy}.run"):
        assert postgres.query(url, f"SELECT run_id FROM {table}") == ["old"]


def test_a_server_that_cannot_be_used_is_refused_without_its_password(postgres, url):
    foreign, newer = postgres.new_database(), url
    postgres.query(foreign, "CREATE TABLE shopping (item text)")
    with office(newer):
        postgres.query(
            newer, "INSERT INTO tortoise_migrations VALUES (99, 'bumsrush', '9999', now())"
        )
    for typed, cause in {
        foreign: "another program's",
        newer: "newer version",
        url.replace(PASSWORD, f"{PASSWORD}x"): "password authentication failed",
        postgres.url("absent"): "absent",
        url.replace(PASSWORD, f"{PASSWORD}/x"): "malformed",
    }.items():
        line = refusal(typed)
        assert cause in line
        assert PASSWORD not in line
    assert postgres.query(
        foreign, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    ) == ["shopping"]
