"""Prints the scenarios, or a drill's findings, as a table or as JSON."""

from collections.abc import Sequence
from typing import Any

import click
import orjson
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from client.drill.findings import Findings
from client.drill.scenarios import Scenario

HEADINGS = ("Median", "p95", "Max", "Target", "Jump", "Grips", "Passed")
SHOWN_FAILURES = 6  # of one round: the first few are the cause of the rest
FILE_WIDTH = 120  # columns, when there is no terminal to fit


def describe(scenarios: Sequence[Scenario], as_json: bool) -> None:
    if as_json:
        keys = ("scenario", "summary", "targetMs", "byDefault")
        rows = ((it.name, it.summary, it.target_ms, not it.steady) for it in scenarios)
        return _print_json([dict(zip(keys, row, strict=True)) for row in rows])
    table = _table("What happens")
    table.add_column("Target, ms", justify="right")
    for scenario in scenarios:
        table.add_row(scenario.name, scenario.summary, _figure(scenario.target_ms))
    console = _console()
    console.print(table)
    return console.print("Those with no fault run only when they are named, for --seconds.")


def show(findings: Findings, as_json: bool) -> None:
    if as_json:
        _print_json(findings.document())
    else:
        _print_table(findings)
    console = _console(stderr=as_json)
    for tally in findings.tallies:
        for outcome in tally.rounds:
            if outcome.failures:
                lines = [*outcome.failures[:SHOWN_FAILURES], f"To run it again: {outcome.rerun}"]
                heading = f"\n{tally.scenario.name} failed, with seed {outcome.seed}:"
                console.print(heading, *lines, sep="\n  ", soft_wrap=True)
    if findings.interrupted:
        console.print("Interrupted: the other rounds were not run.")


def _print_table(findings: Findings) -> None:
    table = _table()
    for heading in HEADINGS:
        table.add_column(heading, justify="right", no_wrap=True)
    for tally in findings.tallies:
        row = tally.document()
        passes = sum(each["passed"] for each in row["rounds"])
        over = row["onTarget"] is False
        verdict = f"{'pass' if tally.passed else 'FAIL'} {passes}/{len(tally.rounds)}"
        table.add_row(
            tally.scenario.name,
            *map(_figure, row["gapMs"].values()),
            Text("over " * over + _figure(row["targetMs"]), "yellow" if over else ""),
            _figure(row["jumpPx"], 1),
            f"{row['gripsKept']}/{row['gripsOwed']}" if row["gripsOwed"] else "-",
            Text(verdict, "green" if tally.passed else "bold red"),
        )
    console = _console()
    console.print(table)
    console.print("Gaps are each round's longest between snapshots, in ms. Jumps are in px.")
    console.print(f"Seed {findings.seed}. Link options: {findings.link or 'none'}.")


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Scenario", no_wrap=True)
    for heading in headings:
        table.add_column(heading)
    return table


def _console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, highlight=False)
    if not console.is_terminal:
        console.width = FILE_WIDTH
    return console


def _figure(value: float | None, places: int = 0) -> str:
    return "-" if value is None else f"{value:.{places}f}"


def _print_json(document: Any) -> None:
    click.echo(orjson.dumps(document, option=orjson.OPT_INDENT_2))
