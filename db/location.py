"""From what somebody typed to the database that they mean."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from db.errors import UnusableError

_FORMS = "give a path, sqlite://PATH or postgres://USER:PASSWORD@HOST/NAME"
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+):(//)?", re.IGNORECASE)  # one letter is a drive
_LOGIN = re.compile(r"..:.*@|^:.*@|^.:[^/\\].*@|(password|pwd)\s*=", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Server:
    url: str = field(repr=False)

    def __str__(self) -> str:
        parts = urlsplit(self.url)
        return f"postgres://{parts.netloc.rpartition('@')[2]}{parts.path}"


Place = Path | Server


def locate(typed: str) -> Place:
    """A path is absolute. A refusal repeats no more than the scheme: the rest may be a password."""
    text = typed.strip()
    scheme = _SCHEME.match(text)
    if scheme and scheme[2]:
        if scheme[1].lower() in ("postgres", "postgresql"):
            return _server(f"postgres://{text[scheme.end() :]}")
        if scheme[1].lower() != "sqlite":
            raise UnusableError(f"{scheme[0]} databases are not supported: {_FORMS}")
        text = text[scheme.end() :]
    if _LOGIN.search(text):
        raise UnusableError(f"a SQLite database takes no user or password: {_FORMS}")
    if "://" in text or (scheme and not scheme[2]):
        raise UnusableError(f"the database's URL is malformed: {_FORMS}")
    if scheme:
        if "?" in text:
            raise UnusableError(f"the database's URL takes no ?options: {_FORMS}")
        text = unquote(text)
    if text in ("", ":memory:") or text.endswith(("/", "\\")):
        raise UnusableError(f"the database needs a file name: {_FORMS}")
    try:
        return Path(text).expanduser().resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise UnusableError(f"the database's path leads nowhere: {error}") from None


def _server(url: str) -> Server:
    try:
        parts = urlsplit(url)
        whole = parts.hostname and parts.port != 0 and re.fullmatch(r"/[^/@]+", parts.path)
    except ValueError:
        whole = False
    if not whole or parts.fragment or "@" in parts.query:
        advice = "with any / ? or # in the password written as %2F, %3F or %23"
        raise UnusableError(f"the database's URL is malformed: {_FORMS}, {advice}")
    return Server(url)
