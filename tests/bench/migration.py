"""The gaps in play when a host fails, from a few rounds of the drills."""

import subprocess
import sys

import orjson

from tests.e2e.driver import BUMSRUSH

SCENARIOS = (
    *("handoff", "kill-hostd", "kill-client", "freeze-host", "kill-host-and-standby"),
    *("kill-three-hosts", "join-in-takeover", "kill-paused", "kill-on-results", "kill-at-clear"),
    *("kill-host-and-relay", "freeze-host-and-relay"),
)
ROUNDS = 2  # the targets are for the 95th percentile of twenty, which docs/drills.md has


def measure():
    command = [BUMSRUSH, "drill", *SCENARIOS, "--rounds", str(ROUNDS), "--seed", "1", "--json"]
    done = subprocess.run(command, capture_output=True, check=False)
    rows = orjson.loads(done.stdout)["scenarios"]
    for row in rows:
        if (gap := row["gapMs"]["max"]) is not None:  # or its rounds are counted as failed
            yield f"gap, longest of {ROUNDS}: {row['scenario']}", gap, row["targetMs"], "ms"
    yield "a head's largest jump in them", max(row["jumpPx"] or 0 for row in rows), 20, "px"
    yield "grips lost", sum(row["gripsOwed"] - row["gripsKept"] for row in rows), 0, ""
    failed = [it for row in rows for it in row["rounds"] if not it["passed"]]
    yield "rounds failed", len(failed), 0, ""
    for it in failed:
        print(*it["failures"], f"To run it again: {it['rerun']}", sep="\n", file=sys.stderr)
