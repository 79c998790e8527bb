"""A steady beat that knows when its own process was not running."""

import time

import trio

STALL_S = 0.1  # a beat this late means that silence from others was our own deafness
SUSPENDED_S = 0.5  # and this late, that they may have gone on without us


class Metronome:
    def __init__(self, beat_s: float) -> None:
        self._beat_s = beat_s
        self._then = (time.perf_counter(), time.time())

    async def beat(self) -> float:
        """Waits, and returns the seconds since the last beat."""
        await trio.sleep(self._beat_s)
        # The steady clock may stand still while a laptop sleeps, and the wall clock does not.
        then, self._then = self._then, (time.perf_counter(), time.time())
        return max(now - was for now, was in zip(self._then, then, strict=True))
