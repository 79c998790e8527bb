"""Inkblot, who tires of watching a party fail and bats it into the air.

She bats only those whose own setting has been reached. Their friends stay on foot.
"""

from collections.abc import Collection, Sequence
from enum import IntEnum

import msgspec

from hostd.sim import tuning
from hostd.sim.bodies import Motion, Tick
from hostd.sim.character import Character
from hostd.sim.progress import CAT
from hostd.sim.toys.aids import flying
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import strikes, toys
from levels.parts import Pose
from levels.strikes import SWAT
from protocol.control import Count, Seat
from protocol.packets import Mark
from protocol.vocabulary import HEAD_RADIUS, MAX_SEATS, EventKind, Mode

BAT = -260 - 900j  # px/s across the screen: it lifts a head about three times its own height
LANDED = 6.0  # px from the spot
LANDING_TICKS = 120  # then something is in the way, and the player is put down regardless
KEENEST = 255  # her interest when the next wipe would be the last


class Act(IntEnum):
    """Each is the mode that it shows."""

    AWAY = Mode.REST
    PEEKING = Mode.ON
    STROLLING = Mode.BUSY
    SWATTING = Mode.WARNING
    LEAVING = Mode.RECOVERING


_SCRIPT = {  # how long each act lasts, and what follows it
    Act.PEEKING: (strikes.PEEK_TICKS, Act.AWAY),
    Act.STROLLING: (strikes.STROLL_TICKS, Act.SWATTING),
    Act.SWATTING: (SWAT.ticks, Act.LEAVING),
    Act.LEAVING: (strikes.EXIT_TICKS, Act.AWAY),
}


class _Landing(msgspec.Struct, array_like=True):
    seat: Seat
    spot: complex
    since: Tick


class _Memory(msgspec.Struct, array_like=True):
    checkpoint: Count = 0  # the party's, at which the wipes are counted
    wipes: Count = 0
    act: Act = Act.AWAY
    since: Tick = 0
    flyers: dict[Seat, Count] = {}  # with the checkpoint that each was batted from
    landing: _Landing | None = None  # one at a time, so that none is jostled off a ledge


class Cat(Behaviour):
    def __init__(self, stage: Stage, number: int, toy: toys.Cat) -> None:
        super().__init__(stage, number)
        self.memory: _Memory = _Memory()
        bounds = stage.layout.level.bounds
        self._page = bounds.box.grown(-min(HEAD_RADIUS, bounds.w / 4, bounds.h / 4))

    def wiped(self, clock: int) -> None:
        memory = self.memory
        self._follow_the_party()
        memory.wipes += 1
        if memory.act is Act.PEEKING:  # she stays, from however much of her shows
            age = max(0, clock - memory.since)
            memory.since = clock - max(0, min(age, strikes.PEEK_TICKS - age, strikes.SAG_TICKS))
        elif memory.act is Act.AWAY and self._patiences():
            memory.act, memory.since = Act.PEEKING, clock
        self.check_lost(clock)

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        """Flyers do not die, so for those on foot a wipe is the death of the last of them."""
        living = self.stage.party.living
        others = [each for each in living.values() if each.seat != seat and not each.frozen]
        if others and all(each.flying for each in others) and not (moved or living[seat].flying):
            self.wiped(clock)
        if self.memory.landing and self.memory.landing.seat == seat:
            self.memory.landing = None

    def check_lost(self, clock: int) -> None:
        memory = self.memory
        if memory.wipes:
            self._follow_the_party()
            if memory.act in (Act.AWAY, Act.PEEKING) and self._due():
                memory.act, memory.since = Act.STROLLING, clock

    def drive(self, clock: int) -> None:
        memory = self.memory
        if memory.act or memory.flyers:
            if memory.act:
                self._perform(clock)
            for seat in list(memory.flyers):
                self._fly(seat, clock)
            self._show(clock)

    def strike(self, clock: int) -> None:
        for seat in self.memory.flyers:
            if (character := self.stage.party.living.get(seat)) and character.tangible:
                flying.keep_within(character, self._page)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        for seat, character in self.stage.party.living.items():
            character.flying = seat in self.memory.flyers

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        """Whoever was flying, or was about to, comes back with a propeller."""
        if mark.mode not in (Mode.REST, Mode.ON):
            seats = (seat for seat in range(MAX_SEATS) if mark.detail >> seat & 1)
            self.memory.flyers = dict.fromkeys(seats, self.stage.progress.tally.checkpoint)

    def _follow_the_party(self) -> None:
        if self.memory.checkpoint != (reached := self.stage.progress.tally.checkpoint):
            self.memory.checkpoint, self.memory.wipes = reached, 0

    def _patiences(self) -> dict[int, int]:
        """The wipes after which each wants her, for those who do and are still on foot."""
        tally = self.stage.progress.tally
        return {
            seat: member.assists.cat_after
            for seat, member in self.stage.party.members.items()
            if member.assists.cat_after and not member.frozen and tally.cleared_at is None
            if seat not in self.memory.flyers and seat not in tally.arrived
        }

    def _due(self) -> list[int]:
        return [seat for seat, wipes in self._patiences().items() if self.memory.wipes >= wipes]

    def _perform(self, clock: int) -> None:
        memory = self.memory
        ticks, following = _SCRIPT[memory.act]
        if not 0 <= clock - memory.since < ticks:
            memory.act, memory.since = following, clock
        elif memory.act is Act.SWATTING and clock - memory.since == SWAT.contact:
            self._follow_the_party()
            for seat in self._due():
                self._bat(seat)

    def _bat(self, seat: int) -> None:
        """One who is dead just now comes back flying."""
        self.memory.flyers[seat] = self.memory.checkpoint
        self.stage.progress.note_help(CAT)
        if (character := self.stage.party.living.get(seat)) and character.tangible:
            character.set_velocity(BAT / self.stage.physics.turn)
            self.tell(EventKind.SWAT, character.head.at, seat)

    def _fly(self, seat: int, clock: int) -> None:
        stage, memory = self.stage, self.memory
        character = stage.party.living.get(seat)
        moved_on = memory.flyers[seat] != stage.progress.tally.checkpoint
        if not (character and character.flying):  # between lives, when a flight can safely end
            if moved_on or (character and not character.assists.cat_after):
                del memory.flyers[seat]
                return
            if not character:
                return
            character.flying = True
        if character.tangible:
            flying.propel(stage, character, self._course(character, moved_on, clock))

    def _course(self, character: Character, moved_on: bool, clock: int) -> complex:
        """The stick's, until there is somewhere to land. Nobody lands with a friend in tow."""
        memory, seat = self.memory, character.seat
        landing = memory.landing
        if character.linked or character.frozen:
            if landing and landing.seat == seat:
                memory.landing = None
        elif landing and landing.seat == seat:
            return self._land(character, landing, clock)
        elif moved_on and self._at_the_checkpoint(character):
            memory.landing = landing or _Landing(seat, self.stage.party.safe_place(seat), clock)
            return 0j
        elif not landing and (spot := self._spot_in_the_goal(character)) is not None:
            memory.landing = _Landing(seat, spot, clock)
        return flying.stick(character)

    def _at_the_checkpoint(self, character: Character) -> bool:
        head, point = character.head.at, self.stage.progress.respawn_point(character.seat)
        near = abs(head - point) <= tuning.CHECKPOINT_RADIUS + HEAD_RADIUS
        return near and not self.stage.physics.blocked(head, point)

    def _spot_in_the_goal(self, character: Character) -> complex | None:
        progress, head = self.stage.progress, character.head.at
        there = character.seat in progress.tally.arrived and progress.goal.touches(
            head, HEAD_RADIUS
        )
        return flying.floor_spot(self.stage, head) if there else None

    def _land(self, character: Character, landing: _Landing, clock: int) -> complex:
        seat, spot = character.seat, landing.spot
        if abs(character.head.at - spot) > LANDED:
            if 0 <= clock - landing.since < LANDING_TICKS:
                return flying.toward(character, spot)
            if seat in self.stage.progress.tally.arrived:  # they hover, and look again
                self.memory.landing = None
                return 0j
            spot = self.stage.party.safe_place(seat)
        flying.set_down(character, spot)
        character.flying, self.memory.landing = False, None
        del self.memory.flyers[seat]
        self.tell(EventKind.DROP, spot, seat)
        return 0j

    def _show(self, clock: int) -> None:
        memory = self.memory
        if not memory.act:
            self.show(Mode.DONE if memory.flyers else Mode.REST, _bits(memory.flyers))
            return
        detail = _bits({*memory.flyers, *self._due()})
        if memory.act is Act.PEEKING:
            patience = min(self._patiences().values(), default=KEENEST)
            detail = min(KEENEST, KEENEST * memory.wipes // (patience - 1))
        self.show(Mode(memory.act), detail, (clock - memory.since) / _SCRIPT[memory.act][0])


def _bits(seats: Collection[int]) -> int:
    return sum(1 << seat for seat in seats)
