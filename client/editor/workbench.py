"""What the author has in hand, and every command that needs no pointer."""

from collections.abc import Callable, Sequence

from client.editor import forms, recasting, stamps, things, tree, wires
from client.editor.handles import STALK, Grip, Handle, handles_of
from client.editor.manuscript import Manuscript, RefusedError
from client.editor.stamps import Stamp
from client.editor.things import BOUNDS, GRID, Survey, Thing
from client.editor.tree import Node, Where
from client.words import _
from levels.polygons import Box, box_round

COPY_OFFSET = 2 * GRID * (1 + 1j)


class Workbench:
    """Any command may raise RefusedError, and then has changed nothing."""

    def __init__(self, manuscript: Manuscript, copied: Sequence[tuple[Where, Node]] = ()) -> None:
        self.manuscript = manuscript
        self.selection: list[Where] = []
        self.stamp: Stamp | None = None
        self.shape = stamps.SHAPES[0]
        self.wiring = False
        self.plan = 0  # which new steps join, and which is proved
        self.pending: Node | None = None  # the document as a drag would leave it
        self.copied = list(copied)
        self._survey = Survey(manuscript.document)

    @property
    def document(self) -> Node:
        return self.pending or self.manuscript.document

    @property
    def survey(self) -> Survey:
        if self._survey.document is not self.document:
            self._survey = Survey(self.document, self._survey)
        return self._survey

    @property
    def selected(self) -> list[Thing]:
        found = self.survey.things
        return [found[where] for where in self.selection if where in found]

    @property
    def selected_box(self) -> Box | None:
        corners = [corner for thing in self.selected for corner in thing.corners]
        return box_round(corners) if corners else None

    def handles(self, zoom: float) -> list[Handle]:
        if len(selected := self.selected) != 1:
            return []
        [thing] = selected
        found = handles_of(thing, zoom)
        if wires.fires(thing.node):
            edge = complex(thing.box.right, thing.box.top)
            at = edge + STALK / zoom * (0.8 - 0.5j)
            found.append(Handle(at, Grip.PLUG, lambda *_to: thing.node, root=thing.box.centre))
        return found

    def take(self, stamp: Stamp | None = None, wiring: bool = False) -> None:
        """With nothing in hand, the pointer selects."""
        self.stamp, self.wiring, self.pending = stamp, wiring, None

    def select(self, selection: list[Where]) -> None:
        self.selection = list(dict.fromkeys(selection))
        self.plan = next((int(it[1]) for it in selection if it[0] == "plans"), self.plan)

    def select_all(self) -> None:
        self.selection = [where for where in self.survey.things if where != BOUNDS]

    def commit(self, document: Node, selection: list[Where] | None = None) -> None:
        self.pending = None
        self.manuscript.change(document)
        self.select(self.selection if selection is None else selection)
        self.plan = max(0, min(self.plan, len(document.get("plans", ())) - 1))

    def undo(self) -> None:
        self._travel(self.manuscript.undo)

    def redo(self) -> None:
        self._travel(self.manuscript.redo)

    def _travel(self, step: Callable[[], None]) -> None:
        """A list that changes length renumbers its things, so those are deselected."""
        before, self.pending = self.manuscript.document, None
        step()

        def length(document: Node, where: Where) -> int:
            return len(tree.get(document, where[:-1]) or ())

        after = self.document
        self.commit(after, [it for it in self.selection if length(before, it) == length(after, it)])

    def each(self, change: Callable[[Node], Node]) -> Node:
        """The document with every selected thing changed."""
        document = self.manuscript.document
        for where in self.selection:
            document = tree.put(document, where, change(tree.get(document, where)))
        return document

    def nudge(self, by: complex) -> None:
        self.commit(self.each(lambda node: things.moved(node, by)))

    def turn(self, angle: float) -> None:
        if (box := self.selected_box) and BOUNDS not in self.selection:
            self.commit(self.each(lambda node: things.turned(node, box.centre, angle)))

    def delete(self) -> None:
        document = self.document
        for where in sorted(self._listed(), reverse=True):
            if where[0] != "spawn" or len(document["spawn"]) > 1:
                document = tree.put(document, where, None)
        if self.selection and document is self.document:
            raise RefusedError(_("Every level needs its bounds, a goal and a spawn."))
        self.commit(document, [])

    def copy(self) -> None:
        self.copied = self._copies() or self.copied

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self, at: complex) -> None:
        if corners := [it for _home, node in self.copied for it in things.corners_of(node)]:
            self._add(self.copied, things.snapped(at - box_round(corners).centre))

    def duplicate(self) -> None:
        self._add(self._copies(), COPY_OFFSET)

    def reorder(self, way: int) -> None:
        """Later things are drawn on top. Checkpoints and steps are taken in their order."""
        if len(listed := self._listed()) == 1:
            home, at = listed[0][:-1], int(listed[0][-1])
            items = list(tree.get(self.document, home))
            to = max(0, min(at + way, len(items) - 1))
            items.insert(to, items.pop(at))
            self.commit(tree.put(self.document, home, items), [(*home, to)])

    def recast(self, kind: str) -> None:
        """As a level, or as one kind of arena."""
        self.commit(recasting.recast(self.document, kind, self.manuscript.history), [])

    def add_plan(self) -> None:
        self.commit(stamps.with_plan(self.document))
        self.plan = len(self.document["plans"]) - 1

    def has_path(self) -> bool:
        kinds = [thing.node.get("kind") for thing in self.selected]
        return len(kinds) == 1 and kinds[0] in forms.kinds_with("path")

    def _listed(self) -> list[Where]:
        return [thing.where for thing in self.selected if isinstance(thing.where[-1], int)]

    def _copies(self) -> list[tuple[Where, Node]]:
        return [(where[:-1], tree.get(self.document, where)) for where in sorted(self._listed())]

    def _add(self, copies: list[tuple[Where, Node]], by: complex) -> None:
        document, made = self.document, []
        for home, node in copies:
            document, where = stamps.added(document, home, things.moved(node, by), rewire=False)
            made.append(where)
        if made:
            self.commit(document, made)
