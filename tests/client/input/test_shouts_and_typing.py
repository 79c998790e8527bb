"""Hollers and emotes in play, typing in menus, and taking a seat in a lobby."""

from collections import Counter

import pytest
from arcade import key

from client.input import keymaps
from client.input.holler import Shout
from client.input.menu import MenuAction
from client.input.text_field import TextField
from protocol.rooms import Gesture
from tests.client.input.rig import FakePad, Rig, with_pads

HOLLER, GRAB_ME, GO, SORRY, WAIT = Gesture


def typing(*pads, text="", most=20):
    rig = Rig(*pads, playing=False)
    rig.controls.field = TextField(text, most)
    return rig, rig.controls.field


@pytest.mark.parametrize(("shared", "mouse"), keymaps.FIRST_PLAYER)
def test_no_key_has_two_jobs(shared, mouse):
    jobs = Counter(keymaps.RESERVED)
    for layout in (keymaps.FIRST_PLAYER[shared, mouse], *[keymaps.RIGHT_HALF] * shared):
        for inputs in keymaps.LAYOUTS[layout].usual.values():
            jobs.update(inputs)
    assert set(jobs.values()) == {1}


def test_each_half_of_the_keyboard_shouts_for_its_own_seat():
    rig = Rig()
    rig.tap(key.SPACE, key.KEY_1, key.KEY_2, key.KEY_3, key.KEY_4)
    assert rig.controls.take_shouts() == [Shout(0, gesture) for gesture in Gesture]
    rig.tap(key.ENTER, key.ENTER, key.C, key.L, key.KEY_0)
    assert rig.controls.take_shouts() == [Shout(0, HOLLER), Shout(1, HOLLER), Shout(1, WAIT)]


def test_a_pad_shouts_only_from_a_seat_and_only_in_play():
    rig, _, pad = with_pads(2)
    assert Shout(1, HOLLER) not in rig.controls.take_shouts()  # those presses were to sit down
    pad.tap("a", "dpup", "dpright", "dpdown", "dpleft")
    assert rig.controls.take_shouts() == [Shout(1, gesture) for gesture in Gesture]
    rig.controls.playing = False
    pad.tap("a", "dpup")
    assert rig.controls.take_shouts() == []


def test_keys_that_type_neither_move_a_menu_nor_steer():
    rig, field = typing()
    for letter in "wasd p1":
        rig.tap(ord(letter))
        rig.window.dispatch_event("on_text", letter)
    rig.tap(key.DOWN, key.ENTER)
    rig.window.dispatch_event("on_text", "\r")
    assert (field.text, rig.actions(), rig.session.steered) == ("wasd p1", [MenuAction.SUBMIT], [])


def test_a_paste_lands_at_the_caret_as_one_line_that_fits():
    rig, field = typing(text="ab", most=9)
    rig.window.dispatch_event("on_text_motion", key.MOTION_LEFT)
    rig.window.clipboard = " x\r\n\u202ey" + "z" * 100_000
    rig.press(key.V, modifiers=key.MOD_ACCEL)
    assert field.text == "ax yzzzzb"
    rig.window.dispatch_event("on_text_motion_select", key.MOTION_BACKSPACE)
    rig.window.dispatch_event("on_text_motion", key.MOTION_DELETE)
    assert field.text == "ax yzzz"


def test_typing_replaces_the_text_that_was_offered():
    rig, field = typing(text="Soggy Noodle")
    for letter in "Zoë":
        rig.window.dispatch_event("on_text", letter)
    assert field.text == "Zoë"


def test_a_pad_sits_down_in_a_lobby_without_choosing_anything():
    rig, _ = with_pads(1)
    rig.controls.playing, rig.controls.gathering = False, True
    pad = rig.plug(FakePad())
    pad.tap("a")
    assert (rig.controls.offer, rig.seated()) == ((1, "A"), [0])
    pad.tap("a")
    assert (rig.seated(), rig.actions()) == ([0, 1], [])
    pad.tap("a")
    assert rig.actions() == [MenuAction.CONFIRM]
