"""Where a player's files go, and writing one so that it is never left half written."""

import os
import secrets
import shutil
from pathlib import Path


def data_folder() -> Path:
    import platformdirs  # late, as hostd never needs it

    chosen = os.environ.get("BUMSRUSH_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("bumsrush", appauthor=False)


def replace_whole(path: Path, content: bytes, private: bool = False) -> None:
    """A crash or a full disk leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not by `tempfile`, whose files only their owner can read.
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists() and not private:
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
