"""Taps and events come through a lane that loses, repeats and reorders, and through each wrap."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol import counters, wire
from protocol.edges import MAX_BACKLOG, EdgeReader, EdgeWriter
from protocol.event_stream import REMEMBERED_EVENTS, REPEAT_TICKS, EventReceiver, EventSender
from protocol.packets import Event, Events, Input
from protocol.vocabulary import Button, EventKind, Intent

GRIP = Intent(pulls=(1.0, 0.0), buttons=frozenset({Button.USE}))
GRAB = Event(EventKind.GRAB)


def linked():
    writer, reader = EdgeWriter(0), EdgeReader()
    reader.receive(writer.row((0j, 0j)), 0)
    return writer, reader


def grips(reader, ticks):
    return [reader.next_intent().pulls[0] for _ in range(ticks)]


@pytest.mark.parametrize("counter", [counters.TICK, counters.SEQUENCE, counters.RUN])
@given(count=st.integers(0, 2**34), laps=st.integers(0, 3), step=st.integers(-128, 127))
def test_a_counter_is_compared_the_short_way_round(counter, count, laps, step):
    for near in (count, laps << counter.bits):
        assert counter.ahead(counter.wrap(near + step), counter.wrap(near)) == step
        assert counter.unwrap(counter.wrap(near + step), near) == near + step


def test_a_tap_shorter_than_a_tick_lasts_one_tick():
    writer, reader = linked()
    assert writer.note(Intent(pulls=(0.6, 0.0)))
    assert writer.note(Intent())
    assert not writer.note(Intent(aims=(1j, 1j)))
    reader.receive(writer.row((0j, 0j)), 1)
    assert grips(reader, 3) == [0.6, 0, 0]


def test_every_tap_comes_through_heavy_loss_and_both_wraps():
    chance, writer, reader = random.Random(11), EdgeWriter(0), EdgeReader()
    first = 2**16 - 2000
    reader.receive(writer.row((0j, 0j)), first)
    in_flight, played = [], [Intent()]
    for tick in range(1, 6000):
        if tick % 20 == 0:
            writer.note(GRIP)
            writer.note(Intent())
        data = wire.encode(Input(1, first + tick, 0, (writer.row((0j, 0j)),)))
        in_flight += [(tick + chance.randrange(6), data) for _ in range(2) if chance.random() < 0.3]
        for due, data in in_flight:
            if due == tick:
                packet = wire.decode(data)
                reader.receive(packet.seats[0], packet.sequence)
        in_flight = [entry for entry in in_flight if entry[0] > tick]
        played.append(reader.next_intent())
    assert sum(pair == (Intent(), GRIP) for pair in pairwise(played)) == 299


@pytest.mark.parametrize("held", [False, True])
def test_a_long_silence_is_not_replayed_in_full(held):
    writer, reader = linked()
    for intent in [GRIP, Intent()] * 30 + [GRIP] * held:
        writer.note(intent)
    reader.receive(writer.row((0j, 0j)), 1)
    assert grips(reader, MAX_BACKLOG + 3)[MAX_BACKLOG - 1 :] == [held] * 4


def test_a_new_reader_takes_only_what_is_down_now():
    writer, reader = EdgeWriter(0), EdgeReader()
    assert reader.next_intent() == Intent()
    for intent in (GRIP, Intent(), GRIP):
        writer.note(intent)
    reader.receive(writer.row((0j, 0j)), 40_000)
    assert [reader.next_intent() for _ in range(3)] == [GRIP] * 3


def test_an_aim_is_never_longer_than_one():
    writer, reader = linked()
    reader.receive(writer.row((1 + 1j, 0.5j)), 1)
    assert [abs(aim) for aim in reader.next_intent().aims] == pytest.approx([1, 0.5])


def test_each_event_is_shown_once_whichever_lane_brings_it_first():
    chance, sender, receiver = random.Random(12), EventSender(2**16 - 300), EventReceiver()
    in_flight, sent, shown = [], [], []
    for tick in range(600):
        fresh = sender.stamp([GRAB] * chance.randrange(3), tick, run=1)
        sent += [counters.EVENT_NUMBER.wrap(event.number) for event in fresh]
        in_flight.append((tick + 30, Events(1, fresh)))
        if chance.random() < 0.2:
            in_flight.append((tick + chance.randrange(9), Events(1, sender.repeats(tick))))
    for _, packet in sorted(in_flight, key=lambda entry: entry[0]):
        events = wire.decode(wire.encode(packet)).events
        shown += [event.number for event in receiver.unseen(events)]
    assert shown != sent
    assert sorted(shown) == sorted(sent)


def test_an_event_repeats_for_a_few_ticks():
    sender = EventSender()
    fresh = sender.stamp([GRAB], 100, run=1)
    assert sender.repeats(100 + REPEAT_TICKS - 1) == fresh
    assert sender.repeats(100 + REPEAT_TICKS) == ()


def test_a_very_old_event_is_taken_for_a_repeat():
    receiver = EventReceiver()
    receiver.unseen([GRAB._replace(number=REMEMBERED_EVENTS)])
    assert receiver.unseen([GRAB, GRAB._replace(number=1)]) == [GRAB._replace(number=1)]
