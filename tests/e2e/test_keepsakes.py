"""The tray, a Polaroid and the results card, in the real window."""

import numpy as np
import orjson
from PIL import Image

from tests.e2e.driver import RunningGame
from tests.sample_levels import point, rect, solid, yard
from tests.toys.exhibits.prizes import parcel

BACKDROP = "#ff00ff"  # nothing else in the game is this colour


def studio():
    """The camera and a parcel are on the spawn, and the goal is a lunge to the right."""
    camera = {"kind": "camera", "id": "camera", "at": point(1000, 965)}
    photo = {"kind": "snapshot", "id": "c", "predicate": {"nearPropId": "parcel crab"}}
    return yard(
        spawn=[point(1000, 960)],
        goal={"shape": rect(1100, 880, 150, 120), "requires": "all"},
        geometry=[solid(rect(0, 1000, 3000, 80)), solid(rect(780, 840, 120, 120), tint=BACKDROP)],
        props=[camera, parcel(960, 970, "crab")],
        objectives=[photo, *yard()["objectives"][:2]],
    )


def channels(picture, area=(0, 0, 1920, 1080)):
    part = picture.crop([side * picture.width // 1920 for side in area])
    return np.asarray(part.convert("RGB"), int).transpose(2, 0, 1)


def shows_backdrop(picture, *area):
    red, green, blue = channels(picture, *area)
    return (np.minimum(red, blue) - green > 40).sum() > 20


def highlighted(picture):
    red, green, blue = channels(picture, (1510, 25, 1780, 55))
    return ((red > 220) & (green > 200) & (blue < 160)).sum() > 20


def test_a_photo_is_scored_printed_saved_and_stuck_by_the_results(display, tmp_path, home):
    level = tmp_path / "studio.json"
    level.write_bytes(orjson.dumps(studio()))
    with RunningGame(display, "--level", level, size="640x360") as game:
        game.wait_for_screen("play")
        game.wait_ticks(10)
        assert not highlighted(game.picture())
        game.xdotool("keydown", "r")
        [saved] = game.wait(lambda: list(home.glob("photos/*.png")))
        with Image.open(saved) as photo:
            assert shows_backdrop(photo)
        game.wait(lambda: highlighted(game.picture()))

        game.xdotool("keyup", "r", "keydown", "d")
        game.wait_ticks(30)
        game.xdotool("keydown", "f")
        game.wait_for_screen("results")
        game.wait(lambda: shows_backdrop(game.picture(), (1400, 340, 1860, 700)))
