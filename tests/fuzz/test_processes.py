"""Each kind of harm to a process raises an alarm, and the process is gone afterwards."""

import sys

import psutil
import pytest
import trio

from client.drill.warden import Warden, is_alive
from client.fuzz.cases import AlarmError, Target
from client.fuzz.live import processes

READY = "import os, time, logging; print('{\"pid\": %d}' % os.getpid(), flush=True); input()\n"


@pytest.mark.parametrize(
    ("harm", "what"),
    [
        ("os._exit(0)", "it died with status 0"),
        ("try: 1 / 0\nexcept Exception: logging.exception('oops')", "it logged an exception"),
        ("hoard = b'x' * (80 << 20)", "it ran away with memory"),
        ("pass", "it hung: it owed an answer"),
    ],
)
async def test_harm_raises_an_alarm(monkeypatch, harm, what):
    monkeypatch.setattr(processes, "MAX_MEMORY_BYTES", 60 << 20)
    command, seen = [sys.executable, "-c", f"{READY}{harm}\ntime.sleep(600)"], []

    async def provoke(warden):
        async with processes.start(warden, "it", command, Target.HOSTD) as process:
            await process.until(lambda: process.first_line, "a first line")
            seen.append(psutil.Process(process.first_line["pid"]))
            if "hung" in what:
                monkeypatch.setattr(processes, "HANG_BEATS", 1)
            await process.write(b"\n")
            with process.owing("an answer"):
                await trio.sleep_forever()

    with Warden() as warden:
        with pytest.RaisesGroup(AlarmError) as raised:
            await provoke(warden)
        assert not is_alive(seen[0])
    [alarm] = raised.value.exceptions
    assert alarm.finding.what.startswith(what)
    assert alarm.targets == (Target.HOSTD,)
