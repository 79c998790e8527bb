"""One run of one level, a tick at a time."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from hostd.sim import terrain
from hostd.sim.character import Member
from hostd.sim.grips import Grips
from hostd.sim.hazards import Hazards
from hostd.sim.party import Party
from hostd.sim.physics import Physics
from hostd.sim.progress import Progress
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.cast import Cast
from hostd.sim.toys.showdown.referee import Referee
from levels.parts import Layout
from levels.schema import Level
from protocol.assists import NO_ASSISTS, Assists
from protocol.packets import Event
from protocol.vocabulary import Intent

_LIMP = Intent()
_NO_LAG: Mapping[int, int] = MappingProxyType({})
_layout_of = lru_cache(maxsize=1)(Layout)  # a search builds thousands of worlds of one level


class World:
    def __init__(self, level: Level) -> None:
        self.level, self.layout = level, _layout_of(level)
        self.clock = 0  # ticks of play
        self._events: list[Event] = []
        self.physics = physics = Physics()
        terrain.build(physics, level)
        self.hazards = Hazards(physics, level)
        self.grips = Grips(physics, self._events)
        self.progress = Progress(physics, level, self._events)
        self.party = Party(physics, level, self.grips, self.hazards, self.progress, self._events)
        self.stage = Stage(
            physics, self.layout, self.grips, self.hazards, self.party, self.progress, self._events
        )
        self.cast = Cast(self.stage)
        last = self.cast.toys[-1]
        self.referee = last if isinstance(last, Referee) else None

    def join(
        self, seat: int, assists: Assists = NO_ASSISTS, at: complex | None = None
    ) -> list[Event]:
        """Seats a player at the party's checkpoint, unless `at` says where."""
        self.party.join(seat, Member(assists), at)
        return self._drain()

    def leave(self, seat: int) -> list[Event]:
        self.party.leave(seat, self.clock)
        self.progress.tally.arrived.discard(seat)
        self.grips.retrace()
        return self._drain()

    def set_frozen(self, seat: int, frozen: bool) -> None:
        """Turns a seat into a statue that keeps its grips, or back. An empty seat is ignored."""
        if seat in self.party.members:
            self.party.set_frozen(seat, frozen)

    def gripping(self, seat: int) -> tuple[bool, bool]:
        """Whether the left hand holds something, and the right."""
        if character := self.party.living.get(seat):
            left, right = character.arms
            return left.grip is not None, right.grip is not None
        return False, False

    def step(self, intents: Mapping[int, Intent], lags: Mapping[int, int] = _NO_LAG) -> list[Event]:
        """Plays one tick. A seat with no intent is limp.

        A seat's lag is the age in ticks of the picture that its player saw: 0 for the last step's.
        """
        party, grips = self.party, self.grips
        if intents.keys() != party.members.keys():
            intents = {seat: intents.get(seat, _LIMP) for seat in party.members}
        if self.referee:
            intents = self.referee.restrain(intents, self.clock)
        if (turn := self.physics.turn) != 1:  # a stick points across the screen, not the page
            intents = {
                seat: intent._replace(aims=(intent.aims[0] / turn, intent.aims[1] / turn))
                for seat, intent in intents.items()
            }
        presses = party.presses(intents)
        grips.update(intents, lags, self.clock)
        self.progress.note_grips(grips.gripping)
        for character in party.living.values():
            character.steer(self.clock)
        self.cast.drive(self.clock)
        grips.retrace()

        impulses = self.physics.advance(grips.joints)
        self.clock += 1

        for character in party.living.values():
            character.limit_speed()
        grips.tear_overloaded(impulses, self.clock)
        self.cast.strike(self.clock)
        party.suffer(presses, self.clock)
        self.cast.react(presses, self.clock)
        self.progress.advance(party.living.values(), party.members, self.cast.hauled, self.clock)
        party.revive(self.clock)
        grips.retrace()
        grips.watch_for_holds(self.clock)
        return self._drain()

    def _drain(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events
