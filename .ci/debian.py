"""The Debian packages that the tests need, and how to tell that each is there."""

from __future__ import annotations

import ctypes.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

# pymunk has no wheel for Linux on ARM, so it is compiled there.
PROGRAMS = {
    "chromium": "chromium",
    "gcc": "gcc",
    "git": "git",
    "iproute2": "ip",
    "nftables": "nft",
    "postgresql": "initdb",
    "xvfb": "Xvfb",
    "xdotool": "xdotool",
    "x11-utils": "xprop",
    "x11-xkb-utils": "setxkbmap",
}
LIBRARIES = {
    "libgl1": "GL",
    "libglx-mesa0": "GLX_mesa",
    "libegl1": "EGL",
    "libegl-mesa0": "EGL_mesa",
    "libfontconfig1": "fontconfig",
    "libopenal1": "openal",
}
# No probe of their own: they come with whichever of the above is missing.
COMPANIONS = ["libgl1-mesa-dri", "libc6-dev", "libffi-dev"]


def missing() -> list[str]:
    # Debian keeps /usr/sbin off the PATH of everyone but root, and PostgreSQL's server off all.
    servers = map(str, Path("/usr/lib/postgresql").glob("*/bin"))
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin", *servers])
    absent = [package for package, name in PROGRAMS.items() if not shutil.which(name, path=path)]
    return absent + [
        package for package, name in LIBRARIES.items() if not ctypes.util.find_library(name)
    ]


def install_or_advise() -> None:
    absent = missing()
    if not absent:
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *absent, *COMPANIONS]
    if shutil.which("apt-get") and os.geteuid() == 0:
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=False, env=environment)
        subprocess.run(install, check=False, env=environment)
    else:
        print("Some tests will be skipped. To run them: sudo " + " ".join(install), file=sys.stderr)
