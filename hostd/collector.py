"""Keeps Python's full garbage collections, which can take longer than a tick, out of play."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEVER = 2**30  # collections


@contextmanager
def no_full_collections() -> Iterator[None]:
    """But for those asked for, which is done only when nobody is waiting on play."""
    usual = young, middle, _ = gc.get_threshold()
    gc.freeze()  # or each would walk every import
    gc.set_threshold(young, middle, NEVER)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
