"""The Settings page: a card with a row of tabs."""

from functools import partial

from client.input.menu import Command, MenuAction
from client.render.canvas import Canvas
from client.render.colours import PENCIL, RED
from client.render.lettering import Font
from client.screens import assists
from client.screens.menu import Choice, Entry, box_at
from client.screens.screen import Game
from client.screens.settings.credits import paint_credits
from client.screens.settings.form import Form, Row
from client.screens.settings.tabs import ASSISTS, CREDITS, TABS
from client.screens.showdown.forfeit import binding
from client.screens.writing import fitting, heading, highlighted, paragraph, slip, written
from client.words import _

CARD, CARD_SIZE = 1020 + 604j, 1600 + 712j
FIRST_TAB, TAB = 392 + 212j, 314 + 84j
FIRST_ROW, LOW_ROW = 1020 + 316j, 1020 + 726j  # the second, under a tab's own words


def settings_entry(game: Game) -> Entry:
    return Entry(_("Settings"), lambda: game.cover(SettingsScreen(game)))


class SettingsScreen(Form):
    name = "settings"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._open(next(iter(TABS)))
        self.menu.select(self._tab)

    def _open(self, tab: str) -> None:
        self._tab = tab
        self.first_row = LOW_ROW if tab in (ASSISTS, CREDITS) else FIRST_ROW
        self.refresh()

    def rows(self) -> list[Row]:
        return TABS[self._tab](self.game)

    def other_choices(self) -> list[Choice]:
        return [
            Choice("", partial(self._open, tab), box_at(FIRST_TAB + TAB.real * place, TAB), key=tab)
            for place, tab in enumerate(TABS)
        ]

    def refresh(self) -> None:
        """A row is known by its title, so the highlight keeps its place as the language changes."""
        selected, count = self.menu.selected, len(self.menu.choices)
        chosen = self.menu.chosen
        super().refresh()
        if self.menu.chosen != chosen and count == len(self.menu.choices):
            self.menu.selected = selected

    def command(self, command: Command) -> None:
        """Left and right go along the tabs. Up and down keep to the one that is open."""
        on_tab, action = self.menu.chosen in TABS, command.action
        if on_tab and action is MenuAction.CONFIRM:
            self._open(str(self.menu.chosen))
            self.menu.selected = 0
        elif on_tab or action not in (MenuAction.LEFT, MenuAction.RIGHT) or self._on_dial:
            super().command(command)
        if self.menu.chosen in TABS:
            sideways = action in (MenuAction.LEFT, MenuAction.RIGHT)
            self._open(str(self.menu.chosen) if sideways else self._tab)
            self.menu.select(self._tab)

    @property
    def _on_dial(self) -> bool:
        return self.menu.chosen in self._menu.dials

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
