"""The card that follows a clear."""

import cmath
from collections.abc import Sequence
from functools import partial

from client import shelf
from client.feel.responses import Occasion
from client.render.canvas import SCREEN, Canvas
from client.render.colours import BLUE, PENCIL, RED, STICKY, Pens
from client.render.drawings import drawing
from client.render.effects import blot
from client.render.flourishes import sunburst
from client.render.lettering import Font
from client.render.portrait import paint_portrait
from client.screens.films.viewer import watch
from client.screens.kit.card import MIDDLE
from client.screens.kit.counting import CountUp
from client.screens.kit.menu import Entry, paint_checkbox
from client.screens.kit.screen import Game
from client.screens.kit.writing import clock_text, fitting, taped_card, written
from client.screens.online import people
from client.screens.playing import keepsakes, spoils
from client.screens.playing.cards import PlayCard
from client.screens.playing.objectives import SWIPE_S, Checklist
from client.screens.playing.polaroids import Print
from client.words import _
from levels import loader
from levels.schema import Level
from protocol.control import Result
from protocol.outfits import PLAIN
from protocol.vocabulary import TICK_RATE

LIST_SIZE = 42.0  # px, if that fits
LIST_WIDTH, LIST_HEIGHT = 560.0, 165.0  # px
COUNT_FROM_S, COUNT_S = 0.35, 0.7  # once the page has all but turned
SWIPE_GAP_S = 0.12
OPENED, OPENED_AT = 440 + 100j, 1635 + 85j


class ResultsCard(PlayCard):
    name = "results"
    opaque = True

    def __init__(
        self, game: Game, level: Level, result: Result, prints: Sequence[Print] = ()
    ) -> None:
        super().__init__(game, level, _("Cleared!"), 425)
        self._result, self._following = result, _following(game, level, len(result.seats))
        self._prints = prints
        self._checklist = Checklist.within(level, LIST_SIZE, complex(LIST_WIDTH, LIST_HEIGHT))
        self._won = [objective.id in result.objectives for objective in level.objectives]
        self._count = CountUp(game.senses, COUNT_FROM_S, COUNT_S)
        self._swipes, self._spoils_shown = 0, False
        self._outfits = game.session.outfits
        self._cast = game.room  # as it was, since seats go round to the queue between levels

    def entries(self) -> list[Entry]:
        game = self.game
        if not game.leading:
            return [*people.readiness(game), *self._replay(), *self.ways_out()]
        entries = [self.again(_("Play again")), *self._replay(), *self.ways_out()]
        if self._following:
            entries.insert(0, Entry(_("Next level"), partial(game.to_level, self._following)))
        return entries

    def _replay(self) -> list[Entry]:
        game, run_id = self.game, self._result.run_id
        recorder, run = game.session.recorder, game.session.run
        if not (recorder and run and run.recorded):
            return []
        finished = partial(watch, game, lambda: recorder.finish(run_id).result())
        return [Entry(_("Watch the replay"), finished)]

    def refresh(self) -> None:
        self.body_height = 455 + 44 * bool(self._cast) + 50 * (not self.game.leading)
        super().refresh()

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        calm = self.game.senses.comfort.calm
        self.lay_page(canvas)
        canvas.put(sunburst(), MIDDLE, cmath.rect(2.9, 0 if calm else self.age * 0.06), 0.6)
        super().paint(canvas, now, seconds)
        canvas.look(SCREEN)
        keepsakes.paint_stickers(canvas, self._result.parcels, self.age)
        spoils_age = self.age - self._count.end
        won = spoils.paint_spoils(canvas, self.game, self._result.run_id, spoils_age)
        if won and spoils_age > spoils.FIRST_S and not self._spoils_shown:
            self._spoils_shown = True
            self.game.senses.answer(Occasion.UNLOCK)
        keepsakes.paint_prints(canvas, self._prints, self.age, now)
        if (takings := self.game.scorer.takings.get(self._result.run_id)) and takings.opened:
            news = _("World {number} is open!").format(number=takings.opened)
            canvas.put(taped_card(OPENED, STICKY, -0.02), OPENED_AT)
            canvas.put(written(news, 56, RED, Font.HEADING, width=400), OPENED_AT + 4j)

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        super().paint_body(canvas, top)
        news, ink = spoils.receipt(self.game, self._result.run_id)
        canvas.put(fitting(news, 30, 700, ink), top + 1j * (self.body_height - 34))
        self._paint_help(canvas, top - 100j)
        self._paint_party(canvas, top + 92j)
        top += 44j * bool(self._cast)
        result, room = self._result, self.game.room
        share, swell = self._count.share(self.age), self._count.swell(self.age)
        time = written(clock_text(result.ticks / TICK_RATE * share, 2), 78, font=Font.HEADING)
        canvas.put(time, top - 120 + 185j, swell)
        canvas.put(blot(0, 0), top + 110 + 185j, 0.55 * swell)
        deaths = written(str(round(result.deaths * share)), 62, PENCIL, Font.HEADING, 0)
        canvas.put(deaths, top + 158 + 185j, swell)
        self._paint_objectives(canvas, top + 268j)
        if room and not room.hosting:
            waiting = _("{name} picks what comes next").format(name=people.host_name(room.state))
            canvas.put(fitting(waiting, 42, 680, BLUE, Font.HEADING), top + 432j)

    def _paint_objectives(self, canvas: Canvas, middle: complex) -> None:
        """The highlighter goes down the list, a line at a time."""
        swiped, begun, start = [], 0, self._count.end + SWIPE_GAP_S
        for won in self._won:
            swiped.append(min(max((self.age - start) / SWIPE_S, 0.0), 1.0) * won)
            begun += swiped[-1] > 0
            start += (SWIPE_S + SWIPE_GAP_S) * won
        if begun > self._swipes:
            self._swipes = begun
            self.game.senses.answer(Occasion.SWIPE, pitch=1.12 ** (begun - 1))
        lost = sum(1 << row for row, won in enumerate(self._won) if not won)
        self._checklist.paint(canvas, middle - self._checklist.width / 2, swiped, lost)

    def _paint_help(self, canvas: Canvas, middle: complex) -> None:
        if not self._result.clean:
            note = written(_("with assists"), 30, PENCIL, Font.HEADING, width=150)
            canvas.put(note, middle - 285 - 25j, cmath.rect(1, -0.12))
        if "cat" in self._result.assists:
            canvas.put(drawing("prizes", "paw", Pens()), middle + 290, cmath.rect(1.3, 0.35), 0.8)

    def _paint_party(self, canvas: Canvas, middle: complex) -> None:
        seats, room = self._result.seats, self.game.room
        for place, seat in enumerate(seats):
            hop = cmath.rect(1, self.age * 7 + place * 1.7)
            at = middle + (175 if self._cast else 100) * (place - (len(seats) - 1) / 2)
            turn = cmath.rect(1.35, 0.14 * hop.real)
            outfit = self._outfits.get(seat, PLAIN)
            paint_portrait(canvas, seat, "cheer", outfit, at - 9j * abs(hop.imag), turn)
            if self._cast and (sitter := people.sitters(self._cast.state).get(seat)):
                canvas.put(fitting(sitter.name, 30, 165), at + 58j)
                person = room.state.person(sitter.person.id) if room else None
                if person and person.ready:
                    paint_checkbox(canvas, at + 52 + 16j, "tick", 0.9)


def _following(game: Game, level: Level, players: int) -> Level | None:
    """The next of the campaign that is open, and that so many can play."""
    ids = loader.shipped_ids()
    later = ids[ids.index(level.id) + 1 :] if shelf.is_shipped(level) else []
    following = next((it for it in map(loader.load, later) if it.min_players <= players), None)
    if following and not game.sofa.clears_wanted(following.world):
        return following
    return None
