"""Times solving and verifying the first three levels, and weighs their playthroughs."""

import statistics

from hostd.workshop.proofs import audit, solving
from levels import loader
from protocol.vocabulary import TICK_RATE
from tests.bench.figures import AtLeast

LEVELS = ("w1-01", "w1-02", "w1-03")
SEEDS, ROUNDS = range(5), 3
PATIENCE_S = 120  # a search that fails counts as this long


def measure():
    for name in LEVELS:
        claim = audit.claims_of(name, loader.load(name))[0]
        seconds = [_solving(claim, seed) for seed in SEEDS]
        yield f"solving {name}, median of {len(SEEDS)} seeds", statistics.median(seconds), 30, "s"
        yield f"solving {name}, the worst of them", max(seconds), None, "s"
        verdicts = [audit.judge(claim) for _ in range(ROUNDS)]
        assert verdicts[0].label, verdicts[0].fault
        played = verdicts[0].label.ticks / TICK_RATE
        speed = played / statistics.median(verdict.seconds for verdict in verdicts)
        yield f"verifying {name} on one core, over real time", speed, AtLeast(60), "x"
        yield (
            f"a minute of {name}'s playthrough",
            claim.path.stat().st_size / played * 0.06,
            15,
            "KB",
        )


def _solving(claim, seed):
    quests = [solving.Quest(claim.level, claim.plan)]
    [(_, finding)] = solving.solve(quests, PATIENCE_S, seed, 1, lambda *_: None)
    return finding.seconds
