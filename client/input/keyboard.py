"""The keyboard and mouse, as the devices of one player or of two."""

from collections.abc import Callable

from arcade import key
from pyglet.window.key import symbol_string

from client.input import keymaps, positions
from client.input.actions import (
    BUTTONS,
    CLUSTERS,
    HANDS,
    QUICK_SHOUTS,
    UNBOUND,
    Action,
    ActionMap,
    Input,
    action_of,
)
from client.input.bindings import USUAL
from client.input.device import Device, Labels, Reading
from client.input.menu import DIRECTIONS
from client.settings import Settings
from client.words import _

UNTOUCHED = Reading(swept=(True, True))


class Keyboard:
    def __init__(self, settings: Settings, key_label: Callable[[int], str]) -> None:
        self.first: Device = _Share(self, "first keyboard player")
        self.second: Device = _Share(self, "second keyboard player")
        self.shared = False  # the second player has a seat, and with it the right half
        self.bindings = USUAL  # the first player's count for both halves, so that no key clashes
        self.pointer_aim: complex | None = None
        self._settings = settings
        self._key_label = key_label
        self._held: set[int] = set()
        self._menu_key = 0  # the last direction pressed: a menu moves one way at a time

    def press(self, symbol: int) -> None:
        self._held.add(symbol)
        if symbol in keymaps.MENU_DIRECTIONS:
            self._menu_key = symbol

    def release(self, symbol: int) -> None:
        self._held.discard(symbol)

    def held_names(self) -> list[str]:
        return sorted(map(self.name, self._held))

    def layout(self, share: Device) -> str:
        if share is self.second:
            return keymaps.RIGHT_HALF
        return keymaps.FIRST_PLAYER[self.shared, self._settings.mouse_aim]

    def job(self, symbol: int) -> tuple[Device, Action | None]:
        """Whose control this key is in play, and what for. A spare key is the first player's."""
        if action := action_of(self._map(self.second), symbol):
            return self.second, action
        return self.first, action_of(self._map(self.first), symbol)

    def read(self, share: Device) -> Reading:
        pointer = self.pointer_aim if share is self.first and self._settings.mouse_aim else None
        if not self._held and pointer is None:
            return UNTOUCHED
        actions, held = self._map(share), self._held
        down = {action for action, symbols in actions.items() if not held.isdisjoint(symbols)}
        split = self.bindings.scheme(self.layout(share)).split
        if split and any(actions.get(action) for action in CLUSTERS[1]):
            left, right = _aim(down, CLUSTERS[0]), _aim(down, CLUSTERS[1])
        else:
            left = right = _aim(down, *CLUSTERS)
        in_menu = self._menu_key in held and self.job(self._menu_key)[0] is share
        # There is one Esc. Holding it undoes the last join first, and the split with it.
        escaping = key.ESCAPE in held and share is (self.second if self.shared else self.first)
        return Reading(
            aims=(left, right if pointer is None else pointer),
            pulls=(float(HANDS[0] in down), float(HANDS[1] in down)),
            buttons=frozenset(BUTTONS[action] for action in down & BUTTONS.keys()),
            swept=(True, pointer is None),
            direction=keymaps.MENU_DIRECTIONS[self._menu_key] if in_menu else None,
            pausing=escaping or Action.PAUSE in down,
        )

    def labels(self, layout: str) -> Labels:
        actions = self.bindings.actions(layout)

        def first(action: Action) -> str:
            return self.name(actions[action][0]) if actions[action] else _(UNBOUND)

        aim = self._cluster_name(actions, CLUSTERS[0])
        if layout in (keymaps.FIRST_PLAYER[shared, True] for shared in (False, True)):
            aim = _("{keys} + mouse").format(keys=aim)
        elif self.bindings.scheme(layout).split:
            aim = " + ".join(filter(None, (aim, self._cluster_name(actions, CLUSTERS[1]))))
        return Labels(
            device=_(keymaps.LAYOUTS[layout].title),
            aim=aim,
            left=first(Action.LEFT_HAND),
            right=first(Action.RIGHT_HAND),
            use=first(Action.USE),
            drop=first(Action.DROP),
            respawn=first(Action.GIVE_UP),
            holler=first(Action.HOLLER),
            emotes=" ".join(first(it) for it in QUICK_SHOUTS if actions[it]) or _(UNBOUND),
            tags=first(Action.NAME_TAGS),
            pause=self.name(key.ESCAPE),
            confirm=self.name(key.ENTER),
            back=self.name(key.ESCAPE),
            join=self.name(key.ENTER),
            accept=first(Action.ACCEPT),
            erase=self.name(key.BACKSPACE),
            submit=self.name(key.ENTER),
        )

    def name(self, pressed: Input) -> str:
        symbol = int(pressed)
        if symbol in keymaps.NAMES:
            return _(keymaps.NAMES[symbol])
        if key.KEY_0 <= symbol <= key.KEY_9:  # printed even where it takes Shift to type it
            return chr(symbol)
        if symbol in positions.SCANCODES:
            return self._key_label(symbol)
        return str(symbol_string(symbol)).replace("_", " ").title()

    def _map(self, share: Device) -> ActionMap:
        unseated = share is self.second and not self.shared
        return {} if unseated else self.bindings.actions(self.layout(share))

    def _cluster_name(self, actions: ActionMap, cluster: tuple[Action, ...]) -> str:
        symbols = tuple(actions[action][0] for action in cluster if actions[action])
        if symbols == keymaps.ARROWS:
            return _("Arrows")
        names = list(map(self.name, symbols))
        return ("" if all(len(it) == 1 for it in names) else "/").join(names)


def _aim(down: set[Action], *clusters: tuple[Action, ...]) -> complex:
    pushed = {
        direction
        for cluster in clusters
        for direction, action in zip(keymaps.CLUSTER, cluster, strict=True)
        if action in down
    }
    total = complex(sum(DIRECTIONS[direction] for direction in pushed))
    return total / abs(total) if total else 0j


class _Share(Device):
    kind = "keys"

    def __init__(self, keyboard: Keyboard, model: str) -> None:
        self.model = model
        self._keyboard = keyboard

    def read(self) -> Reading:
        return self._keyboard.read(self)

    def labels(self) -> Labels:
        return self._keyboard.labels(self._keyboard.layout(self))
