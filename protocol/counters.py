"""Arithmetic on counters that wrap."""

from typing import NamedTuple


class Counter(NamedTuple):
    bits: int

    def wrap(self, count: int) -> int:
        return count & ((1 << self.bits) - 1)

    def ahead(self, count: int, reference: int) -> int:
        """How far `count` is past `reference`, the short way round; negative if it is behind."""
        half = 1 << (self.bits - 1)
        return self.wrap(count - reference + half) - half

    def unwrap(self, count: int, near: int) -> int:
        """The unbounded number nearest to `near` that wraps to `count`."""
        return near + self.ahead(count, near)


TICK = Counter(32)
EPOCH = Counter(16)
SEQUENCE = Counter(16)
DATAGRAMS = Counter(16)
RUN = Counter(8)
EDGES = Counter(8)
