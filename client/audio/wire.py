"""The window's end of the pipe to the speaker's process."""

import logging
import queue
import subprocess
import sys
import threading
from contextlib import suppress

import msgspec

from client.audio.cue import Cue
from client.audio.device import find_device

SPEAKER = (sys.executable, "-P", "-m", "client.audio.speaker")
MOST_WAITING = 64  # cues
PARTING_S = 0.5

log = logging.getLogger(__name__)


class Wire:
    """A thread does the writing, so a speaker that is slow, frozen or dead costs no frame."""

    def __init__(self, driver: str) -> None:
        self._waiting: queue.SimpleQueue[Cue | None] = queue.SimpleQueue()
        # In a group of its own, it is spared the terminal's Ctrl+C, and ends with its stdin.
        self.speaker = subprocess.Popen(
            [*SPEAKER, driver], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, process_group=0
        )
        threading.Thread(target=self._write, name="sound", daemon=True).start()

    def send(self, cue: Cue) -> None:
        if self._waiting.qsize() >= MOST_WAITING:
            with suppress(queue.Empty):
                self._waiting.get_nowait()
        self._waiting.put(cue)

    def close(self) -> None:
        self._waiting.put(None)
        with suppress(subprocess.TimeoutExpired):
            self.speaker.wait(PARTING_S)
        self.speaker.kill()
        self.speaker.wait()

    def _write(self) -> None:
        assert self.speaker.stdin
        try:
            with self.speaker.stdin as pipe:
                while cue := self._waiting.get():
                    pipe.write(msgspec.json.encode(cue) + b"\n")
                    pipe.flush()
        except OSError:
            log.info("sound: the speaker has stopped")


def open_wire() -> Wire | None:
    """None if there is nothing to play through."""
    with suppress(OSError):
        if device := find_device():
            return Wire(device.driver)
    return None
