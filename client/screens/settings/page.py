"""The Settings page: a card with a row of tabs."""

from collections.abc import Sequence
from functools import partial

from client.input.menu import MenuAction
from client.render.canvas import Canvas
from client.render.colours import PENCIL, RED
from client.render.lettering import Font
from client.screens.kit.menu import Choice, Entry, box_at
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, heading, highlighted, paragraph, slip, written
from client.screens.settings import assists
from client.screens.settings.credits import paint_credits
from client.screens.settings.form import SIDEWAYS, DialMenu, Form, Row
from client.screens.settings.tabs import ASSISTS, CREDITS, TABS
from client.screens.showdown.forfeit import binding
from client.words import _

CARD, CARD_SIZE = 1020 + 604j, 1600 + 712j
FIRST_TAB, TAB = 392 + 212j, 314 + 84j
FIRST_ROW, LOW_ROW = 1020 + 316j, 1020 + 726j  # the second, under a tab's own words


def settings_entry(game: Game) -> Entry:
    return Entry(_("Settings"), lambda: game.cover(SettingsScreen(game)))


class TabMenu(DialMenu):
    """Left and right go along the tabs. Up and down keep to the one that is open."""

    open_tab = next(iter(TABS))

    def command(self, action: MenuAction) -> None:
        on_a_tab, sideways = self.chosen in TABS, action in SIDEWAYS
        if on_a_tab and action is MenuAction.CONFIRM:
            self.open_tab, self.selected = str(self.chosen), 0
        elif on_a_tab and action is MenuAction.UP:
            self.selected = len(self.choices) - 1
        elif on_a_tab or not sideways or self.chosen in self.dials:
            super().command(action)
        if self.chosen in TABS:
            self.open_tab = str(self.chosen) if sideways else self.open_tab
            self.select(self.open_tab)

    def click(self, at: complex) -> None:
        if self.point(at) and self.chosen in TABS:
            self.choices[self.selected].act()
        else:
            super().click(at)

    def offer(self, choices: Sequence[Choice]) -> None:
        """A row is known by its title, so when the language changes it is found by its place."""
        selected, chosen, count = self.selected, self.chosen, len(self.choices)
        super().offer(choices)
        if self.chosen != chosen and count == len(choices):
            self.selected = selected


class SettingsScreen(Form):
    name = "settings"

    def __init__(self, game: Game) -> None:
        self._tabs = TabMenu()
        super().__init__(game, self._tabs)
        self.refresh()
        self.menu.select(self._tab)

    @property
    def _tab(self) -> str:
        return self._tabs.open_tab

    def _open(self, tab: str) -> None:
        self._tabs.open_tab = tab
        self.refresh()

    def rows(self) -> list[Row]:
        return TABS[self._tab](self.game)

    def other_choices(self) -> list[Choice]:
        return [
            Choice("", partial(self._open, tab), box_at(FIRST_TAB + TAB.real * place, TAB), key=tab)
            for place, tab in enumerate(TABS)
        ]

    def refresh(self) -> None:
        self.first_row = LOW_ROW if self._tab in (ASSISTS, CREDITS) else FIRST_ROW
        super().refresh()

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(heading(_("Settings"), 104, 520), 470 + 84j)
        whose = _("Comfort and controls are kept with {name}").format(name=self.game.sofa.lead.name)
        canvas.put(fitting(whose, 32, 960, PENCIL, align=1), 1810 + 104j)
        places = {tab: FIRST_TAB + TAB.real * place for place, tab in enumerate(TABS)}
        for at in places.values():
            canvas.put(slip(TAB - 16), at + 10j, opacity=0.55)
        canvas.put(slip(CARD_SIZE), CARD)
        canvas.put(slip(TAB - 8 + 8j), places[self._tab] - 2j)
        for tab, at in places.items():
            if tab == self.menu.chosen:
                canvas.put(highlighted(TAB - 70 - 36j), at)
            ink = RED if tab == self._tab else PENCIL
            canvas.put(written(_(tab), 58, ink, Font.HEADING, width=TAB.real - 50), at)
        if self._tab == CREDITS:
            paint_credits(canvas, CARD - 270j)
        elif self._tab == ASSISTS:
            assists.paint_summary(canvas, self.game, CARD - 270j)
            if binding(self.game):
                barred = _("Assists are set aside during a ranked match.")
                canvas.put(paragraph(barred, 40, 1400, 2, RED), LOW_ROW)
        self.paint_form(canvas, now)
