"""The languages that the player has asked their system for, best first."""

import ctypes
import locale
import os
import plistlib
import re
import sys
from pathlib import Path
from xml.parsers.expat import ExpatError

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
MAC_PREFERENCES = "~/Library/Preferences/.GlobalPreferences.plist"


def system_languages() -> list[str]:
    """`de_AT.UTF-8` and `de-AT` both ask for `de_AT`, then `de`."""
    setting = next(filter(None, map(os.environ.get, VARIABLES)), "")
    names = re.findall(r"(?:^|:)(?!(?:C|POSIX)\b)(\w+)", setting)
    if not names and (ask := _DESKTOPS.get(sys.platform)):
        names = [name.replace("-", "_") for name in ask()]
    return [language for name in names for language in (name, name.partition("_")[0])]


def _mac_languages() -> list[str]:
    try:
        preferences = plistlib.loads(Path(MAC_PREFERENCES).expanduser().read_bytes())
        return list(map(str, preferences["AppleLanguages"]))
    except (OSError, ValueError, KeyError, ExpatError):
        return []


def _windows_languages() -> list[str]:
    number = ctypes.windll.kernel32.GetUserDefaultUILanguage()  # type: ignore[attr-defined]
    return [locale.windows_locale.get(number, "")]


_DESKTOPS = {"darwin": _mac_languages, "win32": _windows_languages}
