"""Work that a screen waits for without waiting."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Outcome = TypeVar("Outcome")


def in_background(work: Callable[[], Outcome]) -> Future[Outcome]:
    """Unlike an executor's, its thread does not hold up quitting: use it only for reading."""
    outcome: Future[Outcome] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # whoever asks for the result is given it
            outcome.set_exception(error)

    threading.Thread(target=run, name="reading", daemon=True).start()
    return outcome
