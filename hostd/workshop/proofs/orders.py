"""From the options of `solve` to the searches that they ask for."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import click
from msgspec.structs import replace

from hostd.console import load_level, refuse
from hostd.workshop.proofs import audit
from hostd.workshop.proofs.audit import Claim
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.proofs.solving import Quest
from hostd.workshop.proofs.storing import plans_named
from hostd.workshop.proofs.verifying import gather
from levels import plan_checks, playthroughs
from levels.plans import Plan
from levels.playthroughs.envelope import PlaythroughError
from levels.schema import Level
from levels.toys import toys_of


class Keeping(Enum):
    """What becomes of a success."""

    STORE = auto()  # unless a person's own clear is there, and holds
    FILL = auto()  # only where nothing holds
    MEND = auto()  # whatever is there
    NOTHING = auto()


class Order(NamedTuple):
    claim: Claim
    quest: Quest
    keeping: Keeping


def asked(
    name: str, plan_id: str | None, players: int | None, hints: bool, without: Collection[str]
) -> Iterator[Order]:
    level = load_level(name, players)
    plans = plans_named(name, level, plan_id) if plan_id else playthroughs.required_plans(level)
    if players and level.arena and players != 1:
        refuse(f"{click.format_filename(name)}: error: an arena is proved by one player at a time")
    if players:
        plans = [plan for plan in plans if plan.players == players]
        if plan_id and not plans:
            refuse(f"{click.format_filename(name)}: error: {plan_id!r} is not for {players}")
        plans = plans or [playthroughs.plain_plan(players)]
    played, seen = _without(name, level, without), set()
    for plan in plans:
        searched, keeping = plan, Keeping.STORE
        if not hints:
            searched, keeping = replace(plan, steps=(), proves=()), Keeping.FILL
        if without:
            searched = _what_is_left(searched, played)
        if without or (plan.players < level.min_players and not level.arena):
            keeping = Keeping.NOTHING
        if searched == plan or (searched.players, searched.steps) not in seen:
            seen.add((searched.players, searched.steps))
            yield Order(
                audit.claim(name, level, plan),
                Quest(playthroughs.staged(played, plan), searched),
                keeping,
            )


def broken(
    names: Sequence[str], plan_id: str | None, players: int | None, jobs: int
) -> list[Order]:
    """With those that hold although their level has changed: they need only a new label."""
    claims, _ = gather(names, plan_id, players)
    click.echo(f"Checking {len(claims)} playthroughs", err=True)
    fresh = list(filter(audit.is_fresh, claims))
    sound = {it.claim.path for it in audit.judge_all(fresh, jobs) if not it.fault}
    return [
        Order(claim, Quest(claim.level, claim.plan, _old(claim)), Keeping.MEND)
        for claim in claims
        if claim.path not in sound
    ]


def _old(claim: Claim) -> Playthrough | None:
    try:
        return Playthrough.read(claim.path)
    except PlaythroughError:
        return None


def _without(name: str, level: Level, unwanted: Collection[str]) -> Level:
    toys = (*level.props, *level.hazards)
    for word in unwanted:
        if not any(word in (toy.id, toy.kind) for toy in toys):
            kinds = ", ".join(sorted({toy.kind for toy in toys})) or "none"
            cause = f"no prop or hazard has the id or kind {word!r}; its kinds are {kinds}"
            refuse(f"{click.format_filename(name)}: error: {cause}")
    gone = {toy.id for toy in toys if toy.id in unwanted or toy.kind in unwanted}
    return replace(
        level,
        props=tuple(it for it in level.props if it.id not in gone),
        hazards=tuple(it for it in level.hazards if it.id not in gone),
    )


def _what_is_left(plan: Plan, level: Level) -> Plan:
    """The steps that can still be taken. The question is only whether the goal can be reached."""
    toys = {toy.id: toy for toy in toys_of(level)}
    steps = (
        it for it in plan.steps if not any(plan_checks.step_faults(level, toys, plan.players, it))
    )
    return replace(plan, steps=tuple(steps), proves=())
