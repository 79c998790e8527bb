"""A lethal front that crosses the level, and goes back whenever the party could not go on."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from hostd.sim import tuning
from hostd.sim.bodies import Motion
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.set_pieces.refuge import Refuge
from levels import hazards, rounds
from levels.parts import Pose
from levels.set_pieces import TIDE_TELL_S, Front
from protocol.packets import Mark
from protocol.vocabulary import MAX_SEATS, TICK_RATE, Cause, EventKind, Mode

TELL_TICKS = round(TIDE_TELL_S * TICK_RATE)
BERTH = 60.0  # px ahead of the front: nobody appears any nearer
GRACE_S = 2.0  # nor anywhere that it will reach within this long
HEAD_START = 240.0  # px behind the checkpoint that it goes back to
HEAD_START_S = 3.0  # and as much again as it travels in this long
FURTHEST = 3e6  # px between any two points of a level file


class Flow(msgspec.Struct, array_like=True):
    reached: Annotated[float, msgspec.Meta(ge=-FURTHEST, le=FURTHEST)] = 0.0  # px past `from`
    told: Annotated[int, msgspec.Meta(ge=0, le=TELL_TICKS)] = 0  # ticks since its signal


class Tide(Behaviour):
    memory: Flow

    def __init__(self, stage: Stage, number: int, tide: hazards.Tide) -> None:
        super().__init__(stage, number)
        self._tide, self._start = tide, Front.of(tide)
        self._length = self._start.lead(tide.to.xy)
        self._part = self.new_driven_body()
        # A snapshot cannot hold a place far off the page, so the part keeps to the page's middle.
        bounds = stage.layout.level.bounds
        self._track = self._start.abreast(complex(bounds.x + bounds.w / 2, bounds.y + bounds.h / 2))
        self.memory = Flow()
        self._start_again()  # in case it starts on top of a spawn
        self._waits_until = rounds.START_S * TICK_RATE if stage.layout.level.arena else 0
        stage.hazards.sinks.append(self.covers)
        if stage.layout.level.arena != "survive":  # to which nobody comes back
            stage.shared(Refuge).threats.append(self)
        if tide.look == "tear":
            stage.physics.torn.append(self.covers)

    @property
    def front(self) -> Front:
        start, way = self._start
        return Front(start + way * self.memory.reached, way)

    def covers(self, point: complex) -> bool:
        return self._start.lead(point) < self.memory.reached

    def threatens(self, point: complex) -> bool:
        flow = self.memory
        seconds = max(0.0, GRACE_S - (TELL_TICKS - flow.told) / TICK_RATE)
        soon = min(flow.reached + self._tide.speed * seconds, self._length)
        return self._start.lead(point) < soon + BERTH

    def make_way(self, point: complex, awaited: bool) -> None:
        self._go_back(point)

    def _go_back(self, *points: complex) -> None:
        """To a fair distance behind these and the goal, from where it will give its tell again."""
        nearest = min(map(self._start.lead, (*points, self.stage.progress.goal.box.centre)))
        fair = nearest - HEAD_START - self._tide.speed * HEAD_START_S
        # Past its own start only as far as it must, to leave them alone.
        furthest_back = min(0.0, nearest - BERTH - 1)
        self.memory = Flow(min(self.memory.reached, max(fair, furthest_back)))
        self._place()
        self.show(Mode.DONE if 0 < self._length <= self.memory.reached else Mode.REST)

    def drive(self, clock: int) -> None:
        flow, stage = self.memory, self.stage
        if flow.reached >= self._length or not self._tide.speed or clock < self._waits_until:
            return
        if flow.told < TELL_TICKS:
            if flow.told or stage.signals.allow(self._tide.signal):
                flow.told += 1
                self.show(Mode.WARNING, amount=flow.told / TELL_TICKS)
                if flow.told == TELL_TICKS:
                    self.tell(EventKind.SWITCH, self._part.at)
        elif stage.progress.tally.cleared_at is None:
            flow.reached = min(flow.reached + self._tide.speed / TICK_RATE, self._length)
            self._place()
            self.show(Mode.BUSY if flow.reached < self._length else Mode.DONE)

    def strike(self, clock: int) -> None:
        stage, (start, way) = self.stage, self._start
        lethal = self.memory.reached + tuning.VOID_RADIUS
        for seat, character in stage.party.living.items():
            if ((character.head.at - start) / way).real < lethal:
                stage.party.doom(seat, Cause.TIDE)
        if self._tide.look == "tear":
            for arm in stage.grips.gripping:
                if self.covers(arm.hand.at):
                    stage.grips.pry(arm, clock)

    def wiped(self, clock: int) -> None:
        if not self.stage.party.one_life:
            self._start_again()

    def _start_again(self) -> None:
        self._go_back(*map(self.stage.progress.respawn_point, range(MAX_SEATS)))

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        self.memory.reached = min(self.memory.reached, self._length)
        self._place()

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        """Everyone is about to appear at the checkpoint."""
        self.memory = Flow(min(max(self._start.lead(poses[0][0]), 0.0), self._length))
        self._start_again()

    def _place(self) -> None:
        """The part is in no space: it only carries the front to the clients."""
        start, way = self._start
        reached = self.memory.reached
        self._part.at = self._track + way * reached if reached else start
