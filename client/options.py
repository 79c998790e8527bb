"""The kinds of argument, and the options, that several `bumsrush` commands share."""

import functools
import ipaddress
import logging
import math
import re
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from client.display import DisplayError
from client.trace_file import TraceError
from levels.faults import LevelError
from protocol.control import Route
from protocol.invites import InviteError
from protocol.version import GAME_VERSION

SIZE_LIMITS = (64, 8192)  # px each way
MAX_DELAY_MS = 5000
INTERRUPTED = 130  # the exit status, as a shell gives it

Command = Callable[..., None]


class Size(click.ParamType[tuple[int, int]]):
    name = "WxH"

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[int, int]:
        least, most = SIZE_LIMITS
        match = re.fullmatch(r"\s*(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})\s*", value, re.IGNORECASE)
        if not match or not all(least <= int(side) <= most for side in match.groups()):
            self.fail(f"{value!r} is not a size such as 1280x720, from {least} to {most} each way")
        return int(match[1]), int(match[2])


class Point(click.ParamType[complex]):
    name = "X,Y"

    def convert(self, value: Any, param: Any, ctx: Any) -> complex:
        number = r"\s*(-?\d{1,9}(?:\.\d*)?)\s*"
        if not (match := re.fullmatch(f"{number},{number}", value)):
            self.fail(f"{value!r} is not a point such as 1200,800")
        return complex(float(match[1]), float(match[2]))


class Amount(click.FloatRange):
    """A number from 0 up, with or without its unit. click's own range would let NaN through."""

    def __init__(self, most: float | None, unit: str) -> None:
        super().__init__(0, most)
        self._unit = unit

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        amount = super().convert(
            click.FLOAT(str(value).strip().removesuffix(self._unit), param, ctx), param, ctx
        )
        if not math.isfinite(amount):
            self.fail(f"{value!r} is not a number")
        return amount


class Parsed(click.ParamType[Any]):
    """An invite or an address."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        try:
            return self._parse(value)
        except InviteError as error:
            self.fail(str(error))


class OwnAddress(click.ParamType[str]):
    name = "ADDRESS"

    def convert(self, value: Any, param: Any, ctx: Any) -> str:
        text = value.strip("[] ").lower().replace("localhost", "127.0.0.1")
        try:
            address = ipaddress.ip_address(text)
            with socket.socket(
                socket.AF_INET if address.version == 4 else socket.AF_INET6
            ) as probe:
                probe.bind((str(address), 0))
        except (ValueError, OSError):
            self.fail(f"{value!r} is not one of this machine's IP addresses")
        return str(address)


version = click.version_option(GAME_VERSION, prog_name="bumsrush")
level = click.option("--level", metavar="LEVEL", help="Play this level: an id (w1-01) or a file.")
trace = click.option("--trace", is_flag=True, help="Print a state line for each snapshot.")
bind = click.option(
    "--bind", type=OwnAddress(), help="Use only this address. 127.0.0.1 keeps off the network."
)
capture = click.option(
    "--capture",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Record both lanes, for `bumsrush packets`.",
)


def link(command: Command) -> Command:
    """The options that make a link worse than it is. The command is given them as `route`."""
    delay = Amount(MAX_DELAY_MS, "ms")

    @click.option("--latency", type=delay, default=0, metavar="MS", help="Add to the round trip.")
    @click.option("--jitter", type=delay, default=0, metavar="MS", help="Vary each way by this.")
    @click.option(
        "--loss", type=Amount(100, "%"), default=0, metavar="PERCENT", help="Lose this each way."
    )
    @click.option(
        "--lane",
        type=click.Choice(["udp", "ws"], case_sensitive=False),
        default="udp",
        help="For hot packets. udp, the default, falls back to ws by itself.",
    )
    @functools.wraps(command)
    def routed(latency: float, jitter: float, loss: float, lane: str, **others: Any) -> None:
        command(route=Route(latency, jitter, loss / 100, lane == "udp"), **others)

    return routed


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (LevelError, TraceError, DisplayError) as error:
        click.echo(error, err=True)
        sys.exit(2)


def open_capture(path: Path | None) -> Any:
    from protocol.transport.capture import Capture

    try:
        return Capture(path) if path else nullcontext()
    except OSError as error:
        message = f"cannot write {path}: {error.strerror}"
        raise click.BadParameter(message, param_hint="--capture") from None


def log_to_stderr(chatty: bool) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("client").setLevel(logging.INFO if chatty else logging.WARNING)
