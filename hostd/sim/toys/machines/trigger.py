"""A place that fires a signal when a player is in it, or when all of them are."""

from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.machines.switch import Switch
from hostd.sim.toys.players import plays
from levels import props
from levels.shapes import Region, footprint
from protocol.vocabulary import HEAD_RADIUS, Mode


class Trigger(Switch):
    def __init__(self, stage: Stage, number: int, prop: props.Trigger) -> None:
        super().__init__(stage, number, prop.signal, prop.latching)
        self._region, self._needs_all = Region(footprint(prop)), prop.requires == "all"
        self._near = self._region.box.grown(HEAD_RADIUS)

    def react(self, presses: Presses, clock: int) -> None:
        if self.latched:
            return
        party, present = self.stage.party, 0
        left, top, right, bottom = self._near
        for character in party.living.values():
            head = character.head.at
            near = left <= head.real <= right and top <= head.imag <= bottom
            if near and plays(character) and self._region.touches(head, HEAD_RADIUS):
                present |= 1 << character.seat
        if not present and self.number not in self.stage.marks:
            return
        awaited = sum(1 << seat for seat, each in party.members.items() if not each.frozen)
        met = present == awaited or not self._needs_all
        self.throw(bool(present) and met, clock, self._region.box.centre)
        if self.memory.on:
            self.show(self.firing)
        else:
            self.show(Mode.REST, awaited << 4 | present if present else 0)
