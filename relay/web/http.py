"""A request that is not for a WebSocket, and its answer. Each connection carries one."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

import h11
import trio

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


def refusal(status: HTTPStatus, why: str = "") -> Response:
    return Response(f"{why or status.phrase}\n".encode(), status=status)


async def answer(stream: trio.abc.Stream, response: Response, bodiless: bool = False) -> None:
    headers = [
        ("Content-Type", response.kind),
        ("Content-Length", str(len(response.body))),
        ("Content-Security-Policy", POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Connection", "close"),
        *response.headers,
    ]
    status = response.status
    head = h11.Response(status_code=status, reason=status.phrase.encode(), headers=headers)
    body = b"" if bodiless else response.body
    await stream.send_all(h11.Connection(h11.SERVER).send(head) + body)
