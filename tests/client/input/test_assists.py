"""Whose assists are whose, smoothing, binary triggers and a held holler."""

import cmath
import math

import arcade
import pytest
from arcade import key

from client.input.holler import SWELL_S
from client.input.preferences import FOR_A_PAD, LIGHT_SMOOTHING, STRONG_SMOOTHING
from client.input.smoothing import LEASH, Smoothing
from protocol.assists import Assists
from protocol.rooms import Gesture
from tests.client.input.rig import FRAME_S, Rig, with_pads


def test_a_change_reaches_one_seat_in_mid_play():
    rig, first, second = with_pads(2)
    first.squeeze(0, 0.5)
    second.squeeze(0, 0.5)
    rig.settings.assists["pad2"] = Assists(binary_triggers=True)
    rig.wait(FRAME_S)
    assert [it.assists for it in rig.session.players] == [FOR_A_PAD, Assists(binary_triggers=True)]
    assert (rig.intent(0).pulls, rig.intent(1).pulls) == ((0.5, 0), (1, 0))


def test_keys_are_never_smoothed():
    rig = Rig(assists={"keys1": Assists(aim_smoothing=1)})
    rig.press(key.D, key.W)
    rig.release(key.D)
    assert rig.intent().aims == (-1j, -1j)
    assert rig.session.players[0].assists.aim_smoothing == 0


def test_a_flick_of_a_smoothed_stick_nearly_all_arrives_at_once_and_letting_go_wholly():
    rig, pad = with_pads(1)
    pad.push(1)
    assert rig.intent().aims[0] == 1
    pad.push(-1)
    assert abs(rig.intent().aims[0] + 1) <= LEASH * LIGHT_SMOOTHING + 1e-9
    rig.wait(0.3)
    assert rig.intent().aims[0] == -1
    pad.push(0)
    assert rig.intent().aims[0] == 0


@pytest.mark.parametrize(("strength", "left"), [(LIGHT_SMOOTHING, 0.3), (STRONG_SMOOTHING, 0.15)])
@pytest.mark.parametrize("frames", [60, 240])
def test_smoothing_takes_most_of_a_tremor_away_at_any_frame_rate(strength, left, frames):
    smoothing, times = Smoothing(), [frame / frames for frame in range(2 * frames)]
    shaky = [cmath.rect(1, 0.1 * math.sin(8 * math.tau * now)) for now in times]
    aims = [smoothing.follow(aim, strength, now) for aim, now in zip(shaky, times, strict=True)]
    assert max(abs(cmath.phase(aim)) for aim in aims[frames:]) < 0.1 * left


def test_the_mouse_alone_works_both_arms_in_one_handed_mode():
    rig = Rig(mouse_aim=True, assists={"keys1": Assists(one_handed=True)})
    rig.heads = {0: 0j}
    rig.wait(FRAME_S)
    rig.window.dispatch_event("on_mouse_press", 500, 0, arcade.MOUSE_BUTTON_LEFT, 0)
    rig.window.dispatch_event("on_mouse_release", 500, 0, arcade.MOUSE_BUTTON_LEFT, 0)
    assert rig.intent()[:2] == ((1, 1), (0, 1))


def test_a_holler_is_heard_at_once_and_swells_only_while_it_is_held():
    rig = Rig()
    for held_s, swells in ((0.1, [0]), (1.5 * SWELL_S, [0, 1]), (5, [0, 1, 2])):
        rig.press(key.SPACE)
        rig.wait(held_s)
        rig.release(key.SPACE)
        rig.wait(1)
        assert rig.controls.take_shouts() == [(0, Gesture.HOLLER, swell) for swell in swells]
