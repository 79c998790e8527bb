"""The card that follows a clear."""

import cmath
from functools import partial

from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL
from client.render.effects import blot
from client.render.lettering import Font
from client.render.puppet import head
from client.screens import people
from client.screens.cards import PlayCard
from client.screens.menu import Entry, paint_checkbox
from client.screens.objectives import Checklist
from client.screens.screen import Game
from client.screens.writing import clock_text, fitting, written
from client.words import _
from levels import loader
from levels.schema import Level
from protocol.control import Result
from protocol.vocabulary import TICK_RATE


class ResultsCard(PlayCard):
    name = "results"

    def __init__(self, game: Game, level: Level, result: Result) -> None:
        super().__init__(game, level, _("Cleared!"), 425)
        self._result, self._following = result, _following(level)
        self._checklist = Checklist(level, 42, 480)
        won = (objective.id in result.objectives for objective in level.objectives)
        self._scored = sum(scored << bit for bit, scored in enumerate(won))
        self._cast = game.room  # as it was, since seats go round to the queue between levels

    def entries(self) -> list[Entry]:
        game = self.game
        if not game.leading:
            return [*people.readiness(game), *self.ways_out()]
        entries = [self.again(_("Play again")), *self.ways_out()]
        if self._following:
            entries.insert(0, Entry(_("Next level"), partial(game.to_level, self._following)))
        return entries

    def refresh(self) -> None:
        self.body_height = 425 + 44 * bool(self._cast) + 50 * (not self.game.leading)
        super().refresh()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        super().paint_body(canvas, top)
        self._paint_party(canvas, top + 92j)
        top += 44j * bool(self._cast)
        result, room = self._result, self.game.room
        time = written(clock_text(result.ticks / TICK_RATE, 2), 78, font=Font.HEADING)
        canvas.put(time, top - 120 + 185j)
        canvas.put(blot(0, 0), top + 110 + 185j, 0.55)
        canvas.put(written(str(result.deaths), 62, PENCIL, Font.HEADING, 0), top + 158 + 185j)
        self._checklist.paint(canvas, top - 205 + 268j, self._scored, ~self._scored)
        if room and not room.hosting:
            waiting = _("{name} picks what comes next").format(name=people.host_name(room.state))
            canvas.put(fitting(waiting, 42, 680, BLUE, Font.HEADING), top + 432j)

    def _paint_party(self, canvas: Canvas, middle: complex) -> None:
        seats, room = self._result.seats, self.game.room
        for place, seat in enumerate(seats):
            hop = cmath.rect(1, self.age * 7 + place * 1.7)
            at = middle + (175 if self._cast else 100) * (place - (len(seats) - 1) / 2)
            turn = cmath.rect(1.35, 0.14 * hop.real)
            canvas.put(head(seat, "cheer"), at - 9j * abs(hop.imag), turn)
            if self._cast and (sitter := people.sitters(self._cast.state).get(seat)):
                canvas.put(fitting(sitter.name, 30, 165), at + 58j)
                person = room.state.person(sitter.person.id) if room else None
                if person and person.ready:
                    paint_checkbox(canvas, at + 52 + 16j, "tick", 0.9)


def _following(level: Level) -> Level | None:
    ids = loader.shipped_ids()
    return loader.load(ids[ids.index(level.id) + 1]) if level.id in ids[:-1] else None
