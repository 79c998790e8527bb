"""An author's own clear is recorded by the host, and adopted as a playthrough."""

import cmath
import json

import pytest
import trio
from trio_websocket import open_websocket_url

from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.proofs.recorder import Recorder
from levels import loader, playthroughs
from protocol.assists import Assists
from protocol.control import Attach, Detach, Player, Reign, Result, SetPaused, SetPlayers, Start
from protocol.messages import decode, encode
from protocol.packets import Input, LevelFile
from protocol.vocabulary import Button, Intent
from tests.hostd.rig import box
from tests.hostd.test_commands import PATIENCE_S, spawned
from tests.hostd.test_host import GOAL_AT_SPAWN, Client, start
from tests.sample_levels import level, rect, yard
from tests.workshop.test_proof_commands import hostd

GOAL = {"shape": rect(700, 880, 150, 120), "requires": "any"}
COMFORTABLE = Player(2, Assists(grab=True, cat_after=3))


def crawl(folder, player=COMFORTABLE, meanwhile=(), **changes):
    """Two sticks and soft triggers, a death and a pause, with a picture three ticks old."""
    client = Client(start(loader.pack(level(goal=GOAL, **changes)), seats=[player]))
    client.host.witness = Recorder(folder).note
    client.writer = type(client.writer)(player.seat)
    for tick in range(3000):
        way = cmath.rect(1, 0.25 + tick % 7 / 50)
        pulls = (0.8, 0.0) if tick // 22 % 2 else (0.0, 0.6)
        intent = Intent((way, way * 0.9), pulls, frozenset([Button.RESPAWN] * (tick == 20)))
        client.writer.note(intent)
        client.send(Input(1, tick + 1, max(tick - 3, 0), (client.writer.row(intent.aims),)))
        client.send({40: [SetPaused(True)], 45: [SetPaused(False)], 50: [*meanwhile]}.get(tick, []))
        client.hot.clear()
        client.wait()
        if results := client.all(Result):
            return results[0]
    raise AssertionError("the crawler never arrived")


def test_a_recorded_clear_is_adopted_and_the_solver_leaves_it_be(tmp_path):
    result = crawl(tmp_path / "tapes")
    tape, path = tmp_path / "tapes/run 1.tape", tmp_path / "yard.json"
    plans = [{"id": it, "players": 1, "proves": [it]} for it in "ba"]
    path.write_text(json.dumps(yard(goal=GOAL, plans=plans)))
    assert 3 in Playthrough.read(tape).tape[0].lags()
    assert "without b" in hostd("adopt", path, tape, "--plan", "b", status=1).stderr
    hostd("adopt", path, tape)
    [adopted] = playthroughs.stored(loader.load(str(path)), path)
    assert (adopted.plan, adopted.ticks, result.deaths) == ("a", result.ticks, 1)
    assert "kept the one made by hand" in hostd("solve", path, "--plan", "a").stdout
    assert "by hand" in hostd("verify", path, "--plan", "a").stdout
    path.write_text(json.dumps(yard()))
    assert "not as it was played" in hostd("adopt", path, tape, status=1).stderr


@pytest.mark.parametrize(
    "spoiler",
    [
        {"player": Player(0, Assists(sticky_grip=True))},
        {"meanwhile": [SetPlayers((COMFORTABLE, Player(3)))]},
        {"meanwhile": [SetPlayers((Player(2),))]},
        {"geometry": [box(0, 1000, 400, 80)], "assistBeams": [rect(400, 1000, 900, 80)]},
    ],
    ids=["an assist", "a latecomer", "a change of comforts", "a beam"],
)
def test_an_assisted_or_broken_run_is_not_recorded(spoiler, tmp_path):
    crawl(tmp_path / "tapes", **spoiler)
    assert not (tmp_path / "tapes").exists()


def test_a_folder_that_cannot_be_written_does_not_stop_play(tmp_path):
    (tmp_path / "file").touch()
    assert crawl(tmp_path / "file/tapes").deaths == 1


async def test_serve_records_only_outside_a_room_and_only_in_its_folder(tmp_path):
    async def clear(number, run_id, *first):
        for message in (*first, Start(number, run_id, (Player(0),))):
            await socket.send_message(encode(message))
        while not isinstance(decode(await socket.get_message()), Result):
            pass

    [relay] = await trio.open_tcp_listeners(0, host="127.0.0.1")  # which never answers
    room = Attach(f"ws://127.0.0.1:{relay.socket.getsockname()[1]}", "CODE", "key")
    with spawned("serve", "--record", tmp_path / "tapes") as serve, trio.fail_after(PATIENCE_S):
        url = json.loads(serve.stdout.readline())["url"]
        async with relay, open_websocket_url(url) as socket:
            await clear(1, "before", Reign(1), LevelFile(GOAL_AT_SPAWN))
            await clear(2, "../outside")
            await clear(3, "together", room)
            await clear(4, "after", Detach())
    assert sorted(path.name for path in tmp_path.rglob("*.tape")) == ["after.tape", "before.tape"]
