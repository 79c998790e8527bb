"""The work of `verify` and `adopt`, and what they print."""

from collections.abc import Sequence
from pathlib import Path

import click

from hostd.console import CHECK_FAILED, load_level, refuse, stream
from hostd.workshop.proofs import audit, fair_play, keyframes, tape
from hostd.workshop.proofs.audit import Claim
from hostd.workshop.proofs.ghost import GhostWriter
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.proofs.storing import described, plans_named, store
from levels import loader, playthroughs
from levels.playthroughs.envelope import PlaythroughError, read_label
from levels.records import record_key
from protocol.vocabulary import TICK_RATE


def gather(
    names: Sequence[str], plan_id: str | None, players: int | None
) -> tuple[list[Claim], list[Path]]:
    """The claims asked about, and the playthroughs that have no plan."""
    claims, strays = [], [] if names else audit.shipped_strays()
    for name in names or [*loader.shipped_ids(), *loader.arena_ids()]:
        level = load_level(name)
        claims += audit.claims_of(name, level)
        strays += audit.strays(name, level)
    if plan_id is None and players is None:
        return claims, strays
    claims = [it for it in claims if plan_id in (None, it.plan.id)]
    if not (claims := [it for it in claims if players in (None, it.plan.players)]):
        refuse("error: there is no such plan, and no such playthrough")
    return claims, []


def claim_of_file(name: str, path: Path) -> Claim:
    level = load_level(name)
    try:
        label = read_label(path)
    except PlaythroughError as error:
        refuse(f"{click.format_filename(path)}: error: {error}")
    plans = (it for it in playthroughs.possible_plans(level) if it.id == label.plan)
    if plan := next(plans, None):
        return audit.claim(name, level, plan)._replace(path=path)
    return Claim(name, level, playthroughs.plain_plan(label.players), path)


def verify(claims: Sequence[Claim], strays: Sequence[Path], jobs: int) -> None:
    failures, ticks, seconds = 0, 0, 0.0
    for path in strays:
        click.echo(f"{click.format_filename(path)}: FAILED: no plan has this playthrough")
    for claim, fault, label, spent in audit.judge_all(claims, jobs):
        title = click.format_filename(claim.title)
        click.echo(f"{title}: ok, {described(label)}" if label else f"{title}: FAILED: {fault}")
        failures, seconds = failures + (label is None), seconds + spent
        ticks += label.ticks if label else 0
    speed = f", at {ticks / TICK_RATE / seconds:.0f} times real time a core" if seconds else ""
    click.echo(f"{len(claims) - failures} of {len(claims)} hold{speed}")
    advice = ["`bumsrush-hostd solve --broken` makes the failed ones again."] * bool(failures)
    advice += ["Delete each playthrough that has no plan."] * bool(strays)
    if advice:
        refuse(" ".join(advice), CHECK_FAILED)


def trace(claims: Sequence[Claim]) -> None:
    """Of the first that has a file. One that fails is printed as far as it gets."""
    if not (claim := next((it for it in claims if it.path.exists()), None)):
        refuse(f"{click.format_filename(claims[0].name)}: error: it has no playthrough")
    writer = GhostWriter()
    verdict = audit.judge(claim, lambda *seen: stream([writer.line(*seen)]))
    if verdict.fault:
        refuse(f"{click.format_filename(claim.title)}: FAILED: {verdict.fault}", CHECK_FAILED)


def adopt(name: str, path: Path, plan_id: str | None) -> None:
    """For the plan that asks most of those that the run meets, unless one is named."""
    level, shown = load_level(name), click.format_filename(path)
    try:
        recording = Playthrough.read(path)
    except PlaythroughError as error:
        refuse(f"{shown}: error: {error}")
    players = len(recording.tape)
    plans = plans_named(name, level, plan_id) if plan_id else playthroughs.possible_plans(level)
    try:
        *_, world = keyframes.unbroken(level, recording.tape, tape.ticks_of(recording.tape))
        won = set(fair_play.winnings(world))
        met = [it for it in plans if it.players == players and won.issuperset(it.proves)]
        plan = max(met, key=lambda it: len(it.proves), default=plans[0])
        run = keyframes.make(level, plan, recording.tape, recording.label.by_hand)
    except PlaythroughError as error:
        changed = recording.label.level_key != record_key(level)
        why = "; the level is not as it was played" if changed else ""
        refuse(f"{shown}: FAILED: {error}{why}", CHECK_FAILED)
    claim = audit.claim(name, level, plan)
    where = click.format_filename(store(run, claim.path))
    click.echo(f"{click.format_filename(claim.title)}: {described(run.label)}: {where}")
