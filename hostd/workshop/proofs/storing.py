"""Where the commands leave what they make, and how they speak of it."""

import functools
import os
import tempfile
from pathlib import Path

import click

from hostd.console import refuse
from hostd.workshop.proofs.playthrough import Playthrough
from levels import playthroughs
from levels.plans import Plan
from levels.playthroughs.envelope import Label
from levels.schema import Level
from protocol.vocabulary import TICK_RATE


@functools.cache
def scratch() -> Path:
    """For what has no home. It is left for the user."""
    return Path(tempfile.mkdtemp(prefix="bumsrush-solve-"))


def store(run: Playthrough, path: Path, chosen: bool = False) -> Path:
    """Where it went: to the scratch folder, if its own place is read-only and was not `chosen`."""
    checkout = playthroughs.SHIPPED.parents[1] / "pyproject.toml"
    installed = path.parent == playthroughs.SHIPPED and not checkout.exists()
    if not chosen and (installed or not os.access(path.parent, os.W_OK)):
        folder = click.format_filename(path.parent)
        click.echo(f"{folder} is installed or read-only, so it is left as it is.", err=True)
        path = scratch() / path.name
    try:
        run.write(path)
    except OSError as error:
        refuse(f"{click.format_filename(path)}: error: it cannot be written: {error.strerror}")
    return path


def plans_named(name: str, level: Level, plan_id: str) -> list[Plan]:
    """The one, or a refusal."""
    if not (plans := [it for it in playthroughs.possible_plans(level) if it.id == plan_id]):
        known = ", ".join(plan.id for plan in playthroughs.required_plans(level))
        refuse(f"{click.format_filename(name)}: error: it has no plan {plan_id!r}, only {known}")
    return plans


def described(label: Label) -> str:
    party = "1 player" if label.players == 1 else f"{label.players} players"
    wins = f", winning {', '.join(label.proves)}" if label.proves else ""
    return f"{label.ticks / TICK_RATE:.1f} s with {party}{' by hand' * label.by_hand}{wins}"
