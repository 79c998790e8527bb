"""What a profile asks of a relay's database, and what it is told. All of it travels sealed."""

from enum import StrEnum
from typing import Annotated

import msgspec

from protocol.control import Count, Record, Result, Seat, Sentence, Tagged, Url, Word
from protocol.progress import Chosen, Preferences, Progress
from protocol.rooms import MAX_HEIRS, Code, Hex
from protocol.vocabulary import MAX_SEATS

PAGE_ROWS = 10
LINK_CODE_LENGTH = 8
LINK_CODE_LASTS_S = 600
MAX_PROGRESS_BYTES = 512 << 10  # some 5,000 clears; the whole campaign at every size is 272
LADDER = "ladder"
MOST_RUNGS, RUNG_TICKS = 1000, 10**9  # above any count of levels, and any sum of ranked times
SHOWDOWN = "showdown"  # the board of ratings
FIRST_RATING, TOP_RATING = 1000, 10**6


def board_of(level_id: str, level_key: str, players: int, clean: bool) -> str:
    return f"{level_id}/{level_key}/{players}/{'clean' if clean else 'assisted'}"


def ladder_of(clean: bool) -> str:
    return board_of(LADDER, "", 1, clean)


def ladder_score(levels: int, ticks: int) -> int:
    """Lower is better, as on any board. By time alone, one level would beat a whole campaign."""
    return (MOST_RUNGS - levels) * RUNG_TICKS + ticks


def ladder_standing(score: int) -> tuple[int, int]:
    """How many levels, and the sum of their best times."""
    missing, ticks = divmod(score, RUNG_TICKS)
    return MOST_RUNGS - missing, ticks


def rating_score(rating: int) -> int:
    """Lower is better, as on any board. Given a score, it gives the rating back."""
    return TOP_RATING - rating


class Pass(Record, frozen=True):
    """What it takes to sit down again in a held seat."""

    code: Code
    key: Hex
    urls: Annotated[tuple[Url, ...], msgspec.Meta(max_length=MAX_HEIRS + 1)]


class Cursor(Record, frozen=True):
    """The last row of the page before."""

    score: Count
    row: Count
    rank: Count


class Row(Record, frozen=True):
    rank: Count
    name: Word
    score: Count  # ticks, but for the ladder and for ratings
    mine: bool


class Claim(Tagged, frozen=True):
    """I had this seat in that clear."""

    result: Result
    seat: Seat
    name: Word


class Kept(Tagged, frozen=True):
    """It is on disk, and counts once however often it is claimed."""

    unranked: Sentence = ""  # why it is on no board


class AskBoard(Tagged, frozen=True):
    """A page of that board, of everyone or of those whom I have played with."""

    board: Annotated[str, msgspec.Meta(pattern=r"^[\w./-]{1,160}\Z")]
    played_with: bool = False
    after: Cursor | None = None


class Page(Tagged, frozen=True):
    """Up to ten rows, best first, and where the next page starts."""

    rows: Annotated[tuple[Row, ...], msgspec.Meta(max_length=PAGE_ROWS)]
    next: Cursor | None
    mine: Count | None  # the asker's score, on whichever page it is


class Check(Tagged, frozen=True):
    """How does my profile stand? With `seated`, `seat` is where I am now, or None once I leave."""

    seated: bool = False
    seat: Pass | None = None


class Status(Tagged, frozen=True):
    """How the asker's profile stands at this relay."""

    digest: Hex  # of the progress that the relay holds
    devices: Count
    seat: Pass | None = None  # of a device that has fallen silent in a room


class Share(Tagged, frozen=True):
    """Merge this into my profile."""

    part: Progress


class Fetch(Tagged, frozen=True):
    """Send that part of my profile, counted from 0."""

    number: Count


class Part(Tagged, frozen=True):
    """One part of the asker's profile, and how many there are."""

    part: Progress
    parts: Count


class AskCode(Tagged, frozen=True):
    """For another device to join this profile with. It replaces any earlier one."""


class LinkCode(Tagged, frozen=True):
    """It works once, within ten minutes."""

    code: Word


class Link(Tagged, frozen=True):
    """Fold my profile into the one that this code was issued to."""

    code: Word


class Joined(Tagged, frozen=True):
    """Both devices have one profile now."""

    preferences: Chosen[Preferences]  # as the other device had them


class Enter(Tagged, frozen=True):
    """I have this seat in that ranked match, as my key to its room shows."""

    match_id: Word
    seat: Seat
    key: Hex
    name: Word


class AskRatings(Tagged, frozen=True):
    """What did that match do to its players' ratings?"""

    match_id: Word


class Rerating(Record, frozen=True):
    seat: Seat
    before: Count
    after: Count


class Ratings(Tagged, frozen=True):
    """Of each seat that a profile entered for, or else why the match moved none."""

    seats: Annotated[tuple[Rerating, ...], msgspec.Meta(max_length=MAX_SEATS)] = ()
    unranked: Sentence = ""


class Pending(Tagged, frozen=True):
    """That match has not been rated here yet."""


class Done(Tagged, frozen=True):
    """It is on disk."""


class Cause(StrEnum):
    NO_SUCH_CODE = "noSuchCode"  # wrong, used or out of date
    OWN_CODE = "ownCode"
    TOO_FAST = "tooFast"
    TOO_BIG = "tooBig"


class Refusal(Tagged, frozen=True):
    """Why the request came to nothing."""

    cause: Cause


Request = Claim | AskBoard | Check | Share | Fetch | AskCode | Link | Enter | AskRatings
Answer = Kept | Page | Status | Part | LinkCode | Joined | Ratings | Pending | Done | Refusal
