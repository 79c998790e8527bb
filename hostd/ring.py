"""A run that is a round of a match: who is let in, what the computers press, and how it ended."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from hostd.opponents.team import Team
from hostd.sim.toys.showdown.referee import START
from hostd.sim.world import World
from levels.records import record_key
from protocol.assists import NO_ASSISTS
from protocol.control import Bout, Player, Round
from protocol.errors import ProtocolError
from protocol.vocabulary import Intent


class Ring:
    def __init__(self, world: World, bout: Bout) -> None:
        """Raises ProtocolError. The world may be fresh, or in the middle of the round."""
        if world.referee is None:
            raise ProtocolError("a match is played in arenas, and this level is not one")
        self._world, self._referee = world, world.referee
        self.bout = _fitted(bout, len(world.level.spawn))
        self._referee.brief(self.bout)
        self._computers = Team(world, {} if bout.ranked else dict(bout.computers), bout.luck)

    def admits(self, players: Iterable[Player]) -> list[Player]:
        """Once the count is over, nobody comes in: not even one who has only just left."""
        bout, world = self.bout, self._world
        people = (it for it in players if it.seat in bout.seats)
        seated = {it.seat: replace(it, assists=NO_ASSISTS) if bout.ranked else it for it in people}
        seated |= {seat: Player(seat) for seat in self._computers.seats}
        return [
            it for it in seated.values() if world.clock < START or it.seat in world.party.members
        ]

    def with_computers(self, intents: Mapping[int, Intent]) -> dict[int, Intent]:
        """Call once before each step."""
        if (winners := self.bout.decided) is not None:  # by an earlier host, whose word stands
            if not self._referee.decided:
                self._referee.award(winners, self._world.clock)
            self._world.progress.tally.cleared_by = winners
        return {**intents, **self._computers.press()}

    def holding_on(self, intents: Mapping[int, Intent]) -> dict[int, Intent]:
        """For the ticks that a new host makes up, in which there is no time to think."""
        return {**intents, **self._computers.held()}

    def outcome(self, run_id: str) -> Round | None:
        level, tally = self._world.level, self._world.progress.tally
        if tally.cleared_at is None or level.arena is None:
            return None
        ticks = max(0, tally.cleared_at - START)
        return Round(run_id, level.id, record_key(level), level.arena, ticks, tally.cleared_by)


def _fitted(bout: Bout, spawns: int) -> Bout:
    """The draw is among four spawns. Whoever has drawn one that is not there takes a spare."""
    drawn = sorted(bout.spawns[seat] for seat in bout.seats)
    spare = (it for it in range(spawns) if it not in drawn)
    instead = dict(zip((it for it in drawn if it >= spawns), spare, strict=False))
    return replace(bout, spawns=tuple(instead.get(it, it) for it in bout.spawns))
