"""From a TCP connection to a WebSocket: TLS, the request's head, and who is let in."""

import ipaddress
import ssl
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import h11
import trio

from protocol import wire
from protocol.invites import plain_line
from protocol.version import GAME_VERSION
from relay import limits
from relay.meter import Meter

OUR_VERSION = f"{GAME_VERSION} (protocol {wire.VERSION})"
FRONT_PAGE = f"This is a Bum's Rush relay, version {GAME_VERSION}. Join it from the game.\n"


class Door(NamedTuple):
    tls: ssl.SSLContext | None = None
    behind_proxy: bool = False


class Visitor(NamedTuple):
    stream: Meter  # which gives the request's head again
    host: str
    version: str


async def greet(tcp: trio.SocketStream, host: str, door: Door) -> Visitor | None:
    """None if the request has been answered, and was not for a WebSocket that we would open."""
    stream = trio.SSLStream(tcp, door.tls, server_side=True) if door.tls else tcp
    http = h11.Connection(h11.SERVER, max_incomplete_event_size=limits.MAX_HEAD_BYTES)
    head = b""
    try:
        while (request := http.next_event()) is h11.NEED_DATA:
            head += (data := await stream.receive_some(limits.MAX_HEAD_BYTES))
            http.receive_data(bytes(data))
    except h11.RemoteProtocolError as error:
        await answer(stream, HTTPStatus(error.error_status_hint))
        return None
    if not isinstance(request, h11.Request):
        return None
    headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
    if headers.get("upgrade", "").lower() != "websocket":
        await answer(stream, HTTPStatus.OK, FRONT_PAGE, request.method == b"HEAD")
        return None
    if not _same_origin(headers, named=bool(door.tls or door.behind_proxy)):
        await answer(stream, HTTPStatus.FORBIDDEN)
        return None
    if door.behind_proxy and (forwarded := headers.get("x-forwarded-for")):
        try:
            host = _forwarded_host(forwarded)
        except ValueError:
            await answer(stream, HTTPStatus.BAD_REQUEST, "X-Forwarded-For holds no address.\n")
            return None
    query = parse_qs(request.target.decode().partition("?")[2])
    game, protocol = (plain_line(query.get(key, ["?"])[0], 40) for key in ("game", "protocol"))
    return Visitor(Meter(stream, head), host, f"{game} (protocol {protocol})")


async def answer(
    stream: trio.abc.Stream, status: HTTPStatus, text: str = "", bodiless: bool = False
) -> None:
    body = (text or f"{status.phrase}\n").encode()
    headers = [
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Content-Length", str(len(body))),
        ("Connection", "close"),
    ]
    response = h11.Response(status_code=status, reason=status.phrase.encode(), headers=headers)
    await stream.send_all((h11.Connection(h11.SERVER).send(response)) + (b"" if bodiless else body))


def _forwarded_host(header: str) -> str:
    """Only the last entry is the proxy's own word. Some proxies add the port."""
    entry = header.rpartition(",")[2].strip()
    if entry.startswith("[") or entry.count(":") == 1:
        entry = urlsplit(f"//{entry}").hostname or ""
    return str(ipaddress.ip_address(entry.partition("%")[0]))  # a zone may be any text


def _same_origin(headers: dict[str, str], named: bool) -> bool:
    """Only browsers send an origin. Without TLS, any site can point its own name at a LAN."""
    if (origin := headers.get("origin")) is None:
        return True
    try:
        page = urlsplit(origin.lower())
        if not page.hostname or page.netloc != headers.get("host", "").lower():
            return False
        return named or page.hostname == "localhost" or bool(ipaddress.ip_address(page.hostname))
    except ValueError:
        return False
