"""What a phone's page and its screen say to each other. A relay carries it unread.

The page opens a WebSocket at `PATH` and sends the screen's code. The rest is JSON.
"""

from typing import Annotated, Literal

import msgspec

from protocol.control import Seat, Tagged, Url, Word
from protocol.errors import ProtocolError
from protocol.rooms import Hex

PATH = "/pad"
MAX_PHONES = 16  # at one screen: four seats, and friends who are waiting for one
QUIET_S = 1.5  # before a phone counts as unplugged. Its page speaks four times a second.

Offset = Annotated[float, msgspec.Meta(ge=-10_000, le=10_000)]  # CSS pixels, y down
Thumb = tuple[Offset, Offset] | None  # from its stick's centre; None while it is lifted
Stage = Literal["naming", "queueing", "menu", "typing", "playing"]


class Hello(Tagged, frozen=True):
    """From a phone, whenever its screen appears. With a name, it asks for a seat."""

    token: Hex  # private, and kept by the page
    name: Word = ""


class Touch(Tagged, frozen=True):
    """From a phone, on every change and four times a second: all that is pressed."""

    thumbs: tuple[Thumb, Thumb] = (None, None)
    held: Annotated[tuple[Word, ...], msgspec.Meta(max_length=10)] = ()
    dead: Annotated[float, msgspec.Meta(ge=0, le=30)] = 8  # a stick's radii, in CSS pixels
    full: Annotated[float, msgspec.Meta(ge=32, le=200)] = 64


class SetAutoGrab(Tagged, frozen=True):
    """From a phone: its thumbs grip by themselves, or else it has buttons for that."""

    on: bool


class GetUp(Tagged, frozen=True):
    """From a phone: give up my seat."""


class View(Tagged, frozen=True):
    """From the screen, on every change: what the page should show."""

    stage: Stage
    homes: tuple[Url, ...]  # the relays that the screen is at, or may move to
    name: Word = ""
    seat: Seat | None = None  # in the run, which decides its colour and mark
    auto_grab: bool = True
    unassisted: bool = False  # so Auto-Grab cannot be had just now
    names: tuple[Word, ...] = ()  # of profiles that nobody is playing as


class Buzz(Tagged, frozen=True):
    """From the screen: vibrate."""

    ms: int


class Dismissed(Tagged, frozen=True):
    """From the screen or the relay: there is no use in trying again."""

    why: Literal["closed", "replaced", "crowded", "guessing", "malformed"]


class Presence(Tagged, frozen=True):
    """From the relay, first of all and on every change: whether the screen is there."""

    here: bool


FromPage = Hello | Touch | SetAutoGrab | GetUp
ToPage = View | Buzz | Dismissed | Presence

_decoder: msgspec.json.Decoder[FromPage] = msgspec.json.Decoder(FromPage)


def encode(message: FromPage | ToPage) -> str:
    return msgspec.json.encode(message).decode()


def decode(text: str) -> FromPage:
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ProtocolError("that is nothing that a phone's page would send") from error
