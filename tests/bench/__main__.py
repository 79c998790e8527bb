"""Prints each measured figure beside its target: python -m tests.bench [PART ...]"""

import argparse
import importlib
import os
import tempfile

import pyglet

from tests.bench.figures import line
from tests.virtual_screen import virtual_screen

SIMULATING = ("tick", "matter", "rollout", "latency", "workshop", "design")
OPENING = ("launch", "commands", "screens", "loading")
DRAWING = ("frames", "steadiness", "ladder")
AS_A_GUEST = ("guest", "touch", "starved", "grabs", "bandwidth", "migration")
SERVING = ("relay", "crowd", "boards")
PARTS = SIMULATING + OPENING + DRAWING + AS_A_GUEST + SERVING

parser = argparse.ArgumentParser(prog="python -m tests.bench")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all if none")
parts = parser.parse_args().parts or PARTS
if unknown := [part for part in parts if part not in PARTS]:
    parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")

pyglet.options.debug_gl = False  # as in the game: a part may load GL before the window's module
with virtual_screen() as display, tempfile.TemporaryDirectory() as home:
    os.environ |= {"DISPLAY": display, "BUMSRUSH_HOME": home}
    for part in parts:
        for figure in importlib.import_module(f"tests.bench.{part}").measure():
            print(line(*figure), flush=True)
