"""Tells a host that has been lost from one that is only slow, or cut off along with everyone."""

import math

from protocol.pulse import PING_S
from protocol.rooms import Poke
from protocol.silence import GAP_MARGIN, LONGEST_S, MEMORY_S
from relay import election
from relay.peer import Peer
from relay.roster import Roster

POKE_S = 0.1  # of a host's silence by UDP, before it is asked to try the WebSocket
IDLE_PATIENCE_S = 3.0  # between levels a host only pings, and nobody is waiting on it
BLACKOUT_S = 0.4  # of silence from the whole room: longer than anyone goes between pings
FALSE_ALARM_S = 0.8  # a host that is deposed, and back this soon, had only stalled


class Watchdog:
    """It is handed the time. Silence counts only while somebody who could take over is heard."""

    def __init__(self, roster: Roster) -> None:
        self.recovered_at = -math.inf  # by when everyone should be back from a blackout
        self._roster = roster
        self._counted_s = 0.0
        self._looked_at = 0.0
        self._poked = False
        self._deposed: tuple[Peer, float, float] | None = None  # silent since, and found lost at
        self._wary_s, self._wary_until = 0.0, -math.inf

    def is_lost(self, hostd: Peer, now: float, playing: bool, flowing: bool) -> bool:
        """Call often. Snapshots are `flowing` once a level that it is `playing` has been built."""
        silent_s, passed_s = now - hostd.heard, now - self._looked_at
        self._looked_at = now
        self._learn_from_false_alarm(now)
        if flowing:
            hostd.silence.observe(silent_s, now)
        if silent_s < POKE_S:
            self._counted_s, self._poked = silent_s, False
            return False
        if flowing and hostd.endpoint and not self._poked:
            self._poked = True
            hostd.send(Poke())
        if (blackout_s := min(silent_s, self._quiet_s(now))) > BLACKOUT_S:
            # TCP backs off for as long as the blackout lasted, so links come back far apart.
            self.recovered_at = now + min(LONGEST_S, blackout_s + 2 * PING_S)
        patience_s = hostd.patience_s if playing else IDLE_PATIENCE_S
        if now < self._wary_until:
            patience_s = max(patience_s, self._wary_s)
        if now < self.recovered_at:
            self._counted_s = 0.0
        elif self._witnessed(hostd, now, within_s=patience_s / 2):
            self._counted_s = min(silent_s, self._counted_s + passed_s)
        if lost := min(silent_s, self._counted_s) >= patience_s:
            self._deposed = (hostd, hostd.heard, now)
        return lost

    def _learn_from_false_alarm(self, now: float) -> None:
        """What stalled one host will stall the next, and hosting must not go round and round."""
        if self._deposed:
            hostd, silent_since, lost_at = self._deposed
            if now - silent_since > FALSE_ALARM_S:
                self._deposed = None
            elif hostd.heard > lost_at:
                self._wary_s, self._wary_until = GAP_MARGIN * (now - silent_since), now + MEMORY_S
                self._deposed = None

    def _quiet_s(self, now: float) -> float:
        return min((now - m.client.heard for m in self._roster if m.client), default=0.0)

    def _witnessed(self, hostd: Peer, now: float, within_s: float) -> bool:
        return any(
            each.client and now - each.client.heard < within_s and election.can_host(each, now)
            for each in self._roster
            if each.hostd is not hostd
        )
