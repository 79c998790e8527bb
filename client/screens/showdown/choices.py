"""What was last chosen on the set-up page, and the file that keeps it between launches."""

import logging
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from client import shelf
from levels.files import data_folder, replace_whole
from levels.schema import Level
from protocol.showdown import WINS, Rules

log = logging.getLogger(__name__)


class Choices(msgspec.Struct):
    casual: Rules = Rules(computers="easy")  # kept whole while ranked is chosen
    ranked: bool = False
    arenas: set[str] = set()  # the names of the ticked files on the shelf

    @property
    def rules(self) -> Rules:
        if self.ranked:
            return replace(self.casual, ranked=True, computers=None, wins=WINS, seed=None)
        return self.casual

    def own_arenas(self) -> list[Level]:
        ticked = (shelf.read(path).level for path in shelf.files() if path.name in self.arenas)
        return [level for level in ticked if level and level.arena]

    @classmethod
    def load(cls) -> Self:
        try:
            stored = msgspec.json.decode(_path().read_bytes(), type=cls)
        except (OSError, ValueError, msgspec.DecodeError):
            return cls()
        return replace(stored, casual=replace(stored.casual, ranked=False))

    def save(self) -> None:
        """A seed lasts for one launch, or every evening would have the same playlist."""
        lasting = replace(self, casual=replace(self.casual, seed=None))
        try:
            replace_whole(_path(), msgspec.json.encode(lasting) + b"\n")
        except OSError as error:
            log.warning("%s cannot be saved: %s", _path(), error.strerror or error)


def _path() -> Path:
    return data_folder() / "showdown.json"
