"""One round of a match being played."""

from client.screens.kit.screen import Game
from client.screens.playing.play import PlayScreen
from client.screens.showdown.cards import MatchFailureCard, MatchPauseCard
from client.screens.showdown.podium import PodiumScreen
from levels.schema import Level
from protocol.showdown import Rules
from protocol.vocabulary import MAX_SEATS, Mode

HUSH_S = 0.6  # with no holler, since the button that skips the tally also chooses on the podium


class RoundScreen(PlayScreen):
    name = "round"
    pause_card = MatchPauseCard

    def __init__(self, game: Game, level: Level, rules: Rules) -> None:
        super().__init__(game, level)
        self.unassisted = rules.ranked
        self.most_players = MAX_SEATS  # the next arena will suit whoever joins

    def _end_if_over(self, seconds: float) -> None:
        game, run = self.game, self.game.session.run
        if run is None or (match := run.match) is None:
            return
        if match.over and (run.referee.mode is Mode.DONE or not match.round_of(run.id)):
            self._celebrated += seconds
            if self._celebrated >= HUSH_S:
                game.cover(PodiumScreen(game, match))
        elif failure := game.session.failure:
            game.cover(MatchFailureCard(game, self.level, failure))
