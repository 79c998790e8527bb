"""Whether a toy that pulses, or waits for a signal, is drawn as working."""

from levels.advice import MIN_FLASH_MS
from levels.pulses import Pulse
from protocol.packets import Mark
from protocol.vocabulary import Mode


def shown_pulse(pulse: Pulse) -> Pulse:
    """One that would strobe is drawn as always on, which errs on the safe side."""
    strobes = pulse.changes and round(pulse.cycle.seconds * 1000) < MIN_FLASH_MS
    return Pulse.steady(True) if strobes else pulse


def power_of(signal: str | None, mark: Mark) -> float:
    if signal is None or mark.mode == Mode.ON:
        return 1.0
    return min(mark.amount, 0.99) if mark.mode == Mode.WARNING else 0.0
