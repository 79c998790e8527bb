"""Which playthroughs a level owes or has, and whether each of them holds."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import hostd
import levels
import protocol
from hostd.workshop.proofs import replay
from hostd.workshop.proofs.crew import crew
from hostd.workshop.proofs.playthrough import Playthrough
from levels import loader, playthroughs
from levels.plans import Plan
from levels.playthroughs.envelope import Label, PlaythroughError, read_label
from levels.records import record_key
from levels.schema import Level

CLAIMS_A_WORKER = 4  # any fewer are checked sooner than a process starts


class Claim(NamedTuple):
    """That the file at `path` plays the level by the plan."""

    name: str  # the level's, as it was typed
    level: Level
    plan: Plan
    path: Path

    @property
    def title(self) -> str:
        return f"{self.name} {self.plan.id}"


class Verdict(NamedTuple):
    claim: Claim
    fault: str | None
    label: Label | None = None
    seconds: float = 0.0  # of processor time


def claim(name: str, level: Level, plan: Plan) -> Claim:
    path = playthroughs.path_of(level, loader.path_of(name), plan.id)
    return Claim(name, playthroughs.staged(level, plan), plan, path)


def claims_of(name: str, level: Level) -> list[Claim]:
    """One for each plan that must have a playthrough, and each other that has."""
    required, files = playthroughs.required_plans(level), _files(name, level)
    plans = playthroughs.possible_plans(level)
    return [claim(name, level, plan) for plan in plans if plan in required or plan.id in files]


def strays(name: str, level: Level) -> list[Path]:
    """The level's playthroughs that have no plan."""
    planned = {plan.id for plan in playthroughs.possible_plans(level)}
    return [path for plan_id, path in _files(name, level).items() if plan_id not in planned]


def shipped_strays() -> list[Path]:
    """Those that have not even a level."""
    ids, paths = (
        {*loader.shipped_ids(), *loader.arena_ids()},
        playthroughs.SHIPPED.glob(f"*{playthroughs.SUFFIX}"),
    )
    return sorted(path for path in paths if playthroughs.owner(path) not in ids)


def judge(claim: Claim, watch: replay.Watcher = lambda *_: None) -> Verdict:
    if not claim.path.exists():
        return Verdict(claim, "the plan has no playthrough")
    began = time.process_time()
    run = None
    try:
        run = Playthrough.read(claim.path)
        replay.verify(claim.level, claim.plan, run, watch)
    except PlaythroughError as error:
        changed = run and run.label.level_key != record_key(claim.level)
        return Verdict(claim, f"{error} (the level has changed)" if changed else str(error))
    return Verdict(claim, None, run.label, time.process_time() - began)


def judge_all(claims: Sequence[Claim], jobs: int) -> Iterator[Verdict]:
    with crew(min(jobs, len(claims) // CLAIMS_A_WORKER)) as workers:
        yield from workers.map(judge, claims)


def is_fresh(claim: Claim) -> bool:
    """Whether its label says that it was made for the level and the plan as they now are."""
    try:
        label = read_label(claim.path)
    except PlaythroughError:
        return False
    fits = label.players == claim.plan.players and set(label.proves) >= set(claim.plan.proves)
    return fits and label.level_key == record_key(claim.level)


def sample(claims: Sequence[Claim], size: int, seed: int | None) -> list[Claim]:
    """All whose levels have changed, and `size` more. With no seed, the rules choose which."""
    fresh = [at for at, each in enumerate(claims) if is_fresh(each)]
    dice = Random(_digest_of_the_rules() if seed is None else seed)
    spared = set(fresh) - set(dice.sample(fresh, min(size, len(fresh))))
    return [each for at, each in enumerate(claims) if at not in spared]


def _files(name: str, level: Level) -> dict[str, Path]:
    return playthroughs.files(level, loader.path_of(name))


def _digest_of_the_rules() -> bytes:
    """The same tree draws the same sample anywhere, and each change to the code another."""
    folders = (Path(package.__path__[0]) for package in (hostd, levels, protocol))
    sources = (path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))
    return hashlib.blake2b(b"".join(sources)).digest()
