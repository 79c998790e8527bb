"""Works the editor's pointer and inspector, with no window."""

from client.editor import inspector, stamps, tree

STAMPS = {stamp.name: stamp for group in stamps.palette().values() for stamp in group}


class Desk:
    def __init__(self, pointer):
        self.pointer, self.bench = pointer, pointer.bench

    def __getitem__(self, where):
        return tree.get(self.bench.document, where)

    def drag(self, start, end):
        self.pointer.move(start)
        self.pointer.press()
        self.pointer.move((start + end) / 2)
        self.pointer.move(end)
        self.pointer.release()

    def click(self, *places):
        for place in places:
            self.drag(place, place)

    def right_click(self, place):
        self.pointer.move(place)
        self.pointer.other_click()

    def place(self, name, at):
        self.bench.take(STAMPS[name])
        self.click(at)
        return self.bench.selection[0]

    def wire(self, start, end):
        self.bench.take(wiring=True)
        self.drag(start, end)

    def enter(self, field, text):
        """A field of the selection or, failing that, of the level."""

        def row():
            named = {".".join(map(str, it.where)): it for it in inspector.rows(self.bench)}
            return next(
                (it for name, it in named.items() if f".{name}".endswith(f".{field}")), None
            )

        if row() is None:
            self.bench.select([])
        row().enter(text)
