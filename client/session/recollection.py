"""Rounds that we saw scored, and that a room lacks because its rebuilder had not."""

import time
from functools import reduce

from msgspec.structs import replace

from protocol.control import Round
from protocol.rooms import RoomState
from protocol.showdown import Match

HEEDED_S = 2.0  # after which a relay that still lacks them is taken to have refused them


class Recollection:
    def __init__(self, last: RoomState | None = None) -> None:
        """Made on getting back into a room, from the last that we knew of it."""
        self._match = last.run.match if last and last.run else None
        self._until = time.monotonic() + HEEDED_S

    def lacking(self, state: RoomState) -> tuple[Round, ...]:
        ours, theirs = self._match, state.run.match if state.run else None
        if not (ours and theirs and ours.id == theirs.id) or time.monotonic() > self._until:
            return ()
        known = len(theirs.rounds)
        return ours.rounds[known:] if ours.rounds[:known] == theirs.rounds else ()

    def complete(self, state: RoomState) -> RoomState:
        """As it will be once the relay has been told, so that no score is seen to go back."""
        if (run := state.run) and run.match and (lacking := self.lacking(state)):
            return replace(state, run=replace(run, match=reduce(Match.after, lacking, run.match)))
        return state
