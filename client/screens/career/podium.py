"""The top of a level's board, for a corner of some other card."""

from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL
from client.screens.career.board_cache import Query, board_of
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, highlighted, paragraph, ticks_text, written
from client.words import _
from levels.schema import Level
from protocol.ledger import Row
from protocol.plain_text import plain_name

TEXT, STEP = 28.0, 33j  # px


def party_for(game: Game, level: Level) -> int:
    """The size of party whose board matters most to those who are here."""
    present = len(game.room.state.seats if game.room else game.sofa.seated)
    return min(max(present, level.min_players), level.max_players)


def party_name(players: int) -> str:
    return _("alone") if players == 1 else _("{count} players").format(count=players)


def row_name(row: Row) -> str:
    return plain_name(row.name) or _("Somebody")


def paint_podium(
    canvas: Canvas, game: Game, level: Level, top: complex, width: float, rows: int = 3
) -> None:
    """`top` is the middle of its heading. A relay that is away is mentioned, and no more."""
    middle = top + STEP * (rows + 1) / 2
    if not game.courier.relay:
        text = _("With a relay, everyone's best times show here.")
        canvas.put(paragraph(text, TEXT, width, 2, PENCIL), middle - STEP / 2)
        return
    players = party_for(game, level)
    title = _("Fastest, {party}, with no assists").format(party=party_name(players))
    canvas.put(written(title, 24, PENCIL, width=width), top)
    page, trouble, _stale_at = game.boards.look(
        Query(game.sofa.lead, board_of(level, players, clean=True))
    )
    if not (page and page.rows):
        away = _("The relay is away") if trouble else "..."
        text = _("No time yet. Be the first!") if page else away
        canvas.put(written(text, TEXT, PENCIL, width=width), middle)
        return
    for place, row in enumerate(page.rows[:rows], 1):
        at, ink = top + STEP * place, BLUE if row.mine else INK
        if row.mine:
            canvas.put(highlighted(width - 20 + 24j), at)
        name = fitting(f"{place}.  {row_name(row)}", TEXT, width - 110, ink, align=0)
        canvas.put(name, at - width / 2)
        canvas.put(written(ticks_text(row.score), TEXT, ink, align=1, width=100), at + width / 2)
