"""Moves a match on from round to round, alone or as a room's host, with no help from the window."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence

import trio

from client.session.membership import Machine
from client.session.online import Online
from client.session.run import PackedLevel, Run
from levels import playlist
from levels.schema import Level
from protocol.control import Player
from protocol.packets import LevelFile
from protocol.rooms import NextRound
from protocol.showdown import Entrant, Match, Rules
from protocol.vocabulary import MAX_SEATS, Mode

GLANCE_S = 0.05
ASK_AGAIN_S = 1.0  # as a request may be lost with its relay
STALE_ARENAS = 36  # of earlier matches, which a rematch keeps for last


class Compere:
    """A new host's takes over from the room's state. It has only the game's arenas to offer."""

    def __init__(
        self, machine: Machine, online: Online, play_alone: Callable[[Run | None], None]
    ) -> None:
        self._machine, self._online, self._play_alone = machine, online, play_alone
        self._own: Sequence[Level] = ()
        self._stale: deque[str] = deque(maxlen=STALE_ARENAS)
        self._asked: tuple[str, float] = ("", 0.0)  # for what follows which run, and when
        self._woken = trio.Event()

    def open(
        self, rules: Rules, players: Sequence[Player], own: Sequence[Level], now: bool
    ) -> None:
        """From any thread."""
        self._own = () if rules.ranked else own
        if room := self._online.room:
            seed = secrets.randbits(32) if rules.seed is None else rules.seed
            people = [Entrant(it.seat) for it in room.state.seats]
            # Anybody may sit down before a match that waits, so its first arena must suit all.
            size = len(rules.filled(people)) if now else MAX_SEATS
            self._online.choose(self._arena(seed, rules, (), size), now, rules)
        else:
            self._begin_alone(Match.begin(rules, _entrants(players)))

    def wake(self) -> None:
        self._woken.set()

    async def serve(self) -> None:
        while True:
            await self._woken.wait()
            self._woken = trio.Event()
            while (run := self._machine.feed.run) and run.match and not run.match.over:
                self._look(run, run.match)
                await trio.sleep(GLANCE_S)

    def _look(self, run: Run, match: Match) -> None:
        room = self._machine.room
        if run.level.id not in list(self._stale):
            self._stale.append(run.level.id)
        if room is None:
            people = _entrants(self._machine.hosting.players)
            run.match = match = match.attended_by(people)
        else:
            people = [Entrant(it.seat) for it in room.state.seats]
        if match.over or not (match.round_of(run.id) and run.referee.mode is Mode.DONE):
            return
        match, (after, asked_at) = match.lined_up(people), self._asked
        if run.id == after and time.monotonic() < asked_at + ASK_AGAIN_S:
            return
        self._asked = (run.id, time.monotonic())
        if room is None:
            self._begin_alone(match)
        elif room.hosting and (membership := self._online.membership):
            file = self._next(match)
            membership.send(LevelFile(file.packed), NextRound(file.card, run.id))

    def _begin_alone(self, match: Match) -> None:
        run = Run.alone(self._next(match), self._machine.steering)
        run.match = match
        self._play_alone(run)

    def _next(self, match: Match) -> PackedLevel:
        played = [each.level_id for each in match.rounds]
        return PackedLevel(self._arena(match.seed, match.rules, played, len(match.seats)))

    def _arena(self, seed: int, rules: Rules, played: Sequence[str], players: int) -> Level:
        stale = list(self._stale) if rules.seed is None else []  # a chosen seed gives one playlist
        return playlist.next_arena(seed, played, players, rules.kinds, self._own, stale)


def _entrants(players: Iterable[Player]) -> list[Entrant]:
    return [Entrant(player.seat, player.name) for player in players]
