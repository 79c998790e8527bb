"""The seating rules, with no real device and no clock."""

from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from client.input.seating import OFFER_S, UNPLUGGED_WAIT_S, Seating
from protocol.vocabulary import MAX_SEATS


@dataclass(eq=False)
class Thing:
    model: str = "pad"
    is_keyboard: bool = False


KEYBOARD = Thing("keyboard", is_keyboard=True)


def join(seating, device):
    seating.press(device, 0, in_play=True)
    seating.press(device, 0, in_play=True)
    return device


def test_a_pad_takes_the_first_seat_from_a_keyboard_that_has_only_worked_menus():
    seating, pad = Seating(KEYBOARD), Thing()
    seating.press(KEYBOARD, 0, in_play=False)
    seating.press(pad, 0, in_play=False)
    assert seating.devices == {0: pad}


def test_a_keyboard_that_has_played_keeps_its_seat():
    seating, pad = Seating(KEYBOARD), Thing()
    seating.press(KEYBOARD, 0, in_play=True)
    seating.press(pad, 0, in_play=False)
    assert seating.offer is None
    seating.press(pad, 0, in_play=True)
    assert (seating.devices, seating.offer) == ({0: KEYBOARD}, (1, pad))


def test_an_offer_lapses():
    seating, pad = Seating(KEYBOARD), Thing()
    join(seating, KEYBOARD)
    seating.press(pad, 0, in_play=True)
    seating.expire(OFFER_S)
    assert seating.offer is None
    seating.press(pad, OFFER_S, in_play=True)
    assert seating.seat_of(pad) is None


def test_friends_who_press_in_turn_all_get_in_until_the_seats_run_out():
    seating, pads = Seating(KEYBOARD), [Thing() for _ in range(MAX_SEATS)]
    for device in [KEYBOARD, *pads, *pads]:
        seating.press(device, 0, in_play=True)
    assert [seating.seat_of(pad) for pad in pads] == [1, 2, 3, None]
    assert seating.offer is None
    seating.leave(2)
    assert seating.seat_of(join(seating, pads[3])) == 2


def test_a_keyboard_that_stood_in_for_a_lost_pad_hands_the_seat_back():
    seating, again = Seating(KEYBOARD), Thing()
    seating.unplug(join(seating, Thing()), 0)
    seating.press(KEYBOARD, 1, in_play=False)
    assert seating.devices == {0: KEYBOARD}
    seating.press(again, 2, in_play=False)
    assert seating.devices == {0: again}


def test_a_spare_pad_of_the_same_model_takes_over_with_one_press():
    seating, spare = Seating(KEYBOARD), Thing()
    join(seating, KEYBOARD)
    seating.unplug(join(seating, Thing()), 0)
    seating.press(spare, 1, in_play=True)
    assert seating.seat_of(spare) == 1


@given(st.lists(st.tuples(st.sampled_from("ppppmiulw"), st.integers(0, 5)), max_size=80))
def test_whatever_happens_there_are_one_to_four_seats_and_no_device_has_two(steps):
    devices = [KEYBOARD, *(Thing(model) for model in "aaabb")]
    seating, now = Seating(KEYBOARD), 0.0
    for step, index in steps:
        device = devices[index]
        if step in "pm":
            seating.press(device, now, in_play=step == "p")
        elif step in "iu" and not device.is_keyboard:
            seating.unplug(device, now)
            devices[index] = Thing(device.model)
            if step == "i":
                seating.plug(devices[index])
        elif step == "l":
            seating.leave(index)
        elif step == "w":
            now += index * UNPLUGGED_WAIT_S / 4
            seating.expire(now)
        assert seating.devices
        assert seating.devices.keys() <= set(range(MAX_SEATS))
        assert len(set(seating.devices.values())) == len(seating.devices)
        for seat, seated in seating.devices.items():
            assert (seated in devices) == (seating.waiting_seconds(seat, now) is None)
