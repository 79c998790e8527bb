"""The items that Use works: thrusters, paperweights, stretch ink and cameras."""

import cmath
import math

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing
from client.render.toys.items.cut_outs import cut_out
from client.render.toys.items.item import ItemPicture, exclaim, fading, lettered
from client.render.toys.picture import Easel, Picture, Sight
from client.words import N_, _
from levels import props
from levels.items import LEDGE, MAX_COUNT, Carriage, Weighing
from levels.polygons import unit
from protocol.packets import Event
from protocol.vocabulary import HEAD_RADIUS, Mode

MAX_PIPS = 6  # any more charges are written as a number
PIP_SPACING = 17.0  # px
SPENT_OPACITY = 0.45
LAST_GASP = 0.25  # of a paperweight's time, in which it trembles


def _art(name: str) -> Drawing:
    return drawing("items", name, Pens())


def _head_of(sight: Sight, seat: int) -> complex | None:
    return next((figure.head for figure in sight.scene.figures if figure.seat == seat), None)


class _Thruster(ItemPicture):
    verb = N_("{use}: blast off")
    radius = 1000.0  # px: its smoke stays behind

    def __init__(self, prop: props.Thruster, easel: Easel) -> None:
        super().__init__(cut_out("thruster"), easel)
        self._charges = prop.charges

    def paint_item(self, canvas: Canvas, sight: Sight, turn: complex, opacity: float) -> None:
        empty = sight.mark.mode == Mode.CARRIED and not Carriage.of(sight.mark.detail).tally
        super().paint_item(canvas, sight, turn, SPENT_OPACITY if empty else opacity)

    def paint_carried(self, canvas: Canvas, sight: Sight, carriage: Carriage) -> None:
        level, left = 1 / canvas.frame.turn, carriage.tally
        first = sight.poses[0][0] - 40 * level
        if self._charges > MAX_PIPS:
            canvas.put(_art("charge"), first, level)
            text = f"{left}+" if self._charges > left == MAX_COUNT else str(left)
            canvas.put(lettered(text, 38), first - 30 * level, level)
            return
        for pip in range(self._charges):
            at = first - pip * PIP_SPACING * level
            canvas.put(_art("charge" if pip < left else "charge-burnt"), at, level)
            if pip == left and sight.mark.amount:
                canvas.put(_art("charge"), at, level * sight.mark.amount)

    def flourish(self, canvas: Canvas, sight: Sight, event: Event, share: float) -> None:
        at, angle = sight.poses[0]
        turn = cmath.rect(1, angle)
        for puff, drift in enumerate((60j, 26 + 36j, -26 + 42j)):
            spin = cmath.rect(0.5 + share, puff * 2 + share)
            canvas.put(_art("smoke"), event.at + drift * turn * (0.7 + share), spin, 1 - share)
        if share < 0.5 and sight.mark.mode == Mode.CARRIED:
            nozzle, head = at + 20j * turn, _head_of(sight, event.seat)
            if head is not None and abs(nozzle - head) < HEAD_RADIUS:  # it would hide the face
                nozzle = head + HEAD_RADIUS * 1j * turn
            canvas.put(_art("flame"), nozzle, turn * (1.1 - 4 * share * share))


def thruster(prop: props.Thruster, easel: Easel) -> Picture:
    return _Thruster(prop, easel).picture()


class _Paperweight(ItemPicture):
    verb = N_("{use}: stay put")

    def __init__(self, easel: Easel) -> None:
        super().__init__(cut_out("paperweight"), easel)
        self._ledge = cut_out("paperweight-ledge") + drawing(
            "items", "paperweight-press", easel.pens
        )
        pin = easel.sketch()
        stationery.pin(pin, 0j)
        self._pin = pin.done()

    def paint_item(self, canvas: Canvas, sight: Sight, turn: complex, opacity: float) -> None:
        mark = sight.mark
        state = Carriage.of(mark.detail).tally if mark.mode == Mode.CARRIED else Weighing.READY
        if state != Weighing.PINNING:
            super().paint_item(canvas, sight, turn, opacity if state else SPENT_OPACITY)
            return
        at, left = sight.poses[0][0], mark.amount
        if left < LAST_GASP:
            turn *= cmath.rect(1, 0.035 * math.sin(sight.scene.seconds * 40))
        canvas.put(self._ledge, at, turn)
        canvas.put(_art("paperweight-time"), at, turn * (left + 1) / 2, 1, turn * (left - 1) / 2)
        for end in (-1, 1):
            canvas.put(self._pin, at + end * (LEDGE.real / 2 - 9) * turn, 0.7)

    def flourish(self, canvas: Canvas, sight: Sight, event: Event, share: float) -> None:
        exclaim(canvas, _("thunk!"), event.at, share)


def paperweight(prop: props.Paperweight, easel: Easel) -> Picture:
    return _Paperweight(easel).picture()


class _StretchInk(ItemPicture):
    radius = 700.0
    verb = N_("{use}: long arms")

    def paint_carried(self, canvas: Canvas, sight: Sight, carriage: Carriage) -> None:
        target = carriage.tally - 1
        ready = target != carriage.seat and not sight.mark.amount
        if ready and (head := _head_of(sight, target)) is not None:
            canvas.put(_art("ink-sights"), head, cmath.rect(1, sight.now))

    def flourish(self, canvas: Canvas, sight: Sight, event: Event, share: float) -> None:
        start, drop = sight.poses[0][0], _art("ink-drop")
        span = event.at - start
        for number in range(5):
            if (along := share * 3 + number * 0.14) < 1:
                arch = -abs(span) * 0.6j * along * (1 - along)
                canvas.put(drop, start + span * along + arch, unit(span) or 1)
        for number in range(9):
            way = cmath.rect(1, number * math.tau / 9)
            reach = HEAD_RADIUS + (44 + number % 3 * 14) * math.sqrt(share)
            canvas.put(drop, event.at + way * reach, way * (1.3 - share), fading(share))
        exclaim(canvas, _("stre-e-etch!"), event.at, share)


def stretch_ink(prop: props.StretchInk, easel: Easel) -> Picture:
    return _StretchInk(cut_out("stretch-ink"), easel).picture()


class _Camera(ItemPicture):
    verb = N_("{use}: take a photo")

    def flourish(self, canvas: Canvas, sight: Sight, event: Event, share: float) -> None:
        at, angle = sight.poses[0]
        bulb = at + cmath.rect(1, angle) * (4 - 26j)
        canvas.put(_art("flash"), bulb, cmath.rect(0.7 + share, share), max(0.0, 1 - 2 * share))


def camera(prop: props.Camera, easel: Easel) -> Picture:
    return _Camera(cut_out("camera"), easel).picture()
