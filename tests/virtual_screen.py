"""An X server with no monitor."""

import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_screen(size="1280x800"):
    """Yields the display's name."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()
