"""The key maps, the shared keyboard, the mouse, toggled grips and grips kept over a pause."""

import cmath
import math

import arcade
import pytest
from arcade import key

from client.input import keymaps
from client.input.actions import action_of
from client.input.controls import MenuAction, Offer
from client.input.steering import GIVE_UP_HOLD_S, PAUSE_GRACE_S
from protocol.assists import Assists
from protocol.control import Player
from protocol.vocabulary import Button, Intent
from tests.client.input.rig import FakePad, Rig, with_pads

HALVES = [
    {
        key.W: Intent(aims=(-1j, -1j)),
        key.A: Intent(aims=(-1, -1)),
        key.S: Intent(aims=(1j, 1j)),
        key.D: Intent(aims=(1, 1)),
        key.F: Intent(pulls=(1, 0)),
        key.Q: Intent(pulls=(1, 0)),
        key.G: Intent(pulls=(0, 1)),
        key.E: Intent(pulls=(0, 1)),
        key.R: Intent(buttons={Button.USE}),
        key.T: Intent(buttons={Button.DROP}),
        key.X: Intent(buttons={Button.RESPAWN}),
    },
    {
        key.UP: Intent(aims=(-1j, -1j)),
        key.LEFT: Intent(aims=(-1, -1)),
        key.DOWN: Intent(aims=(1j, 1j)),
        key.RIGHT: Intent(aims=(1, 1)),
        key.J: Intent(pulls=(1, 0)),
        key.K: Intent(pulls=(0, 1)),
        key.U: Intent(buttons={Button.USE}),
        key.I: Intent(buttons={Button.DROP}),
        key.BACKSPACE: Intent(buttons={Button.RESPAWN}),
    },
]


def shared(**settings):
    rig = Rig(**settings)
    rig.tap(key.ENTER, key.ENTER)
    return rig


def click(rig, event="on_mouse_press", button=arcade.MOUSE_BUTTON_LEFT):
    rig.window.dispatch_event(event, 300, 500, button, 0)


@pytest.mark.parametrize("half", [0, 1])
def test_a_lone_player_has_both_halves_and_a_pair_have_one_each(half):
    for symbol, intent in HALVES[half].items():
        alone, pair = Rig(), shared()
        for rig in (alone, pair):
            rig.press(symbol)
            rig.wait(GIVE_UP_HOLD_S + 0.1)
        assert alone.intent() == pair.intent(half) == intent
        assert pair.intent(1 - half) == Intent()


def test_no_usual_map_needs_a_modifier():
    modifiers = [key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.CAPSLOCK]
    for layout in keymaps.LAYOUTS.values():
        assert not any(action_of(layout.usual, it) for it in modifiers)


def test_keys_aim_eight_ways_for_the_session_to_sweep():
    rig = Rig()
    rig.press(key.W, key.D, key.RIGHT)
    assert rig.intent().aims == pytest.approx((cmath.rect(1, -math.pi / 4),) * 2)
    assert rig.session.steered[-1][2] == (True, True)


def test_a_tap_between_two_frames_counts_and_idle_frames_send_nothing():
    rig = Rig()
    rig.tap(key.J, key.J)
    sent = len(rig.session.steered)
    rig.wait(1)
    assert (rig.grabs(), len(rig.session.steered)) == (2, sent)


def test_enter_twice_splits_the_keyboard_and_the_prompts_follow():
    rig = Rig()
    assert rig.controls.seats[0].labels[1:4] == ("WASD", "J", "K")
    rig.tap(key.ENTER)
    assert (rig.controls.offer, rig.seated()) == (Offer(1, "Enter"), [0])
    assert rig.controls.menu_labels == rig.controls.seats[0].labels
    rig.tap(key.ENTER, key.ENTER, key.ENTER)
    assert rig.session.players == tuple(
        Player(it, Assists(grab=True, cat_after=6)) for it in (0, 1)
    )
    assert rig.controls.seats[0].labels[1:4] == ("WASD", "F", "G")
    assert rig.controls.seats[1].labels[1:4] == ("Arrows", "J", "K")


@pytest.mark.parametrize("leaver", [0, 1])
def test_whoever_stays_at_the_keyboard_gets_both_halves(leaver):
    rig = shared()
    rig.controls.leave(leaver)
    rig.press(key.F, key.K)
    assert rig.seated() == [1 - leaver]
    assert rig.intent(1 - leaver).pulls == (1, 1)


def test_holding_escape_takes_the_second_keyboard_player_out_and_only_them():
    rig = shared()
    rig.plug(FakePad()).tap("a", "a")
    rig.press(key.ESCAPE)
    rig.controls.playing = False
    rig.wait(5)
    assert rig.seated() == [0, 2]


def test_the_keyboard_joins_after_a_pad_took_the_first_seat():
    rig, _ = with_pads(1)
    rig.tap(key.ESCAPE, key.LALT, key.TAB)
    assert rig.controls.offer is None
    rig.tap(key.ENTER, key.ENTER)
    assert rig.controls.seats[1].labels.device == "Keyboard"


def test_the_pointer_aims_the_right_arm_from_the_head_as_either_moves():
    rig = Rig(mouse_aim=True, assists={"keys1": Assists(aim_smoothing=0)})
    rig.heads = {0: 300 + 200j}
    rig.wait(0.1)
    rig.press(key.A, key.SPACE)
    click(rig)
    click(rig, button=arcade.MOUSE_BUTTON_RIGHT)
    assert rig.session.steered[-1] == (0, Intent((-1, -1j), (1, 1), {Button.USE}), (True, False))
    rig.heads = {0: 100 + 500j}
    rig.wait(0.1)
    assert rig.intent().aims == (-1, 1)
    rig.window.dispatch_event("on_mouse_drag", 100, 0, 0, 0, arcade.MOUSE_BUTTON_LEFT, 0)
    assert rig.intent().aims == (-1, 1j)
    rig.window.dispatch_event("on_deactivate")
    assert rig.intent().pulls[1] == 0


def test_the_mouse_does_nothing_until_it_is_switched_on():
    rig = Rig()
    rig.heads = {0: 300 + 200j}
    click(rig)
    rig.wait(0.1)
    assert rig.intent() == Intent()
    rig.settings.mouse_aim = True
    rig.wait(0.1)
    assert rig.intent() == Intent(aims=(0, -1j))


def test_toggle_grip_holds_with_no_key_down_until_the_next_press_or_a_death():
    rig = Rig(toggle_grip=True)
    rig.tap(key.J, key.K)
    rig.wait(10)
    assert rig.intent().pulls == (1, 1)
    rig.tap(key.J)
    assert rig.intent().pulls == (0, 1)
    rig.controls.let_go(0)
    assert rig.intent().pulls == (0, 0)
    rig.tap(key.K)
    rig.settings.toggle_grip = False
    rig.wait(0.1)
    assert [intent.pulls for intent in rig.intents()[-2:]] == [(0, 1), (0, 0)]


def test_toggle_grip_leaves_pads_alone():
    rig, pad = with_pads(1, toggle_grip=True)
    pad.tap("leftshoulder")
    assert rig.intent().pulls == (0, 0)


def test_a_toggled_grip_outlasts_a_pause_and_what_is_pressed_in_it():
    rig = Rig(toggle_grip=True)
    rig.tap(key.J)
    rig.controls.playing = False
    rig.tap(key.J, key.K)
    rig.controls.playing = True
    rig.wait(PAUSE_GRACE_S + 1)
    assert (rig.intent().pulls, rig.grabs()) == ((1, 0), 1)


def paused_while_hanging(**settings):
    rig = Rig(**settings)
    rig.press(key.F, key.G, key.D)
    rig.tap(key.ESCAPE)
    assert rig.actions() == [MenuAction.PAUSE]
    rig.controls.playing = False
    rig.release(key.F, key.G, key.D)
    rig.wait(10)
    assert rig.intent() == Intent(pulls=(1, 1))
    return rig


def test_a_pause_drops_nobody_who_takes_hold_again_in_time():
    rig = paused_while_hanging()
    rig.controls.playing = True
    rig.wait(PAUSE_GRACE_S - 0.1)
    assert rig.intent().pulls == (1, 1)
    rig.press(key.F)
    rig.wait(0.2)
    assert (rig.intent().pulls, rig.grabs()) == ((1, 0), 1)


def test_a_release_after_a_pause_lets_go_at_once():
    rig = paused_while_hanging()
    rig.press(key.F)
    rig.controls.playing = True
    rig.release(key.F)
    assert rig.intent().pulls == (0, 1)


def test_the_key_or_click_that_resumes_does_not_open_a_hand():
    rig = paused_while_hanging(mouse_aim=True)
    rig.press(key.SPACE)
    rig.controls.playing = True
    click(rig)
    rig.wait(0.1)
    rig.release(key.SPACE)
    click(rig, "on_mouse_release")
    assert rig.intent().pulls == (1, 1)


def test_a_new_level_starts_with_open_hands():
    rig = paused_while_hanging()
    rig.controls.let_go(0)
    rig.controls.playing = True
    assert rig.intent() == Intent()


def test_every_label_on_the_cheat_sheet_is_short_and_latin():
    sheet = Rig().controls.cheat_sheet()
    assert len(dict(sheet)) == 5
    for _title, labels in sheet:
        shown = labels._replace(hand=labels.hand or labels.left)
        assert all(label.isascii() and 0 < len(label) <= 12 for label in shown[1:])


def test_the_key_tester_shows_the_keys_that_get_through():
    rig = Rig(playing=False)
    rig.controls.testing_keys = True
    rig.press(key.W, key.LEFT, key.J, key.BACKSPACE, key.SPACE)
    rig.release(key.W)
    assert rig.controls.held_keys() == ["Backspace", "J", "Left", "Space"]
    assert "CONFIRM" not in [action.name for action in rig.actions()]


def test_nobody_is_offered_a_seat_that_the_level_has_no_room_for():
    rig = Rig()
    rig.controls.limit_seats(1)
    rig.tap(key.J, key.ENTER, key.ENTER)
    assert (rig.seated(), rig.controls.offer) == ([0], None)
