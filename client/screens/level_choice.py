"""The level choice: a card for each of the game's levels, and the way to the player's own."""

import cmath
from functools import partial

from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.screens.level_card import CARD, level_card
from client.screens.menu import Choice, Menu, box_at
from client.screens.own_levels import OwnLevelsScreen
from client.screens.screen import Game, Screen
from client.screens.writing import heading, highlighted
from client.words import _
from levels import loader
from levels.schema import Level

FIRST_CARD = 470 + 540j
CARD_STEP = 560.0
DOODLES = {"gull": 1560 + 326j, "star": 1500 + 150j, "crab": 1620 + 940j, "anchor": 400 + 960j}


class LevelChoiceScreen(Screen):
    name = "levels"

    def __init__(self, game: Game, selected: str | None, custom: Level | None) -> None:
        super().__init__(game)
        ids = loader.shipped_ids()
        self._in_room = game.room is not None
        self._levels = [loader.load(id_) for id_ in ids]
        cards = [
            Choice("", partial(self._pick, level), box_at(FIRST_CARD + CARD_STEP * place, CARD))
            for place, level in enumerate(self._levels)
        ]
        back = Choice(_("Back"), self.back, box_at(1030 + 900j, 300 + 84j))
        own = Choice(
            _("Your levels"),
            lambda: game.cover(OwnLevelsScreen(game, self._pick, custom)),
            box_at(1030 + 822j, 400 + 64j),
        )
        self.menu = Menu([*cards, own, back], ids.index(selected) if selected in ids else 0)

    def back(self) -> None:
        self.game.uncover()

    def refresh(self) -> None:
        if self._in_room and not (self.game.room and self.game.leading):
            self.back()

    def _pick(self, level: Level) -> None:
        if self._in_room and self.game.session.run is None:  # a lobby waits until all are ready
            self.game.session.online.choose(level)
            self.back()
        else:
            self.game.to_level(level)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        world = f"bums.world.{self._levels[0].world}.name"
        canvas.put(heading(_(world), 128, 900), 1030 + 150j, cmath.rect(1, -0.02))
        for name, at in DOODLES.items():
            canvas.put(drawing("doodles", name, Pens()), at)
        for place, level in enumerate(self._levels):
            chosen = place == self.menu.selected
            centre = self.menu.choices[place].box.centre
            turn = cmath.rect(1.06, 0) if chosen else cmath.rect(0.96, 0.025 * (-1) ** place)
            if chosen:
                canvas.put(highlighted(CARD * 1.06 + 26 + 46j), centre)
            canvas.put(level_card(level), centre, turn)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 1030 + 1010j)


def first_level() -> Level:
    return loader.load(loader.shipped_ids()[0])
