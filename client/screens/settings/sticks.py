"""The page of a pad's dead zone, its reach and its make, with a live picture of both sticks."""

from functools import cache, lru_cache, partial

from client.input.bindings import DEAD_ZONES, SATURATIONS
from client.input.brands import BRANDS
from client.render.canvas import Canvas
from client.render.colours import BLUE, GREEN, INK, PENCIL, RED, WHITE, Colour
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.screens.kit.screen import Game
from client.screens.kit.writing import heading, paragraph, slip, written
from client.screens.settings import devices
from client.screens.settings.devices import Remappable
from client.screens.settings.form import Dial, Form, Row, percentages
from client.words import _
from protocol.vocabulary import limit

CARD, CARD_SIZE = 1020 + 566j, 1600 + 790j
STICKS_AT, RADIUS = (520 + 665j, 1520 + 665j), 140.0
LEGEND, LEGEND_STEP = 800 + 590j, 54j


class SticksScreen(Form):
    name = "sticks"
    gathering = testing_sticks = True
    first_row, row_size = 1020 + 230j, 1480 + 72j

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._shown = devices.in_hand(game)

    def _show(self, device: Remappable) -> None:
        self._shown = device

    def rows(self) -> list[Row]:
        pads = devices.pads(self.game)
        if self._shown not in pads:
            self._shown = pads[0] if pads else devices.everything(self.game)[0]
        shown, scheme = self._shown, self._shown.scheme
        if shown.pad is None:
            return []
        makes = {"": _("Automatic: {make}").format(make=_(shown.pad.recognised.title))}
        makes |= {name: _(brand.title) for name, brand in BRANDS.items()}

        def slider(field: str, ends: tuple[float, float]) -> Dial:
            value = getattr(scheme, field)
            return Dial(percentages(*ends, step=1), value, partial(shown.tune, field), slides=True)

        return [
            Row(
                _("Pad"),
                _("Here the D-pad works the menu, so that the sticks are free to try."),
                Dial({it: it.title for it in pads}, shown, self._show),
            ),
            Row(
                _("Dead zone"),
                _("Let go of the sticks, and widen it until both dots rest inside."),
                slider("dead_zone", DEAD_ZONES),
            ),
            Row(
                _("Full stretch at"),
                _("Roll a stick round its rim, and lower it until the dot stays outside."),
                slider("saturation", SATURATIONS),
            ),
            Row(
                _("Button names"),
                _("What prompts and notes call this pad's buttons."),
                Dial(makes, scheme.brand, partial(shown.tune, "brand")),
            ),
        ]

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(heading(_("Sticks and button names"), 96, 1300), 1020 + 78j)
        canvas.put(slip(CARD_SIZE), CARD)
        if pad := self._shown.pad:
            scheme = self._shown.scheme
            for at, (stick, position) in zip(STICKS_AT, pad.sticks.items(), strict=True):
                canvas.put(_gate(scheme.dead_zone, scheme.saturation), at)
                aim = straight(at, at + RADIUS * pad.aim(stick) + 0.5)
                canvas.put(stroke_mark(aim, BLUE, (8, 8)))
                canvas.put(_dot(INK), at + RADIUS * limit(position))
                name = written(pad.brand.name(stick), 34, PENCIL, width=400)
                canvas.put(name, at + 1j * (RADIUS + 34))
            legend = {INK: _("Where the stick is"), BLUE: _("How far your arm reaches")}
            legend |= {RED: _("Dead zone"), GREEN: _("Full stretch")}
            for row, (ink, words) in enumerate(legend.items()):
                at = LEGEND + LEGEND_STEP * row
                canvas.put(_dot(ink), at)
                canvas.put(written(words, 34, align=0, width=480), at + 34)
        else:
            canvas.put(paragraph(_("Plug a pad in, and it will appear here."), 52, 1300), CARD)
        self.paint_form(canvas, now)


@lru_cache(maxsize=4)
def _gate(dead_zone: float, saturation: float) -> Drawing:
    sketch, rim = Sketch("gate"), RADIUS * (1 + 1j)
    sketch.disc(0j, rim, GREEN.toward(WHITE, 0.7), Pattern.MARKER)
    sketch.disc(0j, rim * saturation, WHITE)
    sketch.disc(0j, rim * dead_zone, RED.toward(WHITE, 0.65), Pattern.MARKER)
    for share, ink in ((1.0, INK), (saturation, GREEN), (dead_zone, RED)):
        sketch.ring(0j, rim * share, ink)
    return sketch.done()


@cache
def _dot(colour: Colour) -> Drawing:
    sketch = Sketch()
    sketch.disc(0j, 11 + 11j, colour)
    return sketch.done()
