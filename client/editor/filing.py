"""New, open, save and leave: the questions that keep work from being lost."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from client import shelf
from client.editor import manuscript
from client.editor.manuscript import Draft, Manuscript, RefusedError
from client.editor.starting_values import UNTITLED
from client.input.text_field import TextField
from client.render.canvas import Canvas
from client.screens.kit.card import Card
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.text_entry import TextEntry
from client.screens.kit.writing import paragraph
from client.words import _
from levels import loader
from levels.faults import LevelError

LONGEST_PATH = 1000  # characters

Deed = Callable[[], None]


def _nothing() -> None:
    pass


def _name_of(id_: str) -> str:
    """Without the level's checks, which are slow over a whole campaign."""
    with suppress(OSError, ValueError, LookupError, TypeError):  # an author may have broken it
        return str(json.loads(loader.path_of(id_).read_bytes())["name"])
    return ""


class Question(Card):
    """Going back changes nothing."""

    name = "question"

    def __init__(self, game: Game, title: str, text: str, answers: dict[str, Deed]) -> None:
        super().__init__(game, title, 150)
        self._text, self._answers = text, answers

    def entries(self) -> list[Entry]:
        return [Entry(label, partial(self._answer, act)) for label, act in self._answers.items()]

    def _answer(self, act: Deed) -> None:
        self.game.uncover()
        act()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(paragraph(self._text, 34, 680, 4), top + 55j)


class Filing:
    def __init__(self, game: Game, current: Manuscript, say: Callable[[str], None]) -> None:
        self.current = current
        self._game, self._say = game, say

    @property
    def title(self) -> str:
        return _(self.current.level.name)

    def ask(self, title: str, text: str, answers: dict[str, Deed], no: str = "") -> None:
        self._game.cover(Question(self._game, title, text, answers | {no or _("Cancel"): _nothing}))

    def offer_draft(self, of_any_level: bool = False) -> None:
        path = str(self.current.path)
        found = [it for it in manuscript.drafts().items() if of_any_level or it[1].path == path]
        for file, draft in found[:1]:
            text = _("You left unsaved changes to {name}.").format(name=_(draft.document["name"]))
            answers: dict[str, Deed] = {
                _("Carry on with them"): partial(self._recover, file, draft),
                _("Throw them away"): Manuscript.recovered(file, draft).discard_draft,
            }
            self.ask(_("Welcome back"), text, answers, _("Later: they are under Open"))

    def new(self) -> None:
        self.leave(lambda: setattr(self, "current", Manuscript.new()))

    def openable(self) -> list[tuple[str, Deed]]:
        drafts: list[tuple[str, Deed]] = [
            (_("Draft: {name}").format(name=_(it.document["name"])), partial(self._recover, at, it))
            for at, it in manuscript.drafts().items()
            if at != self.current.draft_file
        ]
        own: list[tuple[str, Deed]] = [
            (path.name, partial(self._open, str(path))) for path in shelf.files()
        ]
        shipped = (*loader.shipped_ids(), *loader.arena_ids())
        own += [(f"{id_}  {_(_name_of(id_))}", partial(self._open, id_)) for id_ in shipped]
        found = [(label, partial(self.leave, act)) for label, act in drafts + own]
        return [(_("Another file..."), partial(self.leave, self._ask_what_to_open)), *found]

    def duplicate(self) -> None:
        name = _("{name} copy").format(name=self.title[:900])
        document = self.current.document | {"id": UNTITLED, "name": name}
        self.leave(lambda: self._take_up(Manuscript(document, saved=False)))

    def leave(self, then: Deed) -> None:
        def discard() -> None:
            self.current.discard_draft()
            then()

        if not self.current.unsaved:
            then()
            return
        answers: dict[str, Deed] = {
            _("Save them"): partial(self.save, then),
            _("Keep them as a draft"): then,
        }
        text = _("{name} has changes that are not saved.").format(name=self.title)
        self.ask(_("One moment"), text, answers | {_("Throw them away"): discard})

    def save(self, then: Deed = _nothing) -> None:
        current = self.current
        if current.path is None:
            self.save_as(then)
        else:
            self._save_to(current.path, then)

    def save_as(self, then: Deed = _nothing) -> None:
        hint = _("A name puts it with your levels in the game. A path to a .json file works too.")
        self._ask_text(_("Save as"), hint, self.title, partial(self._save_named, then))

    def _ask_text(self, title: str, hint: str, text: str, act: Callable[[str], None]) -> None:
        field = TextField(text, LONGEST_PATH)
        entry = TextEntry(self._game, title, hint, field, lambda it: partial(act, it.strip(" \"'")))
        self._game.cover(entry)

    def _ask_what_to_open(self) -> None:
        self._ask_text(_("Open"), _("The path of a level's file"), "", self._open)

    def _open(self, name: str) -> None:
        try:
            self.current = Manuscript.open(name or UNTITLED)
        except LevelError as error:
            self._say(str(error))
        else:
            self.offer_draft()

    def _recover(self, file: Path, draft: Draft) -> None:
        self.current = Manuscript.recovered(file, draft)

    def _take_up(self, copy: Manuscript) -> None:
        self.current = copy
        copy.keep_draft()

    def _save_named(self, then: Deed, text: str) -> None:
        current = self.current
        if text.lower().endswith(".json"):
            try:
                path = shelf.folder() / text if Path(text).name == text else Path(text).expanduser()
                path = path.resolve()
            except (OSError, RuntimeError) as error:
                self._say(str(error))
                return
            unnamed = current.document["id"] == UNTITLED
            self._save_to(path, then, {"id": shelf.slug(path.stem)} if unnamed else {})
        elif text:
            path = shelf.free_path(text, current.path).resolve()
            self._save_to(path, then, {"id": path.stem, "name": text})

    def _save_to(self, path: Path, then: Deed, naming: dict[str, str] | None = None) -> None:
        current = self.current
        write = partial(self._write, path, then, naming or {})
        elsewhere: dict[str, Deed] = {_("Save under another name"): partial(self.save_as, then)}
        try:
            endangered = current.would_destroy(path)
        except OSError as error:
            self._failed(path, error)
            return
        if loader.is_shipped_file(path) and (current.unsaved or path != current.path):
            text = _("This is one of the game's own levels. An update would undo your changes.")
            self.ask(_("Make it yours?"), text, elsewhere | {_("Change the game's own"): write})
        elif endangered:
            text = _("{file} holds something else, perhaps saved by another program.")
            answers = elsewhere | {_("Replace it with mine"): write}
            self.ask(_("Careful"), text.format(file=path.name), answers)
        else:
            write()

    def _write(self, path: Path, then: Deed, naming: dict[str, str]) -> None:
        try:
            self.current.rename(naming)
            self.current.save(path)
        except RefusedError as error:
            self._say(str(error))
        except OSError as error:
            self._failed(path, error)
        else:
            self._say(_("Saved as {file}").format(file=path))
            then()

    def _failed(self, path: Path, error: OSError) -> None:
        text = _("{file} cannot be saved: {reason}")
        self._say(text.format(file=path, reason=error.strerror or error))
