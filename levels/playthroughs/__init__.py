"""Where a level's playthroughs are kept, and what their labels say."""

import contextlib
import glob
from pathlib import Path
from typing import NamedTuple

from levels import loader
from levels.plans import Plan
from levels.playthroughs.envelope import PlaythroughError, read_label
from levels.schema import Level

SHIPPED = Path(__file__).parent
SUFFIX = ".playthrough"


class Stored(NamedTuple):
    plan: str
    players: int
    ticks: int
    proves: tuple[str, ...]
    path: Path


def stored(level: Level, source: Path | None) -> list[Stored]:
    """Those that can be read, in the order of the plans. `source` is None for a shipped level.

    Only `bumsrush-hostd verify` can tell whether one still holds.
    """
    paths, found = files(level, source), []
    for plan in possible_plans(level):
        with contextlib.suppress(KeyError, PlaythroughError):
            label = read_label(path := paths[plan.id])
            found.append(Stored(plan.id, label.players, label.ticks, label.proves, path))
    return found


def path_of(level: Level, source: Path | None, plan_id: str) -> Path:
    if source is None or source.resolve().parent == loader.CAMPAIGN.resolve():
        return SHIPPED / f"{source.stem if source else level.id}.{plan_id}{SUFFIX}"
    return source.with_name(f"{source.stem}.{plan_id}{SUFFIX}")


def files(level: Level, source: Path | None) -> dict[str, Path]:
    """By plan id, whether or not the level has such a plan."""
    folder, name = (example := path_of(level, source, "plan")).parent, owner(example)
    paths = sorted(folder.glob(f"{glob.escape(name)}.*{SUFFIX}"))
    return {path.stem.rpartition(".")[2]: path for path in paths if owner(path) == name}


def owner(path: Path) -> str:
    """The name of its level's file, without the suffix."""
    return path.stem.rpartition(".")[0]


def plain_plan(players: int) -> Plan:
    """Straight to the goal. Every level has these without saying so."""
    return Plan(id=f"players-{players}", players=players)


def required_plans(level: Level) -> tuple[Plan, ...]:
    return level.plans or (plain_plan(level.min_players),)


def possible_plans(level: Level) -> list[Plan]:
    plain = map(plain_plan, range(level.min_players, level.max_players + 1))
    written = {plan.id for plan in level.plans}
    return [*level.plans, *(plan for plan in plain if plan.id not in written)]
