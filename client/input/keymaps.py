"""Which key does what at first. Keys are positions, named as a US QWERTY keyboard prints them."""

from typing import NamedTuple

from arcade import key

from client.input.actions import CLUSTERS, QUICK_SHOUTS, STICKS, Action, ActionMap, Input
from client.input.menu import MenuAction
from client.words import N_, NP_

# Beyond any key symbol, so that mouse buttons can sit in the same maps.
LEFT_CLICK, RIGHT_CLICK, MIDDLE_CLICK, FOURTH_CLICK, FIFTH_CLICK = -1, -2, -3, -4, -5

CLUSTER = (MenuAction.UP, MenuAction.LEFT, MenuAction.DOWN, MenuAction.RIGHT)
WASD = (key.W, key.A, key.S, key.D)
ARROWS = (key.UP, key.LEFT, key.DOWN, key.RIGHT)


class Layout(NamedTuple):
    title: str
    usual: ActionMap
    beside: tuple[str, ...] = ()  # the layouts that can be in use at the same time


def _in_turn(actions: tuple[Action, ...], *symbols: int) -> dict[Action, tuple[Input, ...]]:
    return {action: (symbol,) for action, symbol in zip(actions, symbols, strict=True)}


_NONE: dict[Action, tuple[Input, ...]] = {it: () for it in Action if it not in STICKS}
# None uses Shift, Ctrl or Alt: tapping or holding those sets off the desktop's own shortcuts.
_LEFT = _NONE | {
    **_in_turn(CLUSTERS[0], *WASD),
    Action.LEFT_HAND: (key.F, key.Q),
    Action.RIGHT_HAND: (key.G, key.E),
    Action.USE: (key.R,),
    Action.DROP: (key.T,),
    Action.GIVE_UP: (key.X,),
    Action.HOLLER: (key.C,),
    **_in_turn(tuple(QUICK_SHOUTS), key.KEY_1, key.KEY_2, key.KEY_3, key.KEY_4),
    Action.NAME_TAGS: (key.N,),
    Action.ACCEPT: (key.P,),  # clear of both halves, since a slip would pass the hosting on
}
_RIGHT = _NONE | {
    **_in_turn(CLUSTERS[0], *ARROWS),
    Action.LEFT_HAND: (key.J,),
    Action.RIGHT_HAND: (key.K,),
    Action.USE: (key.U,),
    Action.DROP: (key.I,),
    Action.GIVE_UP: (key.BACKSPACE,),
    Action.HOLLER: (key.L,),
    **_in_turn(tuple(QUICK_SHOUTS), key.KEY_7, key.KEY_8, key.KEY_9, key.KEY_0),
}
_BOTH = {
    **{action: _LEFT[action] + _RIGHT[action] for action in _NONE},
    **_in_turn(CLUSTERS[0], *WASD),
    **_in_turn(CLUSTERS[1], *ARROWS),
}
# Alone, one hand aims on the left half and the other grips on the right.
_ALONE = _BOTH | {
    Action.LEFT_HAND: (key.J, key.F, key.Q),
    Action.RIGHT_HAND: (key.K, key.G, key.E),
    Action.USE: (key.U, key.R),
    Action.DROP: (key.I, key.T),
    Action.GIVE_UP: (key.BACKSPACE, key.X),
    Action.HOLLER: (key.SPACE, key.L, key.C),
}
_MOUSE: dict[Action, tuple[Input, ...]] = {
    Action.LEFT_HAND: (key.SPACE, key.F, key.Q),
    Action.RIGHT_HAND: (LEFT_CLICK, key.G, key.E),
    Action.USE: (RIGHT_CLICK, key.R),
    Action.PAUSE: (MIDDLE_CLICK,),  # a click on the pause button would be a grab
}

RIGHT_HALF = "right"
LAYOUTS = {
    "alone": Layout(N_("Keyboard"), _ALONE),
    "mouse": Layout(N_("Keyboard and mouse"), _BOTH | _MOUSE),
    "left": Layout(N_("Keyboard, left half"), _LEFT, (RIGHT_HALF,)),
    "left-mouse": Layout(N_("Left half and mouse"), _LEFT | _MOUSE, (RIGHT_HALF,)),
    RIGHT_HALF: Layout(N_("Keyboard, right half"), _RIGHT, ("left", "left-mouse")),
}
HALVES = [name for name, layout in LAYOUTS.items() if layout.beside]
# The first keyboard player's layout, by (the keyboard is shared, the mouse aims).
FIRST_PLAYER = {
    (False, False): "alone",
    (False, True): "mouse",
    (True, False): "left",
    (True, True): "left-mouse",
}

# These never change, so that no choice of keys can shut a player out of the menus or the pause.
ENTER_KEYS = (key.ENTER, key.NUM_ENTER)
MENU_DIRECTIONS = dict(zip(WASD + ARROWS, CLUSTER * 2, strict=True))
MENU_KEYS = dict.fromkeys((*ENTER_KEYS, key.SPACE), MenuAction.CONFIRM)
MENU_KEYS[key.ESCAPE] = MenuAction.BACK
TYPING_KEYS = dict.fromkeys(ENTER_KEYS, MenuAction.SUBMIT) | {key.ESCAPE: MenuAction.BACK}
ANYTIME_KEYS = {key.F3: MenuAction.LINK_FIGURES, key.F11: MenuAction.FULLSCREEN}
RESERVED = frozenset(
    {key.ESCAPE, *ENTER_KEYS, *ANYTIME_KEYS, key.CAPSLOCK, key.NUMLOCK}
    | {key.LALT, key.RALT, key.LOPTION, key.ROPTION, key.LMETA, key.RMETA}  # the desktop's own
    | {key.LWINDOWS, key.RWINDOWS, key.LCOMMAND, key.RCOMMAND}
)

# Keys that print no character, and so are called the same on every layout.
NAMES = {
    key.BACKSPACE: N_("Backspace"),
    key.ENTER: N_("Enter"),
    key.ESCAPE: N_("Esc"),
    key.SPACE: N_("Space"),
    key.UP: NP_("arrow key", "Up"),
    key.DOWN: NP_("arrow key", "Down"),
    key.LEFT: NP_("arrow key", "Left"),
    key.RIGHT: NP_("arrow key", "Right"),
    key.LSHIFT: N_("Left Shift"),
    key.RSHIFT: N_("Right Shift"),
    key.LCTRL: N_("Left Ctrl"),
    key.RCTRL: N_("Right Ctrl"),
    key.PAGEUP: N_("Page Up"),
    key.PAGEDOWN: N_("Page Down"),
    LEFT_CLICK: N_("Left click"),
    RIGHT_CLICK: N_("Right click"),
    MIDDLE_CLICK: N_("Middle click"),
    FOURTH_CLICK: N_("Mouse 4"),
    FIFTH_CLICK: N_("Mouse 5"),
}
