"""What every device has in common, be it a pad, a phone or one player's share of the keyboard."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from client.input.menu import MenuAction
from protocol.vocabulary import Button


class Labels(NamedTuple):
    """What prompts call a device and its controls: short, translated and in Latin letters."""

    device: str
    aim: str
    left: str
    right: str
    use: str
    drop: str
    respawn: str
    holler: str
    emotes: str
    tags: str
    pause: str
    confirm: str
    back: str
    join: str
    accept: str
    erase: str
    submit: str
    hand: str = ""  # for either one, beside its mitten, where `left` and `right` are too long


class Reading(NamedTuple):
    """What is held on a device right now. Pairs are (left, right)."""

    aims: tuple[complex, complex] = (0j, 0j)
    pulls: tuple[float, float] = (0.0, 0.0)
    buttons: frozenset[Button] = frozenset()
    swept: tuple[bool, bool] = (False, False)  # eight-way aims, for the session to smooth
    direction: MenuAction | None = None
    pausing: bool = False
    # On glass: how far each thumb is past its stick's rim, or None while it is lifted.
    thumbs: tuple[float | None, float | None] | None = None
    faltering: bool = False  # it is out of touch for a moment, and its hands should hold on


class Device(ABC):
    """Compared by identity, since two pads of one model report exactly the same ids."""

    model: str
    kind: Literal["keys", "pad", "phone"]

    @property
    def is_keyboard(self) -> bool:
        return self.kind == "keys"

    @abstractmethod
    def read(self) -> Reading: ...

    @abstractmethod
    def labels(self) -> Labels: ...

    def rumble(self, strength: float, seconds: float) -> None:  # noqa: B027 - not all have a motor
        pass
