"""Sets up the checkout's own environment for ./play and ./check. Runs on any Python 3."""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
VENV = ROOT / ".venv"
TOOLS = ROOT / ".tools"


def find_uv() -> str | None:
    folders = [str(TOOLS / "bin"), str(TOOLS / "Scripts"), os.environ.get("PATH", "")]
    return shutil.which("uv", path=os.pathsep.join(folders))


def fetch_uv() -> str:
    print("Fetching uv into .tools/", file=sys.stderr)
    if importlib.util.find_spec("pip"):
        pip = [sys.executable, "-m", "pip", "install", "--upgrade", "--target", str(TOOLS)]
    else:
        _run([sys.executable, "-m", "venv", str(TOOLS)])
        pip = [str(TOOLS / SCRIPTS / "python"), "-m", "pip", "install"]
    _run([*pip, "--quiet", "uv>=0.8,<1"])
    return find_uv() or sys.exit("Set-up failed: pip did not install uv.")


def prepare(developer_tools: bool) -> Path:
    """Brings .venv up to date with pyproject.toml, and returns its folder of commands."""
    stamp = VENV / ("synced-to-check" if developer_tools else "synced-to-play")
    # A moved checkout needs a new install too: .venv holds absolute paths.
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        moved = stamp.exists() and not stamp.read_bytes().startswith(os.fsencode(ROOT) + b"[")
        sync = [find_uv() or fetch_uv(), "sync", "--inexact", "--compile-bytecode"]
        sync += ["--reinstall"] if moved else []
        _run(sync if developer_tools else [*sync, "--no-dev"])
        stamp.write_bytes(wanted)
    return VENV / SCRIPTS


def _run(command: list[str]) -> None:
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    # stdout belongs to the game, whose --trace lines may be piped into a script.
    if subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.stderr):
        sys.exit("Set-up failed at: " + " ".join(command))
