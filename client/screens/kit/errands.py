"""Slow work that a page has set going, and the one line that tells how it went."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from client.profiles.line import NoAnswerError
from client.profiles.transfer import TransferError
from client.words import _

Outcome = TypeVar("Outcome")


class News(NamedTuple):
    text: str = ""
    bad: bool = False
    undo: Callable[[], None] | None = None


class Errands:
    def __init__(self) -> None:
        self.news = News()
        self.typed: dict[str, str] = {}  # by question, so that a slip need not be typed afresh
        self._running: dict[Future[Any], Callable[[Any], News]] = {}

    def say(self, text: str, undo: Callable[[], None] | None = None) -> None:
        self.news = News(text, undo=undo)

    def start(self, text: str, work: Future[Outcome], then: Callable[[Outcome], News]) -> None:
        """`then` is called by `poll`, unless the work fails."""
        self.say(text)
        self._running[work] = then

    def poll(self) -> bool:
        """Call once a frame, as work may outlast its page. Says whether any has ended."""
        ended = [it for it in self._running if it.done()]
        for work in ended:
            then = self._running.pop(work)
            try:
                self.news = then(work.result())
            except (NoAnswerError, TransferError) as error:
                self.news = News(str(error), bad=True)
        return bool(ended)

    def undo(self) -> None:
        if undo := self.news.undo:
            undo()
            self.say(_("Undone."))
