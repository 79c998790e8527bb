"""The options of `spar`, which imports its work only when it runs."""

from functools import partial
from pathlib import Path
from typing import BinaryIO, get_args

import click

from hostd.console import jobs_option, load_level, refuse, version
from protocol.control import Strength
from protocol.vocabulary import MAX_SEATS

MOST = 10_000  # rounds or matches
USUAL: Strength = "medium"


@click.command()
@click.argument("names", metavar="[ARENA]...", nargs=-1)
@click.option(
    "--computer",
    "strengths",
    type=click.Choice(get_args(Strength), case_sensitive=False),
    multiple=True,
    help="Seat one of this strength. Repeat it for each seat.  [default: four medium]",
)
@click.option(
    "--rounds", type=click.IntRange(1, MOST), default=4, show_default=True, help="In each arena."
)
@click.option(
    "--matches",
    type=click.IntRange(1, MOST),
    metavar="N",
    help="Play whole matches instead, with each ARENA added to the playlist.",
)
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Of the first.")
@click.option(
    "--trace",
    type=click.File("wb", lazy=True),
    metavar="FILE",
    help="Write the state lines of the first round, for `bumsrush shot --trace`.",
)
@jobs_option
@version
def spar(
    names: tuple[str, ...],
    strengths: tuple[Strength, ...],
    rounds: int,
    matches: int | None,
    seed: int,
    trace: BinaryIO | None,
    jobs: int,
) -> None:
    """Have computers play Showdown in each ARENA, or in all of the game's, and report on it."""
    if len(strengths) > MAX_SEATS or (matches and len(strengths) == 1):
        raise click.UsageError("A round seats up to four computers, and a match at least two.")
    if trace and (matches or len(names) != 1):
        raise click.UsageError("--trace takes one ARENA, and cannot go with --matches.")
    from hostd.workshop.proofs.crew import crew
    from hostd.workshop.sparring import bouts, reports
    from levels import loader

    strengths = strengths or (USUAL,) * MAX_SEATS
    names = names or (() if matches else tuple(loader.arena_ids()))
    arenas = [load_level(name, len(strengths)) for name in names]
    for name, arena in zip(names, arenas, strict=True):
        if arena.arena is None:
            refuse(f"{click.format_filename(name)}: error: it is not an arena")
    if trace:
        trace.write(reports.traced(arenas[0], strengths, seed))
    played: list[bouts.Played] = []
    with crew(min(jobs, matches or len(arenas))) as workers:
        if matches:
            play = partial(bouts.play_match, strengths, own=arenas)
            ended = list(workers.map(play, range(seed, seed + matches)))
            played = [it for _, each in ended for it in each]
            click.echo("\n".join(reports.match_lines(ended)))
        else:
            seeds = (
                range(seed + at * rounds, seed + (at + 1) * rounds) for at in range(len(arenas))
            )
            results = workers.map(partial(bouts.play_rounds, strengths), arenas, seeds)
            for name, arena, each in zip(names, arenas, results, strict=True):
                source: Path = loader.path_of(name)
                click.echo(reports.arena_line(click.format_filename(name), arena, source, each))
                played += each
    click.echo("\n".join(reports.summary(played, strengths)))
