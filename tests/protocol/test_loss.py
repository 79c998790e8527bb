"""Taps and events come through a lane that loses, repeats and reorders, and through each wrap."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol import counters, wire
from protocol.edges import MAX_BACKLOG, MAX_STALE, EdgeReader, EdgeWriter
from protocol.event_stream import HOT_AGES, RELIABLE_AGE, EventReceiver, EventSender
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


def test_a_stray_packet_from_a_seats_last_owner_does_not_lock_out_the_next():
    writer, reader = linked()
    reader.receive(EdgeWriter(0).row((0j, 0j)), 20_000)
    writer.note(GRIP)
    for sequence in range(1, MAX_STALE + 2):
        reader.receive(writer.row((0j, 0j)), sequence)
    assert reader.next_intent() == GRIP


def test_each_event_is_shown_once_whichever_lane_brings_it_first():
    chance, sender, receiver = random.Random(12), EventSender(2**16 - 300), EventReceiver()
    in_flight, sent, shown = [], [], []
    for tick in range(600):
        fresh = sender.stamp([GRAB] * chance.randrange(3) * (tick < 550), tick, run=1)
        sender.tell(fresh)
        sent += [event.number % 2**16 for event in fresh]
        in_flight += [(tick + 30, Events(1, batch)) for batch in sender.reliable(tick)]
        if (hot := sender.hot(tick)) and chance.random() < 0.2:
            in_flight.append((tick + chance.randrange(9), Events(1, hot)))
    for _, packet in sorted(in_flight, key=lambda entry: entry[0]):
        events = wire.decode(wire.encode(packet)).events
        shown += [event.number for event in receiver.unseen(events)]
    assert shown != sent
    assert sorted(shown) == sorted(sent)


def test_an_event_goes_hot_twice_and_then_reliably():
    sender = EventSender()
    sender.tell(sender.stamp([GRAB], 100, run=1))
    ages = range(40)
    assert tuple(age for age in ages if sender.hot(100 + age)) == HOT_AGES
    assert [age for age in ages if sender.reliable(100 + age)] == [RELIABLE_AGE]


def test_a_burst_of_events_goes_reliably_at_once_in_whole_packets():
    sender = EventSender()
    sender.tell(fresh := sender.stamp([GRAB] * 100, 1, run=1))
    batches = [wire.decode(wire.encode(Events(1, batch))).events for batch in sender.reliable(1)]
    assert [event for batch in batches for event in batch] == fresh


def test_a_successor_may_use_a_number_again():
    receiver, first, second = EventReceiver(), GRAB._replace(tick=5), GRAB._replace(tick=9)
    assert receiver.unseen([first, second, first]) == [first, second]
