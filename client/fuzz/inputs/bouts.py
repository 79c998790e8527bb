"""From a seed to each target's bouts."""

from collections.abc import Callable, Iterator
from random import Random

from client.fuzz.cases import Bout, Step, Target
from client.fuzz.inputs.client_script import ClientScript
from client.fuzz.inputs.hostd_script import HostdScript
from client.fuzz.inputs.relay_script import RelayScript
from client.fuzz.inputs.samples import decoder_steps

# A target's share of the cases, the cases in one of its bouts, and what writes an odd or even bout.
# The relays take turns to rebuild a room and to open one, so that the shortest run tries both.
TARGETS: dict[Target, tuple[int, int, Callable[[Random, bool], Iterator[Step]]]] = {
    Target.DECODERS: (36, 500, lambda chance, _: decoder_steps(chance)),
    Target.RELAY: (1, 150, lambda chance, odd: RelayScript(chance, rebuilds=not odd).steps()),
    Target.STANDALONE: (1, 150, lambda chance, odd: RelayScript(chance, rebuilds=odd).steps()),
    Target.HOSTD: (1, 150, lambda chance, _: HostdScript(chance).steps()),
    Target.CLIENT: (1, 150, lambda chance, _: ClientScript(chance).steps()),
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
    chance = Random(f"{bout.seed} {bout.target} {bout.number}")
    steps, left = TARGETS[bout.target][2](chance, bout.number % 2 == 1), bout.cases
    while left:
        yield (step := next(steps))
        left -= step.is_case
