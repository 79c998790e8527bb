"""The options of `balance`, which imports its work only when it runs."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hostd.console import jobs_option, levels_argument, load_level, refuse, stream, version
from hostd.workshop.probes.temperaments import PROBES
from protocol.vocabulary import MAX_SEATS

if TYPE_CHECKING:
    from hostd.workshop.probes.survey import Subject

MAX_SEEDS, MAX_SECONDS = 1000, 1800


@click.command()
@levels_argument
@click.option(
    "--probe",
    "probes",
    type=click.Choice(PROBES, case_sensitive=False),
    multiple=True,
    help="Only this probe. Repeat it for several.",
)
@click.option(
    "--seeds",
    type=click.IntRange(1, MAX_SEEDS),
    metavar="N",
    help="Runs for each probe.  [default: up to 8, by probe and level]",
)
@click.option("--first-seed", type=click.IntRange(0, 2**32), default=0, metavar="N", help="From 0.")
@click.option(
    "--players",
    type=click.IntRange(1, MAX_SEATS),
    help="The size of the party.  [default: the level's least]",
)
@click.option("--plan", "plan_id", metavar="ID", help="Follow this plan, not the most direct.")
@click.option(
    "--seconds",
    type=click.IntRange(1, MAX_SECONDS),
    metavar="S",
    help="A run's time limit.  [default: 120, or four times the solver's route]",
)
@click.option(
    "--map",
    "picture",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT.png",
    help="Draw the paths and deaths over one LEVEL: the novice's and the skilled, or --probe's.",
)
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each level.")
@version
def balance(
    names: tuple[str, ...],
    probes: tuple[str, ...],
    seeds: int | None,
    first_seed: int,
    players: int | None,
    plan_id: str | None,
    seconds: int | None,
    picture: Path | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Send five probe players through each LEVEL, or all the game's, and say how hard it is."""
    if picture and len(names) != 1:
        raise click.UsageError("--map takes one LEVEL.")
    if picture and picture.suffix.lower() != ".png":
        raise click.BadParameter("its name must end in .png.", param_hint="--map")
    if picture and not os.access(picture.parent, os.W_OK):
        raise click.BadParameter("its folder is missing or read-only.", param_hint="--map")

    import msgspec

    from hostd.workshop.probes import figures, survey, table
    from hostd.workshop.probes.temperaments import PRACTISED
    from levels import loader

    subjects = [_subject(name, players, plan_id) for name in names or loader.shipped_ids()]
    chosen = [probe for probe in PROBES if probe in (probes or PROBES)]
    results = survey.survey(subjects, survey.Sampling(chosen, first_seed, seeds, seconds), jobs)
    balances, mapped = [], []
    for subject, (studied, runs) in zip(subjects, results, strict=True):
        balances.append(
            found := figures.balance(click.format_filename(subject.name), studied, runs)
        )
        mapped = [run for run in runs if run.probe in (probes or PRACTISED)]
        text = "\n".join([*table.of_level(found), ""]).encode()
        stream([(msgspec.json.encode(found) if as_json else text) + b"\n"])
    if len(balances) > 1 and not as_json:
        stream(f"{line}\n".encode() for line in table.ranking(balances))
    if picture:
        sys.exit(survey.draw_map(names[0], mapped, picture))


def _subject(name: str, players: int | None, plan_id: str | None) -> "Subject":
    from hostd.workshop.probes.practice import plans_for
    from hostd.workshop.probes.survey import Subject
    from levels.playthroughs import possible_plans

    level, shown = load_level(name, players), click.format_filename(name)
    if plan_id is None:
        return Subject(name, level, plans_for(level, players or level.min_players))
    plans = [plan for plan in possible_plans(level) if players in (None, plan.players)]
    if not (named := [plan for plan in plans if plan.id == plan_id]):
        refuse(f"{shown}: error: --plan is none of {', '.join(plan.id for plan in plans)}")
    return Subject(name, level, named)
