"""The relay's boards in full: a level's, the day's, the Solo Ladder and Showdown's ratings."""

import cmath
from functools import cache, partial
from typing import NamedTuple

from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, RED, Pens
from client.render.drawings import drawing
from client.render.lettering import Font
from client.screens.career.board_cache import Answer, Query, board_of
from client.screens.career.podium import party_for, party_name, row_name
from client.screens.career.tallies import party_column
from client.screens.choosing.campaign import shipped, world_name
from client.screens.kit import stamps
from client.screens.kit.menu import Choice, box_at
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import (
    fitting,
    heading,
    highlighted,
    level_title,
    paragraph,
    taped_card,
    ticks_text,
    written,
)
from client.screens.online.questions import ask_relay
from client.words import N_, _
from levels import daily, loader, worlds
from levels.schema import Level
from protocol import ledger
from protocol.ledger import Cursor, Row

LEVEL, DAILY = OF_ONE_LEVEL = (N_("A level"), N_("Daily challenge"))
LADDER, SHOWDOWN = N_("Solo Ladder"), N_("Showdown")
KINDS = (LEVEL, DAILY, LADDER, SHOWDOWN)
ABOUT = {
    DAILY: N_("One level and one twist for everybody. A new one comes at midnight, UTC."),
    LADDER: N_("Most levels cleared alone comes first, and then the least time in all."),
    SHOWDOWN: N_("Everyone starts at 1000. It is for fun: a determined host could cheat."),
}
SIDE, OPTION, STEPPER = 470.0, 500 + 58j, 70 + 62j
SHEET, SHEET_AT = 1040 + 940j, 1330 + 530j
FIRST_ROW, ROW = 1330 + 268j, 940 + 60j
WORLD_Y, LEVEL_Y, PARTY_Y = 462j, 524j, 650j


class View(NamedTuple):
    kind: str
    level: Level  # of the campaign
    players: int
    clean: bool = True
    played_with: bool = False


class BoardsScreen(Screen):
    name = "boards"

    def __init__(self, game: Game, level: Level, kind: str = LEVEL) -> None:
        """`level` is the campaign's, or a daily challenge, which opens on its own board."""
        super().__init__(game)
        day = daily.day_of(level.id)
        self._challenge = daily.challenge(day or daily.today())
        kind, source = (DAILY, shipped(self._challenge.source)) if day else (kind, level)
        self._view = View(kind, source, party_for(game, level))
        self._trail: list[Cursor] = []  # of the pages before this one, as a relay only goes on
        self.answer = Answer()

    @property
    def _shown_level(self) -> Level:
        return self._challenge.level if self._view.kind == DAILY else self._view.level

    @property
    def _party(self) -> int:
        level = self._shown_level
        return min(max(self._view.players, level.min_players), level.max_players)

    @property
    def _board(self) -> str:
        if self._view.kind in OF_ONE_LEVEL:
            return board_of(self._shown_level, self._party, self._view.clean)
        return ledger.ladder_of(self._view.clean) if self._view.kind == LADDER else ledger.SHOWDOWN

    def refresh(self) -> None:
        game, board = self.game, self._board
        after = self._trail[-1] if self._trail else None
        self.answer = game.boards.look(Query(game.sofa.lead, board, self._view.played_with, after))
        back = Choice(_("Back"), self.back, box_at(SIDE + 965j, 240 + 64j))
        fresh = not self.menu.choices
        self.menu.offer([*self._filters(), *self._turns(), back])
        if fresh:
            self.menu.select(_(self._view.kind))

    def _filters(self) -> list[Choice]:
        view, level = self._view, self._shown_level

        def option(label: str, y: complex, ticked: bool, then: View) -> Choice:
            return Choice(label, partial(self._show, then), box_at(SIDE + y, OPTION), ticked, True)

        kinds = [
            option(_(kind), 218j + 58j * row, kind == view.kind, view._replace(kind=kind))
            for row, kind in enumerate(KINDS)
        ]
        steps = [
            Choice(sign, partial(self._step, step), box_at(SIDE + y + x, STEPPER), key=step)
            for y, stride in ((WORLD_Y, len(worlds.ids_in(1))), (LEVEL_Y, 1))
            for sign, x, step in (("<", -225, -stride), (">", 225, stride))
            if view.kind == LEVEL
        ]
        parties = [
            Choice(
                str(count),
                partial(self._show, view._replace(players=count)),
                box_at(party_column(count, SIDE + PARTY_Y, 122), 118 + 58j),
                count == self._party,
            )
            for count in range(level.min_players, level.max_players + 1)
            if view.kind in OF_ONE_LEVEL
        ]
        assists = [
            option(_("No assists"), 742j, view.clean, view._replace(clean=True)),
            option(_("With assists"), 800j, not view.clean, view._replace(clean=False)),
        ] * (view.kind != SHOWDOWN)
        mates = view._replace(played_with=not view.played_with)
        return [
            *kinds,
            *steps,
            *parties,
            *assists,
            option(_("Only people I've played with"), 880j, view.played_with, mates),
        ]

    def _turns(self) -> list[Choice]:
        at, page = SHEET_AT + 425j, self.answer.page
        if not self.game.courier.relay:
            name = partial(ask_relay, self.game)
            return [Choice(_("Name a relay"), name, box_at(SHEET_AT + 110j, 400 + 76j))]
        # Both stay on offer, so that the highlight does not jump away at either end.
        return [
            Choice(_("Previous"), self._turn_back, box_at(at - 170, 180 + 56j)),
            Choice(_("Next"), self._turn_on, box_at(at + 170, 180 + 56j)),
        ] * bool(self._trail or (page and page.next))

    def _show(self, view: View) -> None:
        self._view, self._trail, self.answer = view, [], Answer()

    def _step(self, places: int) -> None:
        ids = loader.shipped_ids()
        id_ = ids[(ids.index(self._view.level.id) + places) % len(ids)]
        self._show(self._view._replace(level=shipped(id_)))

    def _turn_on(self) -> None:
        if (page := self.answer.page) and page.next:
            self._trail, self.answer = [*self._trail, page.next], Answer()

    def _turn_back(self) -> None:
        self._trail, self.answer = self._trail[:-1], Answer()

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(stamps.punch_holes())
        canvas.put(heading(_("Boards"), 120, 500), SIDE + 105j, cmath.rect(1, -0.02))
        if self._view.kind == LEVEL:
            level = self._view.level
            canvas.put(fitting(world_name(level.world), 44, 370, RED, Font.HEADING), SIDE + WORLD_Y)
            canvas.put(fitting(level_title(level), 44, 370, BLUE, Font.HEADING), SIDE + LEVEL_Y)
        else:
            canvas.put(paragraph(_(ABOUT[self._view.kind]), 32, 500, 3, BLUE), SIDE + 500j)
        if self._view.kind in OF_ONE_LEVEL:
            canvas.put(written(_("Players"), 28, PENCIL), SIDE + PARTY_Y - 48j)
        canvas.put(taped_card(SHEET), SHEET_AT)
        self._paint_title(canvas, SHEET_AT - 395j)
        self._paint_rows(canvas)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, SIDE + 1035j)

    def _paint_title(self, canvas: Canvas, at: complex) -> None:
        kind = self._view.kind
        title = level_title(self._shown_level) if kind in OF_ONE_LEVEL else _(kind)
        facts = [party_name(1 if kind == LADDER else self._party)]
        facts.append(_("no assists") if self._view.clean else _("with assists"))
        facts += [str(self._challenge.day)] * (kind == DAILY)
        if kind == SHOWDOWN:
            facts = [_("ratings from ranked matches at this relay")]
        canvas.put(fitting(title, 76, ROW.real, font=Font.HEADING), at)
        canvas.put(written("  ·  ".join(facts), 32, PENCIL, width=SHEET.real - 80), at + 62j)

    def _paint_rows(self, canvas: Canvas) -> None:
        page, trouble, _stale_at = self.answer
        rated = self._view.kind == SHOWDOWN
        for place, row in enumerate(page.rows if page else ()):
            self._paint_row(canvas, row, FIRST_ROW + 1j * ROW.imag * place)
        if not (page and page.rows):
            empty = _("Nobody is rated yet.") if rated else _("No time yet. Be the first!")
            text = empty if page else trouble or _("Asking the relay...")
            if not self.game.courier.relay:
                text = _("Boards are kept by a relay, and none is remembered.")
            canvas.put(drawing("doodles", "paper-boat", Pens()), SHEET_AT - 150j, 1.3)
            canvas.put(paragraph(text, 42, 860, 3, PENCIL), SHEET_AT)
        if page and page.mine is not None:
            score = "  ·  ".join(filter(None, self._score(page.mine)))
            wording = _("{name}'s rating: {score}") if rated else _("{name}'s best: {score}")
            mine = wording.format(name=self.game.sofa.lead.name, score=score)
            canvas.put(fitting(mine, 42, ROW.real, BLUE, Font.HEADING), SHEET_AT + 358j)
        if self._trail or (page and page.next):
            number = _("page {number}").format(number=len(self._trail) + 1)
            canvas.put(written(number, 30, PENCIL, width=140), SHEET_AT + 425j)

    def _paint_row(self, canvas: Canvas, row: Row, at: complex) -> None:
        left, ink = at - ROW.real / 2, BLUE if row.mine else INK
        if row.mine:
            canvas.put(highlighted(ROW - 20 - 16j), at)
        if 1 <= row.rank <= len(stamps.METALS):
            canvas.put(stamps.medal(list(stamps.METALS)[-row.rank]), left + 24 - 6j, 0.55)
        canvas.put(written(str(row.rank), 42, ink, Font.HEADING, 1, 70), left + 120)
        name = _("{name} (you)").format(name=row_name(row)) if row.mine else row_name(row)
        canvas.put(fitting(name, 40, 430, ink, align=0), left + 150)
        rungs, time = self._score(row.score)
        canvas.put(written(rungs, 32, PENCIL, align=1, width=140), left + 740)
        canvas.put(written(time, 44, ink, Font.HEADING, 1, 170), left + ROW.real - 10)

    def _score(self, score: int) -> tuple[str, str]:
        """How much of the ladder, if this is it, and the time or the rating."""
        if self._view.kind == SHOWDOWN:
            return "", str(ledger.rating_score(score))
        if self._view.kind != LADDER:
            return "", ticks_text(score)
        levels, ticks = ledger.ladder_standing(score)
        return _("{done} of {all}").format(done=levels, all=solo_levels()), ticks_text(ticks)


@cache
def solo_levels() -> int:
    return len(worlds.WORLDS) * len(daily.SOLO_PLACES)
