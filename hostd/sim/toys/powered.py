"""A toy that may wait for a signal, and takes a moment to start when that comes."""

from hostd.sim.toys.behaviour import Behaviour
from protocol.vocabulary import Mode


def run_up(toy: Behaviour, signal: str | None, ticks: int) -> float:
    """Call once a tick. The toy's power, from 0 to 1, which is kept in its mark.

    It stops at once and always starts from nothing, so a chattering signal cannot make it flash.
    """
    mark = toy.stage.marks.get(toy.number)
    if not toy.stage.signals.allow(signal):
        if mark:
            toy.show(Mode.REST)
        return 0.0
    if mark and mark.mode == Mode.ON:
        return 1.0
    power = min(1.0, (round(mark.amount * ticks) + 1 if mark else 1) / ticks)
    toy.show(Mode.ON if power == 1 else Mode.WARNING, amount=power)
    return power
