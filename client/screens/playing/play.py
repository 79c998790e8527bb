"""A level being played: shows what the session presents, and passes on what the players feel."""

from client.feel.responses import Occasion
from client.input.device import Labels
from client.input.menu import Command, MenuAction
from client.render import camera
from client.render.camera import Camera
from client.render.canvas import SCREEN, Canvas
from client.render.ghost import paint_ghosts
from client.render.scene import Scene
from client.render.stage import Stage
from client.replay.rival import Rival
from client.screens.films.show_me import Coach
from client.screens.kit.menu import Choice, Menu
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import level_title
from client.screens.playing.cards import FailureCard, PauseCard
from client.screens.playing.hud import PAUSE_BUTTON, Hud
from client.screens.playing.offers import MouseOffer
from client.screens.playing.polaroids import Polaroids
from client.screens.playing.results import ResultsCard
from client.screens.playing.spoils import is_saving
from client.screens.playing.warm_up import WarmUp
from client.screens.showdown.cards import PracticeCard
from client.screens.showdown.hud import ArenaHud
from client.session.moment import Moment
from levels.framing import Frame
from levels.schema import Level
from protocol.vocabulary import TICK_RATE, EventKind, Phase

CELEBRATION_S = 1.3  # between the clear and its card
SAVING_S = 3.0  # more, at most, for the clear to reach the disk
VOICES = (1.0, 1.26, 0.84, 1.5)  # the pitch of each seat's holler
RIVAL_OPACITY = 0.5  # never to be taken for a friend who can be grabbed


class PlayScreen(Screen):
    name = "play"
    pause_card = PauseCard

    def __init__(self, game: Game, level: Level) -> None:
        super().__init__(game)
        self.menu = Menu([Choice("", self.back, PAUSE_BUTTON)])
        self.heads: dict[int, complex] = {}  # on the stage, by their seats at this screen
        self.level, self.most_players = level, level.max_players
        self.run_id = ""  # once it has begun
        self._stage, self._camera = Stage(level), Camera(level)
        self._hud = ArenaHud(level, game) if level.arena else Hud(level, game)
        self._polaroids = Polaroids(level_title(level))
        self.rival = Rival(level, game.session.recorder)
        self.coach = Coach(game, level)
        self._mouse_offer = MouseOffer(game, level)
        self._warm_up = WarmUp(level)
        self._celebrated = 0.0
        self._led = False
        self._labelled: list[Labels] = []

    def refresh(self) -> None:
        """Whoever inherits a paused room is handed its pause card."""
        room, led = self.game.room, self._led
        self._led = self.game.leading
        if room and room.hosting and not led and room.state.run and room.state.run.paused:
            self._pause(None)

    def reword(self) -> None:
        self._stage.reword()
        self._hud.reword()
        self._labelled, self._warm_up = [], WarmUp(self.level)

    def linger(self) -> None:
        """The button that hollers also chooses, so the results wait until the cheering stops."""
        self._celebrated = 0.0

    def say(self, seat: int, text: str, now: float, size: float) -> None:
        self._stage.say(seat, text, now, size)
        pitch = VOICES[seat % len(VOICES)] / size**0.25
        self.game.senses.answer(Occasion.HOLLER, pitch=pitch)

    def back(self) -> None:
        self._pause(None)

    def command(self, command: Command) -> None:
        if command.action is MenuAction.PAUSE:
            self._pause(command.seat)

    def _pause(self, seat: int | None) -> None:
        self._led = True  # or a card that had just resumed an inherited room would come back
        if not self.game.session.result:
            self.game.cover(self.pause_card(self.game, self.level, seat, self.coach, self.rival))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        session, stage = self.game.session, self._stage
        moment = session.present(now)
        if not ((run := session.run) and run.id == self.run_id):
            moment = None  # the room has moved on since this frame began
        labels = {local: seat.labels for local, seat in self.game.controls.seats.items()}
        self._label_notes(list(labels.values()))
        self._warm_up.work(canvas, stage.outfits)
        if moment is None:
            frame = self._camera.frame
            stage.paint_level(canvas, frame, frame.box, Scene.at_rest(stage.layout), now)
            canvas.look(SCREEN)
        else:
            self._paint_moment(canvas, moment, labels, now, seconds)
        if run and run.id == self.run_id and self.game.controls.playing:  # or a card is up already
            if self.coach.offering:
                self.coach.paint_offer(canvas, seconds)
            elif not self.rehearsal:
                self._mouse_offer.paint(canvas, self.game.controls.menu_labels.pause, seconds)
            self._end_if_over(seconds)

    def _paint_moment(
        self, canvas: Canvas, moment: Moment, labels: dict[int, Labels], now: float, seconds: float
    ) -> None:
        stage, figures, scene = self._stage, moment.figures, Scene.of(moment)
        taken = self.game.session.seats.items()
        ours = {seat: local for local, seat in taken if seat not in self._hud.stand_ins}
        use_keys = {seat: labels[local].use for seat, local in ours.items() if local in labels}
        scene = scene._replace(use_keys=use_keys)
        stage.comfort, stage.outfits = self.game.senses.comfort, self._hud.outfits
        stage.names = self._hud.names if self.game.settings.name_tags else {}
        self._camera.calm = stage.comfort.calm
        counted = [] if self.rehearsal else list(ours)  # a trial in the editor has no ghosts
        cooperating = [] if self.level.arena else counted
        self.coach.notice(moment, cooperating)
        if counted:
            self.game.scorer.watch(moment, seconds)
        frame = self._camera.follow(figures, seconds, scene, ours)
        self.heads = {
            ours[figure.seat]: camera.on_stage(frame, figure.head)
            for figure in figures
            if figure.seat in ours
        }
        self._react(moment, scene, frame, ours, now)
        steady, frame = frame, stage.shaken(frame, now)
        stage.paint_level(canvas, frame, frame.box, scene, now)
        rivals = self.rival.figures(moment) if cooperating else []
        if self.game.settings.race_best:
            paint_ghosts(canvas, rivals, frame, RIVAL_OPACITY)
        stage.paint_players(canvas, scene, now, seconds)
        canvas.look(SCREEN)
        result = self.game.session.result
        played = result.ticks / TICK_RATE if result else moment.seconds
        for event in moment.events:
            if event.kind == EventKind.PHOTO:
                self._polaroids.take(canvas, frame, event.at, moment, now)
        if self.game.controls.playing:  # or a card is up
            self._polaroids.paint(canvas, frame, now)
        self._hud.paint(canvas, moment, steady, played, now)

    def _react(
        self, moment: Moment, scene: Scene, frame: Frame, ours: dict[int, int], now: float
    ) -> None:
        """`ours` gives the number at this screen of each seat that is played from here."""
        senses = self.game.senses
        self._stage.show_moment(moment, scene, now)
        senses.attend(self._stage, frame, ours)
        if moment.snapshot.phase == Phase.PLAYING:
            senses.follow(self._stage, scene, ours, now)
        for event in moment.events:
            if event.seat in ours and event.kind == EventKind.DEATH:
                self.game.controls.let_go(ours[event.seat])

    def _label_notes(self, devices: list[Labels]) -> None:
        """With several devices at the screen, a note names each one's button."""
        if devices == self._labelled:
            return
        self._labelled = devices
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
            wait_s = CELEBRATION_S + SAVING_S * is_saving(self.game, result.run_id)
            if self._celebrated >= wait_s and self.level.arena:
                self.game.cover(PracticeCard(self.game, self.level, result))
            elif self._celebrated >= wait_s:
                self.game.cover(ResultsCard(self.game, self.level, result, self._polaroids.prints))
        elif failure := session.failure:
            self.game.cover(FailureCard(self.game, self.level, failure))
