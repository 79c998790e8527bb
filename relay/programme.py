"""What a room is playing, what it will play next, and what it has cleared."""

import secrets
from collections import deque

import msgspec

from protocol import wire
from protocol.control import Result
from protocol.packets import LevelFile
from protocol.rooms import KEPT_CLEARS, LevelCard, Running
from relay.peer import Peer


class Programme:
    def __init__(self) -> None:
        self.chosen: LevelCard | None = None
        self.run: Running | None = None
        self.runs = 0
        self.trouble: str | None = None
        self.clears: deque[Result] = deque(maxlen=KEPT_CLEARS)
        self._files: dict[str, bytes] = {}  # as packets, by digest

    def file(self, card: LevelCard, peer: Peer) -> bool:
        """Takes that level's file from the peer, unless it is here already. False if neither."""
        if card.digest not in self._files:
            if card.digest not in peer.uploads:
                return False
            self._files[card.digest] = wire.encode(LevelFile(peer.uploads[card.digest]))
        return True

    def choose(self, card: LevelCard | None) -> None:
        self.chosen = card
        wanted = {card.digest for card in self._cards()}
        self._files = {digest: file for digest, file in self._files.items() if digest in wanted}

    def begin(self, card: LevelCard) -> None:
        self.runs += 1
        self.run, self.trouble = Running(self.runs, secrets.token_hex(16), card), None
        self.choose(None)

    def end(self, trouble: str | None = None) -> None:
        self.run, self.trouble = None, trouble
        self.choose(self.chosen)

    def set_paused(self, paused: bool) -> None:
        if self.run:
            self.run = msgspec.structs.replace(self.run, paused=paused)

    def record(self, result: Result, from_host: bool) -> bool:
        """True if it is news. Only the host can end the run, but a clear from elsewhere is kept."""
        if from_host and self.run and self.run.id == result.run_id and not self.run.result:
            self.run = msgspec.structs.replace(self.run, result=result)
        if any(clear.run_id == result.run_id for clear in self.clears):
            return False
        self.clears.append(result)
        return True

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

    def _cards(self) -> list[LevelCard]:
        return [card for card in (self.chosen, self.run and self.run.level) if card]
