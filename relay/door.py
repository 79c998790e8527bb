"""From a TCP connection to a request: TLS, the request's head, and who is let in."""

import ipaddress
import ssl
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import h11
import trio

from protocol import phones, wire
from protocol.invites import Address, plain_line
from protocol.version import GAME_VERSION
from relay import limits
from relay.meter import Meter
from relay.web.http import Request, answer, refusal

OUR_VERSION = f"{GAME_VERSION} (protocol {wire.VERSION})"


class Door(NamedTuple):
    tls: ssl.SSLContext | None = None
    behind_proxy: bool = False
    public: Address | None = None  # as its operator says that it is reached


class Visitor(NamedTuple):
    stream: Meter  # which gives the request's head again
    request: Request

    @property
    def upgrading(self) -> bool:
        return self.request.headers.get("upgrade", "").lower() == "websocket"

    @property
    def is_phone(self) -> bool:
        return self.request.path == phones.PATH

    @property
    def version(self) -> str:
        query = self.request.query
        game, protocol = (plain_line(query.get(key, "?"), 40) for key in ("game", "protocol"))
        return f"{game} (protocol {protocol})"


async def greet(tcp: trio.SocketStream, host: str, door: Door) -> Visitor | None:
    """None if the request has been refused."""
    stream = trio.SSLStream(tcp, door.tls, server_side=True) if door.tls else tcp
    http = h11.Connection(h11.SERVER, max_incomplete_event_size=limits.MAX_HEAD_BYTES)
    head = b""
    try:
        while (asked := http.next_event()) is h11.NEED_DATA:
            head += (data := await stream.receive_some(limits.MAX_HEAD_BYTES))
            http.receive_data(bytes(data))
    except h11.RemoteProtocolError as error:
        await answer(stream, refusal(HTTPStatus(error.error_status_hint)))
        return None
    if not isinstance(asked, h11.Request):
        return None
    headers = {name.decode(): value.decode("latin-1") for name, value in asked.headers}
    if door.behind_proxy and (forwarded := headers.get("x-forwarded-for")):
        try:
            host = _forwarded_host(forwarded)
        except ValueError:
            why = "X-Forwarded-For holds no address."
            await answer(stream, refusal(HTTPStatus.BAD_REQUEST, why))
            return None
    path, _, query = asked.target.decode().partition("?")
    request = Request(asked.method.decode(), path, dict(parse_qsl(query)), headers, host)
    visitor = Visitor(Meter(stream, head), request)
    # A phone's page follows its room from relay to relay, and can do nothing without its code.
    guarded = visitor.upgrading and not visitor.is_phone
    if guarded and not _same_origin(headers, named=bool(door.tls or door.behind_proxy)):
        await answer(stream, refusal(HTTPStatus.FORBIDDEN))
        return None
    return visitor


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
