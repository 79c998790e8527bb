"""Export and import of profiles, with the disk kept off the frame's thread."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from client.album import newest_first
from client.input.text_field import TextField
from client.profiles import transfer
from client.render.canvas import Canvas
from client.render.colours import PENCIL
from client.replay.background import in_background
from client.screens.kit.card import Card
from client.screens.kit.errands import News
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.text_entry import TextEntry
from client.screens.kit.writing import paragraph, shortened
from client.words import _
from levels.files import data_folder

MOST_FILES = 5  # the newest
LONGEST_PATH = 1024
QUOTES = "\"'\u2018\u2019\u201c\u201d"

_writer = ThreadPoolExecutor(1, "export")  # Python waits for it before exiting


def folder() -> Path:
    return data_folder() / "exports"


def export_everyone(game: Game) -> None:
    path = folder() / f"profiles-{datetime.now():%Y-%m-%d-%H%M%S}{transfer.SUFFIX}"
    done = _("Exported to {file}. Whoever has it can play as you.").format(file=path)
    work = _writer.submit(transfer.export, game.register.everyone, path)
    game.errands.start(_("Exporting..."), work, lambda _nothing: News(done))


def path_meant(typed: str) -> Path:
    """As a file manager or a terminal copies it. A bare name is looked for among the exports."""
    text = typed.strip().strip(QUOTES)
    with suppress(ValueError, RuntimeError):  # no address after all, or no such user
        if text.startswith("file://"):
            text = url2pathname(urlsplit(text).path)
        elif text.startswith("~"):
            text = str(Path(text).expanduser())
    readings = (text, re.sub(r"\\(.)", r"\1", text))  # a terminal escapes spaces and brackets
    paths = [folder() / it for it in readings]
    return next(filter(os.path.exists, paths), paths[0])


class ImportCard(Card):
    name = "import"

    def __init__(self, game: Game) -> None:
        super().__init__(game, _("Import"), 170)
        self._found = in_background(partial(newest_first, folder(), f"*{transfer.SUFFIX}"))

    def entries(self) -> list[Entry]:
        files = self._found.result()[:MOST_FILES] if self._found.done() else []
        return [
            *(Entry(shortened(it.stem, 36, 600), partial(self._take, str(it))) for it in files),
            Entry(_("Type or paste a path"), self._ask),
            Entry(_("Back"), self.back),
        ]

    def refresh(self) -> None:
        super().refresh()
        if not self.menu.moved:
            self.menu.selected = 0

    def _ask(self) -> None:
        def take(typed: str) -> None:
            if typed.strip():
                game.errands.typed["path"] = typed
                self._take(typed)

        game, hint = self.game, _("A file whose name ends in {suffix}")
        field = TextField(game.errands.typed.get("path", ""), LONGEST_PATH)
        hint = hint.format(suffix=transfer.SUFFIX)
        game.cover(TextEntry(game, _("Which file?"), hint, field, lambda it: partial(take, it)))

    def _take(self, typed: str) -> None:
        self.back()
        reading = in_background(lambda: transfer.read(path_meant(typed)))
        self.game.errands.start(_("Importing..."), reading, self._adopt)

    def _adopt(self, entries: list[transfer.Entry]) -> News:
        if not (profiles := transfer.adopt(self.game.register, entries)):
            return News(_("That file has no profiles in it."), bad=True)
        names = ", ".join(it.name for it in profiles)
        return News(_("Imported, and under Switch profile: {names}").format(names=names))

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        text = _("It only adds, so nothing here is lost. Files are listed from {folder}")
        canvas.put(paragraph(text.format(folder=folder()), 30, 680, 4, PENCIL), top + 65j)
