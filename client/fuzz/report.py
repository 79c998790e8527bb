"""What a run shows while it lasts, and says when it is over."""

import textwrap
from collections.abc import Iterator

import trio
from rich.console import Console
from rich.progress import BarColumn, Progress, TimeElapsedColumn

from client.fuzz.campaign import Campaign
from client.fuzz.cases import Tally

WIDTH = 100
REFRESH_S = 0.25
PLAIN_LINE_S = 10.0  # where there is no terminal to redraw


async def show_progress(campaign: Campaign, cases: int | None) -> None:
    console = Console(stderr=True)

    def counts() -> str:
        return ", ".join(f"{name} {it.cases:,}" for name, it in campaign.tallies.items())

    while not console.is_terminal:
        console.print(f"cases so far: {counts()}", soft_wrap=True)
        await trio.sleep(PLAIN_LINE_S)
    columns = BarColumn(20), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=console, transient=True, auto_refresh=False) as progress:
        task = progress.add_task("", total=cases)
        while True:
            done = sum(tally.cases for tally in campaign.tallies.values())
            progress.update(task, completed=done, description=counts(), refresh=True)
            await trio.sleep(REFRESH_S)


def summary(campaign: Campaign) -> Iterator[str]:
    for target, tally in campaign.tallies.items():
        yield f"{target}: {tally.cases:,} cases, fingerprint {tally.fingerprint:08x}"
        yield from _answers(tally)
    if campaign.honest.answers:
        yield "honest room:"
        yield from _answers(campaign.honest)
    cases = sum(tally.cases for tally in campaign.tallies.values())
    if finding := campaign.finding:
        yield f"FINDING after {cases:,} cases: {finding.what}"
        for line in finding.evidence.splitlines():
            yield "  " + "".join(it if " " <= it <= "~" else ascii(it)[1:-1] for it in line)
    else:
        yield f"{cases:,} cases, no finding{'' if campaign.finished else ' before it was stopped'}"


def _answers(tally: Tally) -> list[str]:
    # A tilde holds each count to its name while the lines are wrapped.
    counts = (
        f"{name} {count:,}".replace(" ", "~") for name, count in sorted(tally.answers.items())
    )
    lines = textwrap.wrap("; ".join(counts), WIDTH - 2, break_long_words=False)
    return ["  " + line.replace("~", " ") for line in lines]
