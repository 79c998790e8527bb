"""A bot's part in Showdown: the options for a match, starting it, and skipping each tally."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

import click

from client.options import Command
from levels import loader
from levels.faults import LevelError
from levels.schema import Level
from protocol.control import Strength
from protocol.errors import ProtocolError
from protocol.showdown import KINDS, MOST_WINS, Rules
from protocol.vocabulary import MAX_SEATS, Mode

if TYPE_CHECKING:
    from client.session.session import Session


class Fixture(NamedTuple):
    """A match that is waiting for its players."""

    rules: Rules
    arenas: Sequence[Level] = ()
    players: int = 1  # seats to be taken first, if the rules ask for fewer

    def is_due(self, seated: int) -> bool:
        return seated >= self.players and self.rules.can_begin(seated)


def load_arenas(names: Sequence[str], rules: Rules) -> list[Level]:
    """Raises LevelError or ProtocolError."""
    if names and rules.ranked:
        raise ProtocolError("a ranked match is played in the game's arenas alone")
    arenas = [loader.load(name) for name in names]
    for name, level in zip(names, arenas, strict=True):
        if level.arena is None:
            raise ProtocolError(f"{name} is not an arena")
    return arenas


def is_awaited(session: "Session") -> bool:
    """Whether a tally is waiting for a player here to have read it."""
    if not ((run := session.run) and run.match and run.referee.mode is Mode.RECOVERING):
        return False
    have_read = run.referee.detail >> MAX_SEATS
    return any(it in run.match.seats and not have_read >> it & 1 for it in session.seats.values())


def options(command: Command) -> Command:
    """The command is given them as `fixture`, which is None without --showdown."""

    @click.option("--showdown", is_flag=True, help="Start a match once enough are seated.")
    @click.option("--players", type=click.IntRange(1, MAX_SEATS), help="Wait for this many seats.")
    @click.option("--ranked", is_flag=True, default=None, help="Make the match a ranked one.")
    @click.option(
        "--computers", type=click.Choice(get_args(Strength)), help="Fill the empty seats."
    )
    @click.option(
        "--partner", type=click.IntRange(1, MAX_SEATS - 1), help="Seat 0's, in two against two."
    )
    @click.option("--wins", type=click.IntRange(1, MOST_WINS), help="To take the match; 5 if not.")
    @click.option(
        "--kind", "kinds", type=click.Choice(KINDS), multiple=True, help="Only these; repeat it."
    )
    @click.option("--seed", type=click.IntRange(0, 2**32), help="Of the playlist.")
    @click.option(
        "--arena", "arenas", metavar="LEVEL", multiple=True, help="Play it first; repeat it."
    )
    @functools.wraps(command)
    def fixed(
        showdown: bool,
        players: int | None,
        kinds: tuple[str, ...],
        arenas: tuple[str, ...],
        **others: Any,
    ) -> None:
        terms = {name: others.pop(name) for name in ("ranked", "computers", "partner", "wins")}
        terms |= {"seed": others.pop("seed"), "kinds": tuple(dict.fromkeys(kinds)) or None}
        given = {name: value for name, value in terms.items() if value is not None}
        if not showdown and (given or players or arenas):
            raise click.UsageError("the options of a match need --showdown")
        try:
            rules = Rules(**given)
            fixture = Fixture(rules, load_arenas(arenas, rules), players or 1)
        except (ValueError, ProtocolError, LevelError) as error:
            raise click.UsageError(str(error)) from None
        command(fixture=fixture if showdown else None, **others)

    return fixed
