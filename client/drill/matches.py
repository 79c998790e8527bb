"""Stages on which the fault strikes a Showdown match, instead of a chain."""

import itertools
from collections.abc import Callable, Sequence
from pathlib import Path

import orjson

from client.bot_lines import Order
from client.drill.machine import Machine
from client.drill.party import Party, StuckError
from client.drill.record import Fate, Frame
from client.drill.stage import ECHO_TICKS, Stage
from levels import rounds
from protocol.control import Round
from protocol.showdown import Match, Rules
from protocol.vocabulary import MAX_SEATS, TICK_RATE

ARENA = Path(__file__).with_name("arena.json")  # a race that its first spawn wins on points
PHASES = ("card", "count", "play", "decision", "tally", "between", "podium")
WINS = 2  # so that there is a score to lose, and a round to play after it
COUNT_AT, START = (round(it * TICK_RATE) for it in (rounds.CARD_S, rounds.START_S))
# For each phase of the second round: the tick at which it opens, and the seconds for a fault.
OPENINGS = {"card": (0, 1.5), "count": (COUNT_AT, 2.9), "play": (START, 0.5)}
# For the other phases, the seconds after it is first seen.
DELAYS_S = {"decision": 0.06, "tally": 0.8, "between": 0.06, "podium": 0.1}
EARLY_TICKS = 3  # before the decision, from which its phase is counted

_STORED = """
    SELECT contest.id, run_id FROM contest LEFT JOIN contest_round ON contest_id = contest.id
    WHERE match_id = ? ORDER BY contest_round.id
"""


class CasualStage(Stage):
    """Three bots stand still, and a computer runs. The seed is one that gives a bot both rounds."""

    def set(self, size: int, places: Sequence[int], prepare: Callable[[], None]) -> None:
        """Returns at the moment for the fault, in the phase whose turn it is."""
        phase = self.plan["phase"] = PHASES[self.turn % len(PHASES)]
        since, longest_s = OPENINGS.get(phase) or (None, DELAYS_S[phase])
        delay_s = self.draw("intoPhaseS", 0, longest_s)
        self.party.muster(size)
        self.open_record(self.party.present)
        self.name_roles(self.party.present)
        self._begin()
        self._reach_decision()
        if phase == "podium":
            self._reach_podium()
        elif phase == "between":
            self._see_first(lambda frame: frame.referee == "done" or frame.run != self._record.run)
        elif phase == "tally":
            self._see_first(lambda frame: frame.phase == "cleared")
        elif since is not None:
            self._see_first(lambda frame: frame.run != self._record.run and frame.clock >= since)
        self._record.epoch = self.party.host.room.epoch
        self.sleep(delay_s)

    def finish(self) -> None:
        self._reach_podium()
        self.wait(
            "everyone to see the end",
            lambda: all(it.details.match and it.details.match.over for it in self.party.present),
        )
        self.play(ECHO_TICKS)
        self.wait("the room to agree on its host", self.party.agrees)
        self.wait("the match to be stored", lambda: _stored(self.party, self._record.match))
        self._record.stored = _stored(self.party, self._record.match)

    def _order(self) -> Order:
        seats = [machine.seat for machine in self.party.present]
        for seed in itertools.count(self.chance.getrandbits(16)):
            rules = Rules(computers="hard", wins=WINS, kinds=("race",), seed=seed)
            first, *later = (_nearest(rules, played) for played in range(WINS))
            if first in seats and later == [first] * len(later):
                break
        self._record.foretold = [(first,)] * WINS
        document, arenas = orjson.loads(ARENA.read_bytes()), []
        for number in range(WINS):  # the game's own would come before any is played again
            arenas.append(file := self.party.warden.folder / f"arena-{number}.json")
            file.write_bytes(orjson.dumps(document | {"id": f"{document['id']}-{number}"}))
        return Order("showdown", rules=rules, arenas=tuple(map(str, arenas)))

    def _begin(self) -> None:
        host, order = self.party.host, self._order()
        last = host.details.run
        for machine in self.party.present:  # any of them may have the next arena to choose
            machine.tell({"seats": []}, order)
        self.wait("the match to start", lambda: host.details.run != last and host.details.match)
        details = host.details
        assert details.run
        assert details.match
        self._record.run, self._record.match = details.run, details.match.id

    def _reach_decision(self) -> None:
        time_up = START + orjson.loads(ARENA.read_bytes())["parSeconds"] * TICK_RATE
        self._see_first(lambda it: it.run == self._record.run and it.clock >= time_up - EARLY_TICKS)

    def _reach_podium(self) -> None:
        self.wait(
            "the match to end",
            lambda: any(it.details.match and it.details.match.over for it in self.party.present),
        )

    def _see_first(self, shows: Callable[[Frame], object]) -> None:
        self.see(f"the {self.plan['phase']} phase", shows, [self.party.host])


class RankedStage(CasualStage):
    """Two against two in the game's survive arenas. The losers give up a round, and then leave."""

    _losers: Sequence[Machine] = ()

    def _order(self) -> Order:
        rules = Rules(ranked=True, partner=1, kinds=("survive",))
        ours = rules.side_of(self.party.host.seat)
        self._losers = [it for it in self.party.present if rules.side_of(it.seat) != ours]
        self._record.foretold = [tuple(it for it in range(MAX_SEATS) if rules.side_of(it) == ours)]
        return Order("showdown", rules=rules)

    def _reach_decision(self) -> None:
        self._see_first(lambda it: it.run == self._record.run and it.clock > START)
        for machine in self._losers:
            machine.tell({"seats": [{"buttons": ["respawn"]}]}, {"seats": []})

    def _reach_podium(self) -> None:
        if leavers := [machine for machine in self._losers if machine.fate.present]:
            self.see("the second round", lambda frame: frame.run != self._record.run)
            if (match := self.party.host.details.match) is None or match.over or match.forfeits:
                raise StuckError("somebody forfeited the match without leaving it")
            for machine in leavers:
                machine.fate = Fate.LEFT
                machine.tell(Order("leave"))
        super()._reach_podium()


def _nearest(rules: Rules, played: int) -> int:
    """The seat that has the first spawn, after that many rounds."""
    past = tuple(Round(str(number), "", "", "race", 0, ()) for number in range(played))
    return Match("", rules.seed or 0, rules, (), past).bout("").spawns.index(0)


def _stored(party: Party, match_id: str) -> list[list[str]]:
    """The rounds of each copy of the match, in the database of the relay that has the room now."""
    copies: dict[int, list[str]] = {}
    for copy, run_id in party.stored(_STORED, match_id):
        copies.setdefault(copy, []).append(run_id)
    return [*copies.values()]
