"""No case can make a fuzzed process dial anything but the fuzzer's own listeners."""

import json
import os
import re
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
import trio

from client.fuzz.inputs.drafts import Drafter
from client.fuzz.inputs.mutations import spoil_json
from client.fuzz.live import fence
from client.fuzz.live.decoy import open_decoy
from client.fuzz.live.fence import Fence
from client.fuzz.live.line import Line, attempt
from client.fuzz.live.processes import Process
from protocol import control, messages, rooms

# These are never dialled: the tests only read what comes out of the fence.
FENCE = Fence([40001, 40002])
OWN = {"ws://127.0.0.1:40001", "ws://127.0.0.1:40002", 40001, 40002, "127.0.0.1", None}
FOREIGN = "ws://192.0.2.7:80"
ADDRESS_LIKE = re.compile("url|port|bind|address|endpoint|invite", re.IGNORECASE)


def addresses(value, key=""):
    if isinstance(value, dict):
        return [found for name, inner in value.items() for found in addresses(inner, name)]
    if isinstance(value, list | tuple):
        return [found for inner in value for found in addresses(inner, key)]
    return [value] if ADDRESS_LIKE.search(key) else []


def addresses_read_from(text):
    return addresses(msgspec.to_builtins(attempt(FENCE.pin(text))))


def test_the_fence_knows_every_field_that_is_named_like_an_address():
    records = msgspec.json.schema(messages.Text)["$defs"].values()
    keys = {key for record in records for key in record.get("properties", ())}
    named = set(filter(ADDRESS_LIKE.search, keys))
    assert named == fence.URL_KEYS | fence.PORT_KEYS | fence.HOST_KEYS >= {"url", "port", "bind"}


@pytest.mark.parametrize(
    "type_",
    [
        *(control.Attach, rooms.Moved, rooms.Spare, rooms.Parley),
        *(rooms.Settle, rooms.RoomState, rooms.Rejoin),
    ],
)
def test_every_address_is_our_own_after_any_mutation(type_):
    chance = Random(1)
    drafter = Drafter(chance, {"url": [FOREIGN], "bind": ["relay.example"], "seats": [[]]})
    texts = [spoil_json(chance, drafter.draft(type_), drafter.draft(type_)) for _ in range(250)]
    found = [address for text in texts for address in addresses_read_from(text)]
    assert found
    assert set(found) <= OWN


@pytest.mark.parametrize(
    "text",
    [
        f'{{"type": "moved", "\\u0075rl": "{FOREIGN}"}}',
        f'{{"type": "moved", "url": "{FOREIGN}", "url": "ws://127.0.0.1:40001"}}',
        '{"type": "moved", "url": "ws://127.0.0.1:40001@192.0.2.7"}',
        '{"type": "moved", "url": "ws://127.0.0.1:22"}',
        '{"type": "spare", "port": 22}',
    ],
)
def test_no_spelling_gets_past(text):
    [address] = addresses_read_from(text)
    assert address in OWN
    assert "192.0.2.7" not in FENCE.pin(text)


async def test_a_line_sends_only_through_the_fence_and_a_decoy_hears_only_its_own_process():
    async with open_decoy() as decoy, trio.open_nursery() as nursery:
        heard, receive = trio.open_memory_channel(1)
        decoy.hear = lambda line, frame: heard.send_nowait(frame)

        decoy.caller = SimpleNamespace(owns=lambda port: False)
        stranger = Line(decoy.fence, lambda line, frame: None)
        await nursery.start(stranger.dial, decoy.ports[0], "/")
        assert not stranger.open

        decoy.caller = Process("this test", SimpleNamespace(pid=os.getpid()), ())
        line = Line(decoy.fence, lambda line, frame: None)
        await nursery.start(line.dial, decoy.ports[0], "/")
        await line.send(messages.encode(rooms.Moved(FOREIGN)))
        url = json.loads(await receive.receive())["url"]
        assert url in [f"ws://127.0.0.1:{port}" for port in decoy.ports]
        nursery.cancel_scope.cancel()
