"""Worker processes that share out the searching and the checking, and end with their parent."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any

from hostd.console import CHECK_FAILED, refuse

SPAWN = multiprocessing.get_context("spawn")


@contextlib.contextmanager
def crew(size: int, brief: Callable[..., None] | None = None, *papers: Any) -> Iterator[Executor]:
    """Each worker first calls `brief(*papers)`. A crew of one is a thread, which starts at once."""
    workers: Executor
    if size <= 1:
        workers = ThreadPoolExecutor(1, initializer=brief, initargs=papers)
    else:
        workers = ProcessPoolExecutor(size, SPAWN, _sign_on, (brief, papers))
    try:
        yield workers
    except BrokenExecutor:
        refuse("error: a worker process was ended before it had finished", CHECK_FAILED)
    finally:
        workers.shutdown(cancel_futures=True)


def _sign_on(brief: Callable[..., None] | None, papers: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and calls them off
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if brief:
        brief(*papers)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
