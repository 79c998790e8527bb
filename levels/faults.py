"""What can be wrong with a level file, and where."""

from collections.abc import Sequence
from typing import NamedTuple


class Fault(NamedTuple):
    where: str  # a JSON path, a line and column, or nothing for the file as a whole
    cause: str
    fatal: bool = True

    def describe(self, source: str) -> str:
        severity = "error" if self.fatal else "warning"
        return ": ".join(part for part in (source, self.where, severity, self.cause) if part)


class LevelError(Exception):
    """A level that cannot be played. Its text has one line for each fault."""

    def __init__(self, source: str, faults: Sequence[Fault]) -> None:
        super().__init__("\n".join(fault.describe(source) for fault in faults))
        self.faults = faults


class LevelNotFoundError(LevelError):
    """There is no such id, or no readable file at that path."""
