"""A process that the fuzzer started: its output, its health, and its certain end."""

import os
import re
import subprocess
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, NoReturn

import orjson
import psutil
import trio

from client.drill.party import BOT
from client.drill.warden import PYTHON, Warden, end, family
from client.fuzz.cases import AlarmError, Finding, Target

BEAT_S = 0.25
HANG_BEATS = 120  # counted in our own beats, which stop when we do
MAX_MEMORY_BYTES = 500 << 20  # each program rests at under a tenth of this
CENSUS_BEATS = 40  # finding children means reading about every process on the machine
EVIDENCE_S = 0.5  # for the rest of a traceback to arrive
KEPT_LOG_LINES = 60
POLL_S = 0.01

# The last three are how a client tells of its children.
_TROUBLE = re.compile(
    "Traceback \\(most|Fatal Python error|hostd failed:|hostd exited with|the relay exited with"
)


def program(module: str, *arguments: str) -> list[str]:
    return [*PYTHON, "-m", module, *arguments]


def bot(*arguments: str) -> list[str]:
    options = ("--bind", "127.0.0.1", "--play", "wander")
    return [*BOT, *options, *arguments]


class Process:
    def __init__(self, name: str, child: trio.Process, suspects: Sequence[Target]) -> None:
        self.name = name
        self.hear: Callable[[dict[str, Any]], None] = lambda line: None
        self.may_leave = False  # with a plain message, as a client does that is put out
        self.first_line: dict[str, Any] = {}
        self._child, self._suspects = child, suspects
        self._itself = psutil.Process(child.pid)
        self._family = [self._itself]
        self._log: deque[str] = deque(maxlen=KEPT_LOG_LINES)
        self._owed: dict[object, tuple[str, int]] = {}  # what, and by which beat
        self._beats = 0
        self._troubled = False

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def owns(self, port: int) -> bool:
        """Whether a connection from this port is from it, or from a child of it."""
        if any(port in _ports(member) for member in self._family):
            return True
        self._family = family(self._itself)
        return any(port in _ports(member) for member in self._family)

    @contextmanager
    def owing(self, what: str) -> Iterator[None]:
        """If the block takes too long, the process has hung."""
        self._owed[debt := object()] = (what, self._beats + HANG_BEATS)
        try:
            yield
        finally:
            del self._owed[debt]

    async def until(self, done: Callable[[], object], what: str) -> None:
        with self.owing(what):
            while not done():
                await trio.sleep(POLL_S)

    async def write(self, line: bytes) -> None:
        assert self._child.stdin
        with suppress(trio.BrokenResourceError):  # its exit status will say more
            await self._child.stdin.send_all(line)

    async def dismiss(self) -> None:
        self.may_leave = True
        self._child.terminate()
        await self.until(lambda: not self.running, "its exit, when told to stop")

    async def calm(self) -> None:
        """Returns unless an alarm is on its way."""
        if self._troubled or not (self.running or self._left):
            await trio.sleep_forever()

    def alarm(self, what: str, doubtful: bool = False) -> NoReturn:
        finding = Finding(f"{self.name} {what}", "\n".join(self._log))
        raise AlarmError(finding, self._suspects, doubtful)

    @property
    def _left(self) -> bool:
        return self.may_leave and self._child.returncode in (0, 1, 2)

    async def _read_output(self) -> None:
        async for line in _lines(self._child.stdout):
            document = orjson.loads(line)
            self.first_line = self.first_line or document
            self.hear(document)

    async def _read_log(self) -> None:
        async for raw in _lines(self._child.stderr):
            self._log.append(line := raw.decode(errors="replace").rstrip()[:500])
            self._troubled |= bool(
                _TROUBLE.match(line.lstrip(" +|").removeprefix("Exception Group "))
            )

    async def _watch(self) -> None:
        while self.running and not self._troubled:
            await trio.sleep(BEAT_S)
            self._beats += 1
            for what, due in self._owed.values():
                if self._beats > due:
                    self.alarm(f"hung: it owed {what} for {HANG_BEATS * BEAT_S:.0f} s")
            if self._beats % CENSUS_BEATS == CENSUS_BEATS // 4:
                self._family = family(self._itself)
            for member in self._family:
                with suppress(psutil.Error):
                    if (size := member.memory_info().rss) > MAX_MEMORY_BYTES:
                        self.alarm(f"ran away with memory: {size >> 20} MB")
        await trio.sleep(EVIDENCE_S)
        if not (self.running or self._left):
            self.alarm(f"died with status {self._child.returncode}")
        if self._troubled:
            self.alarm("logged an exception, or the death of a child")


@asynccontextmanager
async def start(
    warden: Warden, name: str, command: Sequence[str], *suspects: Target
) -> AsyncIterator[Process]:
    """Raises AlarmError in the block if the process comes to harm, blaming the suspects' cases."""
    home = tempfile.mkdtemp(dir=warden.folder)  # where it finds no ticket to anybody's room
    with trio.CancelScope(shield=True):
        child = await trio.lowlevel.open_process(
            list(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "BUMSRUSH_HOME": home, "PYTHONFAULTHANDLER": "1"},
        )
    warden.watch([child.pid])
    process = Process(name, child, suspects)
    try:
        async with trio.open_nursery() as nursery:
            for task in (process._read_output, process._read_log, process._watch):
                nursery.start_soon(task)
            yield process
            await process.calm()
            nursery.cancel_scope.cancel()
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(end, [process._itself])
            await child.wait()
            for pipe in filter(None, (child.stdin, child.stdout, child.stderr)):
                await pipe.aclose()


async def _lines(pipe: trio.abc.ReceiveStream | None) -> AsyncIterator[bytes]:
    assert pipe
    rest = b""
    async for data in pipe:
        *lines, rest = (rest + data).split(b"\n")
        for line in lines:
            yield line


def _ports(process: psutil.Process) -> list[int]:
    with suppress(psutil.Error):
        return [each.laddr.port for each in process.net_connections("tcp4") if each.laddr]
    return []
