"""Prints each measured figure beside its target: python -m tests.bench [PART ...]"""

import importlib
import os
import sys
import tempfile

from tests.virtual_screen import virtual_screen

PARTS = ("tick", "latency", "launch", "frames")

with virtual_screen() as display, tempfile.TemporaryDirectory() as home:
    os.environ |= {"DISPLAY": display, "BUMSRUSH_HOME": home}
    for part in sys.argv[1:] or PARTS:
        for name, value, target, unit in importlib.import_module(f"tests.bench.{part}").measure():
            verdict = "met" if value <= target else "MISSED"
            print(f"{name:<58}{value:8.3f} {unit:<3} target {target:<5g} {verdict}", flush=True)
