"""The tray's words and counts, the stickers, and the prints."""

import numpy as np
import pytest

from client.render import photos, pose_names, stickers
from client.render.canvas import Canvas
from client.render.colours import BLUE, PAPER, RED
from client.render.drawings import book
from client.render.sketch import Sketch
from client.screens.playing.objectives import Count, Tray
from client.screens.playing.polaroids import Polaroids
from client.screens.playing.wording import wording
from client.session.moment import Moment
from levels import stock
from levels.framing import STAGE, Frame
from levels.poses import MIRRORED
from protocol.packets import Mark
from protocol.vocabulary import Mode
from tests.hostd.rig import relic, swing
from tests.sample_levels import level, point, yard

PLATE = {"kind": "plate", "id": "plate", "at": point(900, 990), "recipeId": "friend-juice"}
PROPS = [relic(500, 900, "one"), relic(600, 900, "tofu"), relic(700, 900, "two"), swing(0, 0, 90)]


def asking(kind, **fields):
    objectives = [{"kind": kind, "id": "it", **fields}, *yard()["objectives"][:2]]
    made = level(props=[*PROPS, PLATE | {"slots": ["tofu"] * 3}], objectives=objectives)
    return made.objectives[0], made


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("clock", {}, "Finish within 0:30"),
        ("haul", {"relicIds": ["one", "two"]}, "Bring 2 gold staples"),
        ("haul", {"relicIds": ["tofu"]}, "Bring the snack"),
        ("pose", {"poseId": "flag-mirrored"}, "Pose: Human Flag"),
        ("pose", {"poseId": "pyramid"}, "Pose for 3: Human Pyramid"),
        ("pose", {"poseId": "{0}"}, "Pose: Mystery Pose"),
        ("recipe", {"recipeId": "friend-juice"}, "Serve Friend Juice"),
        ("recipe", {"recipeId": "My {stew}"}, "Serve My {stew}"),
        ("snapshot", {"predicate": {}}, "Take a photo"),
        (
            "snapshot",
            {"predicate": {"minSeats": 3, "allAirborne": True, "nearPropId": "swing"}},
            "Photo: 3 players, in mid-air, by the swing",
        ),
    ],
)
def test_an_objective_is_put_into_words(kind, fields, words):
    assert wording(*asking(kind, **fields)) == words


def test_the_tray_counts_what_is_carried_and_what_is_served():
    marks = [Mark(0, Mode.CARRIED), Mark(1, Mode.CARRIED), Mark(2, Mode.BUSY)]
    marks.append(Mark(4, Mode.BUSY, 3, 0.667))
    haul = Count(*asking("haul", relicIds=["one", "two"]))
    recipe = Count(*asking("recipe", recipeId="friend-juice"))
    assert [(count.reached(marks), count.needed) for count in (haul, recipe)] == [(1, 2), (2, 3)]


def test_the_highlighter_takes_240_ms_over_what_is_scored_while_one_watches():
    tray = Tray(level())
    assert tray.swiped(0b001, 5.0) == [1, 0, 0]
    swipes = [tray.swiped(0b101, now)[2] for now in (6.0, 6.12, 6.25)]
    assert swipes == pytest.approx([0, 0.5, 1])


def test_every_parcel_has_a_sticker_of_its_own_and_every_pose_a_name():
    assert len(stock.PARCELS) == 40
    assert set(book("stickers")) == set(stickers.NAMES) == stock.PARCELS | {stickers.STAND_IN}
    assert len({stickers.sticker(id_) for id_ in [*stock.PARCELS, "unknown"]}) == 41
    assert set(pose_names.NAMES) == {id_.removesuffix(MIRRORED) for id_ in stock.POSES}


@pytest.fixture
def canvas(hidden_window):
    """Letterboxed, with a red spot above a blue one in the stage's bottom right corner."""
    context, sketch = hidden_window.ctx, Sketch()
    target = context.framebuffer(color_attachments=context.texture((300, 200)))
    canvas = Canvas(context)
    sketch.disc(1720 + 780j, 90 + 90j, RED)
    sketch.disc(1720 + 980j, 90 + 90j, BLUE)
    with target.activate():
        target.viewport = (50, 40, 192, 108)
        canvas.begin(192, 0)
        canvas.lay_paper(PAPER, 0)
        canvas.put(sketch.done())
        yield canvas


def test_a_photo_is_of_the_stage_the_right_way_up_and_is_drawn_so(canvas):
    picture = photos.capture(canvas, 1e6 + 1e6j, 400 + 400j)
    photos.Photo(canvas.context, picture).paint(canvas, 300 + 300j, 400 + 400j, 1, 1.0)
    for each in (picture, photos.capture(canvas, 300 + 300j, 400 + 400j)):
        spots = np.array([each.getpixel((20, y)) for y in (10, 30)]) / 255
        assert spots == pytest.approx(np.array([RED[:3], BLUE[:3]]), abs=0.05)


def test_a_host_cannot_take_photos_faster_than_the_flash_limit(canvas):
    polaroids, moment = Polaroids("Yard"), Moment(None, 0.0, [], [], [])
    for frame in range(60):
        polaroids.take(canvas, Frame(STAGE / 2, 1.0), 0j, moment, frame / 60)
    assert [each.failure.result() for each in polaroids.prints] == [None, None]
