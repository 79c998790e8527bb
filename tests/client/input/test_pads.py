"""Gamepads, from the raw values of a fake device through pyglet's Controller to the session."""

import cmath

import pytest

from client.input.controls import Command, MenuAction, Offer
from client.input.preferences import FOR_A_PAD
from client.input.seating import UNPLUGGED_WAIT_S
from client.input.steering import GIVE_UP_HOLD_S, REPLUG_GRACE_S
from protocol.control import Player
from protocol.vocabulary import GRIP_PULL, Button, Intent
from tests.client.input.rig import FakePad, Rig, base, with_pads


def test_two_pads_of_one_model_are_two_seats():
    first, second = FakePad(), FakePad()
    rig = Rig(first, second)
    first.tap("a")
    second.tap("a")
    assert rig.seated() == [0]
    assert rig.controls.offer == Offer(1, "A")
    second.tap("a")
    assert rig.controls.offer is None
    assert rig.session.players == (Player(0, FOR_A_PAD), Player(1, FOR_A_PAD))
    first.set(leftshoulder=True)
    second.set(rightshoulder=True)
    assert (rig.intent(0).pulls, rig.intent(1).pulls) == ((1, 0), (0, 1))


def test_a_pad_unplugged_mid_swing_keeps_its_grip_and_gets_its_seat_back():
    rig, _, pad = with_pads(2)
    pad.squeeze(0, 1)
    pad.push(1)
    rig.unplug(pad)
    assert not pad.device.is_open
    rig.wait(UNPLUGGED_WAIT_S - 1)
    assert rig.intent(1) == Intent(pulls=(1, 0))
    assert rig.controls.seats[1].waiting_seconds == 1
    assert rig.actions() == []

    again = rig.plug(FakePad())
    assert rig.controls.seats[1].waiting_seconds is None
    rig.wait(REPLUG_GRACE_S - 1)
    again.squeeze(0, 1)
    rig.wait(UNPLUGGED_WAIT_S)
    assert rig.seated() == [0, 1]
    assert (rig.intent(1).pulls, rig.grabs(1)) == ((1, 0), 1)


def test_a_seat_is_freed_when_its_pad_stays_away_and_no_other_model_takes_it_before():
    rig, _, pad = with_pads(2)
    pad.set(leftshoulder=True)
    rig.unplug(pad)
    rig.plug(FakePad(vendor=0x054C)).tap("a")
    assert rig.controls.offer == Offer(2, "Cross")
    rig.wait(UNPLUGGED_WAIT_S)
    assert rig.seated() == [0]
    assert rig.intent(1) == Intent()


def test_losing_the_only_pad_pauses_once_and_any_device_may_carry_on():
    rig, pad = with_pads(1)
    pad.set(rightshoulder=True)
    rig.unplug(pad)
    rig.wait(UNPLUGGED_WAIT_S + 1)
    assert rig.controls.take_commands() == [Command(MenuAction.PAUSE, 0)]
    rig.controls.playing = False
    rig.plug(FakePad(vendor=0x057E)).tap("a")
    rig.controls.playing = True
    assert rig.controls.seats[0].labels.device == "Nintendo pad"
    assert rig.intent().pulls == (0, 1)


def test_losing_the_only_pad_in_a_menu_does_not_toggle_the_pause():
    rig, pad = with_pads(1)
    rig.controls.playing = False
    rig.unplug(pad)
    assert rig.actions() == []
    assert rig.controls.menu_labels.device == "Keyboard"


@pytest.mark.parametrize(
    "fault", [base.DeviceOpenException("Permission\ndenied"), OSError("denied")]
)
def test_a_pad_that_fails_to_open_gets_one_line_and_the_others_work(fault):
    broken, sound = FakePad("Broken pad"), FakePad()
    broken.device.fault = fault
    rig = Rig(broken, sound)
    [notice] = rig.controls.take_notices()
    assert notice.startswith("Broken pad could not be opened")
    assert notice.endswith("denied")
    assert "\n" not in notice
    assert rig.controls.take_notices() == []
    rig.unplug(broken)
    sound.set(leftshoulder=True)
    assert rig.intent().pulls == (1, 0)


@pytest.mark.parametrize("trigger_range", [(0, 255), (-32768, 32767)])
@pytest.mark.parametrize("rest", [0.0, 0.1, 0.3])
def test_a_trigger_that_rests_off_zero_grabs_once_a_pull(rest, trigger_range):
    pad = FakePad(trigger_range=trigger_range)
    rig = Rig(pad)
    pad.tap("a")
    pad.squeeze(rest + 0.02, rest, rest + 0.03, rest)
    assert rig.grabs() == 0
    for pull in (1, 2):
        pad.squeeze(0.5, 0.8, 1)
        assert rig.intent().pulls[0] == pytest.approx(1, abs=0.001)
        pad.squeeze(0.6, rest + 0.02)
        assert (rig.intent().pulls[0], rig.grabs()) == (0, pull)


def test_a_trigger_hovering_at_the_threshold_grabs_once_and_never_slackens_below_it():
    rig, pad = with_pads(1)
    pad.squeeze(0, *[GRIP_PULL + 0.03, GRIP_PULL - 0.03] * 20)
    assert rig.grabs() == 1
    assert rig.intent().pulls[0] >= GRIP_PULL
    pad.squeeze(0.6)
    assert rig.intent().pulls[0] == pytest.approx(0.6)


def test_a_trigger_that_jumps_straight_to_its_end_grabs_the_first_time():
    rig, pad = with_pads(1)
    pad.squeeze(1)
    assert rig.intent().pulls == (1, 0)


def test_triggers_that_report_as_buttons_grab():
    pad = FakePad(trigger_range=None)
    rig = Rig(pad)
    pad.tap("lefttrigger")
    pad.set(righttrigger=True)
    assert (rig.grabs(), rig.intent().pulls) == (1, (0, 1))


def test_a_hand_passed_from_trigger_to_bumper_stays_shut():
    rig, pad = with_pads(1)
    pad.squeeze(0, 1)
    pad.set(leftshoulder=True)
    pad.squeeze(0)
    assert (rig.grabs(), rig.intent().pulls) == (1, (1, 0))


@pytest.mark.parametrize("stick", ["left", "right"])
@pytest.mark.parametrize(
    ("position", "aim"),
    [(0.15 + 0.15j, 0), (-0.57j, -0.5j), (0.92, 1), (cmath.rect(0.95, 2), cmath.rect(1, 2))],
)
def test_either_stick_aims_both_arms_with_a_round_dead_zone(stick, position, aim):
    rig, pad = with_pads(1)
    pad.push(position, stick)
    rig.wait(0.5)  # for smoothing: the two axes arrive one after the other
    assert rig.intent().aims == pytest.approx((aim, aim))
    assert rig.session.steered[-1][2] == (False, False)


def test_face_buttons_use_and_drop_and_giving_up_takes_a_hold():
    rig, pad = with_pads(1)
    pad.tap("b", "x", "back")
    assert [intent.buttons for intent in rig.intents() if intent.buttons] == [
        {Button.HOLLER},  # the press after the one that took the seat
        {Button.USE},
        {Button.DROP},
    ]
    pad.set(back=True)
    rig.wait(GIVE_UP_HOLD_S - 0.1)
    assert not rig.intent().buttons
    rig.wait(0.2)
    assert rig.intent().buttons == {Button.RESPAWN}


def test_holding_start_leaves_but_never_the_last_seat():
    rig, first, second = with_pads(2)
    second.tap("start")
    rig.wait(2)
    assert rig.controls.take_commands() == [Command(MenuAction.PAUSE, 1)]
    assert rig.seated() == [0, 1]
    for pad in (first, second):
        pad.set(start=True)
        rig.controls.playing = False
        rig.wait(2)
        assert rig.seated() == [1]


@pytest.mark.parametrize(
    ("name", "vendor", "labels"),
    [
        ("Wireless Controller", 0x054C, ("PlayStation pad", "Cross", "L2")),
        ("HORI Fighting Commander PS4", 0x0F0D, ("PlayStation pad", "Cross", "L2")),
        ("Pro Controller", 0x057E, ("Nintendo pad", "B", "ZL")),
        ("Controller", 0x045E, ("Xbox pad", "A", "LT")),
        ("XInput0", 0, ("Xbox pad", "A", "LT")),
        ("USB Gamepad", 0x0079, ("Gamepad", "A", "LT")),
    ],
)
def test_prompts_use_the_pads_own_labels(name, vendor, labels):
    pad = FakePad(name, vendor)
    rig = Rig(pad, playing=False)
    pad.tap("a")
    shown = rig.controls.seats[0].labels
    assert (shown.device, shown.confirm, shown.left) == labels
    assert shown == rig.controls.menu_labels == rig.controls.cheat_sheet()[-1][1]


def test_rumble_is_scaled_can_be_switched_off_and_fails_harmlessly():
    rig, pad = with_pads(1)
    rig.controls.rumble(0, 0.5, 0.2)
    rig.controls.rumble(3, 1, 1)
    rig.settings.rumble = False
    rig.controls.rumble(0, 1, 1)
    rig.settings.rumble = True
    pad.device.fault = OSError("gone")
    rig.controls.rumble(0, 1, 1)
    assert pad.rumbles == [(0.3, 0.2)]


def test_closing_closes_the_pads_and_stops_listening():
    rig, pad = with_pads(1)
    rig.controls.close()
    pad.set(leftshoulder=True)
    assert not pad.device.is_open
    assert not rig.plug(FakePad()).device.is_open
    assert rig.grabs() == 0
