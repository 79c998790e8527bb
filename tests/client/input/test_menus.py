"""Any device works the menus."""

import pytest
from arcade import key

from client.input.controls import Command, MenuAction
from client.input.menu import REPEAT_DELAY_S, REPEAT_INTERVAL_S
from tests.client.input.rig import FakePad, Rig, with_pads

UP, DOWN, LEFT, RIGHT, CONFIRM, BACK, PAUSE, FULLSCREEN, *_ = MenuAction


def test_keys():
    rig = Rig(playing=False)
    rig.tap(key.W, key.A, key.S, key.D, key.UP, key.LEFT, key.DOWN, key.RIGHT, key.J)
    assert rig.actions() == [UP, LEFT, DOWN, RIGHT] * 2
    rig.tap(key.ENTER, key.NUM_ENTER, key.SPACE, key.ESCAPE)
    assert rig.actions() == [CONFIRM, CONFIRM, CONFIRM, BACK]
    assert rig.session.steered == []


def test_a_pad_without_a_seat():
    rig, _ = with_pads(1)
    rig.controls.playing = False
    pad = rig.plug(FakePad(vendor=0x054C))
    pad.tap("dpup", "dpleft", "dpdown", "dpright", "a", "b", "start")
    actions = [UP, LEFT, DOWN, RIGHT, CONFIRM, BACK, PAUSE]
    assert rig.controls.take_commands() == [Command(action, None) for action in actions]
    assert (rig.seated(), rig.controls.offer) == ([0], None)
    assert rig.controls.menu_labels.confirm == "Cross"


def test_a_wavering_stick_steps_once():
    rig, pad = with_pads(1, playing=False)
    rig.actions()
    for position in (0.3j, 0.7j, 0.55j, 0.7j, 0.6 + 0.55j, 0.55j, 0j, -1):
        pad.push(position)
    assert rig.actions() == [DOWN, LEFT]


def test_a_held_direction_repeats_after_a_delay():
    rig = Rig(playing=False)
    rig.press(key.DOWN)
    rig.wait(REPEAT_DELAY_S - 0.05)
    assert rig.actions() == [DOWN]
    rig.wait(2 * REPEAT_INTERVAL_S)
    assert rig.actions() == [DOWN, DOWN]
    rig.release(key.DOWN)
    rig.wait(1)
    assert rig.actions() == []


def test_a_tap_during_a_stalled_frame_is_one_step():
    rig = Rig(playing=False)
    rig.now += 2 * REPEAT_DELAY_S
    rig.press(key.DOWN)
    rig.wait(0.05)
    rig.release(key.DOWN)
    assert rig.actions() == [DOWN]


def test_a_direction_held_since_play_does_not_scroll_the_menu():
    rig = Rig()
    rig.press(key.D)
    rig.controls.playing = False
    rig.wait(2)
    assert rig.actions() == []


def test_the_button_that_closes_a_menu_does_not_use_an_item():
    rig, pad = with_pads(1, playing=False)
    pad.set(b=True)
    rig.controls.playing = True
    assert not rig.intent().buttons


@pytest.mark.parametrize("playing", [False, True])
def test_full_screen_keys_work_everywhere_and_do_nothing_else(playing):
    rig = Rig(playing=playing)
    rig.tap(key.F11)
    rig.press(key.ENTER, modifiers=key.MOD_ALT | key.MOD_NUMLOCK)
    assert (rig.actions(), rig.controls.offer) == ([FULLSCREEN, FULLSCREEN], None)
