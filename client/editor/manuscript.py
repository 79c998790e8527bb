"""The level being edited: its history, its file, and the draft that outlives a crash."""

import hashlib
import json
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeGuard

import msgspec

from client import shelf
from client.editor import forms
from client.editor.starting_values import UNTITLED, new_level
from client.editor.tree import Node
from client.words import _
from levels import checks, loader
from levels.faults import Fault, LevelNotFoundError
from levels.file_layout import laid_out
from levels.files import data_folder, replace_whole
from levels.schema import VERSION, Level
from levels.schema_faults import explain

MOST_UNDOS = 1000


class RefusedError(Exception):
    """An edit that cannot be made. Its text tells the author why."""


class Draft(msgspec.Struct):
    path: str | None
    on_disk: str  # the digest of the file that was being edited
    document: dict[str, Any]


def drafts_folder() -> Path:
    return data_folder() / "drafts"


def drafts() -> dict[Path, Draft]:
    """The newest first. One that cannot be read is left where it is."""
    found = []
    for file in drafts_folder().glob("*.draft"):
        with suppress(OSError, msgspec.DecodeError, RecursionError):
            draft = msgspec.json.decode(file.read_bytes(), type=Draft)
            msgspec.convert(draft.document, Level)
            found.append((file.stat().st_mtime_ns, file, draft))
    return {file: draft for _at, file, draft in sorted(found, reverse=True)}


def level_of(document: Node) -> Level:
    """It fits the schema, and may still fail the checks. Raises RefusedError."""
    try:
        return msgspec.convert(document, Level)
    except msgspec.ValidationError as error:
        where, cause, _fatal = explain(str(error), document)
        raise RefusedError(f"{where.removeprefix('$.')}: {cause}") from None


class Manuscript:
    """Its document always fits the schema, so it can always be drawn, inspected and saved."""

    def __init__(self, document: Node, path: Path | None = None, saved: bool = True) -> None:
        self.document, self.level, self.path = document, level_of(document), path
        self.notices: list[str] = []
        self._saved = document if saved else None
        self._original: tuple[Node, bytes] | None = None
        self._on_disk = _digest(b"")
        self._undos: deque[Node] = deque(maxlen=MOST_UNDOS)
        self._redos: list[Node] = []
        self.draft_file = drafts_folder() / f"{uuid.uuid4().hex}.draft"
        self._checked: tuple[Level | None, list[Fault]] = (None, [])

    @classmethod
    def new(cls, path: Path | None = None) -> Self:
        name = path.stem.encode(errors="replace").decode() if path else _("Untitled")
        return cls(new_level(shelf.slug(name) if path else UNTITLED, name), path)

    @classmethod
    def open(cls, name: str) -> Self:
        """A shipped id, one of the player's levels, or a path. Raises LevelError."""
        try:
            path = _locate(name)
            data = _read(path)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise LevelNotFoundError(name, [Fault("", cause)]) from None
        if not data.strip():
            blank = cls.new(path)
            blank._on_disk = _digest(data)
            return blank
        document, changed = _salvaged(data, name)
        opened = cls(document, path, saved=not changed)
        opened._on_disk = _digest(data)
        if changed:
            notice = _("The file breaks the format at {places}. Saving keeps my guess for that.")
            opened.notices.append(notice.format(places=", ".join(changed[:4])))
        else:
            opened._original = (document, data)
        return opened

    @classmethod
    def recovered(cls, file: Path, draft: Draft) -> Self:
        found = cls(draft.document, Path(draft.path) if draft.path else None, saved=False)
        found.draft_file, found._on_disk = file, draft.on_disk
        return found

    @property
    def unsaved(self) -> bool:
        return self.document is not self._saved and self.document != self._saved

    @property
    def shipped(self) -> bool:
        return self.path is not None and loader.is_shipped_file(self.path)

    @property
    def stored(self) -> bool:
        """Whether its file holds just what is being edited."""
        with suppress(OSError):
            return self.path is not None and _read(self.path) == self.content
        return False

    def would_destroy(self, path: Path) -> bool:
        """Whether that file holds something that was never opened here. Raises OSError."""
        known = path == self.path and _digest(_read(path)) == self._on_disk
        return not known and _read(path) not in (b"", self.content)

    @property
    def content(self) -> bytes:
        if self._original and self._original[0] == self.document:
            return self._original[1]
        return laid_out(self.document)

    @property
    def faults(self) -> list[Fault]:
        """What `bumsrush-hostd check` would say."""
        if self._checked[0] is not self.level:
            self._checked = (self.level, checks.errors(self.level) or checks.warnings(self.level))
        return self._checked[1]

    @property
    def history(self) -> Iterator[Node]:
        """What it has been, newest first."""
        return reversed(self._undos)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def change(self, document: Node) -> None:
        """Raises RefusedError."""
        if document != (before := self.document):
            self._become(document)
            self._undos.append(before)
            self._redos.clear()

    def rename(self, naming: Node) -> None:
        """Throughout its history, since undoing an edit does not undo a Save as."""
        if (document := self.document | naming) != self.document:
            self._become(document)
            self._undos = deque((it | naming for it in self._undos), MOST_UNDOS)
            self._redos = [it | naming for it in self._redos]

    def undo(self) -> None:
        if self._undos:
            self._redos.append(self.document)
            self._become(self._undos.pop())

    def redo(self) -> None:
        if self._redos:
            self._undos.append(self.document)
            self._become(self._redos.pop())

    def save(self, path: Path) -> None:
        """Over whatever is there. Raises OSError and RefusedError."""
        if len(content := self.content) > loader.MAX_FILE_BYTES:
            raise RefusedError(_("The level is past the limit of 1 MB. It is kept as a draft."))
        if _read(path) != content:
            replace_whole(path, content)
        self.path, self._saved, self._on_disk = path, self.document, _digest(content)
        self.discard_draft()

    def discard_draft(self) -> None:
        with suppress(OSError):
            self.draft_file.unlink()

    def keep_draft(self) -> None:
        if not self.unsaved:
            self.discard_draft()
            return
        draft = Draft(str(self.path) if self.path else None, self._on_disk, self.document)
        try:
            replace_whole(self.draft_file, msgspec.json.encode(draft))
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error
            self.notices.append(
                _("No draft can be kept ({reason}): save soon.").format(reason=reason)
            )

    def _become(self, document: Node) -> None:
        self.level, self.document = level_of(document), document
        self.keep_draft()  # after every edit, since a crash gives no warning


def _locate(name: str) -> Path:
    if shipped := loader.shipped_path(name.strip().lower()):
        return shipped.resolve()
    path = Path(name).expanduser()
    if path.name == name and not path.suffix and not path.is_file():
        path = shelf.folder() / f"{name}.json"
    return path.resolve()


def _read(path: Path) -> bytes:
    """Nothing, if there is no such file."""
    try:
        with path.open("rb") as file:
            return file.read(loader.MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        return b""


def _salvaged(data: bytes, source: str) -> tuple[Node, list[str]]:
    """Anything that looks like a level of this version opens, whatever its faults."""
    document = None
    if len(data) <= loader.MAX_FILE_BYTES:
        with suppress(ValueError, RecursionError):
            document = json.loads(data, parse_float=_number)
    if not isinstance(document, dict) or document.get("version") != VERSION:
        loader.parse(data, source)  # which says why it is no level
    return (document, []) if _needs_no_mending(document) else forms.mended(document, forms.LEVEL)


def _needs_no_mending(document: Any) -> TypeGuard[Node]:
    """It fits the schema as it is, and has no null to drop. Mending takes twenty times as long."""
    try:
        msgspec.json.decode(text := msgspec.json.encode(document), type=Level)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return False
    return b"null" not in text


def _number(text: str) -> float:
    return 0.0 if abs(value := float(text)) < loader.NEGLIGIBLE else value


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
