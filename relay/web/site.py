"""Which answer each path gets."""

from http import HTTPStatus

import trio

from protocol import phones
from relay.web import files
from relay.web.http import Request, Response, refusal

PAGES = {"/": "board.html", phones.PATH: "pad.html"}


class Site:
    async def respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return refusal(HTTPStatus.METHOD_NOT_ALLOWED)._replace(
                headers=(("Allow", "GET, HEAD"),)
            )
        if name := PAGES.get(request.path.lower().rstrip("/") or "/"):
            return await trio.to_thread.run_sync(files.page, name, files.language_of(request))
        return files.static().get(request.path) or refusal(HTTPStatus.NOT_FOUND)
