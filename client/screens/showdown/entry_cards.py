"""The four seats of the set-up page, with whoever would play from each."""

from collections.abc import Mapping
from functools import partial

from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL
from client.screens.kit.menu import Choice
from client.screens.kit.screen import Game
from client.screens.kit.troupe import WAVING, Poser, Troupe
from client.screens.kit.writing import fitting, highlighted, written
from client.screens.online import seats
from client.screens.showdown.line_up import Contestant
from client.words import _


class EntryCards:
    def __init__(self, game: Game) -> None:
        self._game, self._troupe = game, Troupe(seats.ZOOM)

    def choices(self, entered: Mapping[int, Contestant]) -> list[Choice]:
        """A seat for the keyboard's other half, and a way off the sofa for each of several."""
        controls, ours = self._game.controls, self._ours()
        acts = {seat: partial(controls.leave, local) for seat, local in ours.items()}
        choices = [Choice("", act, seats.BOXES[seat], key=seat) for seat, act in acts.items()]
        choices *= len(ours) > 1
        if controls.spare_keys and ours and (seat := _next_free(entered)) is not None:
            choices.append(Choice("", controls.seat_spare_keys, seats.BOXES[seat], key=seat))
        return choices

    def paint(
        self,
        canvas: Canvas,
        entered: Mapping[int, Contestant],
        chosen: object,
        now: float,
        seconds: float,
    ) -> None:
        controls, free, shown = self._game.controls, _next_free(entered), []
        for seat, box in enumerate(seats.BOXES):
            if seat == chosen:
                canvas.put(highlighted(seats.SEAT + 16 + 30j), box.centre)
            if seat not in entered or (seat == free and controls.offer):
                seats.paint_free(canvas, controls, box.centre, seat == free, seat == chosen)
                continue
            shown.append(who := entered[seat])
            seats.paint_card(canvas, seat, who.name, who.ink)
            role, hint = self._captions(who, seat == free, seat == chosen)
            canvas.put(fitting(role, 30, 236, PENCIL), box.centre + 114j)
            canvas.put(written(hint, 25, BLUE, width=248), box.centre + 150j)
        posers = (Poser(it.seat, it.outfit, seats.head_at(it.seat), WAVING) for it in shown)
        self._troupe.paint(canvas, posers, now, seconds)
        for who in shown:
            if who.team:
                who.team.paint(canvas, seats.BOXES[who.seat].centre + 100 - 146j, 1.6)

    def _captions(self, who: Contestant, next_taken: bool, chosen: bool) -> tuple[str, str]:
        if who.computer:
            hint = _("Add a keyboard player") if chosen else _("Another pad? Press a button")
            return _("computer"), hint * next_taken
        if info := self._game.controls.seats.get(self._ours().get(who.seat, -1)):
            return info.labels.device, _("Give up this seat") * chosen
        return _("in the room"), ""

    def _ours(self) -> dict[int, int]:
        """The number at this screen of each seat that is played from here."""
        return {seat: local for local, seat in self._game.session.seats.items()}


def _next_free(entered: Mapping[int, Contestant]) -> int | None:
    free = (it for it in range(len(seats.BOXES)) if it not in entered or entered[it].computer)
    return next(free, None)
