"""The Scrapbook: a page for each world, one of achievements, and the photos."""

import cmath
from collections.abc import Hashable
from functools import partial

from client.input.menu import DIRECTIONS, Command
from client.profiles.register import Profile
from client.render.canvas import SCREEN, WORLD_BOIL, Canvas
from client.render.colours import BLUE, CARD, STICKY, YELLOW, Pens
from client.render.lettering import Font
from client.render.papers import PAPERS
from client.render.portrait import paint_portrait
from client.screens.career.awards_page import paint_awards
from client.screens.career.boards import BoardsScreen
from client.screens.career.photos_page import PhotosPage
from client.screens.career.world_page import WorldPage
from client.screens.choosing.campaign import shipped
from client.screens.kit import stamps
from client.screens.kit.menu import Choice, box_at
from client.screens.kit.screen import MARGIN_X, Game, Screen
from client.screens.kit.writing import fitting, heading, slip, written
from client.words import N_, _
from levels import worlds
from levels.polygons import Box

AWARDS, PHOTOS = N_("Achievements"), N_("Photos")
TABS: dict[Hashable, Box] = {
    **{world: box_at(605 + 92 * world + 84j, 92 + 84j) for world in worlds.WORLDS},
    AWARDS: box_at(1527 + 84j, 280 + 84j),
    PHOTOS: box_at(1767 + 84j, 200 + 84j),
}
FOOT = 1030j
OWNER = 1560 + FOOT


class ScrapbookScreen(Screen):
    name = "scrapbook"

    def __init__(self, game: Game, world: int = worlds.WORLDS[0]) -> None:
        super().__init__(game)
        self._place = min(game.sofa.seated)
        self._page: Hashable = world
        self._world = WorldPage(world)
        self.photos = PhotosPage()

    @property
    def _profile(self) -> Profile:
        return self.game.sofa.at(self._place)

    def command(self, command: Command) -> None:
        from_below = self.menu.chosen not in TABS
        super().command(command)
        if from_below and command.action in DIRECTIONS and self.menu.chosen in TABS:
            self.menu.select(self._page)  # the nearest tab would turn to some other page

    def refresh(self) -> None:
        if self.menu.chosen in TABS:
            self._turn_to(self.menu.chosen)
        choices = [Choice("", partial(self._turn_to, it), box, key=it) for it, box in TABS.items()]
        choices.append(Choice(_("Back"), self.back, box_at(300 + FOOT, 170 + 60j)))
        choices.append(Choice(_("Boards"), self._open_boards, box_at(495 + FOOT, 220 + 60j)))
        if len(self.game.sofa.seated) > 1:
            swap = box_at(1175 + FOOT, 240 + 60j)
            choices.append(Choice(_("Next player"), self._pass_on, swap))
        if self._page == PHOTOS:
            choices += self.photos.choices()
        self.menu.offer(choices)
        if self.menu.chosen in TABS:
            self.menu.select(self._page)

    def _turn_to(self, page: Hashable) -> None:
        self._page = page
        if isinstance(page, int) and page != self._world.world:
            self._world = WorldPage(page)

    def _open_boards(self) -> None:
        first = shipped(worlds.ids_in(self._world.world)[0])
        self.game.cover(BoardsScreen(self.game, first))

    def _pass_on(self) -> None:
        places = sorted(self.game.sofa.seated)
        self._place = next((it for it in places if it > self._place), places[0])

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        profile, page = self._profile, self._page
        if isinstance(page, int):
            canvas.look(SCREEN, WORLD_BOIL)
            paper = Pens.of(shipped(worlds.ids_in(page)[0]).palette).paper
            canvas.lay_paper(paper, MARGIN_X, PAPERS[page])
            self._world.paint(canvas, profile.career, self._place)
        else:
            self.lay_page(canvas)
            canvas.put(stamps.punch_holes())
            if page == AWARDS:
                paint_awards(canvas, profile.career)
            else:
                self.photos.paint(canvas)
        canvas.put(slip(420 + 116j), 410 + 82j, cmath.rect(1, -0.02))
        canvas.put(heading(_("Scrapbook"), 88, 380), 410 + 79j, cmath.rect(1, -0.02))
        self._paint_tabs(canvas)
        canvas.put(slip(1670 + 62j), 1035 + FOOT)
        paint_portrait(canvas, self._place, "calm", profile.outfit, OWNER + 255, 0.95)
        canvas.put(fitting(profile.name, 48, 430, BLUE, Font.HEADING, 1), OWNER + 195)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 830 + FOOT, width=430)

    def _paint_tabs(self, canvas: Canvas) -> None:
        for page, box in TABS.items():
            colour = YELLOW if self.menu.chosen == page else STICKY if page == self._page else CARD
            at = box.centre + 12j * (page == self._page)
            canvas.put(slip(box.size - 12, colour), at)
            label = _(page) if isinstance(page, str) else str(page)
            canvas.put(written(label, 52, font=Font.HEADING, width=box.size.real - 36), at)
