"""Where a level's playthroughs are kept, and what their labels say."""

import contextlib
import glob
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from levels import loader, props, rounds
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


class Heat(NamedTuple):
    spawn: int
    handle: int | None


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
    if source is None or loader.is_shipped_file(source):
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
    if level.arena:
        return tuple(Plan(id=id_, players=1) for id_ in heats(level))
    return level.plans or (plain_plan(level.min_players),)


def heats(arena: Level) -> dict[str, Heat]:
    """An arena is proved by one player from each spawn, to the goal or to each handle."""
    spots = range(len(rounds.handles_of(arena)))
    return {
        f"spawn-{spawn + 1}" + ("" if spot is None else f"-handle-{spot + 1}"): Heat(spawn, spot)
        for spot in spots or [None]
        for spawn in range(len(arena.spawn))
    }


def staged(level: Level, plan: Plan) -> Level:
    """As that plan plays it: an arena has only the plan's spawn, and its handle."""
    if not level.arena:
        return level
    spawn, spot = heats(level)[plan.id]
    handle = None if spot is None else rounds.handles_of(level)[spot]
    kept = tuple(it for it in level.props if it is handle or not isinstance(it, props.Handle))
    return replace(level, spawn=(level.spawn[spawn],), props=kept, min_players=1, max_players=1)


def possible_plans(level: Level) -> list[Plan]:
    if level.arena:
        return list(required_plans(level))
    plain = map(plain_plan, range(level.min_players, level.max_players + 1))
    written = {plan.id for plan in level.plans}
    return [*level.plans, *(plan for plan in plain if plan.id not in written)]
