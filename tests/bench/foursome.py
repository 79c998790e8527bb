"""The real window, with four dressed and named players who press at random."""

import os
import random
import time
from contextlib import contextmanager, nullcontext
from unittest.mock import patch

from client.audio.wire import Wire
from client.session.session import Session
from client.window import GameWindow
from levels import loader
from protocol.outfits import Outfit
from protocol.showdown import Rules
from protocol.vocabulary import MAX_SEATS
from tests.client.input.rig import FakePad, FakePorts

DRAW_CALLS = ("glDrawArraysInstanced", "glDrawElementsInstanced")
FRAME_S = 1 / 60
PATIENCE = 1800  # frames
OUTFITS = (
    Outfit("teacup", "clown-wig", "gauntlet", "gold"),
    Outfit("speaker", "jester", "sock-puppet", "gel"),
    Outfit("helm", "antlers", "bubble-wrap", "invisible"),
    Outfit("whisk", "glitter-ball", "space", "crayon"),
)


def fullest(count):
    """The shipped levels with the most props and hazards."""
    levels = map(loader.load, loader.shipped_ids())
    return sorted(levels, key=lambda level: len(level.props) + len(level.hazards))[-count:]


class Foursome:
    def __init__(self, window, pads):
        self.window, self.game, self._pads = window, window.game, pads
        self._luck = random.Random(0)

    def play(self, level):
        self.game.to_level(level)
        # A room's relay has to answer first, and a press in its lobby would start another level.
        self.until(
            lambda: self.game.screen.name == "play" and self.game.screen.level.id == level.id
        )
        for pad in self._pads:
            pad.tap("a", "a")
        self.until_all_are_in()

    def dress(self):
        for place, outfit in enumerate(OUTFITS):
            self.game.register.wear(self.game.sofa.seated[place], outfit)
        self.game.choose("name_tags", True)

    def play_match(self, **rules):
        self.game.to_match(Rules(seed=1, **rules))
        self.until(lambda: self.game.screen.name == "round")
        self.until_all_are_in()

    def until_all_are_in(self):
        self.frame()
        self.until(lambda: len(self.game.heads) == MAX_SEATS)

    def until(self, condition):
        for _ in range(PATIENCE):
            if condition():
                return
            self.frame()
        raise TimeoutError(f"the game stayed at its {self.game.screen.name} screen")

    def frame(self):
        """Milliseconds of processor time on this thread, less the swap. It keeps to 60 Hz."""
        due, began = time.perf_counter() + FRAME_S, time.thread_time()
        self.window.dispatch_events()
        self.press()
        self.window.on_draw()
        spent = time.thread_time() - began
        self.window.flip()
        time.sleep(max(0.0, due - time.perf_counter()))
        return spent * 1000

    def press(self):
        luck = self._luck
        for pad in self._pads:
            if luck.random() < 0.1:
                pad.push(complex(luck.uniform(-0.2, 1), luck.uniform(-0.7, 0.7)))
                pad.set(leftshoulder=(left := luck.random() < 0.5), rightshoulder=not left)


@contextmanager
def foursome(size=(320, 180), drawn=False):
    """Sound is mixed, for a device that is not there.

    Unless it is `drawn`, GL's two draw calls do nothing: a software rasteriser works inside them,
    on this thread, and would not let frames come at a display's rate.
    """
    from pyglet import gl  # only after the window's module, which has set pyglet's options

    pads = [FakePad() for _ in range(MAX_SEATS)]
    with (
        patch.dict(os.environ, ALSOFT_DRIVERS="null"),
        patch("client.window.open_wire", lambda: Wire("openal")),
        patch("client.input.controls.system_pads", lambda: FakePorts(pads)),
        nullcontext() if drawn else patch.multiple(gl, **dict.fromkeys(DRAW_CALLS, _nothing)),
        Session(bind="127.0.0.1") as session,
    ):
        window = GameWindow(session, size)
        if not drawn:
            window.ladder.note = _nothing  # or a busy machine would be timed with less to do
        try:
            yield Foursome(window, pads)
        finally:
            window.game.close()
            window.close()


def _nothing(*_arguments):
    pass
