"""Which sounds there are, and their files under assets/sounds."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import assets

FOLDER = Path(assets.__file__).parent / "sounds"
MENU_MUSIC = "menu"


@cache
def book(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def effect_names() -> frozenset[str]:
    return frozenset(book("effects"))


@cache
def music_names() -> frozenset[str]:
    return frozenset(path.stem for path in (FOLDER / "scores").glob("*.toml"))
