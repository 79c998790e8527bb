"""Draws the docs' contact sheets: python -m tests.campaign.sheets [WORLD|arenas...]"""

import os
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import assets
from client.words import _
from levels import loader, worlds
from tests.toys.sheet import tiled

CELL, ARENA_CELL, CAPTION = (600, 340), (480, 270), 36  # px
FOLDER = Path(__file__).parents[2] / "docs/worlds"
FONT = ImageFont.truetype(Path(assets.__file__).parent / "fonts/PatrickHand-Regular.ttf", 26)


def cell(window, level, size=CELL):
    from client import shot

    # Drawn large and shrunk, as thin ink breaks up at this scale.
    picture = shot.draw(window, level, size=(2 * size[0], 2 * size[1])).reduce(2)
    framed = Image.new("RGB", (size[0], size[1] + CAPTION), "#fffdf7")
    framed.paste(picture)
    caption = f"{level.id[1:] if level.arena else f'{level.world}-{level.index}'}  {_(level.name)}"
    ImageDraw.Draw(framed).text(
        (size[0] / 2, size[1] + CAPTION / 2), caption, "#1e2430", FONT, "mm"
    )
    return framed


def main():
    os.environ["ARCADE_HEADLESS"] = "1"
    from client.shot import open_hidden_window

    window = open_hidden_window()
    FOLDER.mkdir(exist_ok=True)
    wanted = sys.argv[1:] or [*map(str, worlds.WORLDS), "arenas"]
    if "arenas" in wanted:
        cells = [cell(window, loader.load(id_), ARENA_CELL) for id_ in loader.arena_ids()]
        tiled(cells, 7).save(FOLDER.parent / "arenas.jpg", quality=76, optimize=True)
    for world in map(int, filter(str.isdigit, wanted)):
        cells = [cell(window, loader.load(id_)) for id_ in worlds.ids_in(world)]
        tiled(cells, 3).save(FOLDER / f"{world}.jpg", quality=80, optimize=True)


if __name__ == "__main__":
    main()
