"""Where the window's hostd leaves the inputs of each clear, in case an author wants to keep one."""

from contextlib import suppress
from pathlib import Path

from client.session.child import HOSTD
from levels.files import data_folder

MOST_TAPES = 8  # left from earlier launches, as one of those may still be running


def folder() -> Path:
    return data_folder() / "tapes"


def tape_of(run_id: str) -> Path:
    return folder() / f"{run_id}.tape"


def recording_hostd() -> tuple[str, ...]:
    """The command, once the old tapes have been cleared away."""
    with suppress(OSError):
        for tape in sorted(folder().glob("*.tape"), key=lambda it: -it.stat().st_mtime)[
            MOST_TAPES:
        ]:
            tape.unlink()
    return (*HOSTD, "--record", str(folder()))
