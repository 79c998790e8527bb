"""Measures in a new process, in which nothing has yet been loaded, sketched or cached."""

import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pyglet


@contextmanager
def new_data_folder():
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, BUMSRUSH_HOME=home):
        yield Path(home)


def without_rasterising():
    """What a graphics card would do, and Mesa does on the processor. Only once GL is loaded."""
    from tests.bench.foursome import DRAW_CALLS

    calls = (*DRAW_CALLS, "glGenerateMipmap")
    return patch.multiple("pyglet.gl", **dict.fromkeys(calls, lambda *_: None))


def afresh(function, *arguments):
    """Returns all that it yields."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_all_of, function, *arguments).result()


def _all_of(function, *arguments):
    pyglet.options.debug_gl = False  # as in the game
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # relays' logs: an error comes back as a result
    return list(function(*arguments))
