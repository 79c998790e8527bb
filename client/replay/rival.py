"""The best run on a level, to race beside the players."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from client.replay import file
from client.replay.background import in_background
from client.replay.film import Film
from client.replay.recorder import Recorder
from client.session.moment import Figure, Moment
from levels.records import record_key
from levels.schema import Level
from protocol.vocabulary import TICK_RATE


class Rival:
    """Nothing that it does waits for the disk."""

    def __init__(self, level: Level, recorder: Recorder | None) -> None:
        self._level, self._recorder = level, recorder
        self._films: dict[int, Future[Film | None]] = {}  # by the number of players
        self._film: Film | None = None

    @property
    def ready(self) -> bool:
        return self._film is not None

    def figures(self, moment: Moment) -> list[Figure]:
        """Where the best run of as many players was at the same time on its clock."""
        players = len(moment.figures)
        if players not in self._films:
            self._films[players] = in_background(partial(self._find, players))
        found = self._films[players]
        film = self._film = found.result() if found.done() else None
        if film and (place := film.place_at(moment.seconds * TICK_RATE)) <= film.length:
            return film.moment(place).figures
        return []

    def _find(self, players: int) -> Film | None:
        if self._recorder:
            self._recorder.catch_up()  # the run before this one may be the best
            if best := self._recorder.archive.bests().get((record_key(self._level), players)):
                with suppress(file.ReplayError):
                    return file.read(best.path).film
        return None
