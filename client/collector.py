"""Keeps Python's full garbage collections, which take longer than a frame, out of play."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# In play the younger collections are small and frequent: Python's usual middle one takes 3 to 7 ms.
YOUNG, MIDDLE = 200, 0
# Middle collections before a full one is let through even so. Each follows a net growth of
# some 400 objects, so this bounds what a level that is never left can pile up.
BACKSTOP = 4000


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
            gc.set_threshold(*((YOUNG, MIDDLE, BACKSTOP) if playing else self._usual))

    def open_level(self) -> None:
        """Frees the last one: the rounds of a match have no menu between them."""
        gc.collect()
