"""Merges a pad's pulses. A motor plays only its latest order, so a tap would cut a crash short."""

from collections.abc import Callable
from typing import NamedTuple


class Pulse(NamedTuple):
    strength: float
    seconds: float


class _Running(NamedTuple):
    strength: float
    until: float


class Rumbles:
    def __init__(self, motor: Callable[[int, float, float], None]) -> None:
        """`motor` is given a seat at this screen, a strength and seconds."""
        self._motor = motor
        self._asked: dict[int, list[Pulse]] = {}
        self._running: dict[int, list[_Running]] = {}  # the one that the motor has is first

    def add(self, seat: int, pulse: Pulse) -> None:
        if pulse.strength:
            self._asked.setdefault(seat, []).append(pulse)

    def send(self, now: float) -> None:
        """Once a frame. The strongest pulse plays, and a longer one carries on after it."""
        for seat in self._asked.keys() | self._running.keys():
            before = self._running.pop(seat, [])
            pulses = [it for it in before if it.until > now]
            pulses += [_Running(it.strength, now + it.seconds) for it in self._asked.pop(seat, ())]
            if pulses:
                pulses.sort(reverse=True)
                self._running[seat] = pulses
                if pulses[:1] != before[:1]:
                    self._motor(seat, pulses[0].strength, pulses[0].until - now)
