"""Keeps Python's full garbage collections, which take longer than a frame, out of play."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Middle collections before a full one is let through even so. Each follows a net growth of
# some 8,000 objects, so this bounds what a level that is never left can pile up.
BACKSTOP = 200


@contextmanager
def starting_up() -> Iterator[None]:
    """Imports make much that lasts and little garbage: no collection walks it, now or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class Collector:
    def __init__(self) -> None:
        self._usual = gc.get_threshold()
        self._playing = False

    def follow(self, playing: bool) -> None:
        if playing != self._playing:
            self._playing = playing
            young, middle, full = self._usual
            gc.set_threshold(young, middle, BACKSTOP if playing else full)

    def open_level(self) -> None:
        """Frees the last one: the rounds of a match have no menu between them."""
        gc.collect()
