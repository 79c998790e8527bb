"""Takes a bot's own lines from its session. Whoever only reads them needs none of this."""

import itertools
import time
from typing import BinaryIO

from client.bot_lines import Arrival, Details, line
from client.session.run import Run
from client.session.session import Session
from client.session.trace import Trace
from protocol.packets import Snapshot


class TimedTrace(Trace):
    """Reads the time here, so that a slow reader adds nothing to it."""

    def __init__(self, stream: BinaryIO, every: int = 1) -> None:
        """The events of a snapshot that is passed over go on the next line."""
        super().__init__(stream)
        self._turns = itertools.cycle(range(every))

    def add_snapshot(self, snapshot: Snapshot, run: Run) -> None:
        if next(self._turns):
            return
        if self.open:
            self.add_line(line({"arrival": Arrival(time.perf_counter(), run.id, snapshot.clock)}))
        super().add_snapshot(snapshot, run)


def details(session: Session) -> Details | None:
    room, membership = session.online.room, session.online.membership
    if not (room and membership):
        return None
    state, own = room.state, membership.relay.listening
    away = {person.id for person in state.members if person.away}
    return Details(
        standby=state.standby == room.me,
        keeper=own is not None and own.public == room.invite.address,
        reconnecting=room.reconnecting,
        heirs=len(state.heirs),
        seats=tuple(occupant.seat for occupant in state.seats),
        away=tuple(occupant.seat for occupant in state.seats if occupant.member in away),
        run=state.run.id if state.run else None,
        result=state.run.result if state.run else None,
        clears=tuple(result.run_id for result in state.clears),
        match=state.run.match if state.run else None,
    )
