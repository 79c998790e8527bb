"""The player's settings, and the file that keeps them between launches."""

from typing import Any

import msgspec
import orjson

from client.words import _
from levels.files import data_folder, replace_whole
from protocol.assists import Assists
from protocol.progress import Share, TextSize

VERSION = 1  # rises when a setting changes its meaning; adding one needs no new version
TEXT_SIZES = (1.0, 1.15, 1.3)
LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français", "es": "Español"}


class Settings(msgspec.Struct, rename="camel"):
    mouse_aim: bool = False
    toggle_grip: bool = False
    rumble: bool = True
    fullscreen: bool = False
    link_figures: bool = False
    race_best: bool = True
    music_volume: float = 0.8  # each of the three from 0 to 1
    effects_volume: float = 1.0
    menu_volume: float = 0.8
    muted: bool = False
    reduced_motion: bool = False
    shake: Share = 1.0
    rumble_strength: Share = 0.6
    name_tags: bool = False
    text_size: TextSize = 1.0  # one of TEXT_SIZES
    language: str = ""  # a key of LANGUAGES, or else the system's
    sofa: dict[str, str] = {}  # the id of the profile that each player, "1" to "4", had last
    relay: str = ""  # the remembered one, as an invite with no code
    assists: dict[str, Assists] = {}  # of players who have changed any, as "keys1" or "phone2"


class _Stored(msgspec.Struct):
    version: int
    settings: Any = {}  # a newer version may give it any shape


class SettingsFile:
    """Never raises for the state of the disk: what went wrong is added to `notices`."""

    def __init__(self) -> None:
        self.path = data_folder() / "settings.json"
        self.values = Settings()
        self.notices: list[str] = []
        self._stored: dict[str, Any] = {}
        self._overridden: dict[str, bool] = {}
        problem = self._load()
        self._leave_alone = problem is not None
        if problem:
            outcome = _("It is left as it is, and changed settings last until you quit.")
            self.notices.append(f"{problem.format(file=self.path)} {outcome}")

    def _load(self) -> str | None:
        """Fills `values`, or says why the file cannot be used."""
        try:
            stored = msgspec.convert(orjson.loads(self.path.read_bytes()), _Stored)
            if stored.version > VERSION:
                return _("{file} is from a newer version of the game.")
            self.values = msgspec.convert(stored.settings, Settings)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return _("{file} cannot be read.")
        except (orjson.JSONDecodeError, msgspec.ValidationError):
            return _("{file} is damaged.")
        self._stored = stored.settings
        return None

    def override(self, setting: str, value: bool) -> None:
        """For this launch only: the file keeps what it had, unless the player toggles it."""
        self._overridden[setting] = getattr(self.values, setting)
        setattr(self.values, setting, value)

    def toggle(self, setting: str) -> None:
        self.choose(setting, not getattr(self.values, setting))

    def choose(self, setting: str, value: object) -> None:
        self._overridden.pop(setting, None)
        setattr(self.values, setting, value)
        self.save()

    def save(self) -> None:
        if self._leave_alone:
            return
        lasting = msgspec.structs.replace(self.values, **self._overridden)
        # Settings that a later release added are written back untouched.
        settings = self._stored | msgspec.to_builtins(lasting)
        document = {"version": VERSION, "settings": settings}
        try:
            replace_whole(self.path, orjson.dumps(document, option=orjson.OPT_INDENT_2) + b"\n")
        except OSError as error:
            notice = _("{file} cannot be saved ({reason}). Changed settings last until you quit.")
            notice = notice.format(file=self.path, reason=error.strerror or error)
            if notice not in self.notices:
                self.notices.append(notice)
