"""A press of Use that comes just too early still works, and never works twice."""

import pytest

from hostd.sim.toys.items.thruster import Thruster
from hostd.use_buffer import BUFFER_TICKS
from levels import loader
from protocol.packets import Handover
from protocol.vocabulary import EventKind
from tests.hostd.rig import stick
from tests.hostd.test_host import Client, start
from tests.toys.exhibit import booth
from tests.toys.exhibits.items import ON_FLOOR, thruster, use


def yard(spawn_y=ON_FLOOR):
    document = booth((300, spawn_y), props=[thruster(300, ON_FLOOR, charges=9, impulse=50)])
    return loader.pack(loader.from_document(document, "booth"))


def ticks_of(client, kind):
    return sorted(event.tick for event in client.events() if event.kind is kind)


def pressing(packed, *ticks, held=1):
    client = Client(start(packed))
    for tick in range(1, 80):
        client.press(use() if any(0 <= tick - it < held for it in ticks) else stick())
        client.wait()
    return client


@pytest.mark.parametrize("held", [1, 2, 40])
@pytest.mark.parametrize("early", [1, 4, 6, BUFFER_TICKS + 2])
def test_a_press_just_before_the_pickup_works_once(early, held):
    [picked_up] = ticks_of(pressing(yard(200)), EventKind.PICKUP)
    uses = ticks_of(pressing(yard(200), picked_up - early, held=held), EventKind.USE)
    assert len(uses) == (early < BUFFER_TICKS)
    assert all(tick - picked_up <= 2 for tick in uses)


@pytest.mark.parametrize(("gap", "uses"), [(2, 1), (5, 2), (11, 2), (30, 2)])
def test_a_press_just_before_the_recharge_waits_for_it(gap, uses):
    first, *later = ticks_of(pressing(yard(), 10, 10 + gap), EventKind.USE)
    assert (first, 1 + len(later)) == (10, uses)
    assert all(tick - first >= Thruster.rest_ticks for tick in later)


def test_a_new_host_does_not_repeat_a_press_that_is_still_held():
    first = pressing(yard(), 10, held=99)
    second = Client(start(yard(), state=first.all(Handover)[-1]), epoch=2, tick=79)
    second.writer, second.sequence = first.writer, first.sequence
    for _ in range(30):
        second.press(use())
        second.wait()
    assert ticks_of(first, EventKind.USE) == [10]
    assert [tick for tick in ticks_of(second, EventKind.USE) if tick > 10] == []
