"""From what somebody typed to the database file that they mean."""

import re
from pathlib import Path
from urllib.parse import unquote

from db.errors import UnusableError

_FORMS = "give sqlite://PATH or a plain path"
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+):(//)?", re.IGNORECASE)  # one letter is a drive
_LOGIN = re.compile(r"..:.*@|^:.*@|^.:[^/\\].*@|(password|pwd)\s*=", re.IGNORECASE | re.DOTALL)


def locate(typed: str) -> Path:
    """An absolute path. A refusal repeats no more than the scheme: the rest may be a password."""
    text = typed.strip()
    scheme = _SCHEME.match(text)
    if scheme and scheme[2]:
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
