"""Keeps what was worked out for each part of a level, as the next level seen is mostly the same."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

Part = TypeVar("Part", bound=Hashable)
Outcome = TypeVar("Outcome")


class Recall(Generic[Part, Outcome]):
    """`work` on each of some parts. It remembers only the last call's, so it holds one level."""

    def __init__(self, work: Callable[[Part], Outcome]) -> None:
        self._work = work
        self._known: dict[Part, Outcome] = {}

    def __call__(self, parts: Iterable[Part]) -> list[Outcome]:
        parts, known, work = list(parts), self._known, self._work
        outcomes = [known[part] if part in known else work(part) for part in parts]
        self._known = dict(zip(parts, outcomes, strict=True))
        return outcomes
