"""Runs the rounds of each scenario in turn, shows the progress, and keeps what --out asks for."""

import random
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
import orjson
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from client.drill import checks, figures, timeline
from client.drill.findings import Findings, Outcome, Strip, Tally
from client.drill.party import Party, StuckError, link_options
from client.drill.record import Fate, Mark, Record
from client.drill.scenarios import SCENARIOS, Scenario
from client.drill.stage import Stage
from client.drill.warden import Warden
from protocol.control import Route
from protocol.counters import EPOCH


class Programme(NamedTuple):
    scenarios: Sequence[Scenario]
    rounds: int
    seed: int  # of each scenario's first round; the next has the next
    seconds: float
    route: Route
    out: Path | None

    def route_for(self, scenario: Scenario) -> Route:
        if scenario.route and _is_clean(self.route):
            return msgspec.structs.replace(scenario.route, udp=self.route.udp)
        return self.route

    def rerun(self, scenario: Scenario, seed: int) -> str:
        seconds = ["--seconds", f"{self.seconds:g}"] if scenario.steady else []
        words = ["bumsrush drill", scenario.name, "--seed", str(seed), *seconds]
        return " ".join(words + link_options(self.route))


def run(programme: Programme) -> Findings:
    """Ctrl-C ends it early, with the rounds that were finished. Raises OSError."""
    findings = Findings(programme.seed, " ".join(link_options(programme.route)))
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    # It redraws seldom, since it shares the processor with what is being timed.
    progress = Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=1,
        disable=not console.is_terminal,
    )
    task = progress.add_task("Drilling", total=len(programme.scenarios) * programme.rounds)
    logs = _make_room(programme.out) if programme.out else None
    try:
        with Warden() as warden, progress, closing(_rounds(programme, warden, logs)) as rounds:
            for scenario, outcome in rounds:
                if not findings.tallies or findings.tallies[-1].scenario is not scenario:
                    target = scenario.target_ms if _is_clean(programme.route) else None
                    findings.tallies.append(Tally(scenario, target))
                findings.tallies[-1].rounds.append(outcome)
                gap = "" if outcome.gap_ms is None else f", gap {outcome.gap_ms:.0f} ms"
                verdict = "FAIL" if outcome.failures else "pass"
                phase = f", in the {it} phase" if (it := outcome.plan.get("phase")) else ""
                summary = f"{scenario.name}, seed {outcome.seed}: {verdict}{gap}{phase}"
                console.print(summary, *outcome.notes, sep="; ")
                progress.advance(task)
    except KeyboardInterrupt:
        findings.interrupted = True
    if programme.out:
        _keep(findings, programme.out)
    return findings


def _is_clean(route: Route) -> bool:
    return not (route.latency_ms or route.jitter_ms or route.loss)


def _rounds(
    programme: Programme, warden: Warden, logs: Path | None
) -> Generator[tuple[Scenario, Outcome], None, None]:
    party = Party(warden, programme.route, False, logs)
    try:
        for scenario in programme.scenarios:
            route = programme.route_for(scenario)
            if (party.route, party.spawned) != (route, scenario.spawned):
                party.disband()
                party = Party(warden, route, scenario.spawned, logs)
            for seed in range(programme.seed, programme.seed + programme.rounds):
                chance = random.Random(f"{scenario.name} {seed}")
                turn = seed + list(SCENARIOS).index(scenario.name)  # so that one seed gives variety
                stage = scenario.stage(party, chance, programme.seconds, turn)
                outcome = Outcome(seed, programme.rerun(scenario, seed), stage.plan, [])
                _play(scenario, stage, outcome)
                if outcome.failures:
                    party.disband()  # so that one failure cannot cause the next
                yield scenario, outcome
    finally:
        party.disband()


def _play(scenario: Scenario, stage: Stage, outcome: Outcome) -> None:
    try:
        stage.set(scenario.size, scenario.places, lambda: scenario.prepare(stage))
        scenario.script(stage)
        stage.calm()
        if scenario.chained or not scenario.steady:
            stage.finish()
    except StuckError as error:
        outcome.failures.append(f"stuck: {error}")
    record = stage.record()
    if record.began <= (now := time.perf_counter()):
        record.ended = min(record.ended, now)
        outcome.failures += checks.judge(record, scenario.chained)
        _measure(record, scenario.chained, outcome)


def _measure(record: Record, chained: bool, outcome: Outcome) -> None:
    began = record.began
    for view in record.views:
        gap = figures.longest_gap(record, view) if view.fate is Fate.SURVIVED else None
        arrivals = [(frame.at - began, frame.epoch) for frame in view.frames]
        gap = gap and gap._replace(since=gap.since - began)
        outcome.strips.append(Strip(view.name, view.role, view.fate, arrivals, gap))
    outcome.gap_ms = round(max(strip.gap.ms for strip in outcome.strips if strip.gap), 1)
    outcome.epochs = max(EPOCH.ahead(it.frames[-1].epoch, record.epoch) for it in record.survivors)
    outcome.notes = [f"{view.name} was a statue for a while" for view in figures.stumbled(record)]
    outcome.marks = [Mark(at - began, text) for at, text in record.marks]
    outcome.watched_s = record.ended - began
    outcome.plan["faultAt"] = round(began, 4)
    if chained or record.match:
        outcome.jump_px = round(figures.largest_jump(record).px, 1)
        outcome.grips_owed = len(figures.owed_grips(record))
        outcome.grips_kept = outcome.grips_owed - len(figures.lost_grips(record))


def _make_room(out: Path) -> Path:
    """An earlier drill's logs stay, and ours are numbered on from them."""
    (logs := out / "logs").mkdir(parents=True, exist_ok=True)
    return logs


def _keep(findings: Findings, out: Path) -> None:
    schedule = {
        tally.scenario.name: [outcome.schedule() for outcome in tally.rounds]
        for tally in findings.tallies
    }
    for name, document in (("report.json", findings.document()), ("schedule.json", schedule)):
        (out / name).write_bytes(orjson.dumps(document, option=orjson.OPT_INDENT_2))
    if findings.tallies:
        timeline.draw([(tally, tally.worst) for tally in findings.tallies], out / "timeline.png")
    for tally in findings.tallies:
        for outcome in tally.rounds:
            if outcome.failures:
                name = f"failed-{tally.scenario.name}-{outcome.seed}.png"
                timeline.draw([(tally, outcome)], out / name)
