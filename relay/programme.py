"""What a room is playing, what it will play next, and what it has cleared."""

import secrets
from collections import deque

import msgspec

from protocol import wire
from protocol.control import MAX_SENTENCE, Result, Round
from protocol.invites import plain_line
from protocol.packets import LevelFile
from protocol.rooms import KEPT_CLEARS, LevelCard, Running
from protocol.showdown import Match, Rules
from relay.limits import COUNT
from relay.peer import Peer

COUNTED_RUNS = 256  # remembered, so that an old clear which a member brings back is no news
MAX_LEVEL_ID = 100  # characters


class Programme:
    def __init__(self) -> None:
        self.chosen: LevelCard | None = None
        self.rules: Rules | None = None  # if what is chosen begins a match
        self.run: Running | None = None
        self.runs = 0
        self.trouble: str | None = None
        self.clears: deque[Result] = deque(maxlen=KEPT_CLEARS)
        self._counted: deque[str] = deque(maxlen=COUNTED_RUNS)
        self._files: dict[str, bytes] = {}  # as packets, by digest

    @property
    def match(self) -> Match | None:
        return self.run.match if self.run else None

    @property
    def binding(self) -> bool:
        """A ranked match is under way, and the only way out of it is to forfeit."""
        return self.match is not None and self.match.rules.ranked and not self.match.over

    def choose(self, card: LevelCard, peer: Peer, rules: Rules | None = None) -> bool:
        """False if the level's file is not here, and the peer has not just sent it."""
        if filed := self._file(card, peer):
            self.chosen, self.rules = filed, rules
            self._tidy()
        return filed is not None

    def resume(self, run: Running, peer: Peer) -> bool:
        """Takes up a run that began elsewhere. False as for `choose`."""
        if filed := self._file(run.level, peer):
            self.run = msgspec.structs.replace(run, level=filed)
            self.runs = max(self.runs, run.number)
        return filed is not None

    def begin(self, match: Match | None = None) -> None:
        assert self.chosen
        card, self.chosen, self.rules = self.chosen, None, None
        self._start(card, match)

    def begin_round(self, card: LevelCard, peer: Peer, match: Match) -> None:
        """Whatever the host has chosen to follow the match stays chosen."""
        if filed := self._file(card, peer):
            self._start(filed, match)

    def end(self, trouble: str | None = None) -> None:
        self.run, self.trouble = None, trouble
        self._tidy()

    def set_paused(self, paused: bool) -> None:
        if self.run:
            self.run = msgspec.structs.replace(self.run, paused=paused)

    def finish(self, result: Result) -> bool:
        """True if this is the result that the run was waiting for."""
        if not self.run or self.run.id != result.run_id or self.run.result:
            return False
        self.run = msgspec.structs.replace(self.run, result=result)
        return True

    def update_match(self, match: Match) -> None:
        if self.run:
            self.run = msgspec.structs.replace(self.run, match=match)

    def score(self, played: Round) -> None:
        """Only the present round can be scored, and only as the arena and the seats that it had."""
        if (run := self.run) and run.match and run.id == played.run_id:
            self.add_round(msgspec.structs.replace(played, level_id=run.level.id))

    def add_round(self, played: Round) -> None:
        """Winners on more than one side are a dead heat."""
        if match := self.match:
            winners = tuple(seat for seat in match.seats if seat in played.winners)
            if len(set(map(match.rules.side_of, winners))) > 1:
                winners = ()
            self.update_match(match.after(msgspec.structs.replace(played, winners=winners)))

    def is_news(self, result: Result) -> bool:
        return result.run_id not in self._counted

    def record(self, result: Result) -> None:
        if self.is_news(result):
            self._counted.append(result.run_id)
            self.clears.append(result)

    def supply(self, client: Peer) -> None:
        """Sends the files that the room's state is about to name."""
        wanted = {card.digest for card in self._cards()}
        for digest in wanted - client.levels:
            client.send_frame(self._files[digest])
        client.levels = wanted

    def warm(self, hostd: Peer) -> bool:
        """Sends the running level, for hostd to build in advance. False if it has it already."""
        if self.run is None or hostd.levels == {self.run.level.digest}:
            return False
        hostd.levels = {self.run.level.digest}
        hostd.send_frame(self._files[self.run.level.digest])
        return True

    def _start(self, card: LevelCard, match: Match | None) -> None:
        self.runs, self.trouble = COUNT.wrap(self.runs + 1), None
        self.run = Running(self.runs, secrets.token_hex(16), card, match=match)
        self._tidy()

    def _file(self, card: LevelCard, peer: Peer) -> LevelCard | None:
        if card.digest not in self._files:
            if card.digest not in peer.uploads:
                return None
            self._files[card.digest] = wire.encode(LevelFile(peer.uploads[card.digest]))
        id_, name = plain_line(card.id, MAX_LEVEL_ID), plain_line(card.name, MAX_SENTENCE)
        return LevelCard(card.digest, id_, name)

    def _tidy(self) -> None:
        self._files = {card.digest: self._files[card.digest] for card in self._cards()}

    def _cards(self) -> list[LevelCard]:
        return [card for card in (self.chosen, self.run and self.run.level) if card]
