"""Which key does what. Keys are positions, named as a US QWERTY keyboard prints them."""

from typing import NamedTuple

from arcade import key

from client.input.menu import MenuAction
from client.words import N_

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

    def __or__(self, other: "KeyMap") -> "KeyMap":
        return KeyMap._make(mine + theirs for mine, theirs in zip(self, other, strict=True))

    def uses(self, symbol: int) -> bool:
        groups = (*self.aims, self.left, self.right, self.use, self.drop, self.respawn)
        return any(symbol in group for group in groups)


CLUSTER = (MenuAction.UP, MenuAction.LEFT, MenuAction.DOWN, MenuAction.RIGHT)
WASD = (key.W, key.A, key.S, key.D)
ARROWS = (key.UP, key.LEFT, key.DOWN, key.RIGHT)

# No map uses Shift, Ctrl or Alt: tapping or holding those sets off the desktop's own shortcuts.
LEFT_HALF = KeyMap((WASD,), (key.F, key.Q), (key.G, key.E), (key.R,), (key.T,), (key.X,))
RIGHT_HALF = KeyMap((ARROWS,), (key.J,), (key.K,), (key.U,), (key.I,), (key.BACKSPACE,))
# Alone, one hand aims on the left half and the other grips on the right.
WHOLE = RIGHT_HALF._replace(aims=(WASD,)) | LEFT_HALF._replace(aims=(ARROWS,))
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
