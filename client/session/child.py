"""hostd or a relay as a child process: starting it, reaching it, and making sure that it ends."""

import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import msgspec
import trio

# Without -P, a protocol.py in the player's current folder would be imported instead of ours.
HOSTD_TOOLS = (sys.executable, "-P", "-m", "hostd")
HOSTD = (*HOSTD_TOOLS, "serve", "--spawned")
RELAY = (sys.executable, "-P", "-m", "relay", "--spawned")


@asynccontextmanager
async def spawn(command: Sequence[str]) -> AsyncIterator[trio.Process]:
    """Its stdin is held open and never written: if we die, it sees the end of it and exits."""
    child = await trio.lowlevel.open_process(
        list(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    try:
        yield child
    finally:
        child.kill()  # it has nothing to save, and may be frozen
        with trio.CancelScope(shield=True):
            await child.wait()
            for pipe in (child.stdin, child.stdout):
                assert pipe
                await pipe.aclose()


async def first_line(child: trio.Process) -> dict[str, str]:
    assert child.stdout
    line = b""
    while b"\n" not in line:
        if not (more := await child.stdout.receive_some()):
            await trio.sleep_forever()  # it is exiting, and its exit status says more
        line += more
    return msgspec.json.decode(line.partition(b"\n")[0], type=dict[str, str])
