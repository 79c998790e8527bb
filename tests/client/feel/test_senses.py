"""What real play sounds like, and who feels it."""

from dataclasses import replace
from itertools import islice

import pytest

from client.audio.audio import Audio
from client.feel.responses import JOLT
from client.feel.senses import Senses
from client.render.scene import Scene
from client.render.stage import Stage
from client.settings import Settings
from levels.framing import Frame
from protocol.vocabulary import TICK_RATE, EventKind
from tests.client.feel.ears import Ears
from tests.client.feel.strips import GROUND, SAMPLES, Sample
from tests.hostd.rig import hazard, peg
from tests.toys.exhibit import FLOOR, IDLE, booth


def listen(film, ours, last_tick):
    """Yields the ears, and the motors' orders so far, after each tick."""
    audio, orders, stage = Audio(Settings()), [], Stage(film.level)
    ears, senses = Ears(audio), Senses(audio, lambda *order: orders.append(order), Settings())
    for tick in range(last_tick + 1):
        scene, now = Scene.of(film.moment(tick)), tick / TICK_RATE
        for _, event in film.events(tick - 1, tick):
            stage.show(event, scene.figures, now)
        senses.attend(stage, Frame(stage.page.centre, 1), ours)
        senses.follow(stage, scene, ours, now)
        senses.end_frame(now)
        audio.update(now)
        yield ears, orders


def swing(ours):
    """Just before the tear, and at it."""
    film, tear = SAMPLES["tear"].play()
    return islice(listen(film, ours, tear.tick), tear.tick - 1, None)


def test_a_tear_is_foretold_in_sound_and_in_its_own_players_pad():
    moments = swing({0: 2})
    ears, orders = next(moments)
    assert (ears.heard, ears.tension > 0.5, ears.whoosh > 0) == (["grab"], True, True)
    assert len(orders) > 1
    next(moments)
    assert ears.heard == ["grab", "tear"]
    assert orders[-1][:2] == (2, JOLT.strength)


def test_a_friends_tear_is_heard_but_not_felt():
    *_, (ears, orders) = swing({1: 0})
    assert (ears.heard, ears.tension, orders) == (["grab", "tear"], 0, [])


def test_a_hot_pan_sizzles_ever_louder_for_whoever_is_in_it_until_they_are_toast():
    pan = hazard("heat", 380, FLOOR - 130, 400, 130) | {"graceMs": 1200}
    film, death = Sample(EventKind.DEATH, booth((480, 200), hazards=[pan]), IDLE, 150).play()
    levels = [ears.sizzle for ears, _ in listen(film, {0: 0}, death.tick + 1)]
    heard = list(filter(None, levels))
    assert (levels[0], levels[-1], heard) == (0, 0, sorted(heard))
    assert (len(heard) > TICK_RATE, 0.15 < heard[0] < 0.3, heard[-1] > 0.9) == (True, True, True)
    assert not any(ears.sizzle for ears, _ in listen(film, {1: 0}, death.tick))


@pytest.mark.parametrize(
    ("material", "sound"), [("paper", "tear"), ("ice", "slip"), ("grease", "slip")]
)
def test_a_grip_that_gives_way_skids_on_ice_and_grease(material, sound):
    level = booth((480, 40), geometry=[GROUND, peg(590, 250, material), peg(100, 250, "ice")])
    film, tear = replace(SAMPLES["tear"], level=level).play()
    *_, (ears, _orders) = listen(film, {0: 0}, tear.tick)
    assert ears.heard == ["grab", sound]
