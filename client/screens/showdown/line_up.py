"""Who is in a match, as the screens show them: people, computers and the sides that they make."""

from collections.abc import Iterable
from typing import NamedTuple

from client.render.canvas import Canvas
from client.render.colours import INK, SEATS, Colour, Pens
from client.render.drawings import drawing
from client.screens.kit.screen import Game
from client.screens.kit.writing import player_name
from client.screens.online import people
from client.words import N_, _
from protocol.control import Strength
from protocol.outfits import PLAIN, Outfit
from protocol.plain_text import plain_name
from protocol.showdown import Entrant, Match, Rules

COMPUTERS: dict[Strength, tuple[tuple[str, Outfit], ...]] = {  # by seat
    "easy": (
        (N_("Sleepyhead"), Outfit("snowball", "bobble-hat", "ski")),
        (N_("Butterfingers"), Outfit("teacup", "cupcake", "oven-mitt")),
        (N_("Smudge"), Outfit("eraser", "paper-boat", "sock-puppet")),
        (N_("Wobbles"), Outfit("balloon", "party-hat", "bubble-wrap")),
    ),
    "medium": (
        (N_("Margin Marge"), Outfit("lightbulb", "headphones", "rubber")),
        (N_("Captain Clamp"), Outfit("staple", "sailor-hat", "claw")),
        (N_("Sir Scribble"), Outfit("inkpot", "top-hat", "gauntlet")),
        (N_("Elbows"), Outfit("whisk", "colander", "boxing")),
    ),
    "hard": (
        (N_("The Prefect"), Outfit("helm", "halo", "gauntlet")),
        (N_("Red Pen"), Outfit("sharpener", "viking", "boxing")),
        (N_("Paper Cut"), Outfit("shuriken", "headband", "tabi")),
        (N_("Detention"), Outfit("inkblot", "bent-crown", "claw")),
    ),
}


class Team(NamedTuple):
    name: str
    doodle: str

    def paint(self, canvas: Canvas, at: complex, scale: float) -> None:
        canvas.put(drawing("showdown-teams", self.doodle, Pens()), at, scale)


STARS, MOONS = Team(N_("The Stars"), "star"), Team(N_("The Moons"), "moon")


class Contestant(NamedTuple):
    seat: int
    name: str
    outfit: Outfit
    computer: bool
    team: Team | None

    @property
    def ink(self) -> Colour:
        return SEATS[self.seat].toward(INK, 0.3)


class Side(NamedTuple):
    members: tuple[Contestant, ...]

    @property
    def seat(self) -> int:
        """Any of them will do for asking after its tally."""
        return self.members[0].seat

    @property
    def team(self) -> Team | None:
        return self.members[0].team

    @property
    def name(self) -> str:
        return _(self.team.name) if self.team else self.members[0].name

    @property
    def ink(self) -> Colour:
        return INK if self.team else self.members[0].ink

    def victory(self) -> str:
        return (_("{name} win!") if self.team else _("{name} wins!")).format(name=self.name)


def present(game: Game) -> list[Entrant]:
    """The people who would be in a match that began now."""
    seated = game.room.state.seats if game.room else game.controls.players
    return [Entrant(it.seat) for it in seated]


def contestants(game: Game, rules: Rules, entrants: Iterable[Entrant]) -> dict[int, Contestant]:
    """By seat. One who has left keeps their name, whoever has the seat now."""
    sitters = people.sitters(game.room.state) if game.room else {}
    here = {} if game.room else {it.seat: it for it in game.controls.players}
    found = {}
    for entrant in entrants:
        seat, sitter = entrant.seat, sitters.get(entrant.seat)
        if entrant.computer and rules.computers:
            key, outfit = COMPUTERS[rules.computers][seat]
            name = _(key)
        elif sitter and entrant.member in ("", sitter.person.id):
            name, outfit = sitter.name, sitter.outfit
        elif seat in here:
            name, outfit = here[seat].name, here[seat].outfit
        else:
            name, outfit = plain_name(entrant.name), PLAIN
        team = (MOONS if rules.side_of(seat) else STARS) if rules.partner else None
        found[seat] = Contestant(seat, name or player_name(seat), outfit, entrant.computer, team)
    return found


def of_match(game: Game, match: Match) -> dict[int, Contestant]:
    return contestants(game, match.rules, match.entrants)


def sides_of(everyone: Iterable[Contestant]) -> list[Side]:
    sides: dict[Team | int, list[Contestant]] = {}
    for contestant in everyone:
        sides.setdefault(contestant.team or contestant.seat, []).append(contestant)
    return [Side(tuple(members)) for members in sides.values()]
