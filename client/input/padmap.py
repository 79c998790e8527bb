"""Which of a pad's controls does what at first. pyglet names them by their place on an Xbox pad."""

from client.input.actions import Action, ActionMap
from client.input.menu import MenuAction

STICKS = ("leftstick", "rightstick")
THUMBS = {"leftstick": "leftthumb", "rightstick": "rightthumb"}  # a stick, pressed in
TRIGGERS = ("lefttrigger", "righttrigger")  # some pads report these as buttons
DPAD = {
    MenuAction.UP: "dpup",
    MenuAction.RIGHT: "dpright",
    MenuAction.DOWN: "dpdown",
    MenuAction.LEFT: "dpleft",
}
USUAL: ActionMap = {
    Action.STICK: ("leftstick",),
    Action.SECOND_STICK: ("rightstick",),
    Action.LEFT_HAND: ("lefttrigger", "leftshoulder"),
    Action.RIGHT_HAND: ("righttrigger", "rightshoulder"),
    Action.USE: ("b",),
    Action.DROP: ("x",),
    Action.GIVE_UP: ("back",),
    Action.HOLLER: ("a",),
    Action.GRAB_ME: ("dpup",),
    Action.GO: ("dpright",),
    Action.SORRY: ("dpdown",),
    Action.WAIT: ("dpleft",),
    Action.NAME_TAGS: ("rightthumb",),
    Action.PAUSE: ("start",),
    Action.ACCEPT: ("y",),
}
BUTTONS = frozenset({it for inputs in USUAL.values() for it in inputs} - {*STICKS} | {"leftthumb"})

# These never change, so that no choice of buttons can shut a player out of the menus.
MENU_BUTTONS = {"a": MenuAction.CONFIRM, "b": MenuAction.BACK}
TYPING_BUTTONS = MENU_BUTTONS | {"x": MenuAction.ERASE, "start": MenuAction.SUBMIT}
START = "start"
