"""Makes the offline folder for ./bundle. Runs on any Python 3.

uv chooses the versions, since pip would judge a dependency's conditions by this machine and not by
the guest's. pip fetches them, which uv cannot do without installing.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import checkout

ENCLOSURES = Path(__file__).with_name("offline")
PYTHONS = ("3.11", "3.12", "3.13")
GLIBC = 28  # 2.28, as in Debian 10
PIP = "pip>=24"


class System(NamedTuple):
    triple: str  # uv's name for it
    tags: tuple[str, ...]  # pip's
    compiled: tuple[str, ...] = ()  # packages with no wheel for it, which go as source
    build_tools: tuple[str, ...] = ()  # that those ask for

    @property
    def formats(self) -> list[str]:
        return ["--only-binary=:all:", *(f"--no-binary={name}" for name in self.compiled)]


def _manylinux(processor: str) -> tuple[str, ...]:
    ages = [*(f"manylinux_2_{minor}" for minor in range(GLIBC, 16, -1)), "manylinux2014"]
    return tuple(f"{age}_{processor}" for age in ages)


SYSTEMS = {
    "windows": System("x86_64-pc-windows-msvc", ("win_amd64",)),
    "macos-intel": System("x86_64-apple-darwin", ("macosx_13_0_x86_64",)),
    "macos-apple": System("aarch64-apple-darwin", ("macosx_13_0_arm64",)),
    "linux-x86-64": System(f"x86_64-manylinux_2_{GLIBC}", _manylinux("x86_64")),
    "linux-arm": System(
        f"aarch64-manylinux_2_{GLIBC}", _manylinux("aarch64"), ("pymunk",), ("setuptools", "wheel")
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Gather the game and its libraries into a folder that installs with no network."
    )
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=checkout.ROOT / "dist" / "bumsrush-offline",
        help="a new or empty one; dist/bumsrush-offline by default",
    )
    again = "only for this one, and any other that is named"
    parser.add_argument("--system", action="append", choices=SYSTEMS, help=again)
    parser.add_argument("--python", action="append", choices=PYTHONS, help=again)
    asked = parser.parse_args()
    folder = asked.folder.resolve()
    try:
        if folder.exists() and any(folder.iterdir()):
            parser.error(f"{asked.folder} is not empty: remove it, or name another folder")
        make(folder, asked.system or [*SYSTEMS], asked.python or [*PYTHONS])
    except OSError as error:
        parser.error(f"{error.filename or asked.folder}: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit("Interrupted, and no folder was made.")
    megabytes = sum(file.stat().st_size for file in folder.rglob("*")) / 1e6
    print(f"{asked.folder} is ready, at {megabytes:.0f} MB. Its README.txt tells guests the rest.")


def make(folder: Path, systems: list[str], pythons: list[str]) -> None:
    """The folder appears only once it is whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=folder.parent) as scratch:
        draft = Path(scratch) / "bundle"
        packages = draft / "packages"
        shutil.copytree(ENCLOSURES, draft, ignore=shutil.ignore_patterns("__pycache__"))
        _uv("build", "--wheel", "--no-create-gitignore", "--out-dir", packages, checkout.ROOT)
        (game,) = packages.iterdir()
        for name in systems:
            for python in pythons:
                print(f"Gathering for {name}, Python {python}", file=sys.stderr)
                _gather(game, SYSTEMS[name], python)
                resolve(game, SYSTEMS[name], python, "--offline", "--no-index", "-f", packages)
        note = (draft / "README.txt").read_text(encoding="utf-8")
        contents = {"systems": ", ".join(systems), "pythons": ", ".join(pythons)}
        (draft / "README.txt").write_text(note.format(**contents), encoding="utf-8")
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)


def resolve(game: Path, system: System, python: str, *sources: str | Path) -> list[str]:
    """All that a guest needs besides the game, each as NAME==VERSION."""
    wanted = [game.as_uri(), PIP, *system.build_tools]
    return _uv(
        *("pip", "compile", "-", "--no-header", "--no-annotate", *sources),
        *("--no-emit-package", "bumsrush"),
        *("--python-platform", system.triple, "--python-version", python),
        *system.formats,
        stdin="\n".join(wanted),
    ).split()


def _gather(game: Path, system: System, python: str) -> None:
    """Most wheels suit every system, and pip is slow to find that it has one already."""
    universal = (file.name.split("-")[:2] for file in game.parent.glob("*-none-any.whl"))
    had = {f"{name.replace('_', '-')}=={version}" for name, version in universal}
    if not (missing := [pin for pin in resolve(game, system, python) if pin not in had]):
        return
    _uv(
        *("tool", "run", "--from", PIP, "pip", "download", "--quiet", "--no-deps"),
        *("--dest", game.parent, "--python-version", python),
        *(f"--platform={tag}" for tag in system.tags),
        *system.formats,
        *missing,
    )


def _uv(*words: str | Path, stdin: str = "") -> str:
    command = [checkout.find_uv() or checkout.fetch_uv(), "--quiet", *map(str, words)]
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"No folder was made: uv {words[0]} {words[1]} failed, as it says above.")
    return done.stdout
