"""Installs the Node packages that our figures are compared with, for as long as they are needed."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager


@contextmanager
def node_with(package):
    """Yields an environment in which `node` finds it."""
    if not shutil.which("npm"):
        raise SystemExit(f"Comparing with {package} needs Node and npm.")
    with tempfile.TemporaryDirectory() as folder:
        install = ["npm", "install", "--prefix", folder, "--silent", "--ignore-scripts", package]
        subprocess.run([*install, "--no-audit", "--no-fund"], check=True)
        yield os.environ | {"NODE_PATH": f"{folder}/node_modules", "NODE_ENV": "production"}
