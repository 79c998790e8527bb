"""One phone: what its page says is touched, read as any other device is."""

import math
import time
from collections.abc import Callable

from client.input.actions import BUTTONS, COMMANDS, GESTURES, HANDS, Action
from client.input.analog import stick_aim
from client.input.couch import Couch
from client.input.device import Device, Labels, Reading
from client.input.menu import DIRECTIONS, MenuAction
from client.words import _
from protocol.phones import Buzz, Thumb, ToPage, Touch

# The page's buttons are named after actions, and in menus after these.
MENU_BUTTONS = {
    it.name.lower(): it
    for it in (MenuAction.CONFIRM, MenuAction.BACK, MenuAction.ERASE, MenuAction.SUBMIT)
}
ARROWS = {it.name.lower(): it for it in DIRECTIONS}
SHORTEST_BUZZ_MS, LONGEST_BUZZ_MS = 10, 30
BUZZ_GAP_S = 0.06


class Phone(Device):
    kind = "phone"

    def __init__(self, token: str, couch: Couch) -> None:
        self.model = f"phone {token}"
        self.name = ""
        self.auto_grab = True  # as its page has been told
        self.touch: Touch | None = None  # set by the session's thread. None while it is away.
        self.tell: Callable[[ToPage], None] = lambda message: None
        self._couch = couch
        self._held: tuple[str, ...] = ()  # as far as the window's thread has got
        self._buzzed_at = -math.inf

    def read(self) -> Reading:
        if (touch := self.touch) is None:
            return Reading(faltering=True)
        left, right = (_offset(thumb) for thumb in touch.thumbs)
        beyond = [None if it is None else max(0.0, abs(it) - touch.full) for it in (left, right)]
        return Reading(
            aims=(
                stick_aim(left or 0j, touch.dead, touch.full),
                stick_aim(right or 0j, touch.dead, touch.full),
            ),
            pulls=(float(HANDS[0] in touch.held), float(HANDS[1] in touch.held)),
            buttons=frozenset(button for it, button in BUTTONS.items() if it in touch.held),
            direction=next((ARROWS[it] for it in self._held if it in ARROWS), None),
            pausing=Action.PAUSE in self._held,
            thumbs=(beyond[0], beyond[1]),
        )

    def labels(self) -> Labels:
        return Labels(
            device=_("Phone"),
            aim=_("your thumbs"),
            left=_("left thumb") if self.auto_grab else _("left Grab"),
            right=_("right thumb") if self.auto_grab else _("right Grab"),
            use=_("Use"),
            drop=_("Drop"),
            respawn=_("Give up"),
            holler=_("Holler"),
            emotes=_("More"),
            tags=_("Name tags"),
            pause=_("Pause"),
            confirm=_("OK"),
            back=_("Back"),
            join=_("OK"),
            accept=_("Yes"),
            erase=_("Erase"),
            submit=_("Done"),
            hand=_("thumb") if self.auto_grab else _("Grab"),
        )

    def rumble(self, strength: float, seconds: float) -> None:
        """A phone's motor has one strength, so a stronger pulse is a longer one."""
        if strength and (now := time.perf_counter()) - self._buzzed_at > BUZZ_GAP_S:
            self._buzzed_at = now
            self.tell(
                Buzz(round(SHORTEST_BUZZ_MS + (LONGEST_BUZZ_MS - SHORTEST_BUZZ_MS) * strength))
            )

    def hold(self, held: tuple[str, ...]) -> None:
        """Does what happens once for each press. Call it for every change, in order."""
        couch, before, self._held = self._couch, self._held, held
        for name in (it for it in held if it not in before):
            if name == Action.PAUSE:
                couch.press(self, MenuAction.PAUSE)
            elif name in MENU_BUTTONS and not couch.playing:
                couch.press(self, MENU_BUTTONS[name])
            elif name in GESTURES:
                couch.gesture(self, GESTURES[Action(name)])
            elif name in COMMANDS:
                couch.ask(self, COMMANDS[Action(name)])
        couch.follow(self)


def _offset(thumb: Thumb) -> complex | None:
    return None if thumb is None else complex(*thumb)
