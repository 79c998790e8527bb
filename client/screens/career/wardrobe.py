"""The wardrobe: all that can be worn, what earns the rest, and a puppet to try it on."""

import cmath
import math
from functools import cache, partial

from msgspec.structs import replace

from client.input.menu import Command, MenuAction
from client.profiles import rewards
from client.profiles.register import Profile
from client.profiles.rewards import Reward
from client.render import stationery, terrain
from client.render.canvas import ACTOR_BOIL, Canvas
from client.render.colours import BLUE, CARD, GREEN, PENCIL, SEATS, STICKY, WHITE, YELLOW, Pens
from client.render.cosmetics import cosmetic_name, swatch
from client.render.lettering import Font
from client.render.portrait import paint_portrait
from client.render.puppet import Puppet
from client.render.sketch import Drawing, Sketch
from client.screens.kit import stamps
from client.screens.kit.menu import Choice, box_at
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import fitting, heading, highlighted, slip, taped_card, written
from client.session.moment import Figure
from client.words import N_, _
from levels.framing import STAGE, Frame
from levels.polygons import rectangle
from protocol.outfits import SLOTS, Outfit
from protocol.packets import Hand
from protocol.vocabulary import GRIP_WORLD, NO_GRIP, HandPose, SeatState

TITLES = {"head": N_("Heads"), "hat": N_("Hats"), "gloves": N_("Gloves"), "ink": N_("Inks")}
COLUMNS = {"head": 6, "hat": 9, "gloves": 4, "ink": 4}
GRID, GRID_CORNER = 1080 + 640j, 790 + 190j
FIRST_TAB, TAB = 925 + 112j, 270 + 96j
LABEL = 1330 + 922j
MIRROR, MIRROR_AT = 530 + 630j, 475 + 515j
HOLD, ZOOM = 318 + 285j, 3.2  # where the puppet hangs from, and how large it is
PLAYERS, PLAYER = 475 + 895j, 124 + 96j
CHEER_S = 0.9


class WardrobeScreen(Screen):
    name = "wardrobe"
    gathering = True

    def __init__(self, game: Game, place: int | None = None) -> None:
        """For the player in that place at this screen, or else the first."""
        super().__init__(game)
        self._place = min(game.sofa.seated) if place is None else place
        self._slot = next(iter(SLOTS))
        self._puppets: dict[int, Puppet] = {}
        self._worked_by: int | None = None
        self._cheer_s = 0.0

    @property
    def _profile(self) -> Profile:
        return self.game.sofa.at(self._place)

    def command(self, command: Command) -> None:
        """It turns to whoever takes over, so that nobody dresses another by mistake."""
        if command.seat is not None and command.seat != self._worked_by:
            taken_over = self._worked_by is not None or command.seat != min(self.game.sofa.seated)
            self._worked_by = command.seat
            if taken_over:
                self._place = command.seat
        if command.action is MenuAction.PAUSE:
            self.back()
        else:
            super().command(command)

    def refresh(self) -> None:
        slot, seated = self._slot, self.game.sofa.seated
        if self._place not in seated:
            self._place = min(seated)
        things = [
            Choice("", partial(self._wear, it), box_at(at, _cell(slot)), key=it)
            for it, at in _places(slot).items()
        ]
        tabs = [
            Choice("", partial(self._open, it), box_at(FIRST_TAB + TAB.real * at, TAB), key=it)
            for at, it in enumerate(SLOTS)
        ]
        players = [
            Choice("", partial(self._turn_to, place), box_at(at, PLAYER), key=place)
            for place, at in self._players().items()
        ]
        back = Choice(_("Back"), self.back, box_at(475 + 1005j, 240 + 72j))
        fresh = not self.menu.choices
        self.menu.offer([*things, *tabs, *players, back])
        if fresh:
            self.menu.select(self._worn)

    @property
    def _worn(self) -> Reward:
        return Reward(self._slot, getattr(self._profile.outfit, self._slot))

    @property
    def _considered(self) -> Reward:
        chosen = self.menu.chosen
        return chosen if isinstance(chosen, Reward) else self._worn

    def _owns(self, thing: Reward) -> bool:
        return rewards.feats()[thing].done(self._profile.career)

    def _with(self, thing: Reward) -> Outfit:
        outfit = self._profile.outfit
        return replace(outfit, **{thing.kind: thing.id}) if self._owns(thing) else outfit

    def _wear(self, thing: Reward) -> None:
        if self._owns(thing):
            self.game.register.wear(self._profile, self._with(thing))
            self._cheer_s = CHEER_S

    def _open(self, slot: str) -> None:
        self._slot = slot

    def _turn_to(self, place: int) -> None:
        self._place = place

    def _players(self) -> dict[int, complex]:
        seated = sorted(self.game.sofa.seated)
        middle = (len(seated) - 1) / 2
        places = {it: PLAYERS + PLAYER.real * (at - middle) for at, it in enumerate(seated)}
        return places if len(seated) > 1 else {}

    def _seat(self, place: int) -> int:
        return self.game.session.seats.get(place, place)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(stamps.punch_holes() + _mirror())
        canvas.put(heading(_("Wardrobe"), 116, 520), 470 + 92j, cmath.rect(1, -0.03))
        name = fitting(self._profile.name, 64, MIRROR.real - 50, BLUE, Font.HEADING)
        canvas.put(name, MIRROR_AT + 262j)
        self._paint_tabs(canvas)
        for choice in self.menu.choices:
            if isinstance(choice.key, Reward):
                self._paint_thing(canvas, choice.key, choice.box.centre)
        self._paint_label(canvas, self._considered)
        self._paint_players(canvas)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, LABEL.real + 1040j)
        self._paint_puppet(canvas, now, seconds)

    def _paint_tabs(self, canvas: Canvas) -> None:
        for place, (slot, ids) in enumerate(SLOTS.items()):
            at = FIRST_TAB + TAB.real * place + 12j * (slot == self._slot)
            canvas.put(slip(TAB - 18, STICKY if slot == self._slot else CARD), at)
            if self.menu.chosen == slot:
                canvas.put(slip(TAB - 18, YELLOW), at)
            canvas.put(written(_(TITLES[slot]), 52, font=Font.HEADING, width=230), at - 14j)
            owned = sum(self._owns(Reward(slot, id_)) for id_ in ids)
            tally = _("{done} of {all}").format(done=owned, all=len(ids))
            canvas.put(written(tally, 25, PENCIL), at + 28j)

    def _paint_thing(self, canvas: Canvas, thing: Reward, at: complex) -> None:
        size, chosen = _cell(thing.kind) - 14 - 14j, self.menu.chosen == thing
        picture = swatch(thing.kind, thing.id, self._seat(self._place))
        scale = min(size.real / 84, size.imag / 104) * (1.1 if chosen else 1)
        if chosen:
            canvas.put(slip(size + 14 + 14j, YELLOW), at)
        if self._owns(thing):
            canvas.put(slip(size, WHITE), at)
        else:
            canvas.put(_blank(size), at)
            picture = stamps.pencilled(picture)
        canvas.put(picture, at + 5j * scale, scale)
        if thing == self._worn:
            canvas.put(stamps.tick(), at + size.conjugate() / 2 - 12 + 12j, 0.62)

    def _paint_label(self, canvas: Canvas, thing: Reward) -> None:
        feat, career, left = rewards.feats()[thing], self._profile.career, LABEL - 500
        canvas.put(taped_card(1066 + 144j, STICKY), LABEL)
        name = fitting(cosmetic_name(*thing), 66, 680, font=Font.HEADING, align=0)
        canvas.put(name, left - 18j)
        canvas.put(fitting(feat.text, 34, 680, PENCIL, align=0), left + 38j)
        if self._owns(thing):
            state = _("Wearing it") if thing == self._worn else _("Yours to wear")
            canvas.put(written(state, 54, GREEN, Font.HEADING, width=280), LABEL + 360)
        else:
            so_far = feat.so_far(career)
            tally = _("{done} of {all}").format(done=so_far, all=feat.target)
            canvas.put(written(tally, 48, BLUE, Font.HEADING, width=280), LABEL + 360 - 18j)
            stamps.paint_bar(canvas, LABEL + 360 + 34j, 270, so_far / feat.target)

    def _paint_players(self, canvas: Canvas) -> None:
        players, seated = self._players(), self.game.sofa.seated
        for place, at in players.items():
            if self.menu.chosen == place:
                canvas.put(highlighted(PLAYER - 20), at)
            if place == self._place:
                canvas.put(slip(PLAYER - 24, SEATS[self._seat(place)].toward(WHITE, 0.75)), at)
            paint_portrait(canvas, self._seat(place), "calm", seated[place].outfit, at + 6j, 1)
        if not players:
            hint = _("A friend presses a button on their pad to join")
            canvas.put(written(hint, 28, PENCIL, width=MIRROR.real), PLAYERS - 10j)

    def _paint_puppet(self, canvas: Canvas, now: float, seconds: float) -> None:
        self._cheer_s -= seconds
        figure = _dangling(self._seat(self._place), now, self._cheer_s > 0)
        if figure.seat not in self._puppets:
            self._puppets[figure.seat] = Puppet(figure, -math.inf)
        puppet = self._puppets[figure.seat]
        puppet.outfit = self._with(self._considered)
        canvas.look(Frame((STAGE / 2 - HOLD) / ZOOM, ZOOM), ACTOR_BOIL / 2)
        puppet.paint(canvas, figure, now, seconds)
        puppet.paint_fists(canvas)


def _dangling(seat: int, now: float, cheering: bool) -> Figure:
    """By one hand, and waving the other. It leans well out, to keep its hat clear of its arm."""
    head = cmath.rect(98, 1.2 + 0.07 * math.sin(now * 1.9))
    wave = head + cmath.rect(68, -0.45 + 0.25 * math.sin(now * (12 if cheering else 3)))
    hands = Hand(0j, GRIP_WORLD, 0.05, HandPose.FIST), Hand(wave, NO_GRIP, 0, HandPose.OPEN)
    return Figure(seat, SeatState.ALIVE, cheering, head, 0j, hands)


def _cell(slot: str) -> complex:
    return complex(GRID.real / COLUMNS[slot], GRID.imag / -(-len(SLOTS[slot]) // COLUMNS[slot]))


@cache
def _places(slot: str) -> dict[Reward, complex]:
    cell, places = _cell(slot), {}
    for number, id_ in enumerate(SLOTS[slot]):
        row, column = divmod(number, COLUMNS[slot])
        corner = GRID_CORNER + complex(cell.real * column, cell.imag * row)
        places[Reward(slot, id_)] = corner + cell / 2
    return places


@cache
def _blank(size: complex) -> Drawing:
    """Where a thing will be stuck in."""
    sketch, corners = Sketch("blank"), stationery.centred(0j, size)
    sketch.fill(corners, Pens().paper)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        dashes = sketch.steps(abs(end - start), 20)
        step = (end - start) / dashes
        for dash in range(dashes):
            sketch.line(start + step * dash, start + step * (dash + 0.5), PENCIL.faded(0.7), 2.2)
    return sketch.done()


@cache
def _mirror() -> Drawing:
    sketch = Sketch("mirror")
    stationery.card(sketch, MIRROR_AT, MIRROR, -0.008, WHITE)
    sketch.disc(MIRROR_AT + 30j, 205 + 190j, YELLOW.faded(0.22))
    terrain.block(sketch, rectangle(195 + 236j, 560 + 44j), "paper", Pens())
    stationery.tape(sketch, MIRROR_AT + MIRROR / 2 - 22 - 18j, -0.75, 120)
    return sketch.done()
