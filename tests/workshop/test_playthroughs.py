"""A playthrough holds while its level and the rules do, and says what is wrong when they don't."""

import cmath
import contextlib
import functools
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hostd.sim import saved, tuning
from hostd.workshop.fingers import DWELL, EIGHT_WAYS, Fingers, Keys
from hostd.workshop.proofs import fair_play, keyframes, replay, tape
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.search import search
from levels import loader, playthroughs
from levels.playthroughs import envelope
from levels.playthroughs.envelope import PlaythroughError
from levels.records import record_key
from protocol.assists import Assists
from protocol.vocabulary import TICK_RATE, Button, Intent
from tests.hostd.rig import box
from tests.sample_levels import point, rect
from tests.workshop.courses import FLOOR, course, prop, step

LEDGE = box(800, FLOOR, 500, 80)
GROUND = (box(0, FLOOR, 800, 80), LEDGE, box(1300, FLOOR, 700, 80))
PROPS = [
    prop("trigger", 1400, 700, (100, 300), signal="passed"),
    prop("parcel", 100, 200, parcelId="crab"),
]
PLAIN = playthroughs.plain_plan(1)


def bridge(*ground, **changes):
    return course(
        *(ground or GROUND), **{"props": PROPS, "steps": [step("work", "trigger")]} | changes
    )


@functools.cache
def proof():
    level = bridge()
    return keyframes.make(level, PLAIN, tape.of_inputs(search(level, level.plans[0], 300).inputs))


def fault(run=None, level=None, plan=PLAIN):
    run = run or proof()
    with pytest.raises(PlaythroughError) as caught:
        replay.verify(level or bridge(), plan, run)
    return str(caught.value)


def doctored(change, which):
    frames = list(proof().keyframes)
    for at in range(len(frames))[which]:
        change(state := keyframes.opened(bridge(), frames[at]))
        frames[at] = replace(frames[at], state=saved.encode(state))
    return proof()._replace(keyframes=tuple(frames))


def test_it_holds_after_a_trip_to_disk_and_whatever_the_level_s_words_and_colours(tmp_path):
    proof().write(path := tmp_path / "run")
    assert Playthrough.read(path) == proof()
    dressed = bridge(
        *(piece | {"tint": "#abc", "render": "torn"} for piece in GROUND),
        id="copy",
        name="A Bridge Too Fond",
        decorations=[{"kind": "stain", "at": point(5, 5), "r": 40}],
    )
    replay.verify(dressed, PLAIN, Playthrough.read(path))
    assert proof().label.level_key == record_key(dressed) != record_key(bridge(goal=(1700, 880)))


def test_a_moved_goal_fails():
    assert "has not reached the goal" in fault(level=bridge(goal=(1750, 300)))
    assert "seats at the goal" in fault(level=bridge(goal=(900, 880)))


def test_a_removed_ledge_fails_where_it_was():
    said = fault(level=bridge(GROUND[0], GROUND[2]))
    assert said.startswith("at ")
    assert "seat 0" in said


def test_a_new_hazard_names_the_death():
    spikes = {"kind": "spikes", "id": "s", "shape": rect(1000, 500, 40, 500)}
    run = doctored(lambda state: state.toys.update({3: state.toys.pop(2)}), slice(None))
    assert "dies at" in fault(run, bridge(hazards=[spikes]))


def test_a_beam_laid_across_its_way_fails():
    level = bridge(GROUND[0], GROUND[2], assistBeams=[LEDGE["shape"]])
    assert "assist beam" in fault(level=level)
    with pytest.raises(PlaythroughError, match="assist beam"):
        keyframes.make(level, PLAIN, proof().tape)


@pytest.mark.parametrize("name", ["GRAVITY", "STALL_FORCE", "MUSCLE_RATE", "HAULED_FRICTION"])
def test_a_retune_of_one_part_in_a_hundred_fails(name, monkeypatch):
    run = proof()
    monkeypatch.setattr(tuning, name, getattr(tuning, name) * 1.01)
    assert fault(run).startswith("at ")


def shift(by):
    def change(state):
        for motion in (state.living[0].head, *(arm.hand for arm in state.living[0].arms)):
            motion.at += by

    return change


def shove(state):
    state.living[0].head.velocity += 200


FIRST, SECOND, LATER, ALL = slice(1), slice(1, 2), slice(1, None), slice(None)
FORGERIES = {
    "moved head": (shift(50), SECOND, "seat 0's head is at"),
    "head moved by a pixel": (shift(1), SECOND, "a head ends"),
    "shoved head": (shove, SECOND, "velocity"),
    "score": (lambda it: setattr(it.tally, "scored", it.tally.scored | 4), LATER, "the score"),
    "parcel": (lambda it: setattr(it.tally, "parcels", ("crab",)), LATER, "parcels"),
    "signal": (lambda it: it.signals.update(passed={0}), LATER, "signals"),
    "toy's mark": (lambda it: it.marks.append((1, 7, 0, 0.0)), SECOND, "'parcel' is not doing"),
    "long arms": (lambda it: setattr(it.living[0], "stretched_until", 9999), LATER, "ink"),
    "assist": (lambda it: setattr(it.members[0], "assists", Assists(grab=True)), LATER, "assists"),
    "clock set back": (lambda it: setattr(it, "clock", it.clock - 30), SECOND, "at "),
    "clock stopped": (lambda it: setattr(it, "clock", 0), SECOND, "clock is out of step"),
    "head start": (shift(1), FIRST, "not the spawn"),
    "late start": (lambda it: setattr(it, "clock", it.clock + 1), ALL, "not the spawn: the clock"),
    "parcel from the start": (lambda it: setattr(it.tally, "parcels", ("crab",)), ALL, "spawn"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_doctored_keyframe_fails(name):
    change, which, expected = FORGERIES[name]
    assert expected in fault(doctored(change, which))


def test_keyframes_cannot_be_left_out_or_be_of_another_layout():
    run, frames = proof(), proof().keyframes
    assert "not the spawn" in fault(run._replace(keyframes=frames[1:]))
    assert "without a clear" in fault(run._replace(keyframes=frames[:-1]))
    assert "too many" in fault(run._replace(keyframes=frames * 100))
    assert "adopt" in fault(run._replace(keyframes=()))
    assert "no longer fits" in fault(run._replace(keyframes=(replace(frames[0], state=b"\x90"),)))


def test_it_must_win_what_the_plan_proves_whatever_its_label_says():
    replay.verify(bridge(), replace(PLAIN, proves=("a", "b")), proof())
    greedy = replace(PLAIN, proves=("crab",))
    assert "without crab" in fault(plan=greedy)
    boast = proof()._replace(label=replace(proof().label, proves=("a", "b", "crab")))
    assert "its label says" in fault(boast, plan=greedy)
    assert "party is of 2" in fault(plan=playthroughs.plain_plan(2))
    assert "the score" in fault(level=bridge(parSeconds=2))


def test_inputs_that_stop_short_make_no_playthrough():
    with pytest.raises(PlaythroughError, match=r"1\.00 s without a clear"):
        keyframes.make(bridge(), PLAIN, tuple(track.until(60) for track in proof().tape))


@pytest.mark.parametrize("level_id", ["w1-01", "w1-03"])
def test_a_shipped_one_is_small_and_holds_with_its_last_bits_changed(level_id):
    level = loader.load(level_id)
    first = playthroughs.stored(level, None)[0]
    run = Playthrough.read(first.path)
    assert first.path.stat().st_size < 15_000 * first.ticks / TICK_RATE / 60
    states = (keyframes.nudged(keyframes.opened(level, it), 7, 1e-13) for it in run.keyframes)
    frames = tuple(
        map(lambda it, state: replace(it, state=saved.encode(state)), run.keyframes, states)
    )
    assert all(one != other for one, other in zip(frames, run.keyframes, strict=True))
    replay.verify(level, playthroughs.required_plans(level)[0], run._replace(keyframes=frames))


def test_a_crate_that_is_being_crushed_does_not_stop_a_proof():
    press = {"kind": "crusher", "id": "press", "shape": rect(1000, 100, 120, 80), "speed": 260}
    level = bridge(
        *GROUND,
        box(700, 400, 700, 60),
        props=[prop("crate", 1090, 360, (40, 40), mass=0.3)],
        hazards=[press | {"path": [point(1000, 320)]}],
        steps=[],
    )
    run = keyframes.make(level, PLAIN, tape.of_inputs(search(level, PLAIN, 300).inputs))
    replay.verify(level, PLAIN, run)


def keyboard_fault(intents):
    try:
        fair_play.check_keyboard(tape.of_inputs([(intent,) for intent in intents]))
    except PlaythroughError as error:
        return str(error)
    return None


def aiming(way, pull=0.0, *buttons):
    return Intent((way, way), (pull, 0.0), frozenset(buttons))


def test_whatever_fingers_do_is_a_keyboard_s_and_survives_the_tape():
    dice, fingers, intents = Random(0), Fingers(), []
    for tick in range(6000):
        buttons = frozenset(dice.sample(list(Button), dice.randrange(2)))
        if dice.random() < 0.3:
            fingers.press(
                Keys(dice.choice([0j, *EIGHT_WAYS]), dice.random() < 0.5, False, buttons), tick
            )
        intents.append(fingers.intent())
    assert keyboard_fault(intents) is None
    assert tape.of_inputs([(intent,) for intent in intents])[0].intents() == intents


@pytest.mark.parametrize(
    ("intents", "expected"),
    [
        ([Intent((1, -1))], "two sticks"),
        ([aiming(cmath.rect(1, 0.3))], "off the eight"),
        ([aiming(0.5)], "off the eight"),
        ([aiming(1)] * 20 + [aiming(-1)], "off the eight"),
        ([aiming(1)] * (DWELL - 1) + [aiming(0)], "direction faster"),
        ([aiming(1)] * 20 + [aiming(cmath.rect(1, 0.2)), aiming(1)], "direction faster"),
        ([aiming(0, 0.5)], "part of the way"),
        ([aiming(0, 1.0)] * (DWELL - 1) + [aiming(0)], "button faster"),
        ([aiming(0, 0.0, Button.USE), aiming(0)], "button faster"),
    ],
)
def test_what_no_keyboard_could_do_is_refused(intents, expected):
    assert expected in keyboard_fault(intents)


def test_only_a_person_s_run_may_be_finer_than_a_keyboard_s():
    intents = proof().tape[0].intents()
    intents[-1] = intents[-1]._replace(buttons=frozenset({Button.HOLLER}))
    intents[-2] = intents[-2]._replace(buttons=frozenset({Button.USE}))
    run = keyframes.make(bridge(), PLAIN, tape.of_inputs([(it,) for it in intents]), by_hand=True)
    replay.verify(bridge(), PLAIN, run)
    assert "faster" in fault(run._replace(label=replace(run.label, by_hand=False)))


BAD_FILES = {
    "not a playthrough": lambda good: b"{}",
    "is damaged": lambda good: good[:-9],
    "of version 2": lambda good: good[:4] + b"\2" + good[5:],
    "larger than the limit": lambda good: good + bytes(envelope.MAX_FILE_BYTES),
    "unpacks to over": lambda good: envelope.seal(
        proof().label, bytes(envelope.MAX_BODY_BYTES + 1)
    ),
    "file is damaged": lambda good: proof()._replace(tape=proof().tape * 2).sealed(),
}


@pytest.mark.parametrize("expected", BAD_FILES)
def test_a_bad_file_gets_one_clear_message(expected, tmp_path):
    (path := tmp_path / "run").write_bytes(BAD_FILES[expected](proof().sealed()))
    with pytest.raises(PlaythroughError, match=expected):
        Playthrough.read(path)


@settings(max_examples=30)
@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_a_changed_byte_under_a_good_seal_never_crashes(tmp_path_factory, where, bits):
    proof().write(path := tmp_path_factory.getbasetemp() / "resealed")
    label, body = envelope.read(path)
    first = len(proof().tape[0].columns)  # the keyframes follow the tape
    changed = bytearray(body)
    changed[first + int(where * (len(body) - first))] ^= bits
    path.write_bytes(envelope.seal(label, changed))
    with contextlib.suppress(PlaythroughError):
        replay.verify(bridge(), PLAIN, Playthrough.read(path))
