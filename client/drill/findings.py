"""What a drill found: each round's figures and failures, and their sum for each scenario."""

import statistics
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from client.drill.figures import Gap, percentile
from client.drill.record import Fate, Mark
from client.drill.scenarios import Scenario


class Strip(NamedTuple):
    """All that a timeline needs of one bot's view."""

    name: str
    role: str
    fate: Fate
    arrivals: list[tuple[float, int]]  # seconds from the fault, and the epoch
    gap: Gap | None  # a survivor's longest


@dataclass
class Outcome:
    seed: int
    rerun: str
    plan: dict[str, object]
    failures: list[str]
    notes: list[str] = field(default_factory=list)  # what a slow machine alone could explain
    gap_ms: float | None = None  # None if the round never reached its fault
    jump_px: float | None = None
    grips_kept: int = 0
    grips_owed: int = 0
    epochs: int = 0  # by which it rose
    marks: list[Mark] = field(default_factory=list)  # in seconds from the fault
    watched_s: float = 0.0
    strips: list[Strip] = field(default_factory=list)

    def document(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "passed": not self.failures,
            "gapMs": self.gap_ms,
            "jumpPx": self.jump_px,
            "gripsKept": self.grips_kept,
            "gripsOwed": self.grips_owed,
            "epochs": self.epochs,
            "failures": self.failures,
            "notes": self.notes,
            "rerun": self.rerun,
        }

    def schedule(self) -> dict[str, Any]:
        steps = [{"atS": round(at, 4), "what": text} for at, text in self.marks]
        return {"seed": self.seed, **self.plan, "steps": steps}


@dataclass
class Tally:
    scenario: Scenario
    target_ms: int | None
    rounds: list[Outcome] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not any(outcome.failures for outcome in self.rounds)

    @property
    def worst(self) -> Outcome:
        return max(self.rounds, key=lambda it: (bool(it.failures), it.gap_ms or 0))

    def document(self) -> dict[str, Any]:
        gaps = [it.gap_ms for it in self.rounds if it.gap_ms is not None]
        jumps = [it.jump_px for it in self.rounds if it.jump_px is not None]
        p95 = percentile(gaps, 0.95) if gaps else None
        median = round(statistics.median(gaps), 1) if gaps else None
        return {
            "scenario": self.scenario.name,
            "passed": self.passed,
            "gapMs": {"median": median, "p95": p95, "max": max(gaps, default=None)},
            "targetMs": self.target_ms,
            "onTarget": None if p95 is None or self.target_ms is None else p95 <= self.target_ms,
            "jumpPx": max(jumps, default=None),
            "gripsKept": sum(it.grips_kept for it in self.rounds),
            "gripsOwed": sum(it.grips_owed for it in self.rounds),
            "rounds": [it.document() for it in self.rounds],
        }


@dataclass
class Findings:
    seed: int
    link: str  # its options, as they were typed
    tallies: list[Tally] = field(default_factory=list)
    interrupted: bool = False

    @property
    def passed(self) -> bool:
        return not self.interrupted and all(tally.passed for tally in self.tallies)

    def document(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "interrupted": self.interrupted,
            "seed": self.seed,
            "link": self.link,
            "scenarios": [tally.document() for tally in self.tallies],
        }
