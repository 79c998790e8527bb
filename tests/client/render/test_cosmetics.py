"""What outfits look like, drawn by the real shaders."""

import time
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from client.render import costume, inks, puppet
from client.render.colours import SEATS, WHITE, Pens
from client.render.cosmetics import NAMES, cosmetic_name, swatch
from client.render.drawings import drawing
from client.render.portrait import BOTTOM, TOP, paint_portrait
from client.screens.online import people
from client.session.session import Session
from levels import loader
from protocol.control import Player
from protocol.outfits import GLOVES, HATS, HEADS, INKS, PLAIN, SLOTS, Outfit
from protocol.vocabulary import LEFT, RIGHT, HandPose, SeatState
from tests.client.render.wardrobe_sheet import Easel, player
from tests.client.screens.sofa import Sofa
from tests.e2e.company import LOOPBACK, loopback_company

FANCY = Outfit("teacup", "wizard", "boxing", "gel")


@pytest.fixture(scope="module")
def easel(hidden_window):
    return Easel(hidden_window)


@pytest.fixture(scope="module")
def render(easel):
    return lambda paint, side=120, **how: np.asarray(
        easel.picture(paint, side * (1 + 1j), **how), int
    )


def differing(one, other):
    return int((np.abs(one - other).max(axis=2) > 25).sum())


def closest(pictures, distance=differing):
    return min((distance(pictures[a], pictures[b]), a, b) for a, b in combinations(pictures, 2))


def count(picture, colour):
    return int((np.abs(picture - 255 * np.array(colour[:3])).max(axis=2) < 12).sum())


def whole(outfit, seat=0, state=SeatState.ALIVE):
    return lambda canvas: player(seat, outfit, state)(canvas, 0j)


@pytest.mark.parametrize("slot", SLOTS)
def test_everything_has_a_name_and_a_swatch_of_its_own_that_fits_its_cell(render, slot):
    assert tuple(NAMES[slot]) == SLOTS[slot]
    assert len({cosmetic_name(slot, id) for id in SLOTS[slot]}) == len(SLOTS[slot])
    pictures, blank = {id: render(swatch(slot, id)) for id in SLOTS[slot]}, render(b"")
    assert closest(pictures)[0] > 150
    for id, picture in pictures.items():
        inked = np.argwhere(np.abs(picture - blank).max(axis=2) > 25)
        assert np.abs(inked - 59.5).max() < 49, id


@pytest.mark.parametrize("slot", SLOTS)
def test_everything_looks_different_when_worn(render, slot):
    ids = [id for id in SLOTS[slot] if id != "red"]  # which is this seat's own ink
    assert closest({id: render(whole(Outfit(**{slot: id})), 220) for id in ids})[0] > 300


def test_heads_differ_as_small_silhouettes_and_stay_near_their_real_size(easel):
    shapes = {id: easel.silhouette(puppet.head(0, "calm", Outfit(id))) for id in HEADS}
    assert closest(shapes, lambda a, b: (a ^ b).sum() / (a | b).sum())[0] > 0.15
    for id, shape in shapes.items():
        assert 0.85 < (shape.sum() / shapes["biro"].sum()) ** 0.5 < 1.25, id


def test_statues_keep_their_shape_and_lose_their_colour(easel, render):
    for id in HEADS[1:]:
        statue = puppet.head(1, puppet.STATUE, replace(FANCY, head=id))
        stone, living = (
            easel.silhouette(statue),
            easel.silhouette(puppet.head(1, "calm", Outfit(id))),
        )
        assert (stone & living).sum() > 0.75 * (stone | living).sum(), id
        coloured = np.ptp(render(statue, paper=WHITE), axis=2) > 40
        assert 20 < coloured.sum() < 80, id  # the mark


def test_the_seats_mark_stands_out_on_every_head_and_under_every_hat(render):
    def square(seat):
        return render(drawing("cast", f"mark-{seat}", Pens())).max(axis=2) < 90

    round_the_cross = square(2) & ~square(3)
    for outfit in [*(Outfit(id) for id in HEADS), *(Outfit(hat=id) for id in HATS)]:
        brightness = render(puppet.head(3, "calm", outfit)).mean(axis=2)
        assert brightness[round_the_cross].mean() - brightness[square(3)].mean() > 70, outfit


@pytest.mark.parametrize("gloves", GLOVES)
def test_gloves_show_their_pose_their_side_and_their_seat(render, gloves):
    outfit = Outfit(gloves=gloves, ink="gold")
    left, right = (
        {pose: render(puppet.mitten(2, side, pose, outfit)) for pose in HandPose}
        for side in (LEFT, RIGHT)
    )
    assert closest(right)[0] > 120
    for pose in HandPose:
        assert min(count(left[pose], WHITE), count(right[pose], SEATS[2])) > 150
        assert count(left[pose], SEATS[2]) == 0


@pytest.mark.parametrize("world", range(1, 9))
def test_every_ink_shows_on_every_paper(render, world):
    paper = Pens.of(loader.load(f"w{world}-01").palette).paper
    blank = render(b"", paper=paper)
    for id in INKS:
        stark = np.abs(render(whole(Outfit(ink=id)), paper=paper) - blank).max(axis=2) > 70
        assert stark[74:92].sum() > 80, id  # the chin
        assert stark[:, 93:108].sum() > 30, id  # the right sleeve


def test_a_hat_makes_way_for_the_propeller(render):
    bare = replace(FANCY, hat="none")
    assert differing(render(whole(FANCY), 220), render(whole(bare), 220)) > 300
    flying = [render(whole(it, state=SeatState.DRONE), 220) for it in (FANCY, bare)]
    assert differing(*flying) == 0


def test_a_portrait_in_any_hat_stays_in_the_room_that_it_is_given(render):
    blank = render(b"", 180)
    for hat in HATS:
        outfit = Outfit("whisk", hat)
        picture = render(
            partial(paint_portrait, seat=0, face="calm", outfit=outfit, at=0, turn=1), 180
        )
        rows = np.argwhere(np.abs(picture - blank).max(axis=2) > 25)[:, 0] - 90
        assert TOP - 4 < rows.min() < rows.max() < BOTTOM + 4, hat


def test_the_plain_outfit_is_the_cast_with_nothing_added():
    parts = ("skull", "hair-2", "mark-2", "glee")
    assert puppet.head(2, "glee") == b"".join(drawing("cast", it, Pens.of_seat(2)) for it in parts)


@pytest.mark.parametrize("state", [SeatState.ALIVE, SeatState.DRONE, SeatState.FROZEN])
def test_what_only_a_later_version_knows_is_drawn_plain(render, state):
    later = Outfit("kettle", "fez", "flippers", "tartan")
    assert differing(*(render(whole(it, state=state), 220) for it in (later, PLAIN))) == 0
    assert swatch("hat", "fez") == swatch("hat", "none")
    assert cosmetic_name("ink", "tartan") == cosmetic_name("ink", "seat")


def test_a_stream_of_new_outfits_does_not_fill_the_memory():
    for number in range(2 * puppet.CACHED):
        outfit = Outfit(ink=f"ink-{number}")
        puppet.head(0, "calm", outfit)
        puppet.mitten(0, LEFT, HandPose.OPEN, outfit)
        inks.ink_of(0, outfit.ink)
    for cached in (puppet.head, puppet.mitten, costume.faceless, inks.ink_of):
        assert cached.cache_info().currsize <= puppet.CACHED


def test_a_guests_name_and_outfit_reach_the_hosts_picture(hidden_window, easel):
    def gel_pixels():
        def paint(canvas):
            canvas.begin(960, 0)
            game.screen.paint(canvas, time.perf_counter(), 1 / 30)

        picture = np.asarray(easel.picture(paint, 960 + 540j), int)
        gel = Pens().named(inks.INKS["gel"].wash)
        return count(picture[:480], gel), count(picture[480:], gel)

    with (
        loopback_company() as company,
        Session(bind=LOOPBACK) as host,
        Session(bind=LOOPBACK) as guest,
    ):
        sofa = Sofa(hidden_window, host)
        game = sofa.game
        game.to_title()
        sofa.tap("x")
        game.host_room(company.address)
        sofa.until_screen("lobby")
        assert gel_pixels() == (0, 0)
        guest.set_players((Player(0, name="Morag", outfit=FANCY),))
        guest.online.join(game.room.invite)
        sofa.until(lambda: len(game.room.state.seats) == 2)
        assert people.sitters(game.room.state)[1].name == "Morag"
        sofa.until(lambda: gel_pixels()[0] > 100)
        guest.online.set_ready(True)
        sofa.pick("I'm ready")
        sofa.until_screen("play")
        sofa.until(lambda: min(gel_pixels()) > 20)  # on the page, and on the chip
