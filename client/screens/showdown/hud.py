"""What lies over an arena: the time left, the tallies, who is who, and each stage of the round."""

import math
from functools import lru_cache

from client.feel.responses import Occasion
from client.render import camera, lettering, name_tags, stationery
from client.render.canvas import Canvas
from client.render.colours import CARD, INK, RED, STICKY, WHITE, Colour
from client.render.lettering import Font
from client.render.portrait import paint_portrait
from client.render.sketch import Drawing, Sketch
from client.screens.kit.screen import Game
from client.screens.kit.writing import clock_text, fitting, shortened, slip, written
from client.screens.online import people
from client.screens.playing.hud import Hud, paint_title
from client.screens.playing.shyness import Shy
from client.screens.showdown import line_up, marks, terms
from client.screens.showdown.fanfare import paint_fanfare
from client.screens.showdown.line_up import Contestant, Side
from client.screens.showdown.tally_card import STROKE_AT_S, on_match_point, paint_tally
from client.session.moment import Figure, Moment
from client.words import _, pgettext
from levels import levers, props, rounds
from levels.framing import Frame
from levels.polygons import Box
from levels.schema import Level
from protocol.packets import Mark
from protocol.showdown import Match
from protocol.vocabulary import MAX_SEATS, Mode, SeatState

HURRY_S = 10.0
TALLIES_END = 1810 + 58j  # to one side, as a handle is often at the top of the middle
TALLY_HEIGHT, FACE_STEP = 76.0, 58.0
OVERHEAD = 62.0  # px in the level, from the middle of a head to what is written over it


class ArenaHud(Hud):
    """With no match, the run is a practice."""

    advice_at = 960 + 150j

    def __init__(self, level: Level, game: Game) -> None:
        super().__init__(level, game)
        assert level.arena
        self._kind, self._limit_s = terms.KINDS[level.arena], rounds.limit_s(level)
        self._line_up: dict[int, Contestant] = {}
        self._sides: tuple[Side, ...] = ()
        self._lined_up_for: object = None
        self._follow_match()
        self._shy_tallies = Shy(Box(1020, 0, 1830, 125))
        self._knobs = {
            number: levers.knob_of(prop)
            for number, prop in enumerate(level.props)
            if isinstance(prop, props.Handle)
        }
        self._played_s = -rounds.START_S  # since the count ended, until the round is decided
        self._decided_at: float | None = None
        self._marked = False  # the winner's tally

    def paint(
        self, canvas: Canvas, moment: Moment, frame: Frame, seconds_played: float, now: float
    ) -> None:
        game, run = self._game, self._game.session.run
        if run is None:
            return
        match, number = run.match, len(run.layout.toys) - 1
        referee = next((it for it in moment.snapshot.marks if it.toy == number), Mark(number))
        if referee.mode in (Mode.REST, Mode.BUSY):
            self._played_s, self._decided_at = moment.seconds - rounds.START_S, None
        elif self._decided_at is None:
            self._decided_at = now - referee.amount * rounds.TALLY_S
        self._follow_match()
        sides = self._sides
        self._paint_overheads(canvas, moment.figures, frame)
        if match:
            winners = {seat for seat in range(MAX_SEATS) if referee.detail >> seat & 1}
            out = frozenset(self._out(moment.figures) - winners)
            with self._shy_tallies.over(canvas, self._in_play(moment, frame), now):
                canvas.paste(_paint_tallies, run.id, match, sides, out)
        super().paint(canvas, moment, frame, seconds_played, now)
        if not game.controls.playing:  # a card is up
            return
        if self._decided_at is None:
            paint_fanfare(canvas, self._level, moment.seconds, *_billing(run.id, match, sides))
        elif match:
            paint_tally(canvas, run, sides, moment, referee, now - self._decided_at, self._skip())
            if winners and now - self._decided_at > STROKE_AT_S and not self._marked:
                self._marked = True
                game.senses.answer(Occasion.TALLY)

    def reword(self) -> None:
        super().reword()
        self._lined_up_for = None  # computers' names are translated

    def _follow_match(self) -> None:
        game, match = self._game, self._game.session.match
        sources = match, game.room.state if game.room else game.controls.players
        if sources == self._lined_up_for:
            return
        self._lined_up_for = sources
        self._line_up = line_up.of_match(game, match) if match else {}
        self._sides = tuple(line_up.sides_of(self._line_up.values()))
        self.stand_ins = {it.seat: it for it in self._line_up.values() if it.computer}

    def _in_play(self, moment: Moment, frame: Frame) -> list[complex]:
        heads = [it.head for it in moment.figures if it.state != SeatState.DEAD]
        knobs = [self._knobs[it.toy] for it in moment.snapshot.marks if it.toy in self._knobs]
        return [camera.on_stage(frame, at) for at in (*heads, *knobs)]

    def _paint_corner(self, canvas: Canvas, moment: Moment, seconds: float, now: float) -> None:
        left = math.ceil(min(self._limit_s, max(0.0, self._limit_s - self._played_s)))
        canvas.paste(_paint_time_left, self._title, left, self._kind.name)

    def _paint_overheads(self, canvas: Canvas, figures: list[Figure], frame: Frame) -> None:
        """Spawns are drawn by lot, so until the count ends those at this screen are labelled."""
        ours, rise = self._game.session.seats.values(), 60j
        clearance = 12 + name_tags.HEIGHT * self._game.settings.name_tags
        for figure in figures:
            if (who := self._line_up.get(figure.seat)) is None or figure.state == SeatState.DEAD:
                continue
            at = camera.on_stage(frame, figure.head) - 1j * (OVERHEAD * frame.zoom + clearance)
            if who.team:
                who.team.paint(canvas, at, 0.8)
            if self._played_s < 0 and who.seat in ours and not who.computer:
                name = who.name if len(ours) > 1 else _("You")
                canvas.put(_label(name, who.ink, rise), at - 22j * bool(who.team))
                rise += 46j

    def _out(self, figures: list[Figure]) -> set[int]:
        one_life = self._level.arena == "survive" and self._played_s > 0
        return {it.seat for it in figures if one_life and it.state == SeatState.DEAD}

    def _advice(self, figures: list[Figure]) -> str | None:
        game, match = self._game, self._game.session.match
        if game.room and not game.session.seats:
            return people.standing(game.room)
        ours = set(game.session.seats.values())
        if match and ours - ({it.seat for it in figures} - self.stand_ins.keys()):
            return _("You are in from the next round")
        if match and match.rules.ranked and len(ours) < len(game.controls.players):
            return _("Nobody can join a ranked match once it has begun")
        if ours and ours <= self._out(figures):
            return _("You are out! Holler at the others.")
        if self._level.arena == "handle" and 0 <= self._played_s < rounds.HANDLE_AFTER_S:
            left = math.ceil(rounds.HANDLE_AFTER_S - self._played_s)
            return _("The handle appears in {seconds}...").format(seconds=left)
        if self._level.arena == "survive" and not match and len(figures) == 1:
            return _("On your own, get to the last refuge")
        return None

    def _skip(self) -> str:
        game = self._game
        keys = dict.fromkeys(it.labels.holler for it in game.controls.seats.values())
        prompt = _("Everyone holler to skip: {key}").format(key=" / ".join(keys))
        return prompt if game.session.seats else ""


@lru_cache(maxsize=16)
def _label(name: str, ink: Colour, rise: complex) -> Drawing:
    """On an arrow that points down at the origin."""
    sketch, name = Sketch(name), shortened(name, 32, 200)
    for tail in (-rise, -11 - 15j, 11 - 15j):
        sketch.line(tail, 0j, ink, 5)
    size = lettering.enlarged(32)
    stationery.card(sketch, -rise, lettering.measure(name, size) + 26 + 44j, 0, STICKY)
    sketch.text(name, -rise, size, ink)
    return sketch.done()


def _paint_time_left(canvas: Canvas, title: Drawing, left: int, kind: str) -> None:
    paint_title(canvas, title)
    canvas.put(written(clock_text(left), 46, RED if left <= HURRY_S else INK, align=0), 42 + 92j)
    canvas.put(written(_(kind), 44, RED, Font.HEADING, 1, 220), 386 + 92j)


@lru_cache(maxsize=2)
def _billing(run_id: str, match: Match | None, sides: tuple[Side, ...]) -> tuple[str, str]:
    """The round card's caption, and its note of who is on match point."""
    if match is None:
        return _("Practice"), ""
    number = len(match.rounds) + (not match.round_of(run_id))
    caption = _("Round {number}").format(number=number) + f"  ·  {terms.first_to(match.rules)}"
    close = [it for it in sides if on_match_point(match, run_id, it)]
    if len(close) == 1:
        return caption, _("Match point: {name}").format(name=close[0].name)
    return caption, _("Match point!") * bool(close)


def _paint_tallies(
    canvas: Canvas, run_id: str, match: Match, sides: tuple[Side, ...], out: frozenset[int]
) -> None:
    strokes = marks.width_of(match.rules.wins) + 56
    widths = [FACE_STEP * len(it.members) + 40 * bool(it.team) + 16 + strokes for it in sides]
    left = TALLIES_END - sum(widths) - 12 * len(sides)
    for side, width in zip(sides, widths, strict=True):
        paper = STICKY if on_match_point(match, run_id, side) else CARD
        canvas.put(slip(complex(width, TALLY_HEIGHT), paper), left + width / 2, opacity=0.93)
        if side.team:
            side.team.paint(canvas, left + 28, 0.9)
        for place, who in enumerate(side.members):
            at = left + 40 + 40 * bool(side.team) + FACE_STEP * place + 4j
            paint_portrait(canvas, who.seat, "calm", who.outfit, at, 0.84)
            if who.seat in out or who.seat in match.forfeits:
                word = (
                    pgettext("has gone from the match", "left")
                    if who.seat in match.forfeits
                    else pgettext("knocked out", "out")
                )
                stamp = slip(62 + 30j, WHITE) + fitting(word, 32, 54, RED, Font.HEADING)
                canvas.put(stamp, at + 10j, 0.97 - 0.24j)
        centre = left + width - strokes / 2
        marks.paint_marks(canvas, centre, match.wins(side.seat), match.rules.wins, side.ink)
        left += width + 12
