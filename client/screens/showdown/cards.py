"""The cards that interrupt an arena: the pause in a match, and the end of a practice."""

from client.render.canvas import Canvas
from client.render.colours import PENCIL
from client.render.portrait import paint_portrait
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import ticks_text, written
from client.screens.online import people
from client.screens.phones import phone_entry
from client.screens.playing.cards import FailureCard, PauseCard, PlayCard, room_entries
from client.screens.settings.assists import AssistsScreen
from client.screens.settings.page import settings_entry
from client.screens.showdown import line_up, terms
from client.screens.showdown.forfeit import binding
from client.words import _
from levels import rounds
from levels.schema import Level
from protocol.control import Result
from protocol.showdown import Entrant, Rules
from protocol.vocabulary import TICK_RATE


class MatchPauseCard(PauseCard):
    def entries(self) -> list[Entry]:
        game, free = self.game, not binding(self.game)
        return [
            Entry(_("Resume"), self.back),
            settings_entry(game),
            *[Entry(_("Assists"), lambda: game.cover(AssistsScreen(game)))] * free,
            phone_entry(game),
            *[Entry(_("Open to friends"), game.host_room)] * (game.room is None),
            *people.leavers(game, self.back),
            *[Entry(_("Change the rules"), game.to_showdown)] * (game.leading and free),
            *(room_entries(game) or [Entry(_("Give up the match"), game.to_title)]),
        ]


class MatchFailureCard(FailureCard):
    def entries(self) -> list[Entry]:
        return [Entry(_("Start a new match"), self.back), Entry(_("Title"), self.game.to_title)]

    def back(self) -> None:
        self.game.to_showdown()


class PracticeCard(PlayCard):
    """An arena was played outside a match, so nothing is at stake."""

    name = "practice"

    def __init__(self, game: Game, level: Level, result: Result) -> None:
        assert level.arena
        super().__init__(game, level, "", 215)
        ticks = max(0, result.ticks - round(rounds.START_S * TICK_RATE))
        late, kind = ticks >= round(rounds.limit_s(level) * TICK_RATE), terms.KINDS[level.arena]
        alone = len(line_up.present(game)) == 1
        self._winners = line_up.contestants(game, Rules(), map(Entrant, result.seats))
        self._how = _("Practice: nothing is at stake")
        if not result.seats:
            self.title = _("Time's up!") if late else _("Splat!") if alone else _("Dead heat!")
        else:
            [side, *_rest] = line_up.sides_of(self._winners.values())
            self.title = _("Made it!") if alone else side.victory()
            self._how = _(kind.on_points) if late else ticks_text(ticks)

    def entries(self) -> list[Entry]:
        game = self.game
        if not game.leading:
            return [*people.readiness(game), *self.ways_out()]
        match = Entry(_("Play a Showdown"), game.to_showdown)
        return [self.again(_("Play again")), match, *self.ways_out()]

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        super().paint_body(canvas, top)
        for who in self._winners.values():
            paint_portrait(canvas, who.seat, "cheer", who.outfit, top + 95j, 1.35)
        canvas.put(
            written(self._how, 42, PENCIL, width=680), top + (175j if self._winners else 95j)
        )
