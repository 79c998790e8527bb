"""Showdown's rounds and rules, in the words that players see."""

from typing import NamedTuple

from client.words import N_, _
from protocol.control import RoundKind, Strength
from protocol.showdown import Rules


class Kind(NamedTuple):
    name: str
    rule: str
    won: str
    on_points: str  # when time ran out


KINDS: dict[RoundKind, Kind] = {
    "race": Kind(
        N_("Race"),
        N_("First to the flag wins."),
        N_("First to the flag"),
        N_("Time's up: nearest to the flag"),
    ),
    "survive": Kind(
        N_("Survive"),
        N_("One life each. The last one left wins."),
        N_("The last one left"),
        N_("The last one left"),
    ),
    "handle": Kind(
        N_("Handle"),
        N_("A handle will appear. First to pull it wins."),
        N_("Pulled the handle"),
        N_("Time's up: nearest to the handle"),
    ),
}
STRENGTHS: dict[Strength, str] = {"easy": N_("easy"), "medium": N_("medium"), "hard": N_("hard")}
TRUST = N_("Ranked is a friendly ladder: it trusts the host.")


def first_to(rules: Rules) -> str:
    return _("First to {count}").format(count=rules.wins)


def sides(teams: bool) -> str:
    return _("Two against two") if teams else _("Everyone for themselves")


def obstacle(rules: Rules, people: int) -> str | None:
    """Why a match cannot begin with so many."""
    if rules.can_begin(people):
        return None
    if not people:
        return _("Somebody has to take a seat.")
    need = _("Two against two needs four players.") if rules.partner else _("You need a rival.")
    cure = _("Wait for friends to join.") if rules.ranked else _("Add friends or computers.")
    return f"{need} {cure}"
