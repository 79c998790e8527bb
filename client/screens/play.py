"""A level being played: shows what the session presents, and passes on what the players feel."""

from client.input.device import Labels
from client.input.menu import Command, MenuAction
from client.render import camera
from client.render.camera import Camera
from client.render.canvas import SCREEN, Canvas
from client.render.stage import Stage
from client.screens.cards import FailureCard, PauseCard, ResultsCard
from client.screens.hud import PAUSE_BUTTON, Hud, paint_banner
from client.screens.menu import Choice, Menu
from client.screens.screen import Game, Screen
from client.session.moment import Moment
from client.words import _
from levels.schema import Level
from protocol.vocabulary import STRAIN_WARNING, TICK_RATE, EventKind, Phase

CELEBRATION_S = 1.3  # between the clear and its card
RUMBLES = {  # strength, seconds
    EventKind.GRAB: (0.25, 0.015),
    EventKind.IMPACT: (0.35, 0.05),
    EventKind.TEAR: (0.5, 0.08),
    EventKind.DEATH: (0.6, 0.12),
}
STRAIN_RUMBLE = (0.1, 0.5)  # at the warning, and at the tear
STRAIN_PULSE_S = 0.1


class PlayScreen(Screen):
    name = "play"

    def __init__(self, game: Game, level: Level) -> None:
        super().__init__(game)
        self.menu = Menu([Choice("", self.back, PAUSE_BUTTON)])
        self.heads: dict[int, complex] = {}  # on the stage
        self._level = level
        self._stage, self._camera = Stage(level), Camera(level)
        self._hud = Hud(level, game.controls)
        self._celebrated = 0.0
        self._strain_due = 0.0
        # Last, so that the run's clock does not count the drawing of a large level.
        game.session.start(level, game.controls.players)
        for seat in game.controls.seats:
            game.controls.let_go(seat)

    def back(self) -> None:
        self._pause(None)

    def command(self, command: Command) -> None:
        if command.action is MenuAction.PAUSE:
            self._pause(command.seat)

    def _pause(self, seat: int | None) -> None:
        if not self.game.session.result:
            self.game.cover(PauseCard(self.game, self._level, seat))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        session, stage = self.game.session, self._stage
        moment = session.present(now)
        self._label_notes()
        if moment is None:
            frame = self._camera.frame
            stage.paint_level(canvas, frame, frame.box, stage.layout.poses(0, {}), 0, now)
            canvas.look(SCREEN)
        else:
            self._paint_moment(canvas, moment, now, seconds)
        if session.recovering:
            paint_banner(canvas, _("Re-inking..."), 960 + 150j)
        if self.game.controls.playing:  # or a card is up already
            self._end_if_over(seconds)

    def _paint_moment(self, canvas: Canvas, moment: Moment, now: float, seconds: float) -> None:
        stage, figures = self._stage, moment.figures
        self._react(moment, now)
        frame = self._camera.follow(figures, seconds)
        self.heads = {figure.seat: camera.on_stage(frame, figure.head) for figure in figures}
        stage.paint_level(canvas, frame, frame.box, moment.poses, moment.snapshot.checkpoint, now)
        stage.paint_players(canvas, figures, now, seconds)
        canvas.look(SCREEN)
        result = self.game.session.result
        self._hud.paint(
            canvas, moment, frame, result.ticks / TICK_RATE if result else moment.seconds
        )

    def _react(self, moment: Moment, now: float) -> None:
        controls = self.game.controls
        for event in moment.events:
            self._stage.show(event, moment.figures, now)
            if event.kind in RUMBLES:
                controls.rumble(event.seat, *RUMBLES[event.kind])
            if event.kind == EventKind.DEATH:
                controls.let_go(event.seat)
        if now >= self._strain_due and moment.snapshot.phase == Phase.PLAYING:
            self._strain_due = now + STRAIN_PULSE_S
            faint, fierce = STRAIN_RUMBLE
            for figure in moment.figures:
                load = max(hand.load for hand in figure.hands)
                if (strain := (load - STRAIN_WARNING) / (1 - STRAIN_WARNING)) > 0:
                    controls.rumble(figure.seat, faint + (fierce - faint) * strain, STRAIN_PULSE_S)

    def _label_notes(self) -> None:
        """With several devices at the screen, a note names each one's button."""
        devices = [seat.labels for seat in self.game.controls.seats.values()]
        self._stage.scenery.relabel(
            {
                key: "/".join(dict.fromkeys(getattr(labels, key) for labels in devices))
                for key in Labels._fields
            }
        )

    def _end_if_over(self, seconds: float) -> None:
        session = self.game.session
        if result := session.result:
            self._celebrated += seconds
            if self._celebrated >= CELEBRATION_S:
                self.game.cover(ResultsCard(self.game, self._level, result))
        elif failure := session.failure:
            self.game.cover(FailureCard(self.game, self._level, failure))
