"""A career in figures: its three tallies, and its best times."""

from client.profiles.career import OBJECTIVES_A_LEVEL, Career, campaign
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL
from client.render.lettering import Font
from client.render.puppet import head, pupils
from client.screens.kit import stamps
from client.screens.kit.writing import ticks_text, written
from client.words import _
from levels import stock
from protocol.progress import Clear
from protocol.vocabulary import MAX_SEATS

PARTIES = range(1, MAX_SEATS + 1)


def paint_tallies(canvas: Canvas, career: Career, centre: complex, step: float) -> None:
    """Side by side, `step` px apart."""
    levels = len(campaign())
    tallies = (
        (stamps.tick(), 0.6, _("levels"), career.cleared(), levels),
        (stamps.star(), 1.05, _("objectives"), career.objectives(), levels * OBJECTIVES_A_LEVEL),
        (stamps.parcel(), 0.6, _("parcels"), len(career.parcels), len(stock.PARCELS)),
    )
    for place, (icon, scale, name, done, every) in enumerate(tallies, -1):
        at = centre + step * place
        canvas.put(icon, at - 32j, scale)
        canvas.put(written(f"{done}/{every}", 38, font=Font.HEADING, width=step - 14), at + 8j)
        canvas.put(written(name, 22, PENCIL, width=step - 10), at + 36j)


def paint_party(canvas: Canvas, players: int, centre: complex, scale: float = 0.45) -> None:
    """So many heads in a huddle."""
    for seat in range(players):
        at = centre + 44 * scale * (seat - (players - 1) / 2)
        canvas.put(head(seat, "calm") + pupils("calm"), at, scale)


def paint_best_times(
    canvas: Canvas, records: dict[int, Clear], centre: complex, step: float, size: float = 32
) -> None:
    """One for each size of party, `step` px apart."""
    for players in PARTIES:
        clear = records.get(players)
        text, ink = (ticks_text(clear.ticks), BLUE) if clear else ("-", PENCIL)
        at = party_column(players, centre, step)
        canvas.put(written(text, size, ink, Font.HEADING, width=step - 10), at)


def party_column(players: int, centre: complex, step: float) -> complex:
    return centre + step * (players - (MAX_SEATS + 1) / 2)
