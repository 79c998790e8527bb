import math
from collections import Counter

import numpy as np
import pytest

from client.audio.audio import Audio
from client.audio.blocks import CEILING
from client.audio.catalogue import effect_names
from client.audio.voices import FAMILIES
from client.audio.waves import RATE, frames
from client.settings import Settings
from tests.client.audio.desk import Desk, centre_hz, effects, hum, strength_at

HUMS = {"w1": hum(60), "w2": hum(700), "w3": hum(12_000)}


@pytest.fixture
def desk():
    return Desk(HUMS.get)


def names(desk):
    return [voice.name for voice in desk.mixer.voices.sounding]


@pytest.mark.parametrize("name", sorted(effect_names()))
def test_an_effect_is_heard_at_once_and_ends_without_a_click(name):
    recipe, samples = effects("effects")[name]
    assert recipe.family in FAMILIES
    assert 0.1 < np.abs(samples).max() < CEILING
    assert np.abs(samples[: frames(0.1)]).max() > 0.02
    assert max(abs(samples[0]), abs(samples[-1]), abs(samples.mean())) < 0.02
    assert len(samples) < 3 * RATE


def test_a_four_player_wipe_reaches_the_limiter_and_does_not_clip():
    desk = Desk()
    desk.audio.set_music("w8")
    desk.listen(1)
    for _ in range(4):
        for name in ("tear", "impact", "death-crush"):
            desk.audio.play(name, pan=-1)
    desk.audio.play("wipe")
    sound = np.abs(desk.listen(1, lambda: desk.audio.set_tension(1)))
    assert CEILING - 0.01 < sound.max() <= CEILING + 1e-6
    assert np.sum(sound > CEILING - 1e-4) < 10  # scaled, and not cut flat


def test_no_storm_of_effects_clips_or_passes_a_voice_limit(desk):
    dice, most = np.random.default_rng(3), []

    def storm():
        sounding = desk.mixer.voices.sounding
        most.append(len(sounding))
        families = Counter(voice.recipe.family for voice in sounding)
        assert all(count <= FAMILIES[family] for family, count in families.items())
        for name in dice.choice(sorted(effect_names()), dice.integers(4)):
            desk.audio.play(str(name), *dice.uniform([0, -1, 0.5], [1.5, 1, 2]))

    assert np.abs(desk.listen(4, storm)).max() <= CEILING + 1e-6
    assert max(most) == 8


def test_the_oldest_of_a_family_gives_way(desk):
    for name in ("bounce", "release", "impact", "swat", "grab", "miss", "grab"):
        desk.audio.play(name)
    desk.audio.update(0)
    assert names(desk) == ["impact", "swat", "grab", "miss", "grab"]


def test_the_oldest_of_all_gives_way_unless_it_is_a_jingle(desk):
    rest = ["death", "tear", "impact", "cat", "launch", "join", "grab"]
    for name in ("clear", "photo", *rest):
        desk.audio.play(name)
    desk.audio.update(0)
    assert names(desk) == ["clear", *rest]


def played(desk, name, **how):
    desk.audio.play(name, **how)
    return desk.listen(0.6)


def test_pitch_varies_a_little_and_follows_the_caller(desk):
    desk.listen(0.1)
    usual = [centre_hz(played(desk, "menu-move")) for _ in range(8)]
    assert 1.03 < max(usual) / min(usual) < 1.15
    assert centre_hz(played(desk, "menu-move", pitch=2)) / np.mean(usual) == pytest.approx(2, 0.1)


def test_pan_and_strength(desk):
    desk.listen(0.1)
    left, right = played(desk, "count", pan=-1).std(axis=0)
    assert left > 3 * right
    assert played(desk, "count").std() > 2 * played(desk, "count", strength=0.1).std()


@pytest.mark.parametrize(
    ("setter", "amounts"),
    [
        ("set_tension", (0.2, 0.6, 1)),
        ("set_whoosh", (700, 1200, 1800)),
        ("set_sizzle", (0.2, 0.6, 1)),
    ],
)
def test_a_drone_rises_in_pitch_and_loudness_and_stops_when_no_longer_set(desk, setter, amounts):
    set_amount = getattr(desk.audio, setter)
    sounds = [desk.listen(1, lambda it=it: set_amount(it))[frames(0.2) :] for it in amounts]
    for measure in (centre_hz, np.std):
        low, middle, high = map(measure, sounds)
        assert 1.15 * low < middle < high / 1.15
    assert not desk.listen(0.4)[frames(0.2) :].any()


def test_a_crossfade_keeps_its_power_and_takes_800_ms(desk):
    desk.audio.set_music("w2")
    desk.listen(1)
    desk.audio.set_music("w3")
    sound = desk.listen(1)

    def both(at):
        return [strength_at(hz, sound[frames(at) :][: frames(0.04)]) for hz in (700, 12_000)]

    assert both(0.39) == pytest.approx([0.2 / math.sqrt(2)] * 2, abs=0.01)
    assert both(0.7)[0] > 0.02
    assert both(0.82) == pytest.approx([0, 0.2], abs=0.001)


@pytest.mark.parametrize("dip", [lambda audio: audio.play("clear"), Audio.duck])
def test_music_ducks_6_db_and_comes_back(desk, dip):
    desk.audio.set_music("w1")
    desk.listen(1)
    dip(desk.audio)
    under = strength_at(60, desk.listen(1.3)[frames(0.3) :])
    assert 20 * math.log10(under / 0.2) == pytest.approx(-6, abs=0.2)
    assert strength_at(60, desk.listen(1.5)[-frames(0.3) :]) == pytest.approx(0.2, 0.01)


def test_music_is_quieter_in_a_pause(desk):
    desk.audio.set_music("w2", paused=True)
    assert 0.05 < strength_at(700, desk.listen(1.2)[frames(1) :]) < 0.1


SOURCES = {
    "music_volume": lambda audio: audio.set_music("w2"),
    "effects_volume": lambda audio: audio.play("death"),
    "menu_volume": lambda audio: audio.play("menu-choose"),
}


@pytest.mark.parametrize("slider", SOURCES)
@pytest.mark.parametrize("source", SOURCES)
def test_each_slider_silences_its_own_sounds_alone(desk, slider, source):
    setattr(desk.settings, slider, 0.0)
    SOURCES[source](desk.audio)
    assert desk.listen(0.2).any() == (slider != source)


@pytest.mark.parametrize(
    "hush",
    [
        lambda desk, on: setattr(desk.settings, "muted", on),
        lambda desk, on: desk.audio.set_focused(not on),
    ],
)
def test_muted_or_unfocused_is_silence_until_it_is_undone(desk, hush):
    def racket():
        desk.audio.set_tension(1)
        for make in SOURCES.values():
            make(desk.audio)

    desk.listen(0.2, racket)
    hush(desk, True)
    assert not desk.listen(0.3, racket)[frames(0.1) :].any()
    hush(desk, False)
    assert desk.listen(0.1, racket).any()


def test_wild_numbers_are_held_to_their_ranges(desk):
    desk.settings.effects_volume = 1e9
    for wild in (math.nan, math.inf, -math.inf, 0, np.float32(1)):
        desk.audio.play("grab", wild, wild, wild)
        desk.audio.set_tension(wild)
        desk.audio.set_whoosh(wild)
        desk.audio.set_sizzle(wild)
        assert np.abs(desk.listen(0.1)).max() <= CEILING


def test_an_unknown_effect_is_an_error_even_in_silence_but_unknown_music_is_not(desk):
    with pytest.raises(ValueError, match="no effect 'grabb'"):
        Audio(Settings()).play("grabb")
    desk.audio.set_music("../effects")
    desk.listen(0.1)
    assert [cue.music for cue in desk.cues] == [None]  # and frames with no news send nothing
