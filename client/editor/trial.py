"""Playing the level that is being edited."""

from collections.abc import Callable

from client.editor import tree
from client.editor.tree import Node
from client.input.menu import Command, MenuAction
from client.input.modifiers import Held
from client.render.canvas import SCREEN, Canvas
from client.screens.kit.screen import Game
from client.screens.kit.writing import banner
from client.screens.playing.play import PlayScreen
from client.words import _
from levels.schema import Level
from protocol.control import Result

ELBOW_ROOM = 60  # px between the heads of a party that starts at the pointer
CHEER_S = 0.8  # between the clear and the editor
WAY_BACK, WAY_BACK_IN_AN_ARENA = 960 + 140j, 960 + 62j  # each is clear of its HUD's advice


def starting_at(document: Node, at: complex) -> Node:
    count = len(document["spawn"]) if "arena" in document else document["minPlayers"]
    return document | {"spawn": [tree.point(at - ELBOW_ROOM * 1j * seat) for seat in range(count)]}


class TrialScreen(PlayScreen):
    name = "trial"
    rehearsal = True

    def __init__(
        self, game: Game, level: Level, done: Callable[[Result | None, str | None], None]
    ) -> None:
        """`done` is given the clear, or why play could not go on, or neither."""
        super().__init__(game, level)
        self._done, self._cheered = done, 0.0
        self._way_back_at = WAY_BACK_IN_AN_ARENA if level.arena else WAY_BACK

    def back(self) -> None:
        self._done(self.game.session.result, self.game.session.failure)

    def refresh(self) -> None:
        if self._cheered > CHEER_S or self.game.session.failure:
            self.back()

    def command(self, command: Command) -> None:
        if command.action is MenuAction.PAUSE:
            self.back()

    def on_key(self, name: str, held: Held) -> None:
        if name in ("F5", "F6"):
            self.back()

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self._cheered += seconds * bool(self.game.session.result)
        super().paint(canvas, now, seconds)
        canvas.look(SCREEN)
        canvas.put(banner(_("Esc or F5: back to the editor")), self._way_back_at, 0.8)

    def _end_if_over(self, seconds: float) -> None:
        """No card comes up: `refresh` goes back to the editor."""
