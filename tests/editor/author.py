"""Works the real editor with a real mouse and keyboard."""

from client.editor.manuscript import Manuscript
from client.editor.panels import Panels
from client.editor.things import BOUNDS
from client.editor.view import View
from client.editor.workbench import Workbench


class Author:
    """Finds buttons and places by laying out a second editor, which has no window."""

    def __init__(self, game, manuscript=None):
        self.game, self.view = game, View()
        bench = Workbench(manuscript or Manuscript.new())
        self.view.fit(bench.survey.things[BOUNDS].box)
        self.panels = Panels(bench, self.view)
        self._area = game.area

    def to_stage(self, at):
        left, top, width, _height = self._area
        at = complex(left, top) + at * width / 1920
        return "mousemove", round(at.real), round(at.imag)

    def to(self, place):
        return self.to_stage(self.view.to_stage(place))

    def press(self, *labels):
        for label in labels:
            button = next(it for it in self.panels.buttons() if it.label == label and it.act)
            self.game.xdotool(*self.to_stage(button.box.centre), "click", 1)
            button.act()

    def click(self, *places):
        for place in places:
            self.game.xdotool(*self.to(place), "click", 1)

    def drag(self, start, end):
        middle = self.to((start + end) / 2)
        self.game.xdotool(*self.to(start), "mousedown", 1, *middle, *self.to(end), "mouseup", 1)

    def keys(self, *keys):
        self.game.xdotool("key", *keys)
