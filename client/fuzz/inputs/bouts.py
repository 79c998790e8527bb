"""From a seed to each target's bouts."""

from collections.abc import Callable, Iterator
from random import Random

from client.fuzz.cases import Bout, Step, Target
from client.fuzz.inputs.client_script import ClientScript
from client.fuzz.inputs.hostd_script import HostdScript
from client.fuzz.inputs.relay_script import RelayScript
from client.fuzz.inputs.samples import decoder_steps

# A target's share of the cases, the cases in one of its bouts, and what writes them.
TARGETS: dict[Target, tuple[int, int, Callable[[Random], Iterator[Step]]]] = {
    Target.DECODERS: (36, 500, decoder_steps),
    Target.RELAY: (1, 150, lambda chance: RelayScript(chance).steps()),
    Target.STANDALONE: (1, 150, lambda chance: RelayScript(chance).steps()),
    Target.HOSTD: (1, 150, lambda chance: HostdScript(chance).steps()),
    Target.CLIENT: (1, 150, lambda chance: ClientScript(chance).steps()),
}


def plan(seed: int, cases: int | None, targets: list[Target]) -> dict[Target, Iterator[Bout]]:
    """With no number of cases, the bouts never end."""
    if cases is None:
        return {target: _bouts(target, seed, None) for target in targets}
    plans, shares = {}, sum(TARGETS[target][0] for target in targets)
    for target in targets:
        share = TARGETS[target][0]
        if portion := cases * share // shares:
            plans[target] = _bouts(target, seed, portion)
        cases, shares = cases - portion, shares - share
    return plans


def _bouts(target: Target, seed: int, cases: int | None) -> Iterator[Bout]:
    size, number = TARGETS[target][1], 0
    while cases is None or number * size < cases:
        yield Bout(
            target, seed, number, size if cases is None else min(size, cases - number * size)
        )
        number += 1


def steps_of(bout: Bout) -> Iterator[Step]:
    if bout.steps:
        yield from bout.steps
        return
    steps, left = (
        TARGETS[bout.target][2](Random(f"{bout.seed} {bout.target} {bout.number}")),
        bout.cases,
    )
    while left:
        yield (step := next(steps))
        left -= step.is_case
