"""`bumsrush fuzz`."""

import secrets
import shlex
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from client import options
from client.collector import starting_up

if TYPE_CHECKING:
    from client.fuzz.cases import Finding

DEFAULT_SECONDS = 30.0
MAX_REPLAY_BYTES = 64 << 20  # many times what the longest bouts take
TARGET_NAMES = ("decoders", "relay", "standalone", "hostd", "client")


@click.command()
@click.option(
    "--seconds",
    type=options.Amount(None, "s"),
    metavar="S",
    help=f"Stop after this long.  [default: {DEFAULT_SECONDS:.0f}, unless --cases is given]",
)
@click.option("--cases", type=click.IntRange(1), metavar="N", help="Stop after this many inputs.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same cases.")
@click.option(
    "--only",
    type=click.Choice(TARGET_NAMES),
    multiple=True,
    help="Fuzz just this; may be repeated.",
)
@click.option(
    "--replay",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Play the cases of a saved finding again.",
)
@options.version
def fuzz(
    seconds: float | None,
    cases: int | None,
    seed: int | None,
    only: tuple[str, ...],
    replay: Path | None,
) -> None:
    """Feed bad input to every decoder, and to a relay, a hostd and a client of its own.

    It speaks only to processes that it starts, on 127.0.0.1. It stops at the first finding,
    saves the input in the current folder, and exits with 1.
    """
    if replay and (only or (seconds, cases, seed) != (None, None, None)):
        raise click.UsageError("--replay takes no other option: its file holds the cases")
    with starting_up():
        import trio

        from client.drill.warden import Warden
        from client.fuzz import report
        from client.fuzz.campaign import Campaign, replay_of
        from client.fuzz.cases import Target
        from client.fuzz.inputs.bouts import plan
        from protocol.transport.parent import until_told

    if replay:
        plans = replay_of(_read(replay).bouts)
        click.echo(f"replaying {click.format_filename(replay)}")
    else:
        seed = secrets.randbelow(10**9) if seed is None else seed
        targets = [target for target in Target if target in only or not only]
        seconds = DEFAULT_SECONDS if seconds is None and cases is None else seconds
        plans = plan(seed, cases, targets)
        click.echo(f"seed {seed}")

    async def run() -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(report.show_progress, campaign, cases)
            await campaign.run()
            nursery.cancel_scope.cancel()

    with Warden() as warden:
        campaign = Campaign(warden, plans, seconds)
        trio.run(partial(until_told, run, with_parent=False))
    path = replay or (campaign.finding and _save(campaign.finding, f"fuzz-{seed}.json"))
    click.echo("\n".join(report.summary(campaign)))
    if campaign.finding:
        click.echo(f"To see it again: bumsrush fuzz --replay {shlex.quote(str(path))}")
    sys.exit(1 if campaign.finding else 0 if campaign.finished else options.INTERRUPTED)


def _read(path: Path) -> "Finding":
    from client.fuzz import cases, decoders

    try:
        with path.open("rb") as file:
            data = file.read(MAX_REPLAY_BYTES + 1)
        if len(data) > MAX_REPLAY_BYTES:
            raise cases.ReplayError(f"it is larger than the limit of {MAX_REPLAY_BYTES >> 20} MB")
        finding = cases.load(data)
        decoders.check_names(finding.bouts)
    except (OSError, cases.ReplayError) as error:
        cause = getattr(error, "strerror", None) or error
        raise click.BadParameter(f"{path}: {cause}", param_hint="--replay") from None
    return finding


def _save(finding: "Finding", name: str) -> Path:
    from client.fuzz import cases

    data = cases.dump(finding, indent=1)
    try:
        (path := Path(name)).write_bytes(data)
    except OSError:  # a finding may have taken hours, so it is not lost for want of a folder
        (path := Path(tempfile.mkdtemp(prefix="bumsrush-")) / name).write_bytes(data)
    return path
