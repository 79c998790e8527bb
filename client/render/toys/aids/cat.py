"""Inkblot, on the desk behind the sheet. Its top edge sags into view under her weight."""

import cmath
import math
from functools import cache

from client.render.canvas import Canvas
from client.render.colours import BROWN, INK, SHADOW, WHITE, WOOD, Colour, Pens
from client.render.drawings import drawing
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, stroke_mark, through
from client.render.toys.picture import Easel, Picture, Sight
from levels import strikes, toys
from levels.easing import eased
from levels.gaits import FOOTFALLS, STROLL
from levels.polygons import Box, unit
from levels.strikes import SAG_TICKS, SWAT
from protocol.packets import Event, Mark
from protocol.vocabulary import TICK_RATE, EventKind, Mode, limit

# Places are in px on the stage, from the middle of its top edge.
FUR, FAR_FUR = Colour.of("#262a36"), Colour.of("#434a5e")
HEIGHT = 100.0  # at the shoulder
LEDGE = 205.0  # how far the edge sags for her stroll
STROLL_LENGTH = STROLL.speed * strikes.STROLL_TICKS / TICK_RATE  # heights
STOP = -110.0  # where she halts: her paw is then over the middle of the view
HIND, FORE, HEAD, TAIL = -48 - 68j, 44 - 68j, 82 - 112j, -66 - 88j  # from the ground under her
SHIN, LEG_WIDTH = 40.0, 28.0  # each half of a leg, and its top
RAISED = 172 - 128j  # the paw at the top of its wind-up
PAW_GROWTH = 3.6  # times its size, as it nears the players
PAW_RANGE = Box(-800, 330, 800, 1000)  # it stays in view, wherever they are
PEEKS = (  # as her interest mounts: how far the edge sags, how much she shows, and her eyes
    (64.0, 0.85, "cat-dozing"),
    (92.0, 1.1, "cat-bored"),
    (122.0, 1.4, "cat-rapt"),
)
LATEST_TICKS = 20  # that a snapshot's news of her can lag the picture

_LENGTHS = {
    Mode.ON: strikes.PEEK_TICKS,
    Mode.BUSY: strikes.STROLL_TICKS,
    Mode.WARNING: SWAT.ticks,
    Mode.RECOVERING: strikes.EXIT_TICKS,
}


def cat(toy: toys.Cat, easel: Easel) -> Picture:
    inkblot = _Inkblot()
    return Picture(over=inkblot.paint, hear=inkblot.hear)


class _Inkblot:
    def __init__(self) -> None:
        self._began = -math.inf  # the tick at which this act did
        self._target = 540j
        self._batted: dict[int, complex] = {}  # where each was, for the paw to follow through

    def hear(self, event: Event, now: float) -> None:
        if event.kind == EventKind.SWAT:
            self._batted[event.seat] = event.at

    def paint(self, canvas: Canvas, sight: Sight) -> None:
        mark = sight.mark
        if mark.mode not in _LENGTHS:
            return
        tick, (top, turn) = self._tick(mark, sight.scene.seconds), canvas.pinned(0.5)
        if mark.mode != Mode.WARNING:
            self._batted.clear()
        heads = list(self._batted.values()) or [
            figure.head
            for figure in sight.scene.figures
            if mark.mode == Mode.ON or mark.detail >> figure.seat & 1
        ]
        if heads:
            self._target = PAW_RANGE.nearest((sum(heads) / len(heads) - top) / turn)
        pen = _Pen(canvas, top, turn)
        if mark.mode == Mode.ON:
            _peek(pen, mark.detail, tick, self._target)
        else:
            _visit(pen, mark.mode, tick, self._target, sight.scene.seconds)

    def _tick(self, mark: Mark, seconds: float) -> float:
        """Into the act, by the clock: a mark moves on only with each snapshot."""
        length, clock = _LENGTHS[mark.mode], seconds * TICK_RATE
        began = clock - mark.amount * length
        if not 0 <= began - self._began <= LATEST_TICKS:
            self._began = began
        return min(length, clock - self._began)


class _Pen:
    """Draws on the stage, however the page is turned and zoomed."""

    def __init__(self, canvas: Canvas, origin: complex, turn: complex) -> None:
        self._canvas, self._origin, self._turn = canvas, origin, turn

    def put(self, picture: Drawing, at: complex = 0j, turn: complex = 1) -> None:
        self._canvas.put(picture, self._origin + at * self._turn, turn * self._turn)

    def moved(self, to: complex) -> "_Pen":
        return _Pen(self._canvas, self._origin + to * self._turn, self._turn)


def _peek(pen: _Pen, interest: int, tick: float, target: complex) -> None:
    depth, size, eyes = PEEKS[interest * (len(PEEKS) - 1) // 255]
    shown = eased(tick / SAG_TICKS) * eased((strikes.PEEK_TICKS - tick) / SAG_TICKS)
    pen = pen.moved(1j * (depth * shown - 30 * (1 - shown)))
    pen.put(_sag(110.0, depth))
    _paint_head(pen, -27j * size, cmath.rect(size, 0.08 * math.sin(tick / 25)), eyes, target)
    for side in (-1, 1) if eyes != "cat-dozing" else ():
        pen.put(_part("cat-foot"), (side * 46 - 3) * size + 10j, size)


def _visit(pen: _Pen, mode: Mode, tick: float, target: complex, seconds: float) -> None:
    walked, shown, eyes, lunge = STROLL_LENGTH, 1.0, "cat-bored", 0.0
    if mode == Mode.BUSY:
        walked *= 1 - (1 - tick / strikes.STROLL_TICKS) ** 1.4  # she slows to a halt
        shown = eased(tick / SAG_TICKS)
    elif mode == Mode.RECOVERING:
        walked += STROLL.speed * tick / TICK_RATE * eased(tick / SAG_TICKS)
        shown, eyes = eased((strikes.EXIT_TICKS - tick) / SAG_TICKS), "cat-dozing"
    else:
        lunge = SWAT.body(tick)
        eyes = "cat-rapt" if tick < SWAT.contact + SWAT.follow_through else eyes
    edge = 1j * (LEDGE * shown - 30 * (1 - shown))
    pen.put(_sag(STROLL_LENGTH * HEIGHT / 2 + 190, LEDGE), edge + STOP - HEIGHT * 1.5)
    ground = edge + STOP + (walked - STROLL_LENGTH) * HEIGHT
    pen, target = pen.moved(ground), target - ground

    shift = (14 + 12j) * lunge - 1j * HEIGHT * STROLL.rise(walked)
    hips = (HIND, FORE, HIND, FORE)
    legs = [
        (hip + shift, hip.real + HEIGHT * STROLL.foot(walked, footfall))
        for hip, footfall in zip(hips, FOOTFALLS, strict=True)
    ]
    for hip, foot in legs[2:]:
        _paint_leg(pen, hip, foot, FAR_FUR)
    swish = 26 * math.sin(seconds * (9 if mode == Mode.WARNING else 2.5))
    tail = (0j, -52 - 4j, -8 - 66j + swish / 2, -44 - 88j + swish)
    pen.put(stroke_mark(tail, FUR, (17, 12)), TAIL + shift)
    pen.put(_part("cat-body"), shift)
    _paint_leg(pen, *legs[0], FUR)
    if mode == Mode.WARNING:
        _paint_swat(pen, *legs[1], target, tick)
    else:
        _paint_leg(pen, *legs[1], FUR)
    _paint_head(pen, HEAD + shift * 1.8, cmath.rect(1, 0.3 * lunge), eyes, target)


def _paint_head(pen: _Pen, at: complex, turn: complex, eyes: str, target: complex) -> None:
    for name in ("cat-head", eyes):
        pen.put(_part(name), at, turn)
    if eyes != "cat-dozing":
        gaze = unit(target - at) * 3
        pen.put(_part(f"{eyes}-pupils"), at + complex(gaze.real, gaze.imag / 2) * turn, turn)


def _paint_leg(pen: _Pen, hip: complex, foot: complex, fur: Colour) -> None:
    ankle = foot - 9j
    spare = math.sqrt(max(0.0, SHIN**2 - abs(ankle - hip) ** 2 / 4))
    knee = (hip + ankle) / 2 + unit(ankle - hip) * 0.7j * spare
    pen.put(stroke_mark((hip, knee, knee, ankle), fur, (LEG_WIDTH, 14)))
    pen.put(_part("cat-foot"), foot)


def _paint_swat(pen: _Pen, shoulder: complex, rest: complex, target: complex, tick: float) -> None:
    """The leg is as long as it needs to be. It swings out ahead of her, and comes in sideways."""
    reach = SWAT.reach(tick)
    if tick < SWAT.wind_up:
        paw, near = rest + (RAISED - rest) * reach / SWAT.drawn_back, 0.0
    elif tick < SWAT.contact + SWAT.follow_through:
        near = (reach - SWAT.drawn_back) / (1 - SWAT.drawn_back)
        paw = _on_the_arc(target, near)
    else:
        near = reach / SWAT.carried_to
        end = _on_the_arc(target, (SWAT.carried_to - SWAT.drawn_back) / (1 - SWAT.drawn_back))
        paw = rest + (end - rest) * near
    size = 0.7 + (PAW_GROWTH - 0.7) * min(1.0, near) + 0.5 * min(1.0, -min(0.0, reach) * 4)
    span = paw - shoulder
    bow = limit(span * -0.22j, 130) * (1 if near else -1)
    bones = through([shoulder, shoulder + span / 2 + bow, paw])
    wrist = 25 * size
    widths = [(LEG_WIDTH, (LEG_WIDTH + wrist) / 2), ((LEG_WIDTH + wrist) / 2, wrist)]
    for colour, edge in ((WHITE, 8 * min(1.0, near)), (FUR, 0.0)):  # it must show on black paper
        for bone, (first, last) in zip(bones, widths, strict=True):
            pen.put(stroke_mark(bone, colour, (first + edge * (bone is bones[1]), last + edge)))
    pen.put(_part("cat-paw"), paw, (unit(span / 2 - bow) or 1) * size)


def _on_the_arc(target: complex, share: float) -> complex:
    """From the raised paw at 0 to the target at 1, and on past it."""
    handle = target + 330 + 40j
    return (1 - share) ** 2 * RAISED + 2 * share * (1 - share) * handle + share**2 * target


def _part(name: str) -> Drawing:
    return drawing("aids", name, Pens())


@cache
def _sag(half_width: float, depth: float) -> Drawing:
    """The desk that shows above the sheet's edge, which is level at the origin."""
    sketch, run = Sketch("sag"), depth * 1.1
    slope = [
        complex(half_width + run * step / 8, -(depth + 8) * eased(step / 8)) for step in range(9)
    ]
    edge = [-point.conjugate() for point in reversed(slope)] + slope
    sketch.fill(edge, WOOD, Pattern.MARKER)
    for height in range(22, int(depth), 31):
        reach = half_width + run * height / depth * 0.5
        start = sketch.luck.uniform(-reach, 0) - height * 1j
        sketch.line(start, start + sketch.luck.uniform(0.5, 1) * reach, BROWN.faded(0.5), 2, 0.4)
    sketch.stroke(through([point - 5j for point in edge]), SHADOW, 10)
    sketch.stroke(through([point + 4j for point in edge]), WHITE, 8)
    sketch.stroke(through(edge), INK, 3)
    return sketch.done()
