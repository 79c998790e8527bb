"""Draws the window's icon: the first seat's head, on nothing.

python -m tests.client.render.icon assets/icon.png
"""

import argparse
import os

os.environ["ARCADE_HEADLESS"] = "1"  # before anything imports Arcade

import numpy as np
from PIL import Image

from client.render import puppet
from client.render.colours import Colour
from client.shot import open_hidden_window
from tests.client.render.wardrobe_sheet import Easel

PIXELS, SPAN = 128, 80.0  # of the icon, and px of the page that it shows
MIDDLE = -6j  # of the head with its hair


def icon(window):
    """What differs between white paper and black is what shows through."""

    def paint(canvas):
        canvas.put(puppet.head(0, "glee") + puppet.pupils("glee"), -MIDDLE)

    easel, size = Easel(window), SPAN * (1 + 1j)
    on_white, on_black = (
        np.asarray(easel.picture(paint, size, PIXELS / SPAN, Colour(*[shade] * 3)), int)
        for shade in (1, 0)
    )
    cover = 255 - (on_white - on_black).mean(axis=2)
    premultiplied = np.dstack([on_black, cover]).clip(0, 255).astype(np.uint8)
    return Image.frombytes("RGBa", (PIXELS, PIXELS), premultiplied.tobytes()).convert("RGBA")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    icon(open_hidden_window()).save(parser.parse_args().out, optimize=True)
