"""Stops a busy relay between batches, so that all its sockets and timers share one wake-up."""

import time

import trio
from trio.lowlevel import Task


class Lull(trio.abc.Instrument):
    """As an instrument of trio's, it knows which tasks have work in hand."""

    def __init__(self) -> None:
        self._runnable: set[Task] = set()

    def task_scheduled(self, task: Task) -> None:
        self._runnable.add(task)

    def before_task_step(self, task: Task) -> None:
        self._runnable.discard(task)

    async def until(self, due: float) -> None:
        """Lets every other task finish what it is doing, then blocks until that `perf_counter`."""
        await trio.lowlevel.checkpoint()
        # A WebSocket's message takes several turns, and must not wait out a lull for each.
        while self._runnable and time.perf_counter() < due:
            await trio.lowlevel.checkpoint()
        if (left_s := due - time.perf_counter()) > 0:
            time.sleep(left_s)
