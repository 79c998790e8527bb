"""The card between rounds: who won and how, the new mark, and who has read enough."""

import cmath
from collections.abc import Sequence

from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL
from client.render.lettering import Font
from client.render.portrait import paint_portrait
from client.screens.kit import stamps
from client.screens.kit.card import shade
from client.screens.kit.menu import paint_checkbox
from client.screens.kit.writing import fitting, heading, highlighted, shortened, taped_card, written
from client.screens.showdown import terms
from client.screens.showdown.line_up import Side
from client.screens.showdown.marks import paint_marks
from client.session.moment import Moment
from client.session.run import Run
from client.words import _
from levels import rounds
from protocol.packets import Mark
from protocol.showdown import Match
from protocol.vocabulary import MAX_SEATS, TICK_RATE

CHEER_S, SLIDE_S = 1.1, 0.2  # for which the finish is left in view, and for the card to land
STROKE_AT_S, STROKE_S = 1.6, 0.35
WIDTH, ROW, TRIMMINGS = 960.0, 104.0, 340.0  # px


def wins_before(match: Match, run_id: str, seat: int) -> int:
    """A round's verdict may come before or after the picture of it, so it is left out."""
    played, side_of = match.round_of(run_id), match.rules.side_of
    return match.wins(seat) - bool(played and side_of(seat) in map(side_of, played.winners))


def on_match_point(match: Match, run_id: str, side: Side) -> bool:
    return wins_before(match, run_id, side.seat) == match.rules.wins - 1 > 0


def paint_tally(
    canvas: Canvas,
    run: Run,
    sides: Sequence[Side],
    moment: Moment,
    referee: Mark,
    age: float,
    prompt: str,
) -> None:
    """`age` is the time since the round was decided."""
    if (landed := min(1.0, (age - CHEER_S) / SLIDE_S)) <= 0 or (match := run.match) is None:
        return
    won = (side for side in sides if any(referee.detail >> it.seat & 1 for it in side.members))
    winner, size = next(won, None), complex(WIDTH, TRIMMINGS + ROW * len(sides))
    middle = 960 + 530j + 200j * (1 - landed) ** 3
    top, width = middle - 0.5j * size.imag, WIDTH - 100
    title, how = _verdict(run, match, winner, moment)
    canvas.put(shade(), opacity=0.7 * landed)
    canvas.put(taped_card(size, angle=0.008), middle)
    canvas.put(heading(title, 100, width), top + 85j, cmath.rect(1, -0.02))
    canvas.put(written(how, 44, BLUE, Font.HEADING, width=width), top + 180j)
    stroke = min(1.0, max(0.0, (age - STROKE_AT_S) / STROKE_S))
    for row, side in enumerate(sides):
        at = top + 1j * (270 + ROW * row)
        if side is winner:
            canvas.put(highlighted(complex(width, ROW - 26)), at)
        _paint_side(canvas, at, side, side is winner, referee.detail >> MAX_SEATS)
        wins = wins_before(match, run.id, side.seat) + stroke * (side is winner)
        paint_marks(canvas, at + 300, wins, match.rules.wins, side.ink, 1.5)
    foot = top + 1j * size.imag
    canvas.put(written(prompt, 32, PENCIL, width=width), foot - 82j)
    stamps.paint_bar(canvas, foot - 38j, 420, referee.amount)


def _paint_side(canvas: Canvas, at: complex, side: Side, won: bool, done_reading: int) -> None:
    left = at - 375
    for who in side.members:
        paint_portrait(canvas, who.seat, "cheer" if won else "calm", who.outfit, left + 5j, 1.15)
        if done_reading >> who.seat & 1:
            paint_checkbox(canvas, left + 34 + 26j, "tick", 0.8)
        left += 96
    if side.team:
        side.team.paint(canvas, left - 10, 1.2)
        left += 60
    room = (at + 170 - left).real
    canvas.put(fitting(side.name, 58, room, side.ink, Font.HEADING, 0), left - 30)


def _verdict(run: Run, match: Match, winner: Side | None, moment: Moment) -> tuple[str, str]:
    assert run.level.arena
    kind, played = terms.KINDS[run.level.arena], match.round_of(run.id)
    late = played and played.ticks >= round(rounds.limit_s(run.level) * TICK_RATE)
    if winner is None:
        return _("Time's up!") if late else _("Dead heat!"), _("Nobody scores")
    title = _("{name} take the round") if winner.team else _("{name} takes the round")
    title = title.format(name=shortened(winner.name, 70, 400))
    if {figure.seat for figure in moment.figures} <= {it.seat for it in winner.members}:
        return title, _("The others left")
    return title, _(kind.on_points if late else kind.won)
