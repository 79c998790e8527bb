"""The row of chips along the foot of play: one for each seat, and a place for the next to join."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from client.input.controls import SeatInfo
from client.render.canvas import Canvas
from client.render.colours import CARD, INK, PENCIL, RED, SEATS, STICKY
from client.render.effects import blot
from client.render.lettering import Font
from client.render.portrait import paint_portrait
from client.render.puppet import expression, initial, mitten
from client.screens.kit.badges import STEP, paint_badges, worn
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, player_name, slip, taped_card, written
from client.screens.online import people
from client.screens.online.people import Sitter
from client.screens.online.postmark import postmark
from client.screens.playing import pocket
from client.screens.showdown.line_up import Contestant
from client.session.moment import Figure, Moment
from client.words import _
from protocol.assists import NO_ASSISTS, Assists
from protocol.outfits import PLAIN, Outfit
from protocol.rooms import RoomState
from protocol.vocabulary import SIDES, HandPose, SeatState

CHIP = 300 + 66j
FIRST_CHIP, CHIP_STEP = 180 + 1030j, 320.0
HELD = CARD.toward(PENCIL, 0.3)  # the chip of a player who has dropped out
BADGE_SCALE, BADGES_ACROSS = 0.76, 7  # which leaves room for the postmark
INVITATION_S = 12.0  # into a level, for which a lone player is told how friends join


class Likeness(NamedTuple):
    """All that a chip shows of a figure. It seldom changes, so chips are pasted."""

    seat: int
    outfit: Outfit
    face: str | None  # the dead have none
    poses: tuple[HandPose, HandPose]


def likeness_of(figure: Figure, outfit: Outfit) -> Likeness:
    left, right = figure.hands
    face = None if figure.state == SeatState.DEAD else expression(figure)
    return Likeness(figure.seat, outfit, face, (left.pose, right.pose))


class Chips:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._state: RoomState | None = None
        self.sitters: dict[int, Sitter] = {}

    def paint(
        self,
        canvas: Canvas,
        moment: Moment,
        outfits: Mapping[int, Outfit],
        stand_ins: Mapping[int, Contestant],
    ) -> None:
        game, seats = self._game, self._game.controls.seats
        state = game.room.state if game.room else None
        if state is not self._state:
            self._state, self.sitters = state, people.sitters(state) if state else {}
        ours = {seat: seats.get(local) for local, seat in game.session.seats.items()}
        own_assists = {game.session.seats.get(it.seat): it.assists for it in game.controls.players}
        items = pocket.carried(moment.snapshot, run.layout) if (run := game.session.run) else {}
        match = game.session.match
        ranked = match is not None and match.rules.ranked
        for figure in moment.figures:
            seat, sitter = figure.seat, self.sitters.get(figure.seat)
            if who := stand_ins.get(seat):
                canvas.paste(_paint_computer, likeness_of(figure, who.outfit), who)
            elif (info := ours.get(seat)) or sitter:
                assists = sitter.assists if sitter else own_assists.get(seat, NO_ASSISTS)
                assists = NO_ASSISTS if ranked else assists
                likeness = likeness_of(figure, outfits.get(seat, PLAIN))
                canvas.paste(_paint_chip, likeness, info, sitter, assists, items.get(seat, ()))
        free = people.free_seats(state) if state else [len(seats)]
        if (offer := game.controls.offer) and free and not ranked:
            _paint_offer(canvas, free[0] if state else offer.seat, offer.label)
        elif state:
            empty = [seat for seat in free if seat not in stand_ins]
            if len(state.members) == 1 and empty and not ranked:
                _paint_code(canvas, empty[0], state.code)
        elif game.session.online.entering:
            _paint_aside(canvas, _("Looking for other players..."), 0.9)
        elif len(seats) == 1 and moment.seconds < INVITATION_S:
            text = _("Friends: press a pad's button, or Enter")
            _paint_aside(canvas, text, min(0.9, INVITATION_S - moment.seconds))


def pocket_at(seat: int) -> complex:
    """About where a seat's first item shows."""
    return FIRST_CHIP + CHIP_STEP * seat - 122 - 0.5j * (CHIP + pocket.SIZE).imag - 6j


def paint_face(canvas: Canvas, likeness: Likeness, at: complex, scale: float) -> None:
    if likeness.face:
        paint_portrait(canvas, likeness.seat, likeness.face, likeness.outfit, at, scale)
    else:
        canvas.put(blot(likeness.seat, 0), at, scale * 0.6)


def _paint_tabs(
    canvas: Canvas,
    seat: int,
    ours: SeatInfo | None,
    sitter: Sitter | None,
    assists: Assists,
    items: pocket.Pile,
) -> None:
    """They stack up from the chip: badges, a name that the chip has no room for, and any items."""
    edge, step = FIRST_CHIP + CHIP_STEP * seat - 0.5j * CHIP.imag, STEP * BADGE_SCALE
    paint_badges(canvas, assists, edge - 132 - 0.5j * step, BADGES_ACROSS, BADGE_SCALE)
    edge -= 1j * step * math.ceil(len(worn(assists)) / BADGES_ACROSS)
    if ours and sitter:
        canvas.put(slip(200 + 38j), edge - 48 - 22j, opacity=0.93)
        canvas.put(fitting(sitter.name, 28, 184, SEATS[seat].toward(INK, 0.3)), edge - 48 - 24j)
        edge -= 42j
    if items:
        at = edge - 0.5j * pocket.SIZE.imag - (18j if sitter and not ours else 6j)
        pocket.paint_pocket(canvas, at, items, ours.labels if ours else None)


def _paint_chip(
    canvas: Canvas,
    likeness: Likeness,
    ours: SeatInfo | None,
    sitter: Sitter | None,
    assists: Assists,
    items: pocket.Pile,
) -> None:
    _paint_tabs(canvas, likeness.seat, ours, sitter, assists, items)
    at, held = FIRST_CHIP + CHIP_STEP * likeness.seat, sitter and sitter.person.away
    canvas.put(slip(CHIP, HELD if held else CARD), at, opacity=0.93)
    paint_face(canvas, likeness, at - 114 + 3j, 0.86)
    if ours:
        _paint_hands(canvas, likeness, ours, at, assists.one_handed)
    elif sitter:
        ink = PENCIL if held else SEATS[likeness.seat].toward(INK, 0.3)
        canvas.put(fitting(sitter.name, 34, 190, ink, align=0), at - 76 + 4j)
    if sitter:
        canvas.put(postmark(sitter), at + 120 - 46j)


def _paint_computer(canvas: Canvas, likeness: Likeness, who: Contestant) -> None:
    at = FIRST_CHIP + CHIP_STEP * who.seat
    canvas.put(slip(CHIP), at, opacity=0.93)
    paint_face(canvas, likeness, at - 114 + 3j, 0.86)
    canvas.put(fitting(who.name, 29, 210, who.ink, align=0), at - 76 - 15j)
    canvas.put(written(_("computer"), 20, PENCIL, align=0, width=210), at - 75 + 17j)


def _paint_hands(
    canvas: Canvas, likeness: Likeness, ours: SeatInfo, at: complex, one_button: bool
) -> None:
    (labels, waiting), (seat, outfit, _face, poses) = ours, likeness
    if waiting is not None:
        text = _("Unplugged") + (f"  {math.ceil(waiting)}" if waiting else "")
        canvas.put(written(text, 30, RED, width=220), at + 30)
        return
    left, right = labels.hand or labels.left, labels.hand or labels.right
    keys = ("", labels.hand or f"{left}/{right}") if one_button else (left, right)
    scale = 1.05 if outfit.gloves == PLAIN.gloves else 0.88  # the others have cuffs
    apart = 50 if one_button else 108
    for side, pose, key in zip(SIDES, poses, keys, strict=True):
        place = at - 56 + apart * side + 3j
        canvas.put(mitten(seat, side, pose, outfit) + initial(side), place, scale)
        canvas.put(written(key, 32, align=0, width=170 - apart), place + 31 - 3j)


def _paint_offer(canvas: Canvas, seat: int, key: str) -> None:
    at = FIRST_CHIP + CHIP_STEP * seat + 20 - 40j
    canvas.put(taped_card(CHIP + 30 + 60j, STICKY), at)
    canvas.put(written(player_name(seat), 44, SEATS[seat], Font.HEADING, width=300), at - 18j)
    canvas.put(written(_("press {key} to join").format(key=key), 34, width=300), at + 28j)


def _paint_code(canvas: Canvas, seat: int, code: str) -> None:
    at = FIRST_CHIP + CHIP_STEP * seat - 20j
    canvas.put(slip(CHIP - 20 + 40j, STICKY), at)
    canvas.put(written(_("Friends can join room"), 27, width=255), at - 22j)
    canvas.put(written(people.spaced_code(code), 56), at + 20j)


def _paint_aside(canvas: Canvas, text: str, opacity: float) -> None:
    note = slip(420 + 44j) + written(text, 25, PENCIL, width=390)
    canvas.put(note, 1684 + 1038j, opacity=opacity)
