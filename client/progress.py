"""Which of the campaign's levels have been cleared on this machine, and what was won in them."""

from pathlib import Path

import msgspec

from client.settings import data_folder
from client.words import _
from levels.files import replace_whole
from protocol.control import Result

VERSION = 1


class Clear(msgspec.Struct, frozen=True):
    ticks: int  # of the fastest
    objectives: frozenset[str] = frozenset()
    parcels: frozenset[str] = frozenset()
    pawed: bool = False  # Inkblot helped every time

    def best_of(self, other: "Clear") -> "Clear":
        return Clear(
            min(self.ticks, other.ticks),
            self.objectives | other.objectives,
            self.parcels | other.parcels,
            self.pawed and other.pawed,
        )


class _Versioned(msgspec.Struct):
    version: int


class _Stored(_Versioned):
    clears: dict[str, Clear]


class Progress:
    """Never raises for the state of the disk: what went wrong is added to `notices`."""

    def __init__(self) -> None:
        self.path: Path = data_folder() / "progress.json"
        self.clears: dict[str, Clear] = {}  # by level id
        self.notices: list[str] = []
        self._read()

    def credit(self, level_id: str, result: Result) -> None:
        won = frozenset(result.objectives), frozenset(result.parcels)
        self._merge({level_id: Clear(result.ticks, *won, "cat" in result.assists)})
        if self._read():  # again, as another window may have added to it
            try:
                text = msgspec.json.encode(_Stored(VERSION, self.clears), order="sorted")
                replace_whole(self.path, msgspec.json.format(text) + b"\n")
            except OSError as error:
                self._warn(_("{file} cannot be saved ({reason})."), error)

    def _read(self) -> bool:
        """Whether the file may be replaced."""
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            if msgspec.json.decode(text, type=_Versioned).version > VERSION:
                return self._warn(_("{file} is from a newer version of the game."))
            self._merge(msgspec.json.decode(text, type=_Stored).clears)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            return self._warn(_("{file} cannot be read ({reason})."), error)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return self._warn(_("{file} is damaged."))
        return True

    def _merge(self, clears: dict[str, Clear]) -> None:
        for id_, clear in clears.items():
            self.clears[id_] = clear.best_of(self.clears.get(id_, clear))

    def _warn(self, problem: str, error: OSError | None = None) -> bool:
        problem = problem.format(file=self.path, reason=error and (error.strerror or error))
        self.notices.append(
            f"{problem} {_('It is left as it is, and new clears last until you quit.')}"
        )
        return False
