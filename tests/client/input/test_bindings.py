"""Remapping: its rules, its stored form, and real devices that go by it."""

import json

import arcade
import pytest
from arcade import key
from hypothesis import given, settings
from hypothesis import strategies as st

from client.input import binding_text, keymaps, padmap
from client.input.actions import Action
from client.input.binding_text import DAMAGED, NEWER, UnreadableError, decoded, encoded
from client.input.bindings import MOST_PADS, USUAL, Job, is_needed, usual
from client.input.holler import Shout
from client.input.menu import MenuAction
from protocol.messages import MAX_TEXT
from protocol.progress import MAX_BINDINGS, Chosen, Preferences, Progress
from protocol.rooms import Gesture
from protocol.vocabulary import Button
from tests.client.input.rig import FakePad, Rig, with_pads

PAD = FakePad().device.guid
KEYS = [key.W, key.F, key.J, key.K, key.SPACE, key.UP, key.Z, key.ESCAPE, keymaps.LEFT_CLICK]


def changed(device, bindings=USUAL, **inputs):
    """Each action's first input is replaced."""
    for action, pressed in inputs.items():
        job = Job(device, Action(action))
        bindings = bindings.bound(job, pressed, next(iter(bindings.inputs(job)), None))
    return bindings


def test_a_swap_trades_two_keys_on_one_layout_alone():
    swapped = changed("alone", use=key.J)
    assert swapped.actions("alone")[Action.USE] == (key.J, key.R)
    assert swapped.actions("alone")[Action.LEFT_HAND] == (key.U, key.F, key.Q)
    assert list(swapped.schemes) == ["alone"]
    assert changed("alone", swapped, use=key.U).schemes == {}


def test_the_halves_of_a_keyboard_swap_and_reset_together():
    assert USUAL.rivals(Job("left", Action.USE), key.J) == [Job("right", Action.LEFT_HAND)]
    swapped = changed("left", changed("alone", use=key.Z), use=key.J)
    assert swapped.actions("right")[Action.LEFT_HAND] == (key.R,)
    assert list(swapped.reset("right").schemes) == ["alone"]


def test_a_needed_action_keeps_its_last_input():
    assert USUAL.bound(Job(PAD, Action.USE), "start", None) is None
    assert USUAL.unbound(Job(PAD, Action.PAUSE), "start") is None
    assert USUAL.bound(Job(PAD, Action.USE), "y", None).actions(PAD)[Action.ACCEPT] == ()


@settings(max_examples=40)
@given(st.data())
def test_no_run_of_changes_gives_a_key_two_jobs_or_a_needed_action_none(data):
    bindings = USUAL
    for device in data.draw(st.lists(st.sampled_from([*keymaps.LAYOUTS, PAD]), max_size=25)):
        job = Job(device, data.draw(st.sampled_from(list(usual(device)))))
        old = data.draw(st.sampled_from([None, *bindings.inputs(job)]))
        inputs = sorted({*padmap.BUTTONS, *padmap.STICKS}) if device == PAD else KEYS
        pressed = data.draw(st.sampled_from(inputs))
        ways = [bindings.bound(job, pressed, old), bindings.unbound(job, old)]
        bindings = data.draw(st.sampled_from([*ways, bindings.reset(device)])) or bindings
    for together in (["alone"], ["mouse"], ["left", "right"], ["left-mouse", "right"], [PAD]):
        jobs = [Job(device, action) for device in together for action in usual(device)]
        used = [it for job in jobs for it in bindings.inputs(job)]
        assert len(used) == len(set(used))
        assert key.ESCAPE not in used
        assert all(bindings.inputs(job) for job in jobs if is_needed(job))
    assert decoded(encoded(bindings)).schemes == bindings.schemes


def test_the_first_stored_version_still_opens():
    text = '{"version":1,"devices":{"alone":{"inputs":{"use":[122]}},"03":{"deadZone":0.3}}}'
    assert decoded(text).actions("alone")[Action.USE] == (key.Z,)
    assert decoded(text).scheme("03").dead_zone == 0.3


def test_an_older_version_goes_through_each_migration_once(monkeypatch):
    old = encoded(changed("alone", use=key.Z))
    monkeypatch.setattr(binding_text, "MIGRATIONS", [lambda it: {"mouse": it["alone"]}])
    new = encoded(decoded(old))
    assert json.loads(new)["version"] == 2
    assert list(decoded(new).schemes) == ["mouse"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"version":2,"devices":[]}', NEWER),
        ('{"version":1,"devi', DAMAGED),
        ('{"version":1,"devices":' + "[" * 9000, DAMAGED),
        *(
            (json.dumps({"version": 1, "devices": devices}), DAMAGED)
            for devices in (
                {"alone": {"inputs": {"up": []}}},
                {"alone": {"inputs": {"use": ["a"]}}},
                {"alone": {"inputs": {"stick": [key.Z]}}},
                {"left": {"inputs": {"use": [key.J]}}},
                {PAD: {"inputs": {"pause": []}}},
                {PAD: {"inputs": {"stick": ["leftthumb"]}}},
                {PAD: {"deadZone": 1}},
            )
        ),
    ],
    ids=lambda it: it[-30:],
)
def test_what_cannot_be_played_with_is_unreadable(text, why):
    with pytest.raises(UnreadableError) as refusal:
        decoded(text)
    assert str(refusal.value) == why


def test_the_fullest_bindings_fit_a_profile_and_one_message():
    bindings = USUAL
    for layout in keymaps.LAYOUTS:
        keys = dict.fromkeys(usual(layout), (2**39, 2**39 + 1, 2**39 + 2))
        bindings = bindings.tuned(layout, inputs=keys, split=True)
    for model in range(MOST_PADS + 4):
        tuning = {"dead_zone": 0.11, "saturation": 0.77, "brand": "playstation", "split": True}
        bindings = bindings.tuned(f"{model:032}", inputs=dict(padmap.USUAL), **tuning)
    assert list(bindings.schemes)[5:] == [f"{it + 4:032}" for it in range(MOST_PADS)]
    assert len(text := encoded(bindings)) <= MAX_BINDINGS
    assert len(Progress(preferences=Chosen(Preferences(bindings=text))).encoded()) < MAX_TEXT / 2


def test_keys_and_clicks_do_their_new_jobs_and_prompts_name_them():
    rig = Rig()
    moves = {"up": key.NUM_8, "left_hand": key.LSHIFT, "right_hand": keymaps.FOURTH_CLICK}
    rig.controls.bind({0: changed("alone", pause=key.TAB, go=key.Z, **moves)})
    rig.press(key.W, key.J, key.K)
    assert (rig.intent().aims, rig.intent().pulls) == ((0, 0), (0, 0))
    rig.press(key.NUM_8, key.LSHIFT)
    rig.window.dispatch_event("on_mouse_press", 0, 0, arcade.pyglet.window.mouse.MOUSE4, 0)
    assert (rig.intent().aims, rig.intent().pulls) == ((-1j, -1j), (1, 1))
    rig.tap(key.Z, key.N, key.TAB, key.ESCAPE)
    assert rig.controls.take_shouts() == [Shout(0, Gesture.GO)]
    assert rig.actions() == [MenuAction.NAME_TAGS, MenuAction.PAUSE, MenuAction.PAUSE]
    assert rig.controls.seats[0].labels[1:4] == ("Num 8/A/S/D", "Left Shift", "Mouse 4")


def test_menus_keep_their_own_keys_and_buttons():
    rig, pad = with_pads(1)
    keys = changed("alone", second_down=key.Z, up=key.V, accept=key.W, pause=key.UP)
    rig.controls.bind({0: changed(PAD, keys, pause="dpdown", accept="a")})
    pad.tap("start", "dpdown")
    assert rig.actions() == [MenuAction.PAUSE]
    rig.controls.playing = False
    rig.tap(key.DOWN, key.W, key.UP)
    pad.tap("dpdown", "a", "b", "start")
    names = [action.name for action in rig.actions()]
    assert names == ["DOWN", "UP", "UP", "DOWN", "CONFIRM", "BACK", "PAUSE"]


def test_two_pads_of_one_model_go_by_their_own_players():
    rig, first, second = with_pads(2)
    theirs = changed(PAD, left_hand="b", drop="dpup").tuned(PAD, brand="nintendo", dead_zone=0.05)
    rig.controls.bind({0: USUAL, 1: theirs})
    for pad in (first, second):
        pad.set(b=True, dpup=True)
        pad.push(0.15)
    assert (rig.intent(0).pulls, rig.intent(0).buttons) == ((0, 0), {Button.USE})
    assert (rig.intent(1).pulls, rig.intent(1).buttons) == ((1, 0), {Button.DROP})
    assert rig.intent(0).aims[0] == 0 != rig.intent(1).aims[0]
    assert [it.labels.use for it in rig.controls.seats.values()] == ["B", "ZL"]


def test_each_arm_can_have_a_stick_or_a_cluster_of_its_own():
    rig, pad = with_pads(1)
    rig.controls.bind({0: USUAL.tuned(PAD, split=True, saturation=0.6)})
    pad.push(0.6)
    pad.push(-0.6j, "right")
    assert rig.intent().aims == pytest.approx((1, -1j))
    rig = Rig()
    rig.controls.bind({0: USUAL.tuned("alone", split=True)})
    rig.press(key.A, key.DOWN)
    assert rig.intent().aims == (-1, 1j)
    assert rig.controls.seats[0].labels.aim == "WASD + Arrows"
