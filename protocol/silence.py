"""How long a steady stream may fall silent before its sender counts as lost."""

from protocol.vocabulary import Lane

CLEAN_S = 0.25
LOSSY_WS_S = 1.0  # TCP holds everything back while it resends, and backs off if that is lost too
LONGEST_S = 4.0
GAP_MARGIN = 2.5  # times the longest gap that turned out to be honest
MEMORY_S = 20.0  # a gap is remembered for between one and two of these
CLEAN_WS_RTT_S = 0.02  # any further, and even a first loss takes long to repair
CLEAN_WS_GAP_S = 0.1  # a longer gap on a WebSocket was a resend


class Silence:
    """It is handed the time, and need not be told of every packet."""

    def __init__(self) -> None:
        self._open_gap = 0.0
        self._worst = [0.0, 0.0]  # in the last period, and in this
        self._period_ends = 0.0

    def observe(self, silent_s: float, now: float) -> None:
        """Call several times in each `CLEAN_S`, while the stream ought to be flowing."""
        if now >= self._period_ends:
            self._worst, self._period_ends = [self._worst[1], 0.0], now + MEMORY_S
        if silent_s < self._open_gap:
            self._worst[1] = max(self._worst[1], self._open_gap)
        self._open_gap = silent_s

    def excuse(self) -> None:
        """The present gap says nothing of the link."""
        self._open_gap = 0.0

    def limit_s(self, lane: Lane, rtt_s: float) -> float:
        worst = max(self._worst)
        if lane is Lane.WS and (rtt_s > CLEAN_WS_RTT_S or worst > CLEAN_WS_GAP_S):
            least = LOSSY_WS_S + 8 * rtt_s
        else:  # long enough to ask on the other lane, and for that answer to be resent once
            least = CLEAN_S + 3 * rtt_s
        return min(LONGEST_S, max(least, GAP_MARGIN * worst))
