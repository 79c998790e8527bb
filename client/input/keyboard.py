"""The keyboard and mouse, as the devices of one player or of two."""

from collections.abc import Callable

from arcade import key

from client.input import keymaps
from client.input.device import Device, Labels, Reading
from client.input.keymaps import KeyMap
from client.input.menu import DIRECTIONS
from client.settings import Settings
from client.words import N_, _
from protocol.rooms import Gesture
from protocol.vocabulary import Button

# What the first player's device is called, by (the keyboard is shared, the mouse aims).
TITLES = {
    (False, False): N_("Keyboard"),
    (False, True): N_("Keyboard and mouse"),
    (True, False): N_("Keyboard, left half"),
    (True, True): N_("Left half and mouse"),
}
SECOND_TITLE = N_("Keyboard, right half")


class Keyboard:
    def __init__(self, settings: Settings, key_label: Callable[[int], str]) -> None:
        self.first: Device = _Share(self, "first keyboard player")
        self.second: Device = _Share(self, "second keyboard player")
        self.shared = False  # the second player has a seat, and with it the right half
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
        return sorted(map(self._name, self._held))

    def owner(self, symbol: int) -> Device | None:
        """Whose control this key is in play."""
        return next((one for one in (self.first, self.second) if self._map(one).uses(symbol)), None)

    def gesture(self, share: Device, symbol: int) -> Gesture | None:
        return self._map(share).gesture(symbol)

    def read(self, share: Device) -> Reading:
        keymap, held = self._map(share), self._held
        pushed = {
            direction
            for cluster in keymap.aims
            for direction, symbol in zip(keymaps.CLUSTER, cluster, strict=True)
            if symbol in held
        }
        keys = complex(sum(DIRECTIONS[direction] for direction in pushed))
        aim = keys / abs(keys) if keys else 0j
        pointer = self.pointer_aim if share is self.first and self._settings.mouse_aim else None
        groups = {
            Button.USE: keymap.use,
            Button.DROP: keymap.drop,
            Button.RESPAWN: keymap.respawn,
            Button.HOLLER: keymap.holler,
        }
        in_menu = self._menu_key in held and self.owner(self._menu_key) is share
        return Reading(
            aims=(aim, aim if pointer is None else pointer),
            pulls=(self._pull(keymap.left), self._pull(keymap.right)),
            buttons=frozenset(button for button, group in groups.items() if self._pull(group)),
            swept=(True, pointer is None),
            direction=keymaps.MENU_DIRECTIONS[self._menu_key] if in_menu else None,
            # There is one Esc. Holding it undoes the last join first, and the split with it.
            pausing=key.ESCAPE in held and share is (self.second if self.shared else self.first),
        )

    def labels(self, share: Device) -> Labels:
        if share is self.second:
            return self._describe(SECOND_TITLE, keymaps.RIGHT_HALF)
        return self.first_labels(self.shared, self._settings.mouse_aim)

    def first_labels(self, shared: bool, mouse: bool) -> Labels:
        labels = self._describe(TITLES[shared, mouse], keymaps.FIRST_PLAYER[shared, mouse])
        return labels._replace(aim=_("{keys} + mouse").format(keys=labels.aim)) if mouse else labels

    def _map(self, share: Device) -> KeyMap:
        if share is self.second:
            return keymaps.RIGHT_HALF if self.shared else keymaps.NO_KEYS
        return keymaps.FIRST_PLAYER[self.shared, self._settings.mouse_aim]

    def _pull(self, group: tuple[int, ...]) -> float:
        return 0.0 if self._held.isdisjoint(group) else 1.0

    def _describe(self, title: str, keymap: KeyMap) -> Labels:
        cluster = keymap.aims[0]
        return Labels(
            device=_(title),
            aim=_("Arrows") if cluster == keymaps.ARROWS else "".join(map(self._name, cluster)),
            left=self._name(keymap.left[0]),
            right=self._name(keymap.right[0]),
            use=self._name(keymap.use[0]),
            drop=self._name(keymap.drop[0]),
            respawn=self._name(keymap.respawn[0]),
            holler=self._name(keymap.holler[0]),
            # Digits are printed on these keys even where the layout needs Shift to type them.
            emotes=" ".join(map(chr, keymap.emotes[0])),
            pause=self._name(key.ESCAPE),
            confirm=self._name(key.ENTER),
            back=self._name(key.ESCAPE),
            join=self._name(key.ENTER),
            accept=self._name(keymaps.ACCEPT_KEY),
        )

    def _name(self, symbol: int) -> str:
        return _(keymaps.NAMES[symbol]) if symbol in keymaps.NAMES else self._key_label(symbol)


class _Share(Device):
    is_keyboard = True

    def __init__(self, keyboard: Keyboard, model: str) -> None:
        self.model = model
        self._keyboard = keyboard

    def read(self) -> Reading:
        return self._keyboard.read(self)

    def labels(self) -> Labels:
        return self._keyboard.labels(self)
