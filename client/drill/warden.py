"""A process that outlives the drill just long enough to end all that the drill started.

A frozen process cannot notice that its parent has gone, and a killed drill cannot tidy up.
"""

import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

PYTHON = (sys.executable, "-P")  # or a protocol.py in the current folder would be imported
DYING_S = 10.0


class Warden:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="bumsrush-drill-"))
        self._children: list[subprocess.Popen[bytes]] = []
        self._listing = threading.Lock()
        self._process = subprocess.Popen(
            [*PYTHON, "-m", __name__, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # out of the reach of Ctrl-C
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # An interrupt may have come between starting one and telling the warden of it.
        self.watch({child.pid for child in psutil.Process().children()} - {self._process.pid})
        self._process.communicate()
        for child in self._children:
            child.kill()  # in case the warden was itself killed
            child.wait()

    def start(self, command: Sequence[str], log: Path, **more: Any) -> subprocess.Popen[bytes]:
        with log.open("wb") as stderr:
            pipe = subprocess.PIPE
            child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr, **more)
        with self._listing:
            self._children = [*(each for each in self._children if each.poll() is None), child]
        self.watch([child.pid])
        return child

    def watch(self, pids: Iterable[int]) -> None:
        assert self._process.stdin
        with suppress(OSError):  # the warden was itself killed
            self._process.stdin.write(b"".join(b"%d\n" % pid for pid in pids))


def family(process: psutil.Process) -> list[psutil.Process]:
    try:
        return [process, *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def freeze(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()


def wake(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.resume()


def kill(processes: Sequence[psutil.Process]) -> None:
    """Frozen first, so that none of them can act on the death of another."""
    freeze(processes)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def is_alive(process: psutil.Process) -> bool:
    return _status(process) is not None


def end(processes: Sequence[psutil.Process]) -> None:
    """Kills them and their children, and waits until they have gone."""
    freeze(processes)  # so that they start no more
    _wait_while(lambda: any(_status(it) not in (None, psutil.STATUS_STOPPED) for it in processes))
    doomed = [each for process in processes for each in family(process)]
    kill(doomed)
    lingering(doomed)


def lingering(processes: Sequence[psutil.Process]) -> list[psutil.Process]:
    """Those that are still there after ample time to end."""
    _wait_while(lambda: any(map(is_alive, processes)))
    return list(filter(is_alive, processes))


def _status(process: psutil.Process) -> str | None:
    """None once it has ended, whether or not its parent has noticed."""
    with suppress(psutil.NoSuchProcess):
        if process.is_running() and (status := process.status()) != psutil.STATUS_ZOMBIE:
            return status
    return None


def _wait_while(holds: Callable[[], bool]) -> None:
    give_up_at = time.monotonic() + DYING_S
    while holds() and time.monotonic() < give_up_at:
        time.sleep(0.01)


def _stand_watch(folder: str) -> None:
    wards: list[psutil.Process] = []  # psutil knows a process from a later one with its id
    for pid in sys.stdin:  # however the drill ends, this does
        with suppress(psutil.NoSuchProcess):
            wards = [*filter(is_alive, wards), psutil.Process(int(pid))]
    end(wards)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _stand_watch(sys.argv[1])
