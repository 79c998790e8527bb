"""What `solve` says and leaves behind, for a person or for a program."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from hostd import lockstep
from hostd.console import stream
from hostd.workshop.chart import LOST
from hostd.workshop.proofs import audit, seams, tape
from hostd.workshop.proofs.orders import Keeping, Order
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.proofs.solving import Finding
from hostd.workshop.proofs.storing import described, scratch, store
from hostd.workshop.search import Outcome
from levels.plans import Plan
from protocol.assists import NO_ASSISTS
from protocol.vocabulary import TICK_RATE

LOGGED_EVERY_S = 5.0  # of processor time, where a line cannot be written over
TRACE_TICKS = 3  # between a failure's state lines
PICTURE_PATIENCE_S = 120.0
WIPE_LINE = "\r\x1b[K"


class Reporter:
    def __init__(self, orders: Sequence[Order], out: Path | None, as_json: bool) -> None:
        self.failures = 0
        self._orders, self._out, self._as_json = orders, out, as_json
        self._logged = [0.0] * len(orders)
        self._wipe = WIPE_LINE if sys.stderr.isatty() and not as_json else ""

    def progress(self, index: int, outcome: Outcome) -> None:
        order = self._orders[index]
        line = f"{_title(order)}: {outcome.seconds:.0f} s, {_how_far(order.quest.plan, outcome)}"
        if self._as_json:
            _emit(order, outcome, outcome.seconds)
        elif self._wipe:
            width = shutil.get_terminal_size().columns - 1
            click.echo(self._wipe + line[:width], nl=False, err=True)
        elif outcome.seconds >= self._logged[index]:
            self._logged[index] += LOGGED_EVERY_S
            click.echo(line, err=True)

    def conclude(self, index: int, finding: Finding) -> None:
        click.echo(self._wipe, nl=False, err=True)
        if finding.run:
            self._success(self._orders[index], finding, finding.run)
        elif finding.outcome:
            self.failures += 1
            self._failure(index, finding, finding.outcome)

    def _success(self, order: Order, finding: Finding, run: Playthrough) -> None:
        path, fate = self._keep(order, run)
        if self._as_json:
            found = {"file": path and str(path), "ticks": run.label.ticks, "used": finding.used}
            _emit(order, finding.outcome, finding.seconds, cleared=True, **found)
            return
        how = f"seed {finding.seed}" if finding.outcome else "by its old inputs"
        cost = f"{finding.seconds:.1f} s of CPU, {how}"
        click.echo(f"{_title(order)}: cleared in {described(run.label)} ({cost})")
        for way, ids in (finding.used or {"used": ["no toy"]}).items():
            click.echo(f"  {way}: {', '.join(ids)}")
        click.echo(f"  {fate}{f': {click.format_filename(path)}' if path else ''}")

    def _keep(self, order: Order, run: Playthrough) -> tuple[Path | None, str]:
        claim, keeping = order.claim, order.keeping
        if self._out:
            return store(run, self._out, chosen=True), "written"
        if keeping is Keeping.NOTHING:
            return None, "not stored, as this is not how the level is played"
        if not set(run.label.proves).issuperset(claim.plan.proves):
            return None, "not stored, as it does not win all that the plan proves"
        held = keeping is not Keeping.MEND and audit.judge(claim).label
        if held and (held.by_hand or keeping is Keeping.FILL):
            return claim.path, f"kept the one made {'by hand' if held.by_hand else 'before'}"
        if held and claim.level.arena and held.ticks <= run.label.ticks:
            return claim.path, "kept the one made before, which is as quick"
        path = store(run, claim.path)
        return path, "stored" if path == claim.path else "written"

    def _failure(self, index: int, finding: Finding, outcome: Outcome) -> None:
        order = self._orders[index]
        trace = scratch() / f"{index + 1}-{order.claim.path.stem}.jsonl"
        trace.write_bytes(_trace(order, outcome))
        if self._as_json:
            _emit(order, outcome, finding.seconds, cleared=False, trace=str(trace))
            return
        click.echo(f"{_title(order)}: FAILED after {finding.seconds:.1f} s of CPU")
        played = f"{len(outcome.inputs) / TICK_RATE:.1f} s of play"
        click.echo(f"  furthest: {_how_far(order.quest.plan, outcome)}, after {played}")
        if finding.snag:
            click.echo(f"  a clear was found and set aside: {finding.snag}")
        click.echo(f"  trace: {trace}")
        click.echo(f"  {_picture(order, trace)}")


def _title(order: Order) -> str:
    return click.format_filename(order.claim.title)


def _how_far(plan: Plan, outcome: Outcome) -> str:
    aim = "the goal"
    if outcome.step < len(plan.steps):
        step = plan.steps[outcome.step]
        name, at = getattr(step, "id", None), getattr(step, "at", None)
        words = " ".join(filter(None, (step.kind, name, at and seams.point(at.xy))))
        aim = f"step {outcome.step + 1} of {len(plan.steps)} ({words})"
    heads = " ".join(map(seams.point, outcome.heads))
    if outcome.remaining >= LOST:
        return f"walled off from {aim}, at {heads}"
    return f"{outcome.remaining:.0f} px short of {aim}, at {heads}"


def _emit(order: Order, outcome: Outcome | None, seconds: float, **more: Any) -> None:
    steps = len(order.quest.plan.steps)
    line = {
        "level": order.claim.level.id,
        "plan": order.claim.plan.id,
        "step": outcome.step if outcome else steps,
        "steps": steps,
        "remaining": round(outcome.remaining) if outcome else 0,
        "heads": [[round(it.real), round(it.imag)] for it in outcome.heads] if outcome else [],
        "seconds": round(seconds, 2),
    }
    stream([msgspec.json.encode(line | more) + b"\n"])


def _trace(order: Order, outcome: Outcome) -> bytes:
    seats = range(order.quest.plan.players)
    world = tape.spawn(order.quest.level, tuple(tape.Track(it, NO_ASSISTS, b"") for it in seats))
    lines, events = [lockstep.state_line(world, [])], []
    for row in outcome.inputs:
        events += world.step(dict(enumerate(row)))
        if world.clock % TRACE_TICKS == 0 or world.clock == len(outcome.inputs):
            lines.append(lockstep.state_line(world, events))
            events = []
    return b"".join(lines)


def _picture(order: Order, trace: Path) -> str:
    """Only the client can draw. It is given the level as it was played."""
    level, picture = trace.with_suffix(".json"), trace.with_suffix(".png")
    level.write_bytes(msgspec.json.encode(msgspec.structs.replace(order.quest.level, plans=())))
    client = Path(sysconfig.get_path("scripts")) / "bumsrush"
    command: list[str | Path] = [client, "shot", level, picture, "--trace", trace]
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=PICTURE_PATIENCE_S
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"no picture: {error}"
    if done.returncode:
        return "no picture: " + next(iter(done.stderr.splitlines()), "`bumsrush shot` failed")
    return f"picture: {picture}"
