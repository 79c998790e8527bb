"""The palette, the inspector and the list of checks, laid out as buttons."""

from collections.abc import Callable, Iterator
from functools import partial

from client.editor import forms, hints, inspector, stamps, tree
from client.editor.buttons import ROW, Button, Popup, Scroll, cell, swatch_of
from client.editor.inspector import Row
from client.editor.stamps import Stamp
from client.editor.tree import Where
from client.editor.view import CHECKS, INSPECTOR, PALETTE, View
from client.editor.workbench import Workbench
from client.input.text_field import TextField
from client.render.colours import BLUE, GREEN, INK, ORANGE, PENCIL, RED
from client.render.terrain import FINISHES
from client.words import N_, _
from levels.faults import Fault
from levels.polygons import Box

MARGIN = 10.0  # px
HEADING = 46.0  # px high
LABEL_WIDTH, INDENT = 178.0, 14.0  # px
MORE_WIDTH = 80.0  # px
FAULT_HEIGHT = 54.0  # px
LONGEST_TEXT = 20_000  # characters, which only an author's notes may reach
SHAPE_NAMES = {
    "rect": N_("box"),
    "circle": N_("circle"),
    "poly": N_("polygon"),
    "chain": N_("line"),
}
INSPECTOR_ROWS = int((INSPECTOR.size.imag - HEADING - MARGIN) / ROW)
TYPE = N_("Click to type. Tab goes on to the next, and an empty optional value is unset.")


class Panels:
    def __init__(self, bench: Workbench, view: View) -> None:
        self._bench, self._view = bench, view
        self.tab = next(iter(stamps.palette()))
        self.scrolls = {area: Scroll() for area in (PALETTE, INSPECTOR, CHECKS)}
        self.popup: Popup | None = None
        self.typing: tuple[Row, Box, TextField] | None = None
        self._culprit: Where | None = None
        self._inspected: tuple[object, list[Where], list[Row]] = (None, [], [])

    def buttons(self) -> list[Button]:
        return [*self._palette(), *self._inspector(), *self._checks()]

    def enter(self, onward: bool = False) -> None:
        """Applies what was typed. Raises RefusedError, and then the typing goes on."""
        if self.typing:
            row, box, field = self.typing
            if row.enter and field.text != row.text:
                row.enter(field.text)
            self.typing = None
            below = [it for it in self._inspector() if it.box.top > box.top and it.hint == _(TYPE)]
            if onward and below and below[0].act:
                below[0].act()

    def _palette(self) -> Iterator[Button]:
        bench, groups = self._bench, stamps.palette()
        width, top = PALETTE.size.real - 2 * MARGIN, PALETTE.top + MARGIN

        def grid(number: int, columns: int, first: float, height: float = ROW) -> Box:
            row, column = divmod(number, columns)
            return cell(
                MARGIN + column * width / columns, first + row * height, width / columns, height
            )

        selecting = not (bench.stamp or bench.wiring)
        yield Button(grid(0, 2, top, 44), _("Select (V)"), bench.take, lit=selecting)
        wire = partial(bench.take, wiring=True)
        yield Button(grid(1, 2, top, 44), _("Wire (W)"), wire, lit=bench.wiring)
        for number, name in enumerate(groups):
            box = grid(number, 3, top + 58, 42)
            yield Button(box, _(name), partial(self._open, name), lit=name == self.tab, colour=BLUE)
        top, shown = top + 156, groups[self.tab]
        if any(stamp.shaped for stamp in shown):
            for number, shape in enumerate(stamps.SHAPES):
                choose, name = (
                    partial(setattr, bench, "shape", shape),
                    SHAPE_NAMES[shape],
                )
                box = grid(number, len(stamps.SHAPES), top)
                yield Button(box, _(name), choose, lit=bench.shape == shape, size=22)
            top += ROW + 14
        if shown[0].home == stamps.STEPS:
            plan = tree.get(bench.document, ("plans", bench.plan, "id"))
            label = _("Plan: {id}").format(id=plan) if plan else _("No plan yet")
            yield Button(grid(0, 1, top), label, partial(self._choose_plan, grid(0, 1, top)))
            top += ROW + 14
        columns, height = (2, 46) if len(shown) > 14 else (1, 46)
        room = int((PALETTE.bottom - top) / height) * columns
        for number, stamp in enumerate(self.scrolls[PALETTE].window(shown, room)):
            yield self._stamp(stamp, grid(number, columns, top, height))

    def _stamp(self, stamp: Stamp, box: Box) -> Button:
        bench, finish = self._bench, FINISHES.get(stamp.node.get("material", ""))
        take, swatch = partial(bench.take, stamp), finish.colour if finish else None
        return Button(
            box,
            forms.spoken(stamp.name),
            take,
            hints.about(stamp.name),
            stamp is bench.stamp,
            swatch=swatch,
            folds=True,
        )

    def _open(self, tab: str) -> None:
        self.tab, self._bench.shape = tab, stamps.SHAPES[0]
        self._bench.take()

    def _choose_plan(self, box: Box) -> None:
        bench = self._bench
        plans = enumerate(bench.document.get("plans", ()))
        choices: list[tuple[str, Callable[[], object]]]
        choices = [(plan["id"], partial(setattr, bench, "plan", at)) for at, plan in plans]
        self._pop(box, [*choices, (_("A new plan"), bench.add_plan)])

    def _pop(self, box: Box, choices: list[tuple[str, Callable[[], object]]]) -> None:
        self.popup = Popup(complex(box.left, box.bottom), choices)

    def _rows(self) -> list[Row]:
        bench, (document, selection, rows) = self._bench, self._inspected
        if selection != bench.selection:
            self.scrolls[INSPECTOR].first, self._culprit = 0, None
        if document is not bench.document or selection != bench.selection:
            self._inspected = (bench.document, bench.selection, rows := inspector.rows(bench))
        return rows

    def _inspector(self) -> Iterator[Button]:
        left, width = INSPECTOR.left + MARGIN, INSPECTOR.size.real - 2 * MARGIN
        yield _heading(INSPECTOR, inspector.heading(self._bench))
        for number, row in enumerate(self.scrolls[INSPECTOR].window(self._rows(), INSPECTOR_ROWS)):
            top, indent = INSPECTOR.top + HEADING + ROW * number, INDENT * row.depth
            label = cell(left + indent, top, LABEL_WIDTH - indent)
            blamed = row.where == self._culprit
            yield Button(
                label,
                row.label,
                None,
                hints.unit(row.where),
                lit=blamed,
                align=0,
                framed=False,
                size=24,
                folds=True,
            )
            value = cell(left + LABEL_WIDTH, top, width - LABEL_WIDTH - ROW * bool(row.button))
            yield Button(
                value,
                row.text,
                partial(self._edit, row, value) if row.enter else None,
                _(TYPE) if row.typed and not row.choices else "",
                colour=PENCIL if row.unset else BLUE,
                align=0,
                framed=bool(row.enter) and row.ticked is None,
                ticked=row.ticked,
                swatch=swatch_of(row.text),
            )
            if row.button:
                yield Button(cell(value.right, top, ROW), *row.button)
        yield from self._more(INSPECTOR, INSPECTOR_ROWS)

    def _more(self, panel: Box, room: int) -> Iterator[Button]:
        if (scroll := self.scrolls[panel]).needed:
            box = cell(panel.right - MARGIN - MORE_WIDTH, panel.top + 6, MORE_WIDTH)
            yield Button(
                box, _("More"), partial(scroll.turn_page, room), _("The wheel scrolls too.")
            )

    def _edit(self, row: Row, box: Box) -> None:
        assert row.enter
        if row.choices:
            choices: list[tuple[str, Callable[[], object]]]
            choices = [(it or _("(none)"), partial(row.enter, it)) for it in row.choices]
            self._pop(box, choices + [(_("Type it..."), partial(self._type, row, box))] * row.typed)
        elif row.typed:
            self._type(row, box)
        else:
            row.enter("")

    def _type(self, row: Row, box: Box) -> None:
        wordy = len(row.text) > 16 or row.where[-1] in ("textKey", "authorNotes")
        box = box._replace(left=PALETTE.right + 200) if wordy else box
        self.typing = (row, box, TextField(row.text, LONGEST_TEXT))

    def _checks(self) -> Iterator[Button]:
        faults = self._bench.manuscript.faults
        title = (
            _("To look at: {count}").format(count=len(faults)) if faults else _("All checks pass")
        )
        colour = GREEN if not faults else RED if faults[0].fatal else ORANGE
        yield _heading(CHECKS, title)._replace(colour=colour)
        room = int((CHECKS.size.imag - HEADING) / FAULT_HEIGHT)
        for number, fault in enumerate(self.scrolls[CHECKS].window(faults, room)):
            top = CHECKS.top + HEADING + FAULT_HEIGHT * number
            box = cell(CHECKS.left + MARGIN, top, CHECKS.size.real - 2 * MARGIN, FAULT_HEIGHT)
            name, show = self._name(fault), partial(self.show, fault)
            text = fault.cause if name in fault.cause else f"{name}: {fault.cause}"
            hint = f"{fault.where}: {fault.cause}"
            yield Button(box, text, show, hint, align=0, size=21, lines=2)
        yield from self._more(CHECKS, room)

    def _name(self, fault: Fault) -> str:
        survey, where = self._bench.survey, tree.where_of(fault.where)
        if owner := survey.owner(where):
            return inspector.name_of(survey.things[owner])
        return forms.spoken(str(where[0])) if where else _("The level")

    def show(self, fault: Fault) -> None:
        """Selects its culprit, and brings that into view on the page and in the inspector."""
        bench, where = self._bench, tree.where_of(fault.where)
        owner = bench.survey.owner(where)
        bench.take()
        bench.select([owner] if owner else [])
        if box := bench.selected_box:
            self._view.fit(box, max(0.5, self._view.frame.zoom))
        places = [row.where for row in self._rows()]
        self._culprit = next(
            (where[:n] for n in range(len(where), 0, -1) if where[:n] in places), None
        )
        if self._culprit:
            self.scrolls[INSPECTOR].first = places.index(self._culprit) - INSPECTOR_ROWS // 2


def _heading(panel: Box, text: str) -> Button:
    box = cell(
        panel.left + MARGIN, panel.top + 2, panel.size.real - 2 * MARGIN - MORE_WIDTH, HEADING
    )
    return Button(box, text, colour=INK, align=0, framed=False, size=32)
