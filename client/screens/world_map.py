"""The world map: a page for each world, on its own paper, with a card for each level."""

import cmath
from functools import cache, partial
from itertools import pairwise

from client.input.menu import Command
from client.render import stationery
from client.render.canvas import SCREEN, WORLD_BOIL, Canvas
from client.render.colours import GREEN, PENCIL, RED, YELLOW, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.render.papers import PAPERS
from client.render.sketch import Drawing, Sketch
from client.screens.level_card import CARD, level_card
from client.screens.level_notes import LevelNotes
from client.screens.menu import Choice, Menu, box_at
from client.screens.own_levels import OwnLevelsScreen
from client.screens.screen import MARGIN_X, Game, Screen
from client.screens.writing import fitting, highlighted, paragraph, slip, taped_card, written
from client.words import _
from levels import loader, worlds
from levels.schema import Level
from levels.worlds import WORLDS

TAB, FIRST_TAB = 330 + 88j, 205 + 105j
TAB_STEP = 96j
SCALE = 0.6  # of a level's card
FIRST_CARD, CARD_STEP = 580 + 300j, 345 + 285j
HEADING, NOTES = 925 + 88j, 1685 + 490j
PROMPTS = 925 + 1043j

_shipped = cache(loader.load)


class WorldMapScreen(Screen):
    name = "levels"

    def __init__(self, game: Game, selected: str | None, custom: Level | None) -> None:
        super().__init__(game)
        self._in_room, self._custom = game.room is not None, custom
        self._clears = game.progress.clears
        self._ids = {world: worlds.ids_in(world) for world in WORLDS}
        self._wanted = {world: worlds.clears_wanted(world, self._clears) for world in WORLDS}
        playable = [id_ for it in WORLDS if not self._wanted[it] for id_ in self._ids[it]]
        if selected not in playable:
            selected = self._next_up(playable)
        self._notes = LevelNotes(_shipped(selected))
        self.menu = Menu([])
        self._turn_to(self._notes.level.world)
        self.menu.select(selected)

    def back(self) -> None:
        self.game.uncover()

    def command(self, command: Command) -> None:
        on_a_card = self.menu.chosen in self._ids[self._world]
        super().command(command)
        if on_a_card and self.menu.chosen in WORLDS:
            self.menu.select(self._world)  # the nearest tab would turn to some other world

    def refresh(self) -> None:
        if self._in_room and not (self.game.room and self.game.leading):
            self.back()
        elif isinstance(chosen := self.menu.chosen, int) and chosen != self._world:
            self._turn_to(chosen)
        elif chosen in self._ids[self._world] and chosen != self._notes.level.id:
            self._notes = LevelNotes(_shipped(chosen))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        world, first = self._world, _shipped(self._ids[self._world][0])
        pens = Pens.of(first.palette)
        canvas.look(SCREEN, WORLD_BOIL)
        canvas.lay_paper(pens.paper, MARGIN_X, PAPERS[world])
        canvas.put(fitting(_world_name(world), 104, 900, pens.ink, Font.HEADING), HEADING)
        self._paint_tabs(canvas)
        if wanted := self._wanted[world]:
            text = _("Clear {count} more in {world} to open this page.")
            text = text.format(count=wanted, world=_world_name(world - 1))
            canvas.put(taped_card(760 + 260j), 925 + 520j)
            canvas.put(paragraph(text, 48, 660), 925 + 525j)
        else:
            canvas.put(_trail(pens))
            for place, id_ in enumerate(self._ids[world]):
                self._paint_card(canvas, _shipped(id_), place)
            self._notes.paint(canvas, NOTES, self._clears.get(self._notes.level.id))
        for at, size in (
            (self.menu.choices[-2].box.centre + 40j, 330 + 170j),
            (PROMPTS, 480 + 52j),
        ):
            canvas.put(slip(size), at)  # so that they can be read on any paper
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, PROMPTS)

    def _next_up(self, playable: list[str]) -> str:
        """In the furthest world that is open."""
        latest = self._ids[_shipped(playable[-1]).world]
        return next((id_ for id_ in latest if id_ not in self._clears), latest[0])

    def _turn_to(self, world: int) -> None:
        self._world, game = world, self.game
        ids = [] if self._wanted[world] else self._ids[world]
        if ids and self._notes.level.world != world:
            self._notes = LevelNotes(_shipped(ids[0]))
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
            Choice(_("Your levels"), lambda: game.cover(own()), box_at(205 + 925j, 310 + 70j)),
            Choice(_("Back"), self.back, box_at(205 + 1005j, 310 + 70j)),
        ]
        self.menu.offer([*cards, *tabs, *ways_out])

    def _enter_page(self) -> None:
        self.refresh()
        if not self._wanted[self._world]:
            self.menu.select(self._notes.level.id)

    def _pick_id(self, id_: str) -> None:
        self._pick(_shipped(id_))

    def _pick(self, level: Level) -> None:
        if self._in_room and self.game.session.run is None:  # a lobby waits until all are ready
            self.game.session.online.choose(level)
            self.back()
        else:
            self.game.to_level(level)

    def _paint_tabs(self, canvas: Canvas) -> None:
        for row, world in enumerate(WORLDS):
            at = FIRST_TAB + TAB_STEP * row + 22 * (world == self._world)
            ids, locked = self._ids[world], bool(self._wanted[world])
            canvas.put(
                slip(TAB, YELLOW.toward(Pens().paper, 0.6)) if world == self._world else slip(TAB),
                at,
            )
            if self.menu.chosen == world:
                canvas.put(highlighted(TAB - 40 - 36j), at - 12j)
            name = fitting(f"{world}  {_world_name(world)}", 40, TAB.real - 30, font=Font.HEADING)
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
            stamp = drawing("prizes", "paw", Pens()) if clear.pawed else _tick()
            canvas.put(stamp, at + turn * (215 - 165j))
            won = sum(each.id in clear.objectives for each in level.objectives)
            for star in range(won):
                canvas.put(_star(), at + turn * (-212 + 62 * star + 32j))
        elif level.min_players > 1:
            needs = _("needs {count}").format(count=level.min_players)
            canvas.put(slip(120 + 44j), at + turn * (165 - 175j), cmath.rect(1, 0.12))
            canvas.put(
                written(needs, 32, RED, Font.HEADING), at + turn * (165 - 175j), cmath.rect(1, 0.12)
            )


def first_level() -> Level:
    return _shipped(loader.shipped_ids()[0])


def _world_name(world: int) -> str:
    return _(f"bums.world.{world}.name")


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


@cache
def _tick() -> Drawing:
    sketch = Sketch("tick")
    sketch.disc(0j, 30 + 30j, Pens().paper)
    sketch.ring(0j, 30 + 30j, GREEN, 3.4)
    sketch.line(-15 + 0j, -4 + 14j, GREEN, 7)
    sketch.line(-4 + 14j, 20 - 18j, GREEN, 7)
    return sketch.done()


@cache
def _star() -> Drawing:
    sketch = Sketch("star")
    points = [cmath.rect(9 if at % 2 else 19, cmath.pi * (at / 5 - 0.5)) for at in range(10)]
    sketch.fill(points, YELLOW)
    sketch.outline(points, width=2.2, graphite=False)
    return sketch.done()
