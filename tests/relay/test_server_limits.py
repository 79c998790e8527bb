"""Limits that only a real relay's sockets can reach."""

import sys
from contextlib import AsyncExitStack, suppress

import pytest
import trio
import trustme
from wsproto.frame_protocol import FrameProtocol

from protocol import rooms
from protocol.packets import LevelFile
from protocol.rooms import Denial
from protocol.transport import uplink
from protocol.wire import MAX_LEVEL_BYTES
from relay import limits
from relay.meter import MAX_UNFINISHED_BYTES
from tests.relay import sockets
from tests.relay.sockets import PATIENCE_S, Honest, request, running, until

FEW_FILES = 64


def relay_after(statement, monkeypatch):
    program = f"{statement}; from relay.cli import main; main()"
    monkeypatch.setattr(sockets, "COMMAND", [sys.executable, "-c", program, *sockets.COMMAND[3:]])


async def test_a_message_that_never_ends_is_cut_off(tmp_path, monkeypatch):
    # So that neither silence nor a slow machine can be what ends it.
    small = "meter.MAX_UNFINISHED_BYTES = 10_000; limits.DEAD_S = 1e9"
    relay_after(f"from relay import limits, meter; {small}", monkeypatch)
    frames = FrameProtocol(client=True, extensions=[])
    empty_pieces = b"".join(frames.send_data(b"", fin=False) for _ in range(2000))
    with running(tmp_path) as relay:
        async with request(relay.address) as (_, stream):
            with trio.fail_after(PATIENCE_S), suppress(trio.BrokenResourceError):
                await stream.send_all(empty_pieces)
                async for _ in stream:
                    pass


async def test_whole_messages_may_add_up_to_any_length(nursery, tmp_path):
    files = [LevelFile(bytes(MAX_LEVEL_BYTES))] * (MAX_UNFINISHED_BYTES // MAX_LEVEL_BYTES + 1)
    with running(tmp_path) as relay:
        sender = Honest(nursery, relay.address, *files, rooms.ListRooms())
        await until(lambda: sender.ending or sender.got(rooms.RoomList))
        assert sender.ending is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
async def test_a_relay_raises_a_low_limit_on_open_files(tmp_path, monkeypatch):
    low = f"({FEW_FILES}, getrlimit(RLIMIT_NOFILE)[1])"
    # A silent connection that was closed would free its file for the next.
    patient = "from relay import limits; limits.DEAD_S = 1e9"
    relay_after(f"from resource import *; setrlimit(RLIMIT_NOFILE, {low}); {patient}", monkeypatch)
    assert FEW_FILES < limits.MAX_CONNECTIONS_PER_ADDRESS
    with running(tmp_path) as relay:
        async with AsyncExitStack() as held:
            for _ in range(FEW_FILES):
                code, _ = await held.enter_async_context(request(relay.address))
                assert code == 101


async def test_a_crowded_relay_says_so_over_tls(nursery, tmp_path, monkeypatch):
    authority, cert = trustme.CA(), tmp_path / "cert"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(cert)
    authority.cert_pem.write_to_path(tmp_path / "authority")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority"))
    monkeypatch.setattr(uplink, "_tls", uplink._tls.__wrapped__)  # which reads it only once
    relay_after("from relay import limits; limits.MAX_CONNECTIONS = 0", monkeypatch)
    with running(tmp_path, "--cert", cert) as relay:
        late = Honest(nursery, relay.address)
        assert (await until(lambda: late.ending)).cause is Denial.CROWDED
