"""The probes' figures, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from hostd.workshop.probes.figures import Balance, Tally

TROUBLES_SHOWN = 3
_HEADINGS = ("probe", "clears", "median s", "best s", "reached", "deaths a run", "most deaths")


def of_level(balance: Balance) -> Iterator[str]:
    route = balance.route_seconds
    yield (
        f"{balance.level}: plan {balance.plan}, a party of {balance.players}, "
        f"{balance.limit_seconds} s a run; "
        + (f"the solver's route takes {route} s" if route else "the solver found no route")
    )
    yield from _columns([_HEADINGS, *(_row(*each) for each in balance.probes.items())])
    rates = {probe: it.events_per_minute for probe, it in balance.probes.items()}
    if kinds := list(dict.fromkeys(kind for each in rates.values() for kind in each)):
        rows = [(probe, *(_shown(it.get(kind)) for kind in kinds)) for probe, it in rates.items()]
        yield from ("", *_columns([("a minute", *kinds), *rows]))
    yield ""
    yield (
        f"  difficulty {_shown(balance.difficulty)} of 10; "
        f"suggested par {_shown(balance.suggested_par)} s (it is {balance.par_seconds:g} s)"
        + ", from the solver's route alone"
        * balance.par_is_a_guess
    )


def ranking(balances: Sequence[Balance]) -> Iterator[str]:
    rows = [
        (it.level, _shown(it.difficulty), f"{it.par_seconds:g}", _shown(it.suggested_par))
        for it in sorted(balances, key=lambda it: it.difficulty or 0)
    ]
    yield "From the easiest:"
    yield from _columns([("level", "difficulty", "par s", "suggested"), *rows])


def _row(probe: str, tally: Tally) -> tuple[str, ...]:
    troubles = tally.troubles[:TROUBLES_SHOWN]
    return (
        probe,
        f"{tally.clears}/{tally.runs}",
        _shown(tally.median_seconds),
        _shown(tally.best_seconds),
        f"{tally.progress:.0%}",
        f"{tally.deaths_per_run:.1f}",
        "; ".join(f"{it.deaths} {it.cause} at {it.at[0]},{it.at[1]}" for it in troubles),
    )


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield ("  " + "  ".join(map(str.ljust, row, widths))).rstrip()


def _shown(figure: float | None) -> str:
    return "-" if figure is None else str(figure)
