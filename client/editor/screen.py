"""The editor's screen: hands the mouse and keys to the parts, and paints them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from client.editor import buttons, hints
from client.editor.buttons import Button, Popup, cell
from client.editor.filing import Filing
from client.editor.handles import TURN_STEP
from client.editor.manuscript import Manuscript, RefusedError
from client.editor.markings import Markings
from client.editor.panels import Panels
from client.editor.pointer import SLIP, Pointer
from client.editor.preview import Preview
from client.editor.proving import Errand
from client.editor.things import BOUNDS, GRID
from client.editor.trying import Trying
from client.editor.view import CHECKS, FOOT, INSPECTOR, PAGE, PALETTE, TOOLBAR, View
from client.editor.workbench import Workbench
from client.input.menu import Command, MenuAction
from client.input.modifiers import Click, Held
from client.render.canvas import SCREEN, Canvas
from client.render.colours import BLUE, GREEN, INK, PENCIL, RED
from client.render.lettering import measure
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import banner, fitting
from client.words import _

ZOOM_STEP = 1.2  # for a notch of the wheel
SCROLL_ROWS = 2
NOTICE_S = 5.0
PAN_STEP = 120.0  # px on the stage, for an arrow key
ARROWS = {"LEFT": -1 + 0j, "RIGHT": 1 + 0j, "UP": -1j, "DOWN": 1j}

log = logging.getLogger(__name__)


class EditorScreen(Screen):
    name = "editor"

    def __init__(self, game: Game, manuscript: Manuscript) -> None:
        super().__init__(game)
        self.filing, self.view = Filing(game, manuscript, self._say), View()
        self._reported: Errand | None = None
        self._at = PAGE.centre  # the pointer, on the stage
        self._grabbed: tuple[complex, complex] | None = None  # for panning: the place, and from
        self._notice, self._notice_left = "", 0.0
        self._take_up(Workbench(manuscript))

    def _take_up(self, bench: Workbench) -> None:
        self.bench = bench
        self.pointer, self.panels = Pointer(self.bench), Panels(self.bench, self.view)
        self.trying = Trying(self.game, bench, self.filing, self.panels.show)
        self._preview = Preview()
        self._fit()

    def close(self) -> None:
        with suppress(RefusedError):
            self.panels.enter()  # so that the draft has what was being typed
        self.trying.stop()

    def back(self) -> None:
        self.filing.leave(self.game.to_title)

    def command(self, command: Command) -> None:
        """Keys come through `on_key`. A pad can only find its way out."""
        if command.action is MenuAction.BACK and self.game.controls.pad_in_hand:
            self.back()

    def refresh(self) -> None:
        if (manuscript := self.filing.current) is not self.bench.manuscript:
            self.trying.stop()
            self._take_up(Workbench(manuscript, self.bench.copied))
        while manuscript.notices:
            self._say(manuscript.notices.pop())
        if (errand := self.trying.errand) and not self.trying.busy and errand is not self._reported:
            self._reported = errand
            log.info("editor: %s", errand.status)

    def _say(self, notice: str) -> None:
        log.info("editor: %s", notice)
        self._notice, self._notice_left = notice, NOTICE_S

    @contextmanager
    def _handling(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            self._say(str(error))
        self.field = self.panels.typing[2] if self.panels.typing else None
        if self.game.screen is self:
            self.game.controls.field = self.field

    def buttons(self) -> list[Button]:
        popup = self.panels.popup
        return popup.buttons() if popup else [*self._toolbar(), *self.panels.buttons()]

    def _toolbar(self) -> Iterator[Button]:
        filing, bench, manuscript = self.filing, self.bench, self.bench.manuscript
        trying = self.trying
        row: list[tuple[float, str, Callable[[], object] | None, str]] = [
            (90, _("Leave"), self.back, _("Back to the title (Esc)")),
            (80, _("New"), filing.new, _("Start a new level (Ctrl+N)")),
            (90, _("Open"), self._open, _("Your levels, your drafts and the game's (Ctrl+O)")),
            (120, _("Duplicate"), filing.duplicate, _("Carry on in a copy of this level")),
            (80, _("Save"), filing.save, _("Save (Ctrl+S)")),
            (105, _("Save as"), filing.save_as, _("Save under another name (Ctrl+Shift+S)")),
            (85, _("Undo"), bench.undo if manuscript.can_undo else None, _("Undo (Ctrl+Z)")),
            (85, _("Redo"), bench.redo if manuscript.can_redo else None, _("Redo (Ctrl+Y)")),
            (530, self.filing.title + _("  (not saved)") * manuscript.unsaved, None, ""),
            (220, _("Play from here (F5)"), self._play_here, _("F5 starts you at the pointer.")),
            (
                215,
                _("From the start (F6)"),
                trying.play,
                _("With no assists, so a clear can be kept as its proof."),
            ),
            (
                200,
                _("Stop (F7)") if trying.busy else _("Prove it (F7)"),
                trying.prove,
                _("A bot looks for a way through."),
            ),
        ]
        # A longer language takes its room from the level's name, which alone has no hint.
        widths = [
            max(width, measure(label, 22) + 20) if hint else 0 for width, label, _act, hint in row
        ]
        left, rest = 10.0, sum(width for width, *_others in row) - sum(widths)
        for wanted, (_usual, label, act, hint) in zip(widths, row, strict=True):
            width = wanted or rest
            yield Button(cell(left, 8, width, 48), label, act, hint, framed=bool(hint), size=27)
            left += width

    def on_move(self, at: complex, held: Held) -> None:
        self._at = at
        if self._grabbed:
            self.view.hold(self._grabbed[0], at)
        self.pointer.zoom, self.pointer.free = self.view.frame.zoom, held.control or held.alt
        self.pointer.move(self.view.to_level(at))

    def on_drag(self, at: complex, click: Click, held: Held) -> None:
        self.on_move(at, held)

    def on_press(self, at: complex, click: Click, held: Held) -> None:
        self.on_move(at, held)
        panels = self.panels
        with self._handling():
            if panels.typing and panels.typing[1].holds(at):
                return
            panels.enter()
            button = next((it for it in self.buttons() if it.box.holds(at)), None)
            popup, panels.popup = panels.popup, None
            if button and button.act and click is Click.LEFT:
                self.game.senses.answer(MenuAction.CONFIRM)
                self.pointer.abandon()
                button.act()
            elif popup or not PAGE.holds(at):
                return
            elif click is Click.LEFT and not held.space:
                self.pointer.press(held.shift)
            else:
                self._grabbed = (self.view.to_level(at), at)

    def on_release(self, at: complex, click: Click) -> None:
        grabbed, self._grabbed = self._grabbed, None
        with self._handling():
            if click is Click.LEFT:
                self.pointer.release()
            elif click is Click.RIGHT and grabbed and abs(at - grabbed[1]) < SLIP:
                self.pointer.other_click()

    def on_scroll(self, at: complex, notches: complex, held: Held) -> None:
        panels = self.panels
        scrolls = {panels.popup.box: panels.popup.scroll} if panels.popup else panels.scrolls
        scroll = next((it for area, it in scrolls.items() if area.holds(at)), None)
        if scroll and not panels.typing:
            scroll.first -= round(notches.imag * SCROLL_ROWS)
        elif PAGE.holds(at):
            self.view.zoom(ZOOM_STEP**notches.imag, at)
            self.view.pan(-notches.real * PAN_STEP / 2)
            self.on_move(at, held)

    def on_key(self, name: str, held: Held) -> None:
        if name in ("ESCAPE", "ENTER"):  # or a card that this key opens would be given it too
            self.game.controls.take_commands()
        panels, chord = self.panels, "Ctrl+" * held.control + "Shift+" * held.shift + name
        with self._handling():
            if name == "ESCAPE":
                self._escape()
            elif panels.typing and chord not in ("Ctrl+S", "F5", "F6", "F7"):
                if name in ("ENTER", "TAB"):
                    panels.enter(onward=name == "TAB")
            elif self.pointer.traced is not None and chord in ("BACKSPACE", "Ctrl+Z"):
                self.pointer.untrace()
            elif name == "ENTER":
                self.pointer.finish()
            elif name in ARROWS and self.bench.selection and self.pointer.start is None:
                self.bench.nudge(ARROWS[name] * (1 if held.shift else GRID))
            elif name in ARROWS:
                self.view.pan(-ARROWS[name] * PAN_STEP)
            elif act := self._shortcuts().get(chord):
                panels.enter()
                panels.popup = None
                self.pointer.abandon()
                act()

    def _shortcuts(self) -> dict[str, Callable[[], object]]:
        bench, filing = self.bench, self.filing
        return {
            "Ctrl+N": filing.new,
            "Ctrl+O": self._open,
            "Ctrl+S": filing.save,
            "Ctrl+Shift+S": filing.save_as,
            "Ctrl+Z": bench.undo,
            "Ctrl+Y": bench.redo,
            "Ctrl+Shift+Z": bench.redo,
            "Ctrl+A": bench.select_all,
            "Ctrl+D": bench.duplicate,
            "Ctrl+C": bench.copy,
            "Ctrl+X": bench.cut,
            "Ctrl+V": self._paste,
            "DELETE": bench.delete,
            "BACKSPACE": bench.delete,
            "R": partial(bench.turn, TURN_STEP),
            "Shift+R": partial(bench.turn, -TURN_STEP),
            "PAGEUP": partial(bench.reorder, 1),
            "PAGEDOWN": partial(bench.reorder, -1),
            "V": bench.take,
            "W": partial(bench.take, wiring=True),
            "T": self.pointer.trace_path,
            "F": self._fit,
            "F5": self._play_here,
            "F6": self.trying.play,
            "F7": self.trying.prove,
        }

    def _escape(self) -> None:
        panels = self.panels
        if panels.typing or panels.popup:
            panels.typing = panels.popup = None
        elif self.pointer.cancel():
            pass
        elif self.bench.selection:
            self.bench.select([])
        else:
            self.back()

    @property
    def _here(self) -> complex:
        """The place under the pointer or, if that is off the page, the middle of the view."""
        return self.view.to_level(self._at if PAGE.holds(self._at) else PAGE.centre)

    def _paste(self) -> None:
        self.bench.paste(self._here)

    def _fit(self) -> None:
        self.view.fit(self.bench.selected_box or self.bench.survey.things[BOUNDS].box)

    def _open(self) -> None:
        self.panels.popup = Popup(complex(180, TOOLBAR.bottom), self.filing.openable())

    def _play_here(self) -> None:
        self.trying.play(self._here)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        bench, panels, on_top = self.bench, self.panels, self.game.screen is self
        labels = self.game.controls.menu_labels._asdict()
        pointing = self.pointer.start is not None or (PAGE.holds(self._at) and not panels.popup)
        passing = self.pointer.foreseen() if pointing else bench.document
        self._preview.show(bench.manuscript, passing, labels)
        self._preview.paint(canvas, self.view.frame, now)
        Markings(canvas, self.view, self.pointer).paint(self.trying.errand, on_top and pointing)
        canvas.look(SCREEN, 0)
        for area in (PALETTE, INSPECTOR, CHECKS, TOOLBAR, FOOT):
            buttons.paint_panel(canvas, area)
        hint = self._paint_buttons(canvas, [*self._toolbar(), *panels.buttons()], not panels.popup)
        for area, scroll in panels.scrolls.items():
            scroll.paint(canvas, area.grown(-4))
        self._paint_news(canvas, hint, seconds)
        if popup := panels.popup:
            buttons.paint_panel(canvas, popup.box.grown(6), edge=INK)
            self._paint_buttons(canvas, popup.buttons(), True)
            popup.scroll.paint(canvas, popup.box)
        if panels.typing:
            buttons.paint_field(canvas, *panels.typing[1:])

    def _paint_buttons(self, canvas: Canvas, row: list[Button], live: bool) -> str:
        """Returns the hint of the one under the pointer."""
        hovered = next((it for it in row if live and it.box.holds(self._at)), None)
        for button in row:
            buttons.paint_button(canvas, button, button is hovered)
        return hovered.hint if hovered else ""

    def _paint_news(self, canvas: Canvas, hint: str, seconds: float) -> None:
        place, advice = self.pointer.place, hint or hints.advice(self.pointer)
        canvas.put(fitting(advice, 28, 1640, BLUE, align=0), complex(20, FOOT.top + 22))
        canvas.put(fitting(hints.keys(self.pointer), 24, 1880, align=0), complex(20, FOOT.top + 55))
        figures = f"{place.real:.0f}, {place.imag:.0f}   {self.view.frame.zoom:.0%}"
        canvas.put(fitting(figures, 24, 220, PENCIL, align=1), complex(1900, FOOT.top + 22))
        if errand := self.trying.news:
            box = cell(PAGE.left + 190, PAGE.top + 12, PAGE.size.real - 380, 52)
            details, room = errand.details, box.size.real - 30
            colour = {None: BLUE, True: GREEN, False: RED}[errand.succeeded]
            panel = box._replace(bottom=box.bottom + buttons.ROW * len(details))
            buttons.paint_panel(canvas, panel, edge=colour)
            canvas.put(fitting(errand.status, 28, room, colour), box.centre)
            for row, line in enumerate(details, 1):
                canvas.put(fitting(line, 26, room), box.centre + buttons.ROW * row * 1j)
        self._notice_left -= seconds
        if self._notice_left > 0:
            at = complex(PAGE.centre.real, PAGE.bottom - 70)
            canvas.put(banner(self._notice), at, 0.8, min(1.0, 3 * self._notice_left))
