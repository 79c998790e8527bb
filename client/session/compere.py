"""Moves a match on from round to round, alone or as a room's host, with no help from the window."""

import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence

import trio
from msgspec.structs import replace

from client.session.membership import Machine
from client.session.online import Online
from client.session.run import PackedLevel, Run
from levels import loader, playlist
from levels.faults import LevelError
from levels.schema import Level
from protocol.control import Player
from protocol.packets import LevelFile
from protocol.rooms import NextRound
from protocol.showdown import Entrant, Match, Rules
from protocol.vocabulary import MAX_SEATS, Mode

GLANCE_S = 0.05
ASK_AGAIN_S = 1.0  # as a request may be lost with its relay
STALE_ARENAS = 36  # of earlier matches, which a rematch keeps for last

log = logging.getLogger(__name__)


class Compere:
    """A new host's takes over from the room's state, without the last host's own arenas."""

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
    ) -> bool:
        """From any thread. False if no arena suits. A guest only keeps `own`, in case it hosts."""
        self._own = [level for level in own if _travels(level)]
        if (room := self._online.room) is None:
            match = Match.begin(replace(rules, ranked=False), _entrants(players))
            if arena := self._next(match):
                self._begin_alone(match, arena)
            return arena is not None
        seed = secrets.randbits(32) if rules.seed is None else rules.seed
        people = [Entrant(it.seat) for it in room.state.seats]
        # Anybody may sit down before a match that waits, so its first arena must suit all.
        size = len(rules.filled(people)) if now and rules.can_begin(len(people)) else MAX_SEATS
        if (arena := self._arena(seed, rules, (), size)) and room.hosting:
            self._online.choose(arena, now, rules)
        return arena is not None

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
        if run.snapshot is None:  # and the players that came with it may not be seated yet
            return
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
            self._begin_alone(match, self._next(match) or run.level)
        elif room.hosting and (membership := self._online.membership):
            file = PackedLevel(self._next(match) or run.level)
            membership.send(LevelFile(file.packed), NextRound(file.card, run.id))

    def _begin_alone(self, match: Match, arena: Level) -> None:
        run = Run.alone(PackedLevel(arena), self._machine.steering)
        run.match = match
        self._play_alone(run)

    def _next(self, match: Match) -> Level | None:
        played = [each.level_id for each in match.rounds]
        return self._arena(match.seed, match.rules, played, len(match.seats))

    def _arena(self, seed: int, rules: Rules, played: Sequence[str], players: int) -> Level | None:
        stale = list(self._stale) if rules.seed is None else []  # a chosen seed gives one playlist
        own = () if rules.ranked else self._own
        try:
            return playlist.next_arena(seed, played, players, rules.kinds, own, stale)
        except LevelError as error:
            log.warning("found no arena for the round: %s", error)
            return None


def _travels(level: Level) -> bool:
    """One that hostd refused would end the match."""
    try:
        loader.unpack(loader.pack(level))
    except LevelError as error:
        log.warning("an arena is left out of the match: %s", error)
        return False
    return True


def _entrants(players: Iterable[Player]) -> list[Entrant]:
    return [Entrant(player.seat, player.name) for player in players]
