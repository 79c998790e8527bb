"""The game's boards as JSON: which there are, and a page of one."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlencode

from assets.catalogues import catalogue
from levels import daily, loader
from protocol import ledger
from protocol.ledger import LADDER, SHOWDOWN, AskBoard, Cursor, Page
from relay import plausibility
from relay.web.http import RefusedError, Response, json_response
from relay.web.scores import seconds
from relay.web.titles import Title, title

PATH = "/api/boards"
DAILY = "daily"  # today's
RUNS = ("clean", "assisted")
CURSOR = re.compile(r"(\d{1,15})-(\d{1,15})-(\d{1,15})", re.ASCII)
NAMES = {SHOWDOWN: "Showdown", LADDER: "Solo Ladder"}


class Subject(NamedTuple):
    """What is ranked. It has a board for each choice of its options."""

    title: Title
    key: str
    options: dict[str, tuple[int | str, ...]]  # the first of each is its default
    score: Callable[[int], dict[str, float]]


class Question(NamedTuple):
    subject: Subject
    chosen: dict[str, Any]
    asked: AskBoard

    async def put(self) -> Page:
        """On the database's thread."""
        from relay.desk import board_page

        return await board_page(None, self.asked)

    def answer(self, page: Page) -> Response:
        subject, last = self.subject, page.next
        rows = [{"rank": it.rank, "name": it.name, **subject.score(it.score)} for it in page.rows]
        onward = last and self.chosen | {"after": f"{last.score}-{last.row}-{last.rank}"}
        url = onward and f"{PATH}/{subject.title.id}?{urlencode(onward)}"
        return json_response({**_heading(subject), **self.chosen, "rows": rows, "next": url})


def listed(language: str) -> Response:
    """The first call reads every level, so use a thread."""
    return _listed(language, f"{daily.PREFIX}{daily.today()}")


def question(id_: str, query: Mapping[str, str], language: str) -> Question:
    """It may read a level, so use a thread. Raises RefusedError."""
    subject = _subject(f"{daily.PREFIX}{daily.today()}" if id_ == DAILY else id_, language)
    if query.keys() - {*subject.options, "after"}:
        raise _bad(f"This board takes only these parameters: {_list(*subject.options, 'after')}.")
    chosen: dict[str, Any] = {}
    for name, values in subject.options.items():
        typed = query.get(name, str(values[0]))
        chosen[name] = next((it for it in values if str(it) == typed), None)
        if chosen[name] is None:
            raise _bad(f"On this board, {name} must be one of: {_list(*values)}.")
    after = None
    if "after" in query:
        if (numbers := CURSOR.fullmatch(query["after"])) is None:
            raise _bad("after is not a cursor. Follow the link in a page's next.")
        after = Cursor(*map(int, numbers.groups()))
    board = SHOWDOWN
    if chosen:
        clean = chosen["runs"] == RUNS[0]
        board = ledger.board_of(subject.title.id, subject.key, chosen.get("players", 1), clean)
    return Question(subject, chosen, AskBoard(board, after=after))


@lru_cache(maxsize=8)
def _listed(language: str, todays: str) -> Response:
    subjects = (_subject(id_, language) for id_ in (*NAMES, todays, *loader.shipped_ids()))
    boards = [{**_heading(it), **it.options, "url": f"{PATH}/{it.title.id}"} for it in subjects]
    return json_response({"boards": boards})


def _subject(id_: str, language: str) -> Subject:
    if id_ in NAMES:
        name = Title(id_, catalogue(language).translate(NAMES[id_]))
        if id_ == SHOWDOWN:
            return Subject(name, "", {}, lambda score: {"rating": ledger.rating_score(score)})
        return Subject(name, "", {"runs": RUNS}, _rungs)
    if (known := plausibility.ranked_level(id_)) is None:
        raise RefusedError(HTTPStatus.NOT_FOUND, f"There is no such board. {PATH} lists them.")
    level, key = known
    sizes = tuple(range(level.min_players, level.max_players + 1))
    return Subject(title(id_, level.name, language), key, {"players": sizes, "runs": RUNS}, _time)


def _heading(subject: Subject) -> dict[str, str]:
    return {"id": subject.title.id, "name": subject.title.name}


def _time(ticks: int) -> dict[str, float]:
    return {"ticks": ticks, "seconds": seconds(ticks)}


def _rungs(score: int) -> dict[str, float]:
    levels, ticks = ledger.ladder_standing(score)
    return {"levels": levels, **_time(ticks)}


def _list(*values: object) -> str:
    return ", ".join(map(str, values))


def _bad(why: str) -> RefusedError:
    return RefusedError(HTTPStatus.BAD_REQUEST, why)
