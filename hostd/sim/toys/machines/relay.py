"""Logic over signals: and, or, not and delay."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec

from hostd.sim.bodies import Tick
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.machines.switch import Contact, Switch
from levels import props
from levels.parts import Pose
from protocol.packets import Mark
from protocol.vocabulary import FIRING, TICK_RATE, Mode

MAX_ECHOES = 32  # changes on their way through a delay; past that, the newest pulses merge

Echoes = Annotated[list[Tick], msgspec.Meta(max_length=MAX_ECHOES)]


class RelayMemory(Contact, array_like=True):
    # Each input that counts, and the tick at which it stops, if it has gone off.
    counting: dict[str, Tick | None] = msgspec.field(default_factory=dict)
    echoes: Echoes = msgspec.field(default_factory=list)  # when its output is to change


class Circuit:
    """All of a level's relays. Each is worked out after those that feed it, so none glitches."""

    def __init__(self, stage: Stage) -> None:
        self.relays: list[Relay] = []
        self._signals = stage.signals
        self._order: list[Relay] = []
        self._seen_changes = -1
        self._timing: set[Relay] = set()  # those that have more to do even if no signal changes

    def settle(self, clock: int) -> None:
        signals, seen, timing = self._signals, self._seen_changes, self._timing
        if timing or signals.changes != seen:
            self._order = self._order or list(self._feeders_first())
            self._seen_changes = signals.changes
            self._timing = {
                relay
                for relay in self._order
                if (signals.changes != seen or relay in timing) and relay.work_out(clock)
            }

    def _feeders_first(self) -> Iterator["Relay"]:
        """A loop is cut where the search meets it, and takes a tick to go round."""
        feeders: dict[str, list[Relay]] = {}
        for relay in self.relays:
            feeders.setdefault(relay.signal, []).append(relay)
        pending, seen = [(relay, False) for relay in reversed(self.relays)], set()
        while pending:
            relay, fed = pending.pop()
            if fed:
                yield relay
            elif relay not in seen:
                seen.add(relay)
                pending.append((relay, True))
                pending += [(it, False) for name in relay.inputs for it in feeders.pop(name, ())]


class Relay(Switch):
    memory: RelayMemory

    def __init__(self, stage: Stage, number: int, prop: props.SignalRelay) -> None:
        super().__init__(stage, number, prop.out, prop.latching)
        self.memory = RelayMemory()
        self.inputs = list(dict.fromkeys(prop.inputs))
        self._op, self._ticks = prop.op, round(prop.delay_ms / 1000 * TICK_RATE)
        self._circuit = stage.shared(Circuit)
        self._leads = not self._circuit.relays
        self._circuit.relays.append(self)

    def settle(self, presses: Presses, clock: int) -> None:
        if self._leads:
            self._circuit.settle(clock)

    def work_out(self, clock: int) -> bool:
        """Says whether it has more to do even if no signal changes."""
        if self.latched:
            return False
        on, due = self._echo(clock) if self._op == "delay" else self._combine(clock)
        self.throw(on, clock)
        left = (due - clock) / max(self._ticks, 1) if due and not self.latched else 0.0
        self.show(self.firing if self.memory.on else Mode.REST, amount=min(max(left, 0.0), 1.0))
        return bool(due) or on != self.memory.on

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        """It may be one of a loop that holds itself on. If not, it soon goes off."""
        if mark.mode in FIRING:
            self.throw(True, clock)
            self.show(self.firing)

    def _combine(self, clock: int) -> tuple[bool, int]:
        """The output, and the tick at which its clock runs out, or 0."""
        was, counting = self.memory.counting, dict[str, int | None]()
        for name in self.inputs:
            if name in self.stage.signals:
                counting[name] = None
            elif name in was and (until := was[name] or clock + self._ticks) > clock:
                counting[name] = until
        self.memory.counting = counting
        lapses = [until for until in counting.values() if until]
        if self._op == "and":
            return bool(counting) and len(counting) == len(self.inputs), min(lapses, default=0)
        return bool(counting) == (self._op == "or"), max(lapses, default=0)

    def _echo(self, clock: int) -> tuple[bool, int]:
        echoes, on = self.memory.echoes, self.memory.on
        heard = not self.stage.signals.senders.keys().isdisjoint(self.inputs)
        if heard != (on ^ len(echoes) % 2):
            if len(echoes) < MAX_ECHOES:
                echoes.append(clock + self._ticks)
            else:
                echoes.pop()
        if echoes and clock >= max(echoes[0], self.memory.steady_until):
            del echoes[0]
            on = not on
        return on, echoes[0] if echoes else 0
