#!/usr/bin/env python3
"""Starts Bum's Rush, after installing it from this folder if need be: play.py [ARGS]

It writes nothing here, so one stick or read-only share serves everybody.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

PACKAGES = Path(__file__).resolve().parent / "packages"
INSTALLED = Path.home() / ".bumsrush-offline"
COMMANDS = INSTALLED / ("Scripts" if os.name == "nt" else "bin")
ADVICE = "README.txt, beside play.py, says what it needs."


def install(game: Path) -> None:
    if not any(PACKAGES.glob("*-cp{0}{1}-cp{0}{1}-*".format(*sys.version_info))):
        sys.exit("This folder has nothing for Python {}.{}. ".format(*sys.version_info) + ADVICE)
    print("Installing into", INSTALLED, file=sys.stderr)
    # Debian's Python comes without pip, so that runs from its own wheel.
    venv.create(INSTALLED, clear=True, symlinks=os.name != "nt")
    pip = [str(COMMANDS / "python"), str(max(PACKAGES.glob("pip-*.whl")) / "pip"), "--isolated"]
    sources = ["--no-index", "--find-links", PACKAGES.as_uri(), "--no-cache-dir"]
    if subprocess.call([*pip, "install", "--quiet", *sources, str(game)], stdout=sys.stderr):
        sys.exit("The game could not be installed. " + ADVICE)


def main() -> None:
    game = next(PACKAGES.glob("bumsrush-*.whl"), None)
    if game is None:
        sys.exit("The packages are missing: copy the whole folder, and not play.py alone.")
    stamp, wanted = INSTALLED / "installed", hashlib.sha256(game.read_bytes()).hexdigest()
    if not (stamp.exists() and stamp.read_text() == wanted):
        install(game)
        stamp.write_text(wanted)
    command = [str(COMMANDS / "bumsrush"), *sys.argv[1:]]
    if os.name == "nt":  # exec there returns to the prompt while the game still runs
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


main()
