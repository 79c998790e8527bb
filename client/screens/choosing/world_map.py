"""The world map: a page for each world, on its own paper, with a card for each level."""

import cmath
from functools import cache, partial
from itertools import pairwise

from client.input.menu import Command, MenuAction
from client.input.modifiers import Held
from client.profiles.career import Standing
from client.render import stationery
from client.render.canvas import SCREEN, WORLD_BOIL, Canvas
from client.render.colours import PENCIL, RED, STICKY, YELLOW, Pens
from client.render.lettering import Font
from client.render.papers import PAPERS
from client.render.sketch import Drawing, Sketch
from client.screens.career.boards import BoardsScreen
from client.screens.career.scrapbook import ScrapbookScreen
from client.screens.career.tallies import paint_tallies
from client.screens.career.wardrobe import WardrobeScreen
from client.screens.choosing.campaign import shipped, world_name
from client.screens.choosing.company_card import CompanyCard
from client.screens.choosing.daily_card import DailyCard, twist_name
from client.screens.choosing.level_card import CARD, level_card
from client.screens.choosing.level_notes import LevelNotes
from client.screens.choosing.own_levels import OwnLevelsScreen
from client.screens.kit import stamps
from client.screens.kit.menu import Choice, Entry, box_at, column
from client.screens.kit.screen import MARGIN_X, Game, Screen
from client.screens.kit.writing import fitting, highlighted, paragraph, slip, taped_card, written
from client.words import _, ngettext
from levels import daily, worlds
from levels.schema import Level
from levels.worlds import WORLDS

TAB, FIRST_TAB = 330 + 88j, 205 + 105j
TAB_STEP = 96j
SCALE = 0.6  # of a level's card
FIRST_CARD, CARD_STEP = 580 + 300j, 345 + 285j
HEADING, NOTES = 925 + 100j, 1685 + 522j
TALLIES, DAILY, PARTY = 1685 + 82j, 1685 + 944j, 1685 + 1036j
WAYS_OUT, WAY_OUT = 205 + 872j, 310 + 54j
BOARDS_KEY = "B"
PROMPTS = 925 + 1043j


class WorldMapScreen(Screen):
    name = "levels"

    def __init__(self, game: Game, selected: str | None, custom: Level | None) -> None:
        super().__init__(game)
        self._in_room, self._custom = game.room is not None, custom
        self._ids = {world: worlds.ids_in(world) for world in WORLDS}
        self._wanted = game.sofa.clears_wanted
        playable = [id_ for it in WORLDS if not self._wanted(it) for id_ in self._ids[it]]
        if selected not in playable:
            selected = self._next_up(playable)
        self._notes = LevelNotes(shipped(selected))
        self._turn_to(self._notes.level.world)
        self.menu.select(selected)

    @property
    def _clears(self) -> dict[str, Standing]:
        return self.game.sofa.lead.career.levels

    def command(self, command: Command) -> None:
        if command.action is MenuAction.PAUSE:
            self._to_boards()
            return
        on_a_card = self.menu.chosen in self._ids[self._world]
        super().command(command)
        if on_a_card and self.menu.chosen in WORLDS:
            self.menu.select(self._world)  # the nearest tab would turn to some other world

    def on_key(self, name: str, held: Held) -> None:
        if name.upper() == BOARDS_KEY:
            self._to_boards()

    def refresh(self) -> None:
        if self._in_room and not (self.game.room and self.game.leading):
            self.back()
        elif isinstance(chosen := self.menu.chosen, int) and chosen != self._world:
            self._turn_to(chosen)
        elif chosen in self._ids[self._world] and chosen != self._notes.level.id:
            self._notes = LevelNotes(shipped(chosen))
        else:  # party mode, or a clear from another device, may have opened the page
            self._turn_to(self._world)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        world, first = self._world, shipped(self._ids[self._world][0])
        pens = Pens.of(first.palette)
        canvas.look(SCREEN, WORLD_BOIL)
        canvas.lay_paper(pens.paper, MARGIN_X, PAPERS[world])
        canvas.put(fitting(world_name(world), 104, 900, pens.ink, Font.HEADING), HEADING)
        self._paint_tabs(canvas)
        if wanted := self._wanted(world):
            text = ngettext(
                "Clear {count} more in {world} to open this page.",
                "Clear {count} more in {world} to open this page.",
                wanted,
            )
            text = text.format(count=wanted, world=world_name(world - 1))
            canvas.put(taped_card(760 + 260j), 925 + 520j)
            canvas.put(paragraph(text, 48, 660), 925 + 525j)
        else:
            canvas.put(_trail(pens))
            for place, id_ in enumerate(self._ids[world]):
                self._paint_card(canvas, shipped(id_), place)
            self._notes.paint(canvas, NOTES, self.game)
        self._paint_margins(canvas)
        self.menu.paint(canvas, now)

    def _paint_margins(self, canvas: Canvas) -> None:
        """All on slips, so that they can be read on any paper."""
        sofa, controls = self.game.sofa, self.game.controls
        canvas.put(slip(430 + 128j), TALLIES)
        paint_tallies(canvas, sofa.lead.career, TALLIES + 2j, 136)
        canvas.put(slip(430 + 100j, STICKY), DAILY)
        twist = _("Today: {twist}").format(twist=twist_name(daily.challenge(daily.today())))
        canvas.put(written(twist, 32, RED, Font.HEADING, width=400), DAILY + 25j)
        canvas.put(slip(430 + 56j), PARTY)
        canvas.put(slip(330 + 226j), WAYS_OUT + 1.5j * WAY_OUT.imag)
        canvas.put(slip(860 + 52j), PROMPTS)
        self.paint_prompts(canvas, PROMPTS - 135, width=540)
        key = controls.menu_labels.submit if controls.pad_in_hand else BOARDS_KEY
        boards = written(_("{key}: boards").format(key=key), 32, PENCIL, width=240)
        canvas.put(boards, PROMPTS + 295)
        if sofa.party_mode:
            canvas.put(slip(800 + 44j, STICKY), HEADING - 72j)
            warning = _("Party mode: every level is open, and nothing is saved.")
            canvas.put(written(warning, 32, RED, width=770), HEADING - 72j)

    def _next_up(self, playable: list[str]) -> str:
        """In the furthest world that is open."""
        latest = self._ids[shipped(playable[-1]).world]
        return next((id_ for id_ in latest if id_ not in self._clears), latest[0])

    def _turn_to(self, world: int) -> None:
        self._world, game = world, self.game
        ids = [] if self._wanted(world) else self._ids[world]
        if ids and self._notes.level.world != world:
            self._notes = LevelNotes(shipped(ids[0]))
        cards = [
            Choice("", partial(self._pick_id, id_), box_at(_place(at), CARD * SCALE), key=id_)
            for at, id_ in enumerate(ids)
        ]
        tabs = [
            Choice("", self._enter_page, box_at(FIRST_TAB + TAB_STEP * row, TAB), key=each)
            for row, each in enumerate(WORLDS)
        ]
        own = partial(OwnLevelsScreen, game, self._pick, self._custom)
        ways_out = [
            Entry(_("Wardrobe"), lambda: game.cover(WardrobeScreen(game))),
            Entry(_("Scrapbook"), lambda: game.cover(ScrapbookScreen(game, world))),
            Entry(_("Your levels"), lambda: game.cover(own())),
            Entry(_("Back"), self.back),
        ]
        boards = Choice(_("All the boards"), self._to_boards, box_at(NOTES + 315j, 400 + 54j))
        today = partial(DailyCard, game, self._pick)
        extras = [
            *[boards] * bool(ids),
            Choice(
                _("Daily challenge"), lambda: game.cover(today()), box_at(DAILY - 22j, 430 + 56j)
            ),
            Choice(_("Party mode"), self._party, box_at(PARTY, 430 + 56j), game.sofa.party_mode),
        ]
        self.menu.offer([*cards, *tabs, *column(WAYS_OUT, WAY_OUT, ways_out), *extras])

    def _to_boards(self) -> None:
        self.game.cover(BoardsScreen(self.game, self._notes.level))

    def _party(self) -> None:
        self.game.sofa.party_mode = not self.game.sofa.party_mode

    def _enter_page(self) -> None:
        self.refresh()
        if not self._wanted(self._world):
            self.menu.select(self._notes.level.id)

    def _pick_id(self, id_: str) -> None:
        level, game = shipped(id_), self.game
        if not self._in_room and len(game.controls.players) < level.min_players:
            game.cover(CompanyCard(game, level))
        else:
            self._pick(level)

    def _pick(self, level: Level) -> None:
        if self._in_room and self.game.session.run is None:  # a lobby waits until all are ready
            self.game.session.online.choose(level)
            self.back()
        else:
            self.game.to_level(level)

    def _paint_tabs(self, canvas: Canvas) -> None:
        for row, world in enumerate(WORLDS):
            at = FIRST_TAB + TAB_STEP * row + 22 * (world == self._world)
            ids, locked = self._ids[world], bool(self._wanted(world))
            canvas.put(
                slip(TAB, YELLOW.toward(Pens().paper, 0.6)) if world == self._world else slip(TAB),
                at,
            )
            if self.menu.chosen == world:
                canvas.put(highlighted(TAB - 40 - 36j), at - 12j)
            name = fitting(f"{world}  {world_name(world)}", 40, TAB.real - 30, font=Font.HEADING)
            canvas.put(name, at - 12j, 1, 0.45 if locked else 1)
            tally = _("{done} of {all} cleared").format(
                done=sum(id_ in self._clears for id_ in ids), all=len(ids)
            )
            canvas.put(written(_("shut") if locked else tally, 24, PENCIL), at + 25j)

    def _paint_card(self, canvas: Canvas, level: Level, place: int) -> None:
        at, chosen = _place(place), self.menu.chosen == level.id
        turn = cmath.rect(SCALE * 1.08, 0) if chosen else cmath.rect(SCALE, 0.025 * (-1) ** place)
        if chosen:
            canvas.put(slip(CARD * turn + 22 + 22j, YELLOW), at)
        canvas.put(level_card(level), at, turn)
        if clear := self._clears.get(level.id):
            canvas.put(stamps.stamp(clear), at + turn * (215 - 165j))
            won = sum(each.id in clear.objectives for each in level.objectives)
            for star in range(won):
                canvas.put(stamps.star(), at + turn * (-212 + 62 * star + 32j))
        elif level.min_players > 1:
            needs = _("needs {count}").format(count=level.min_players)
            canvas.put(slip(120 + 44j), at + turn * (165 - 175j), cmath.rect(1, 0.12))
            canvas.put(
                written(needs, 32, RED, Font.HEADING, width=108),
                at + turn * (165 - 175j),
                cmath.rect(1, 0.12),
            )


def _place(place: int) -> complex:
    row, column = divmod(place, 3)
    return FIRST_CARD + complex(CARD_STEP.real * column, CARD_STEP.imag * row)


@cache
def _trail(pens: Pens) -> Drawing:
    sketch = Sketch("trail")
    for start, end in pairwise(map(_place, range(9))):
        if start.imag == end.imag:
            stationery.arrow(sketch, start + 120, end - 156, pens.accent)
    return sketch.done()
