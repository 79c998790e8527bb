"""Arithmetic on counters that wrap."""


class Counter:
    __slots__ = ("_half", "_mask", "bits")

    def __init__(self, bits: int) -> None:
        self.bits, self._mask, self._half = bits, (1 << bits) - 1, 1 << (bits - 1)

    def wrap(self, count: int) -> int:
        return count & self._mask

    def ahead(self, count: int, reference: int) -> int:
        """How far `count` is past `reference`, the short way round; negative if it is behind."""
        past = (count - reference) & self._mask
        return past if past < self._half else past - self._mask - 1

    def unwrap(self, count: int, near: int) -> int:
        """The unbounded number nearest to `near` that wraps to `count`."""
        return near + self.ahead(count, near)


TICK = Counter(32)
EPOCH = Counter(16)
SEQUENCE = Counter(16)
DATAGRAMS = Counter(16)
RUN = Counter(8)
EDGES = Counter(8)
