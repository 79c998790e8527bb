"""Runs the decoders' bouts in a process of its own, where a crash or a hang can be seen."""

import gc
import json
import sys
import traceback

from client.fuzz import cases, decoders
from client.fuzz.cases import Bout, Finding, Tally
from client.fuzz.inputs.bouts import steps_of


def play(bout: Bout, tally: Tally) -> Finding | None:
    for step in steps_of(bout):
        tally.count(step)
        try:
            taken = decoders.check(step.actor, step.frame)
        except Exception as error:
            what = f"the {step.actor} decoder let out {type(error).__name__}"
            return Finding(what, traceback.format_exc(), (bout._replace(cases=1, steps=(step,)),))
        tally.answers[f"{step.actor} {'taken' if taken else 'refused'}"] += 1
    return None


def main() -> None:
    """Each line in holds a bout, and each line out its tally, with any finding."""
    gc.freeze()  # or each full collection would walk every import
    for line in sys.stdin.buffer:
        [bout] = cases.load(line).bouts
        finding = play(bout, tally := Tally())
        found = cases.dump(finding).decode() if finding else None
        print(json.dumps({**vars(tally), "finding": found}), flush=True)


if __name__ == "__main__":
    main()
