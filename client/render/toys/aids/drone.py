"""The rescue drone, its perch, and the thought of it that comes to a stranded player."""

import cmath
from functools import cache, lru_cache

from client.render import lettering, stationery
from client.render.canvas import Canvas
from client.render.colours import INK, STICKY, Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch
from client.render.spring import pop
from client.render.toys.picture import Easel, Picture, Sight
from client.words import _
from levels import props
from levels.gaits import DASH, LADEN
from levels.strikes import SNATCH
from protocol.vocabulary import Condition, Mode

ROTORS = (-52 - 30j, 52 - 30j)  # px from its middle
HINGE = 12 + 20j  # of the right claw
CLAW_FOLDED, CLAW_WIDE = 0.55, -1.1  # rad; at 0 it fits a head
EXTENT = 150.0  # px, with its perch and its snores
SNORE_S = 2.4
THOUGHT = 84 - 102j  # px from a head to the middle of its bubble
THOUGHT_POP_S = 0.3
CAPTION_S = 8.0  # then only the bubble stays, as someone may be holding a door on purpose
CAPTION_SIZE = 30.0  # px

_STRANDED = int(Condition.STRANDED)
_FACES = {Mode.REST: "drone-ready", Mode.DONE: "drone-ready", Mode.RECOVERING: "drone-asleep"}


def drone(prop: props.RescueDrone, easel: Easel) -> Picture:
    home, tilt, snore = prop.at.xy, cmath.rect(1, prop.angle), drawing("aids", "snore", easel.pens)
    toys = easel.layout.toys
    fleet = [number for number, toy in enumerate(toys) if isinstance(toy, props.RescueDrone)]
    prompt = _Prompt(fleet) if fleet[0] == easel.number else None

    def under(canvas: Canvas, sight: Sight) -> None:
        if not sight.view.grown(EXTENT).holds(home):
            return
        canvas.put(_part("perch"), home, tilt)
        if sight.mark.mode in (Mode.REST, Mode.RECOVERING):
            canvas.put(_perched(_FACES[sight.mark.mode]), home, tilt)
        if sight.mark.mode == Mode.RECOVERING:
            _paint_battery(canvas, home - 68j * tilt, tilt, sight.mark.amount)
            for late in (0.0, 0.5):
                risen = (sight.now / SNORE_S + late) % 1
                at = home + (48 - 48j + (30 - 44j) * risen) * tilt
                canvas.put(snore, at, tilt * (0.6 + risen), min(1.0, 3 * (1 - risen)))

    def over(canvas: Canvas, sight: Sight) -> None:
        if sight.mark.mode not in (Mode.REST, Mode.RECOVERING):
            _paint_flying(canvas, sight)
        if prompt:
            prompt.paint(canvas, sight)

    return Picture(under=under, over=over)


class _Prompt:
    def __init__(self, fleet: list[int]) -> None:
        self._fleet = fleet
        self._since: dict[int, float] = {}

    def paint(self, canvas: Canvas, sight: Sight) -> None:
        stranded = [figure for figure in sight.scene.figures if figure.condition & _STRANDED]
        if not stranded:
            self._since.clear()
            return
        marks = [mark for number in self._fleet if (mark := sight.scene.marks.get(number))]
        ready = len(marks) < len(self._fleet)
        charge = max((it.amount for it in marks if it.mode == Mode.RECOVERING), default=0.0)
        called = {it.detail for it in marks if it.mode in (Mode.ON, Mode.WARNING)}
        self._since = {it.seat: self._since.get(it.seat, sight.now) for it in stranded}
        for figure in stranded:
            if figure.seat in called:
                continue
            age = sight.now - self._since[figure.seat]
            turn = (0.6 + 0.4 * pop(age / THOUGHT_POP_S)) / canvas.frame.turn
            middle = figure.head + THOUGHT * turn
            canvas.put(_part("thought"), figure.head, turn)
            if not ready:
                _paint_battery(canvas, middle, turn * 1.3, charge)
                continue
            canvas.put(_perched("drone-ready"), middle + 4j * turn, turn * 0.6)
            if age < CAPTION_S and (key := sight.scene.use_keys.get(figure.seat)):
                canvas.put(_caption(key), middle - 66j * turn, turn, min(1.0, CAPTION_S - age))


def _part(name: str) -> Drawing:
    """It is cut from white paper, so its ink is dark on any page."""
    return drawing("aids", name, Pens())


@cache
def _perched(face: str) -> Drawing:
    sketch = Sketch("rotors")
    for hub in ROTORS:
        sketch.disc(hub, 27 + 4.5j, Pens().pale)
        sketch.ring(hub, 27 + 4.5j, INK, 2)
    return _part("drone") + _part(face) + sketch.done()


@lru_cache(maxsize=8)
def _caption(key: str) -> Drawing:
    sketch, text = Sketch("caption"), _("Stuck? {key} calls the drone").format(key=key)
    size = lettering.enlarged(CAPTION_SIZE)
    width = lettering.measure(text, size)
    stationery.card(sketch, 0j, complex(width + 30, 46), -0.02, STICKY)
    sketch.text(text, 0j, size, INK, angle=-0.02)
    return sketch.done()


def _paint_flying(canvas: Canvas, sight: Sight) -> None:
    (at, angle), mode = sight.poses[0], sight.mark.mode
    flight, claw = (LADEN, 0.0) if mode == Mode.CARRIED else (DASH, CLAW_FOLDED)
    if mode == Mode.WARNING:
        tick, flight = sight.mark.amount * SNATCH.ticks, LADEN
        opened = min(1.0, tick / SNATCH.wind_up)
        claw = CLAW_FOLDED + (CLAW_WIDE - CLAW_FOLDED) * opened if tick < SNATCH.contact else 0.0
    turn = cmath.rect(1, angle)
    at -= 1j * turn * flight.rise(sight.scene.seconds)
    for side in (1, -1):
        _paint_claw(canvas, at, turn, side, claw)
    for name in ("wash", "drone", _FACES.get(mode, "drone-keen")):
        canvas.put(_part(name), at, turn)
    for late, hub in enumerate(ROTORS):
        blade = flight.blade(sight.scene.seconds + late / 25)
        across, mirror = turn * (1 + blade) / 2, turn * (blade - 1) / 2
        canvas.put(_part("rotor"), at + hub * turn, across, skew=mirror)


def _paint_claw(canvas: Canvas, at: complex, turn: complex, side: int, angle: float) -> None:
    hinge = at + complex(side * HINGE.real, HINGE.imag) * turn
    swung = turn * cmath.rect(1, side * angle)
    canvas.put(_part("claw"), hinge, swung * (side > 0), skew=-swung * (side < 0))


def _paint_battery(canvas: Canvas, at: complex, turn: complex, charge: float) -> None:
    canvas.put(_part("battery"), at, turn)
    across, mirror = turn * (1 + charge) / 2, turn * (charge - 1) / 2
    canvas.put(_part("charge"), at - 22 * turn, across, skew=mirror)
