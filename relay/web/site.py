"""Which answer each path gets. What a relay can start without is imported when it is wanted."""

import logging
import time
from collections import Counter
from functools import cached_property
from http import HTTPStatus
from importlib import import_module
from typing import TYPE_CHECKING

import trio

from protocol import phones, wire
from protocol.version import GAME_VERSION
from relay import limits
from relay.limits import Buckets
from relay.peer import network_of
from relay.web import files
from relay.web.http import RefusedError, Request, Response, answer, json_response, refusal
from relay.web.premises import Premises

if TYPE_CHECKING:
    from relay.web.api import Api
    from relay.web.metrics import Metrics

PAGES = {"/": "board.html", phones.PATH: "pad.html"}

log = logging.getLogger(__name__)


class Site:
    def __init__(self, premises: Premises) -> None:
        self._answers: Counter[HTTPStatus] = Counter()
        self._premises = premises
        self._viewers: Counter[str] = Counter()
        self._questions = Buckets(limits.QUESTIONS)

    async def serve(self, stream: trio.abc.Stream, request: Request) -> None:
        with trio.fail_after(limits.PAGE_S):
            try:
                response = await self._respond(request)
            except RefusedError as refused:
                response = json_response({"error": refused.why}, refused.status)
            except Exception:
                log.exception("failed in a page")
                response = refusal(HTTPStatus.INTERNAL_SERVER_ERROR)
        self._answers[response.status] += 1
        await answer(stream, response, request.method == "HEAD")

    def sweep(self, now: float) -> None:
        self._questions.sweep(now)

    async def _respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return refusal(HTTPStatus.METHOD_NOT_ALLOWED)._replace(
                headers=(("Allow", "GET, HEAD"),)
            )
        path = request.path.lower().rstrip("/") or "/"
        if name := PAGES.get(path):
            return await trio.to_thread.run_sync(files.page, name, files.language_of(request))
        if path == "/healthz":
            return self._health()
        if path == "/metrics":
            await self._admit(request, "relay.web.metrics")
            return self._metrics.response()
        if path.split("/")[:2] == ["", "api"]:
            await self._admit(request, "relay.web.api")
            return await self._api.respond(request)
        return files.static().get(request.path) or refusal(HTTPStatus.NOT_FOUND)

    def _health(self) -> Response:
        """Rooms work without the database, so a restart for its sake would only end them."""
        database = self._premises.records.state
        status = "degraded" if database == "down" else "ok"
        versions = {"version": GAME_VERSION, "protocol": wire.VERSION}
        return json_response({"status": status, "database": database, **versions})

    async def _admit(self, request: Request, module: str) -> None:
        if not self._questions.take(network_of(request.host), time.perf_counter()):
            why = f"An address may ask {limits.QUESTIONS.per_second:g} times a second."
            raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, why)
        await trio.to_thread.run_sync(import_module, module)  # while packets go on

    @cached_property
    def _api(self) -> "Api":
        from relay.web.api import Api

        return Api(self._premises, self._viewers)

    @cached_property
    def _metrics(self) -> "Metrics":
        from relay.web.metrics import Metrics

        return Metrics(self._premises, self._viewers, self._answers)
