"""`bumsrush drill`."""

import difflib
import random
import signal
import sys
from pathlib import Path

import click

from client import options
from protocol.control import Route

MAX_ROUNDS = 1000
MAX_SECONDS = 1800  # a steady drill holds every snapshot in memory
STEADY_S = 600


@click.command()
@click.argument("names", metavar="[SCENARIO]...", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="Describe the scenarios, and run none.")
@click.option(
    "--rounds",
    type=click.IntRange(1, MAX_ROUNDS),
    default=1,
    metavar="N",
    help="Run each scenario this often; once by default.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**53),
    metavar="N",
    help="Decides the host's place and the fault's moment; random by default.",
)
@click.option(
    "--seconds",
    type=options.Amount(MAX_SECONDS, "s"),
    default=STEADY_S,
    metavar="S",
    help=f"How long lossy-link and busy-loads last; {STEADY_S} by default.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the schedule, logs, captures and timelines here.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@options.link
@options.version
def drill(
    names: tuple[str, ...],
    listing: bool,
    rounds: int,
    seed: int | None,
    seconds: float,
    out: Path | None,
    as_json: bool,
    route: Route,
) -> None:
    """Fail the host under a chain of bots, or in their match, and report what the others saw.

    With no SCENARIO, runs every one that has a fault. Everything stays on loopback. The exit
    status follows the outcomes, not the times.
    """
    from client.drill import report
    from client.drill.scenarios import SCENARIOS

    chosen = [SCENARIOS[name] for name in dict.fromkeys(_known(n, [*SCENARIOS]) for n in names)]
    if listing:
        return report.describe(chosen or [*SCENARIOS.values()], as_json)
    from client.drill.programme import Programme, run

    chosen = chosen or [scenario for scenario in SCENARIOS.values() if not scenario.steady]
    seed = random.randrange(10_000) if seed is None else seed
    programme = Programme(chosen, rounds, seed, seconds, route, out)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        findings = run(programme)
    except OSError as error:
        click.echo(f"error: {error.filename or 'the drill'}: {error.strerror}", err=True)
        sys.exit(2)
    report.show(findings, as_json)
    sys.exit(options.INTERRUPTED if findings.interrupted else 0 if findings.passed else 1)


def _known(typed: str, names: list[str]) -> str:
    name = typed.strip(" ,").lower().replace("_", "-")
    if name in names:
        return name
    hint = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name, names, 1))
    raise click.UsageError(f"there is no scenario {typed!r}.{hint} --list describes them all.")
