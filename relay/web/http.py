"""A request that is not for a WebSocket, and its answer. Each connection carries one."""

from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from http import HTTPStatus
from typing import NamedTuple

import h11
import msgspec
import trio

from relay import limits

JSON = "application/json"
PLAIN_TEXT = "text/plain; charset=utf-8"
# A page loads nothing from elsewhere. The controller may follow its room to any other relay.
POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'"
)


class Request(NamedTuple):
    method: str
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]  # by their names in lower case
    host: str  # the address that it came from


class Response(NamedTuple):
    body: bytes
    kind: str = PLAIN_TEXT
    status: HTTPStatus = HTTPStatus.OK
    headers: tuple[tuple[str, str], ...] = (("Cache-Control", "no-cache"),)
    more: Callable[[], AsyncGenerator[bytes]] | None = None  # follows the body, for any time


class RefusedError(Exception):
    """A program has asked for something, and is to be told in JSON why it cannot have it."""

    def __init__(self, status: HTTPStatus, why: str) -> None:
        self.status, self.why = status, why


def json_response(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(msgspec.json.encode(value), JSON, status)


def refusal(status: HTTPStatus, why: str = "") -> Response:
    return Response(f"{why or status.phrase}\n".encode(), status=status)


async def answer(stream: trio.abc.Stream, response: Response, bodiless: bool = False) -> None:
    headers = [
        ("Content-Type", response.kind),
        *([] if response.more else [("Content-Length", str(len(response.body)))]),
        ("Content-Security-Policy", POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Connection", "close"),
        *response.headers,
    ]
    status = response.status
    head = h11.Response(status_code=status, reason=status.phrase.encode(), headers=headers)
    body = b"" if bodiless else response.body
    await _send(stream, h11.Connection(h11.SERVER).send(head) + body)
    if response.more and not bodiless:
        async with aclosing(response.more()) as pieces:
            async for piece in pieces:
                await _send(stream, piece)


async def _send(stream: trio.abc.Stream, data: bytes) -> None:
    with trio.fail_after(limits.PAGE_S):
        await stream.send_all(data)
