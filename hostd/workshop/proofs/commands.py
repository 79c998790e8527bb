"""The options of `solve`, `verify` and `adopt`. Each imports its work only when it runs."""

import contextlib
import math
import os
import sys
from pathlib import Path

import click

from hostd.console import CHECK_FAILED, jobs_option, levels_argument, version
from protocol.vocabulary import MAX_SEATS

MAX_SECONDS = 86_400

_plan = click.option("--plan", "plan_id", metavar="ID", help="Only the plan with this id.")
_PLAYERS = click.IntRange(1, MAX_SEATS)
_FILE = click.Path(dir_okay=False, path_type=Path)


class _SolveCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Lets --without take several words, up to the next option or level."""
        from levels import loader

        spelt: list[str] = []
        for word in args:
            listing = spelt[-2:-1] == ["--without"] and not word.startswith("-")
            is_level = listing and os.path.isfile(loader.path_of(word))  # noqa: PTH113
            spelt += ["--without", word] if listing and not is_level else [word]
        return super().parse_args(ctx, spelt)


@click.command(cls=_SolveCommand)
@levels_argument
@_plan
@click.option("--players", type=_PLAYERS, help="The plans for this many, or else a plain one.")
@click.option("--no-hints", is_flag=True, help="Ignore the plan's steps, and just reach the goal.")
@click.option(
    "--without",
    multiple=True,
    metavar="ID_OR_KIND...",
    help="Take these props or hazards out first, and store nothing.",
)
@click.option("--broken", is_flag=True, help="Only what is missing or no longer holds.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, MAX_SECONDS, min_open=True),
    default=30.0,
    show_default=True,
    metavar="S",
    help="CPU time for each plan, over all cores.",
)
@click.option(
    "--seed", type=click.IntRange(0, 2**32), default=0, metavar="N", help="The first seed."
)
@jobs_option
@click.option("--out", type=_FILE, help="Solve only the first plan, and write it here instead.")
@click.option("--json", "as_json", is_flag=True, help="Print progress and results as JSON lines.")
@version
def solve(
    names: tuple[str, ...],
    plan_id: str | None,
    players: int | None,
    no_hints: bool,
    without: tuple[str, ...],
    broken: bool,
    seconds: float,
    seed: int,
    jobs: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Search for a playthrough of each plan of each LEVEL, and store it.

    With --broken and no LEVEL, it mends those of all the game's levels. Exits with 1 if a search
    fails, and then leaves what was stored.
    """
    if not (names or broken):
        raise click.UsageError("Name a LEVEL, or give --broken.")
    if math.isnan(seconds):
        raise click.BadParameter("it is not a number.", param_hint="--seconds")
    if broken and (no_hints or without or out):
        raise click.UsageError("--broken cannot go with --no-hints, --without or --out.")
    if out and (without or len(names) > 1):
        raise click.UsageError("--out takes one LEVEL, and cannot go with --without.")
    if out and not os.access(out.parent, os.W_OK):
        raise click.BadParameter("its folder is missing or read-only.", param_hint="--out")

    from hostd.workshop.proofs import orders, solving
    from hostd.workshop.proofs.reporting import Reporter

    if broken:
        todo = orders.broken(names, plan_id, players, jobs)
        click.echo(f"{len(todo) or 'None'} to make again", err=True)
    else:
        unwanted = [word for words in without for word in words.split(",") if word]
        asked = (orders.asked(it, plan_id, players, not no_hints, unwanted) for it in names)
        todo = [order for each in asked for order in each][: 1 if out else None]
    reporter, quests = Reporter(todo, out, as_json), [order.quest for order in todo]
    with contextlib.closing(solving.solve(quests, seconds, seed, jobs, reporter.progress)) as ends:
        for index, finding in ends:
            reporter.conclude(index, finding)
    sys.exit(CHECK_FAILED if reporter.failures else 0)


@click.command()
@levels_argument
@_plan
@click.option("--players", type=_PLAYERS, help="Only the plans for this many.")
@click.option("--file", type=_FILE, help="This playthrough of LEVEL, and not the stored ones.")
@click.option("--trace", is_flag=True, help="Print the state lines of the first playthrough.")
@click.option(
    "--sample",
    type=click.IntRange(0),
    metavar="N",
    help="Only those whose level has changed, and this many more.",
)
@click.option("--seed", type=int, help="Of the sample.  [default: a digest of the game's code]")
@jobs_option
@version
def verify(
    names: tuple[str, ...],
    plan_id: str | None,
    players: int | None,
    file: Path | None,
    trace: bool,
    sample: int | None,
    seed: int | None,
    jobs: int,
) -> None:
    """Replay the stored playthroughs of each LEVEL, or of all the game's levels.

    Exits with 1 if one fails, a plan has none, or one has no plan.
    """
    if (trace or file) and len(names) != 1:
        raise click.UsageError("--trace and --file each take one LEVEL.")

    from hostd.workshop.proofs import audit, verifying

    if file:
        claims, strays = [verifying.claim_of_file(names[0], file)], list[Path]()
    else:
        claims, strays = verifying.gather(names, plan_id, players)
    if trace:
        verifying.trace(claims)
    else:
        chosen = claims if sample is None else audit.sample(claims, sample, seed)
        verifying.verify(chosen, strays, jobs)


@click.command()
@click.argument("name", metavar="LEVEL")
@click.argument("tape", type=_FILE)
@click.option("--plan", "plan_id", metavar="ID", help="The plan that it is a playthrough of.")
@version
def adopt(name: str, tape: Path, plan_id: str | None) -> None:
    """Store a clear that `serve --record` kept as a playthrough of LEVEL.

    Exits with 1 if the TAPE does not clear the level as it is now.
    """
    from hostd.workshop.proofs import verifying

    verifying.adopt(name, tape, plan_id)
