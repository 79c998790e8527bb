"""Every screen of the game, worked by keys alone, by a pad alone and by the mouse alone."""

import importlib
import inspect
import pkgutil
from collections import deque
from typing import NamedTuple

import pytest
from arcade import key

import client
from client.editor.screen import EditorScreen
from client.input.menu import MenuAction
from client.input.modifiers import Click, Held
from client.screens.kit.screen import Screen
from client.screens.playing.play import PlayScreen
from client.screens.settings.form import SIDEWAYS
from client.screens.settings.rebinding import ListenCard
from levels.framing import STAGE
from tests.client.screens.sofa import DPAD
from tests.client.screens.tour import TOUR, touring, visit

ARROWS = dict(zip(DPAD, (key.UP, key.DOWN, key.LEFT, key.RIGHT), strict=True))
WAYS_OUT = ["Back", "Cancel", "Resume", "Back to play", "Back to the game", "Stay and play"]
WAYS_OUT += ["Back to the title", "Title", "Choose a level", "Leave the room", "Quit", "Done"]
MOST_STEPS = 3000


class Place(NamedTuple):
    chosen: object
    among: frozenset  # which a tab changes
    on_a_dial: bool


def where(menu):
    among = frozenset(map(known_as, menu.choices))
    return Place(menu.chosen, among, menu.chosen in getattr(menu, "dials", ()))


class Buttons:
    """A device that moves the highlight."""

    def __init__(self, sofa):
        self.sofa, self._leads_to = sofa, {}

    def reach(self, *wanted):
        """Explores with real presses, until the highlight has been on them all."""
        menu, left = self.sofa.game.screen.menu, set(wanted)
        for _ in range(MOST_STEPS):
            left.discard(menu.chosen)
            if not left or not (way := self._onward(here := where(menu), left)):
                break
            self.press(way)
            self.sofa.game.obey()
            self._leads_to[here, way] = where(menu)
        assert not left, "out of reach"

    def _onward(self, here, wanted):
        """The first press towards the nearest that is wanted, or that has a way still untried."""
        seen, waiting = {here}, deque([(here, None)])
        while waiting:
            place, first = waiting.popleft()
            if place.chosen in wanted:
                return first
            for way in (it for it in DPAD if not (place.on_a_dial and it in SIDEWAYS)):
                if (there := self._leads_to.get((place, way))) is None:
                    return first or way
                if there not in seen:
                    seen.add(there)
                    waiting.append((there, first or way))
        return None

    def leave(self, screen):
        if isinstance(screen, PlayScreen):
            self.press(MenuAction.PAUSE)
        elif isinstance(screen, EditorScreen | ListenCard):
            self.press(MenuAction.BACK)
        else:
            self.reach(known_as(way_out(screen)))
            self.press(MenuAction.CONFIRM)


class Keys(Buttons):
    def press(self, action):
        game = self.sofa.game
        symbol = (ARROWS | {MenuAction.CONFIRM: key.ENTER}).get(action, key.ESCAPE)
        game.controls.on_key_press(symbol, 0)
        if symbol == key.ESCAPE:
            game.screen.on_key("ESCAPE", Held())
        game.controls.on_key_release(symbol, 0)

    def reach(self, *wanted):
        """Keys type on a card that takes text, and Enter is its Done."""
        if not self.sofa.game.screen.field:
            super().reach(*wanted)

    def leave(self, screen):
        self.press(MenuAction.BACK) if screen.field else super().leave(screen)


class Pad(Buttons):
    def press(self, action):
        buttons = {MenuAction.CONFIRM: "a", MenuAction.BACK: "b", MenuAction.PAUSE: "start"}
        self.sofa.pads[0].tap((DPAD | buttons)[action])


class Mouse:
    def __init__(self, sofa):
        self.sofa = sofa

    def reach(self, *wanted):
        screen = self.sofa.game.screen
        for choice in [it for it in screen.menu.choices if known_as(it) in wanted]:
            at = choice.box.centre
            screen.on_move(at, Held())
            assert (0 < at.real < STAGE.real, 0 < at.imag < STAGE.imag) == (True, True)
            assert screen.menu.chosen == known_as(choice)

    def leave(self, screen):
        if isinstance(screen, EditorScreen):
            [button] = [it for it in screen.buttons() if it.act == screen.back]
        else:
            button = screen.menu.choices[0] if isinstance(screen, PlayScreen) else way_out(screen)
        screen.on_press(button.box.centre, Click.LEFT, Held())


def known_as(choice):
    return choice.label if choice.key is None else choice.key


def way_out(screen):
    offered = {it.label: it for it in screen.menu.choices}
    labels = [it for it in WAYS_OUT if it in offered]
    assert labels, f"{screen.name} shows no way out"
    return offered[labels[0]]


def screen_classes():
    """Those that can be shown."""
    for module in pkgutil.walk_packages(client.__path__, "client."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    found, waiting = set(), [Screen]
    while waiting:
        found.add(each := waiting.pop())
        waiting += each.__subclasses__()
    return {it for it in found if not inspect.isabstract(it) and it.__module__.startswith("client")}


@pytest.fixture
def sofa(hidden_window):
    with touring(hidden_window) as sofa:
        yield sofa


def test_each_device_reaches_every_choice_and_a_way_out_of_every_screen(sofa, subtests):
    shown = set()
    for name in TOUR:
        for kind in (Keys, Pad, Mouse):
            with subtests.test(screen=name, device=kind.__name__):
                screen, device = visit(sofa, name), kind(sofa)
                shown.add(type(screen))
                sofa.quits.clear()
                device.reach(*map(known_as, screen.menu.choices))
                device.leave(screen)
                sofa.until(lambda screen=screen: sofa.game.screen is not screen or sofa.quits)
    assert shown == screen_classes(), "add the others to the tour"
