"""Which way a conveyor runs, as far as that is a function of the clock."""

from levels import props
from levels.schema import Level
from levels.tempo import cycle

MAX_SPEED = 900.0  # px/s: any faster, and a hand is carried through a wall before it can be pried
EASE_S = 0.3  # from full speed to a standstill: any sharper and crates topple
TELL_S = 0.8  # of warning before it stands still to reverse


class Belt:
    def __init__(self, conveyor: props.Conveyor, level: Level) -> None:
        self.speed = max(-MAX_SPEED, min(conveyor.speed, MAX_SPEED))
        self.cycle = cycle(level, 2 * (conveyor.reverse_ms or 0.0) / 1000, conveyor.beats)

    def pace(self, seconds: float) -> float:
        """From 1, at full speed, to -1, at full speed backward."""
        if not self.cycle:
            return 1.0
        half = self.cycle.seconds / 2
        backward, gone = divmod(self.cycle.at(seconds) * self.cycle.seconds, half)
        return min(gone, half - gone, EASE_S) / EASE_S * (-1 if backward else 1)

    def warns(self, seconds: float) -> bool:
        if not self.cycle:
            return False
        return (0.5 - self.cycle.at(seconds) % 0.5) * self.cycle.seconds <= TELL_S
