"""Everything that a key, a click, a button or a stick can be bound to."""

from collections.abc import Mapping
from enum import StrEnum, auto

from client.input.menu import MenuAction
from client.words import N_
from protocol.rooms import Gesture
from protocol.vocabulary import Button


class Action(StrEnum):
    """Profiles hold these names, so renaming one needs a migration in `binding_text`."""

    STICK = auto()
    SECOND_STICK = auto()
    UP = auto()
    LEFT = auto()
    DOWN = auto()
    RIGHT = auto()
    SECOND_UP = auto()
    SECOND_LEFT = auto()
    SECOND_DOWN = auto()
    SECOND_RIGHT = auto()
    LEFT_HAND = auto()
    RIGHT_HAND = auto()
    USE = auto()
    DROP = auto()
    GIVE_UP = auto()
    HOLLER = auto()
    GRAB_ME = auto()
    GO = auto()
    SORRY = auto()
    WAIT = auto()
    NAME_TAGS = auto()
    PAUSE = auto()
    ACCEPT = auto()


Input = int | str  # a key's symbol or a click, or else the name of a pad's button or stick
ActionMap = Mapping[Action, tuple[Input, ...]]  # any of them works, and prompts show the first

# Both of a pair aim both arms, unless the player has asked for one each.
STICKS = (Action.STICK, Action.SECOND_STICK)
CLUSTERS = (
    (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT),
    (Action.SECOND_UP, Action.SECOND_LEFT, Action.SECOND_DOWN, Action.SECOND_RIGHT),
)
HANDS = (Action.LEFT_HAND, Action.RIGHT_HAND)
BUTTONS = {
    Action.USE: Button.USE,
    Action.DROP: Button.DROP,
    Action.GIVE_UP: Button.RESPAWN,
    Action.HOLLER: Button.HOLLER,
}
QUICK_SHOUTS = {
    Action.GRAB_ME: Gesture.GRAB_ME,
    Action.GO: Gesture.GO,
    Action.SORRY: Gesture.SORRY,
    Action.WAIT: Gesture.WAIT,
}
GESTURES = {Action.HOLLER: Gesture.HOLLER} | QUICK_SHOUTS
COMMANDS = {Action.NAME_TAGS: MenuAction.NAME_TAGS, Action.ACCEPT: MenuAction.ACCEPT}
NEEDED = frozenset({Action.STICK, *CLUSTERS[0], *HANDS, *BUTTONS})  # to finish every level

UNBOUND = N_("not set")


def action_of(actions: ActionMap, pressed: Input) -> Action | None:
    return next((action for action, inputs in actions.items() if pressed in inputs), None)
