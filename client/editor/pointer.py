"""What the mouse does on the page. Places are the level's own, in px."""

from collections.abc import Callable
from contextlib import suppress

from client.editor import forms, stamps, things, tree, wires
from client.editor.handles import Grip, Handle
from client.editor.manuscript import RefusedError, level_of
from client.editor.stamps import Stamp
from client.editor.things import Thing, snapped
from client.editor.tree import Node, Where, point
from client.editor.workbench import Workbench
from client.words import _
from levels.polygons import box_round

HANDLE_REACH, EDGE_REACH = 13.0, 7.0  # px on the stage
SLIP = 6.0  # px on the stage that a click may move without becoming a drag


class Pointer:
    """Any event may raise RefusedError."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.at, self.zoom = 0j, 1.0
        self.free = False  # of the grid
        self.start: complex | None = None  # of the press, while the button is down
        self.dragging = False
        self.lassoing = False
        self.wire_from: Thing | None = None
        self.traced: list[complex] | None = None  # the points of a line that is being drawn
        self._drag: Callable[[], Node] | None = None
        self._click: Callable[[], None] | None = None
        self._tracing_path = False
        self._foreseen: tuple[Node, Node, Node] = ({}, {}, {})  # the ghost, before and after

    @property
    def place(self) -> complex:
        return snapped(self.at, self.free)

    @property
    def hovered(self) -> Thing | None:
        found = self._under()
        if self.bench.wiring or self.wire_from:
            found = [it for it in found if wires.fires(it.node) or wires.awaits(it.node)]
        return next(iter(found), None)

    @property
    def handle(self) -> Handle | None:
        nearest = min(self.bench.handles(self.zoom), key=self._gap, default=None)
        return nearest if nearest and self._gap(nearest) <= HANDLE_REACH / self.zoom else None

    def move(self, at: complex) -> None:
        self.at = at
        if self.start is not None and abs(at - self.start) * self.zoom > SLIP:
            self.dragging = True
        if self._drag and self.dragging:
            self._preview(self._drag)

    def press(self, adding: bool = False) -> None:
        """`adding` keeps what is selected already."""
        bench = self.bench
        if self.traced is not None:
            self._trace(self.traced)
            return
        self.start = self.at
        if stamp := bench.stamp:
            self._press_stamp(stamp, adding)
        elif bench.wiring:
            self.wire_from = self.wire_from or self.hovered
        elif not adding and (handle := self.handle):
            self._press_handle(handle)
        elif under := [thing.where for thing in self._under()]:
            self._press_thing(under, adding)
        else:
            bench.select(bench.selection if adding else [])
            self.lassoing = True

    def release(self) -> None:
        bench, start, source, target = self.bench, self.start, self.wire_from, self.hovered
        dragged, pending, click, lasso = self.dragging, bench.pending, self._click, self.lassoing
        if start is None:
            return
        self._let_go()
        if source and target and target.where != source.where:
            bench.commit(wires.wired(bench.document, source.where, target.where), [target.where])
            bench.take()
        elif source and not dragged and bench.wiring:
            self.wire_from = source  # a second click ends it
        elif lasso:
            bench.select(bench.selection + bench.survey.inside(box_round([start, self.at])))
        elif bench.stamp and click:
            click()
        elif pending:
            bench.commit(pending)
        elif click and not dragged:
            click()

    def other_click(self) -> None:
        """Ends a line, removes the point under the pointer, or puts down what is in hand."""
        if self.traced is not None:
            self.finish()
        elif (handle := self.handle) and handle.point and not self.bench.stamp:
            where = (*self.bench.selection[0], *handle.point)
            document = self.bench.document
            left = len(tree.get(document, where[:-1])) - 1
            if left < forms.options(forms.form_at(document, where[:-1]))[0].min_length:
                raise RefusedError(_("It needs every point that it has."))
            self.bench.commit(tree.put(document, where, None))
        else:
            self.cancel()

    def cancel(self) -> bool:
        """Says whether there was anything to call off."""
        bench = self.bench
        busy = self.start is not None or self.traced is not None or self.wire_from
        armed = bench.stamp or bench.wiring
        self.abandon()
        if not busy:
            bench.take()
        return bool(busy or armed)

    def abandon(self) -> None:
        self._let_go()
        self.traced = None

    def trace_path(self) -> None:
        if not self.bench.has_path():
            raise RefusedError(_("First select one thing that travels, such as a saw."))
        self.bench.take()
        self.traced, self._tracing_path = [things.anchor(self.bench.selected[0].node) or 0j], True

    def untrace(self) -> None:
        self.traced = (self.traced or [])[:-1] or None

    def finish(self) -> None:
        """Makes the line that is being drawn into a shape or a path."""
        bench, line = self.bench, self.traced
        if line is None:
            return
        if self._tracing_path:
            self.traced = None
            if line[1:]:
                bench.commit(bench.each(lambda it: it | {"path": [point(at) for at in line[1:]]}))
        elif stamp := bench.stamp:
            node = things.moved(stamp.in_shape(bench.shape), line[0])
            where = (*things.body_path(node), "points")
            origin = line[0] if "x" in node.get("shape", node) else 0j
            if len(line) < len(tree.get(node, where)):
                raise RefusedError(_("Click more points first, or press Esc to give up."))
            self.traced = None
            self._put_down(stamp, tree.put(node, where, [point(at - origin) for at in line]), False)

    def ghost(self) -> Node | None:
        """The thing that a click would put down."""
        stamp = self.bench.stamp
        if stamp is None or self.start is not None or self._traces(stamp):
            return None
        return self._stamped(stamp, self.at, None)

    def foreseen(self) -> Node:
        """The document as a click would leave it, so that the thing in hand is really drawn."""
        bench = self.bench
        if (ghost := self.ghost()) is None or bench.stamp is None:
            return bench.document
        if self._foreseen[0] != ghost or self._foreseen[1] is not bench.document:
            self._foreseen = (ghost, bench.document, bench.document)
            with suppress(RefusedError):
                level_of(after := stamps.added(bench.document, self._home(bench.stamp), ghost)[0])
                self._foreseen = (ghost, bench.document, after)
        return self._foreseen[2]

    def _let_go(self) -> None:
        self.start = self.wire_from = self._drag = self._click = self.bench.pending = None
        self.dragging = self.lassoing = False

    def _under(self) -> list[Thing]:
        found = self.bench.survey.under(self.at, EDGE_REACH / self.zoom)
        return [it for it in found if it.where[0] != "plans" or it.where[1] == self.bench.plan]

    def _gap(self, handle: Handle) -> float:
        return abs(handle.at - self.at)

    def _preview(self, make: Callable[[], Node]) -> None:
        with suppress(RefusedError):  # a drag stops at the schema's limits
            if (document := make()) != self.bench.document:
                level_of(document)
                self.bench.pending = document

    def _press_handle(self, handle: Handle) -> None:
        bench = self.bench
        if handle.grip is Grip.PLUG:
            self.wire_from = bench.selected[0]
            return
        missed_by = handle.at - self.at

        def drag() -> Node:
            return bench.each(lambda _node: handle.drag(self.at + missed_by, self.free))

        self._drag = drag
        if handle.grip is Grip.ADD:
            self._click = lambda: bench.commit(drag())

    def _press_thing(self, under: list[Where], adding: bool) -> None:
        bench, start = self.bench, self.at
        held = next((where for where in under if where in bench.selection), None)
        if adding:
            others = [where for where in bench.selection if where != under[0]]
            bench.select(others if under[0] in bench.selection else [*others, under[0]])
            return
        if held and (held == under[0] or len(bench.selection) > 1 or self._beneath(held, under)):
            following = under[(under.index(held) + 1) % len(under)]
            only = following if len(bench.selection) == 1 else held
            self._click = lambda: bench.select([only])  # so a second click reaches what is beneath
        else:
            bench.select([held := under[0]])
        origin = things.anchor(tree.get(bench.document, held)) or 0j

        def drag() -> Node:
            by = snapped(origin + self.at - start, self.free) - origin
            return bench.each(lambda node: things.moved(node, by))

        self._drag = drag

    def _beneath(self, held: Where, under: list[Where]) -> bool:
        """Whether `held` is so covered that it can only have been picked on purpose."""
        found = self.bench.survey.things
        return found[under[0]].box.holds(found[held].box.centre)

    def _traces(self, stamp: Stamp) -> bool:
        node = stamp.in_shape(self.bench.shape)
        return "points" in node.get("shape", node)

    def _press_stamp(self, stamp: Stamp, again: bool) -> None:
        if self._traces(stamp):
            self.start, self.traced, self._tracing_path = None, [self.place], False
            return
        start, document = self.at, self.bench.document
        node = self._stamped(stamp, start, None)

        def drag() -> Node:
            nonlocal node
            node = self._stamped(stamp, start, self.at)
            return stamps.added(document, self._home(stamp), node)[0]

        self._drag, self._click = drag, lambda: self._put_down(stamp, node, again)

    def _stamped(self, stamp: Stamp, start: complex, end: complex | None) -> Node:
        return stamps.sized(stamp.in_shape(self.bench.shape), start, end, self.free)

    def _home(self, stamp: Stamp) -> Where:
        return ("plans", self.bench.plan, "steps") if stamp.home == stamps.STEPS else stamp.home

    def _put_down(self, stamp: Stamp, node: Node, again: bool) -> None:
        bench = self.bench
        if stamp.home == stamps.STEPS:
            node, again = self._aimed(node), True  # a plan is laid out step after step
        document, where = stamps.added(bench.document, self._home(stamp), node)
        bench.commit(document, [where])
        if not again:
            bench.take()

    def _aimed(self, step: Node) -> Node:
        """A step that names something takes the name of what was clicked."""
        fields = forms.fields(forms.kinds()[step["kind"]])
        if "id" not in fields:
            return step
        toys = [it.node["id"] for it in self._under() if it.where[0] == "props"]
        photos = [it["id"] for it in self.bench.document["objectives"] if "predicate" in it]
        if named := (photos if step["kind"] == "photograph" else toys):
            return step | {"id": named[0]}
        if not fields["id"].required:
            return step | {"at": point(self.place)}
        raise RefusedError(_("That step needs something to act on: click a prop."))

    def _trace(self, line: list[complex]) -> None:
        ends = (line[-1], line[0]) if len(line) > 2 else (line[-1],)
        if any(abs(self.at - end) * self.zoom < HANDLE_REACH or self.place == end for end in ends):
            self.finish()
        else:
            line.append(self.place)
