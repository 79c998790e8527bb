"""Which key does what. Keys are positions, named as a US QWERTY keyboard prints them."""

from typing import NamedTuple

from arcade import key

from client.input.menu import QUICK_EMOTES, MenuAction
from client.words import N_
from protocol.rooms import Gesture

# Beyond any key symbol, so that mouse buttons can sit in the same maps.
LEFT_CLICK, RIGHT_CLICK = -1, -2


class KeyMap(NamedTuple):
    """Any key of a group works, and prompts show the first."""

    aims: tuple[tuple[int, int, int, int], ...]  # clusters, in the order of CLUSTER
    left: tuple[int, ...]
    right: tuple[int, ...]
    use: tuple[int, ...]
    drop: tuple[int, ...]
    respawn: tuple[int, ...]
    holler: tuple[int, ...] = ()
    emotes: tuple[tuple[int, int, int, int], ...] = ()  # rows, in the order of QUICK_EMOTES

    def __or__(self, other: "KeyMap") -> "KeyMap":
        return KeyMap._make(mine + theirs for mine, theirs in zip(self, other, strict=True))

    def uses(self, symbol: int) -> bool:
        groups = (*self.aims, self.left, self.right, self.use, self.drop, self.respawn)
        return any(symbol in group for group in groups) or self.gesture(symbol) is not None

    def gesture(self, symbol: int) -> Gesture | None:
        for row in self.emotes:
            if symbol in row:
                return list(QUICK_EMOTES.values())[row.index(symbol)]
        return Gesture.HOLLER if symbol in self.holler else None


CLUSTER = (MenuAction.UP, MenuAction.LEFT, MenuAction.DOWN, MenuAction.RIGHT)
WASD = (key.W, key.A, key.S, key.D)
ARROWS = (key.UP, key.LEFT, key.DOWN, key.RIGHT)

# No map uses Shift, Ctrl or Alt: tapping or holding those sets off the desktop's own shortcuts.
LEFT_HALF = KeyMap(
    aims=(WASD,),
    left=(key.F, key.Q),
    right=(key.G, key.E),
    use=(key.R,),
    drop=(key.T,),
    respawn=(key.X,),
    holler=(key.C,),
    emotes=((key.KEY_1, key.KEY_2, key.KEY_3, key.KEY_4),),
)
RIGHT_HALF = KeyMap(
    aims=(ARROWS,),
    left=(key.J,),
    right=(key.K,),
    use=(key.U,),
    drop=(key.I,),
    respawn=(key.BACKSPACE,),
    holler=(key.L,),
    emotes=((key.KEY_7, key.KEY_8, key.KEY_9, key.KEY_0),),
)
# Alone, one hand aims on the left half and the other grips on the right.
WHOLE = (RIGHT_HALF | LEFT_HALF)._replace(
    aims=(WASD, ARROWS),
    holler=(key.SPACE, *RIGHT_HALF.holler, *LEFT_HALF.holler),
    emotes=LEFT_HALF.emotes + RIGHT_HALF.emotes,
)
MOUSE = KeyMap((), (key.SPACE,), (LEFT_CLICK,), (RIGHT_CLICK,), (), ())
NO_KEYS = KeyMap((), (), (), (), (), ())

# The first keyboard player's map, by (the keyboard is shared, the mouse aims).
FIRST_PLAYER = {
    (False, False): WHOLE,
    (False, True): MOUSE | LEFT_HALF | RIGHT_HALF,
    (True, False): LEFT_HALF,
    (True, True): MOUSE | LEFT_HALF,
}

ENTER_KEYS = (key.ENTER, key.NUM_ENTER)
MENU_DIRECTIONS = dict(zip(WASD + ARROWS, CLUSTER * 2, strict=True))
MENU_KEYS = dict.fromkeys((*ENTER_KEYS, key.SPACE), MenuAction.CONFIRM)
MENU_KEYS[key.ESCAPE] = MenuAction.BACK
TYPING_KEYS = dict.fromkeys(ENTER_KEYS, MenuAction.SUBMIT) | {key.ESCAPE: MenuAction.BACK}
ANYTIME_KEYS = {key.F3: MenuAction.LINK_FIGURES, key.F11: MenuAction.FULLSCREEN}
ACCEPT_KEY = key.P  # clear of both halves, since a slip would pass the hosting on

# Keys that print no character, and so are called the same on every layout.
NAMES = {
    key.BACKSPACE: N_("Backspace"),
    key.ENTER: N_("Enter"),
    key.ESCAPE: N_("Esc"),
    key.SPACE: N_("Space"),
    key.UP: N_("Up"),
    key.DOWN: N_("Down"),
    key.LEFT: N_("Left"),
    key.RIGHT: N_("Right"),
    LEFT_CLICK: N_("Left click"),
    RIGHT_CLICK: N_("Right click"),
}
