"""Holds levels to the part of the campaign's standard that takes a search to check.

python -m tests.campaign.appraise [LEVEL...] [--seconds S] [--solo-seconds S]
"""

import argparse
import sys
from itertools import pairwise, starmap

from msgspec.structs import replace

from hostd.sim import saved
from hostd.sim.bodies import GROUND
from hostd.sim.physics import probe
from hostd.sim.world import World
from hostd.workshop.proofs import keyframes, tape
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.proofs.toys_used import toys_used
from hostd.workshop.search import search
from levels import loader, plans, playthroughs
from protocol.vocabulary import REACH, TICK_RATE
from tests.campaign.pits import pits

# Without one of these, a level that is built round it should have no way through.
ENABLING = {
    *("crate", "rope", "swing", "platformMoving", "platformFalling", "skiLift", "trampoline"),
    *("popCannon", "catapult", "fan", "magnet", "zeroG", "thruster", "paperweight", "stretchInk"),
    *("lever", "button", "key", "crumble"),
}
IN_THE_WAY = {"w5-04"}  # where they block the route, so that taking them out opens it


def played(level, outcome):
    inputs = tape.of_inputs(outcome.inputs)
    return keyframes.unbroken(level, inputs, tape.ticks_of(inputs))


def pieces(level, run):
    """Each from its keyframe, since only the processor that made a run can play it unbroken."""
    ticks = tape.ticks_of(run.tape)

    def piece(start, end):
        world = saved.load(World(level), start)
        for tick in ticks[start.clock : end.clock]:
            world.step(*tick)
            yield world

    return starmap(piece, pairwise(keyframes.opened(level, it) for it in run.keyframes))


def used_in(level, worlds):
    """The ids and kinds of the toys that had a part, and the materials that came within reach."""
    materials = set()

    def run():
        for world in worlds:
            for character in world.party.living.values() if world.clock % 10 == 0 else ():
                for surface, *_ in world.physics.around(character.head.at, REACH, probe(GROUND)):
                    kind, _, number = surface.piece.partition(" ")
                    if kind == "geometry":
                        materials.add(level.geometry[int(number)].material)
                    elif kind == "toy":
                        materials.add(world.layout.toys[int(number)].kind)
            yield world

    ids = {id_ for some in toys_used(run()).values() for id_ in some}
    toys = [toy for toy in (*level.props, *level.hazards) if toy.id in ids]
    materials.update(getattr(toy, "material", "paper") for toy in toys)
    return ids | materials | {toy.kind for toy in toys}


def faults(level, seconds, solo_seconds):
    main = level.plans[0]
    bare = plans.Plan(id="bare", players=main.players)
    runs = [Playthrough.read(playthroughs.path_of(level, None, it.id)) for it in level.plans]
    if unused := set(main.uses).difference(*(used_in(level, it) for it in pieces(level, runs[0]))):
        yield f"its playthrough does not use {sorted(unused)}"
    clears = (world for it in runs for piece in pieces(level, it) for world in piece)
    for place in pits(level, clears, seconds):
        yield f"no way out was found from {place.real:.0f},{place.imag:.0f}"

    found = search(level, bare, seconds)
    if found.cleared and main.uses and not used_in(level, played(level, found)) & {*main.uses}:
        yield f"with no hints it is cleared without its idea, by {route(level, found)}"

    def needed(toy):
        return toy.kind in ENABLING and bool({toy.id, toy.kind} & {*main.uses})

    if level.id not in IN_THE_WAY and any(map(needed, (*level.props, *level.hazards))):
        stripped = replace(
            level,
            props=tuple(toy for toy in level.props if not needed(toy)),
            hazards=tuple(toy for toy in level.hazards if not needed(toy)),
        )
        if (found := search(stripped, bare, seconds)).cleared:
            yield f"it is cleared with its idea taken out, by {route(stripped, found)}"

    if level.min_players > 1:
        steps = [
            it
            for it in main.steps
            if isinstance(it, plans.Go | plans.Take | plans.Work | plans.Drag)
        ]
        hints = tuple(replace(step, seats=(), together=False) for step in steps)
        for solo in (plans.Plan(id="solo", players=1, steps=it) for it in ((), hints)):
            if (found := search(level, solo, solo_seconds / 2)).cleared:
                yield f"one player clears it, by {route(level, found)}"
                break


def route(level, outcome):
    heads = [
        world.party.living[0].head.at
        for world in played(level, outcome)
        if world.clock % TICK_RATE == 0
    ]
    return " ".join(f"{head.real:.0f},{head.imag:.0f}" for head in heads) + " (a point a second)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=loader.shipped_ids())
    parser.add_argument("--seconds", type=float, default=4, help="of search for each way round")
    parser.add_argument("--solo-seconds", type=float, default=30, help="for a level that needs two")
    options = parser.parse_args()
    failed = False
    for name in options.levels:
        found = list(faults(loader.load(name), options.seconds, options.solo_seconds))
        print(*(f"{name}: {fault}" for fault in found or ["ok"]), sep="\n", flush=True)
        failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
