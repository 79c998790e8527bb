"""The caps on size and rate. Each is above what a party of 64 behind one address needs."""

from typing import NamedTuple

from protocol.counters import Counter

MAX_CONNECTIONS = 2000
# A guest has up to five: for its client, its hostd, its room list, its profiles and its phones.
MAX_CONNECTIONS_PER_ADDRESS = 400
MAX_ROOMS = 400
MAX_ROOMS_PER_ADDRESS = 80
MAX_VIEWERS = 400  # of the party board, live
MAX_VIEWERS_PER_ADDRESS = 80
MAX_HEAD_BYTES = 8 << 10  # of an HTTP request
HANDSHAKE_S = 5.0
PAGE_S = 20.0  # to make an answer, and again to send it: a font, over poor Wi-Fi
DEAD_S = 15.0  # of silence, before a connection is closed
LINGER_S = 1.0  # for a peer to read why it is being cut off

# A peer may name any count, and what follows from it must still fit a message.
COUNT = Counter(52)
MAX_FIRST_EPOCH = 1 << 48  # epochs cannot wrap, so they must start with room to rise
MAX_EPOCH_LEAP = 1000  # on one peer's word: in a packet's 16 bits, a long leap is a step back


class Rate(NamedTuple):
    per_second: float
    burst: float


MESSAGES = Rate(20, 120)  # control messages from one connection
TOUCHES = Rate(300, 1000)  # from one phone: two thumbs on a 120 Hz screen
TO_PHONES = Rate(300, 1000)  # from one screen
STREAM_BYTES = Rate(400_000, 3 << 20)  # a faster connection is read more slowly
SHOUT_SLACK_S = 0.25  # off the window for a seat's shouts, as a link may bunch honest ones up
LEVEL_CHANGES = Rate(2, 10)  # in one room, as each sends a file to every member
CLEARS = Rate(0.1, 64)  # in one room, besides its host's word of the level in play
NEW_ROOMS = Rate(2, 100)  # from one address; a rebuilt room counts
GUESSES = Rate(0.5, 200)  # wrong codes from one address: 300 million codes would take 19 years
REQUESTS = Rate(100, 1000)  # to the database, from one address
QUESTIONS = Rate(25, 200)  # at /api and /metrics, from one address
NEW_PROFILES = Rate(0.05, 200)  # from one address
LINK_GUESSES = Rate(0.05, 20)  # from one address: 50 tries in a code's life, at 200 billion codes
CONNECTS = Rate(50, 1000)  # from one address
# This one is topped up a few times a second, so that a packet costs only a subtraction.
PACKETS = Rate(700, 4000)  # from one connection: TCP may bring several seconds' worth at once
BROADCAST_COST = 3  # of a snapshot or events, as each goes on to a whole room


class Bucket:
    """Lets a burst through, and then a steady rate. It is handed the time."""

    __slots__ = ("_at", "_level", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._level, self._at = rate, rate.burst, -1e9

    def level(self, now: float) -> float:
        per_second, burst = self._rate
        self._level, self._at = min(burst, self._level + (now - self._at) * per_second), now
        return self._level

    def take(self, now: float, amount: float = 1.0) -> bool:
        if self.level(now) < amount:
            return False
        self._level -= amount
        return True

    def owe(self, now: float, amount: float) -> float:
        """Takes the amount whether it is there or not. Returns the seconds until it would be."""
        self._level = self.level(now) - amount
        return max(0.0, -self._level / self._rate.per_second)


class Buckets:
    """One bucket for each address, forgotten once it is full again."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def take(self, address: str, now: float) -> bool:
        return self._buckets.setdefault(address, Bucket(self._rate)).take(now)

    def spent(self, address: str, now: float) -> bool:
        return address in self._buckets and self._buckets[address].level(now) < 1

    def sweep(self, now: float) -> None:
        burst = self._rate.burst
        self._buckets = {key: it for key, it in self._buckets.items() if it.level(now) < burst}
