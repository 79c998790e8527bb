"""The host, driven by real messages and read through the real wire."""

import pytest

from hostd.host import HANDOVER_TICKS, Host
from levels import loader
from protocol import control, wire
from protocol.control import Player, Refused, Reign, Result, SetPaused, SetPlayers, Start, Stop
from protocol.edges import EdgeWriter
from protocol.event_stream import REPEAT_TICKS
from protocol.packets import Events, Handover, Input, Packet, Snapshot
from protocol.vocabulary import GRIP_WORLD, Button, EventKind, Intent, Phase
from tests.hostd.rig import HOLD_LEFT, RIGHT, UP, stick
from tests.sample_levels import level, point, rect

YARD = loader.to_document(level())
GOAL_AT_SPAWN = loader.to_document(level(goal={"shape": rect(150, 990, 99, 9), "requires": "any"}))


def start(document=YARD, seats=(0,), run=1, state=None):
    return Start(run, f"run {run}", document, tuple(Player(seat) for seat in seats), state)


class Client:
    def __init__(self, *messages, epoch=1, tick=0):
        self.host, self.epoch = Host(), epoch
        self.writer, self.sequence = EdgeWriter(0), 0
        self.reliable, self.hot = [], []
        self.send(Reign(epoch, tick), *messages)

    def send(self, *messages):
        for message in messages:
            self._take(self.host.receive(over_the_wire(message)))

    def press(self, *intents):
        for intent in intents:
            self.writer.note(intent)
        self.sequence += 1
        self.send(Input(self.epoch, self.sequence, 0, (self.writer.row(intents[-1].aims),)))

    def wait(self, ticks=1):
        for _ in range(ticks):
            self._take(self.host.tick())
        return self.all(Snapshot)[-1] if self.all(Snapshot) else None

    def all(self, kind):
        return [message for message in self.reliable + self.hot if isinstance(message, kind)]

    def events(self):
        return [e for m in self.reliable if isinstance(m, Events) for e in m.events]

    def kinds(self):
        return [event.kind for event in self.events()]

    def _take(self, outgoing):
        for message, hot in outgoing:
            (self.hot if hot else self.reliable).append(over_the_wire(message))


def over_the_wire(message):
    if isinstance(message, Packet):
        return wire.decode(wire.encode(message))
    return control.decode(control.encode(message))


def test_nothing_is_sent_while_there_is_no_run():
    idle, stopped = Client(), Client(start(), Stop())
    for client in (idle, stopped):
        client.wait(10)
        assert client.reliable + client.hot == []


def test_the_tick_rises_through_pauses_and_runs_while_the_clock_counts_play():
    client = Client(start(), tick=100)
    client.wait(5)
    client.send(SetPaused(True))
    paused = client.wait(5)
    assert (paused.tick, paused.clock, paused.phase) == (110, 5, Phase.PAUSED)
    client.send(start(run=2))
    fresh = client.wait()
    assert (fresh.tick, fresh.clock, fresh.run, fresh.phase) == (111, 1, 2, Phase.PLAYING)
    assert (fresh.origin_x, fresh.origin_y) == (-wire.ORIGIN_MARGIN, -wire.ORIGIN_MARGIN)
    assert client.events() == []


def test_an_input_shows_in_the_very_next_snapshot():
    client = Client(start())
    client.wait(30)
    client.press(HOLD_LEFT)
    [seat] = client.wait().seats
    assert (seat.sequence, seat.left_grip) == (1, GRIP_WORLD)


def test_a_tap_shorter_than_a_tick_counts():
    client = Client(start())
    client.press(stick())
    client.wait(30)
    client.press(HOLD_LEFT, stick())
    client.wait(3)
    assert client.kinds() == [EventKind.GRAB, EventKind.RELEASE]


def test_a_press_during_a_pause_is_not_played_after_it():
    client = Client(start(), SetPaused(True))
    client.press(stick())
    client.press(stick(0j, False, False, Button.RESPAWN), stick())
    client.wait(5)
    client.send(SetPaused(False))
    assert client.wait(5).deaths == 0


def test_input_from_another_epoch_is_dropped():
    client = Client(start(), epoch=65_537)
    client.wait(30)
    client.epoch = 2
    client.press(HOLD_LEFT)
    assert client.wait().seats[0].left_grip == 0
    client.epoch = 1
    client.press(HOLD_LEFT)
    assert client.wait().seats[0].left_grip == GRIP_WORLD


def test_a_held_button_carries_into_the_next_run_but_not_to_the_seats_next_player():
    client = Client(start())
    client.press(HOLD_LEFT)
    client.send(start(run=2))
    assert client.wait(30).seats[0].left_grip == GRIP_WORLD
    client.send(SetPlayers(()), SetPlayers((Player(0),)))
    assert client.wait(30).seats[0].left_grip == 0


def test_an_event_is_sent_once_reliably_and_repeated_for_a_while_on_the_hot_lane():
    client = Client(start())
    client.send(SetPlayers((Player(0), Player(2))))
    assert [seat.seat for seat in client.wait(30).seats] == [0, 2]
    [join] = client.events()
    assert (join.kind, join.seat, join.tick, join.run) == (EventKind.JOIN, 2, 1, 1)
    repeats = [message.events for message in client.hot if isinstance(message, Events)]
    assert repeats == [(join,)] * (REPEAT_TICKS - 1)


def test_a_handover_follows_each_milestone_at_once_and_otherwise_keeps_its_rate():
    client = Client(start())
    client.wait(HANDOVER_TICKS + 2)
    client.send(SetPlayers((Player(1),)))
    client.wait(2)
    ticks = [handover.tick for handover in client.all(Handover)]
    assert ticks == [1, HANDOVER_TICKS + 1, HANDOVER_TICKS + 3]


def test_seats_beyond_the_levels_most_wait_for_a_place():
    client = Client(start(loader.to_document(level(maxPlayers=2)), seats=(1, 2, 3)))
    for seats, playing in [((1, 2, 3), [1, 2]), ((0, 1, 2, 3), [1, 2]), ((2, 3), [2, 3])]:
        client.send(SetPlayers(tuple(map(Player, seats))))
        assert [view.seat for view in client.wait().seats] == playing


def test_a_successor_does_not_play_again_a_press_that_was_already_acted_on():
    old = Client(start())
    old.press(Intent())
    old.wait(2)
    old.press(Intent(buttons=frozenset({Button.RESPAWN})))
    old.wait(1)
    assert EventKind.DEATH in old.kinds()
    new = Client(start(state=old.all(Handover)[-1].state), epoch=2, tick=3)
    new.writer = old.writer
    new.press(Intent())
    assert new.wait(5).deaths == 1
    assert EventKind.DEATH not in new.kinds()


def test_a_successor_steps_the_handover_forward_on_held_inputs_and_says_nothing_of_it():
    old = Client(start())
    old.wait(30)
    old.press(stick(UP, True))
    old.wait(10)
    state = old.all(Handover)[-1].state
    seen = old.wait(5)
    new = Client(start(state=state), epoch=2, tick=seen.tick)
    expected, resumed = old.wait(), new.wait()
    assert (resumed.epoch, resumed.tick, resumed.clock) == (2, expected.tick, expected.clock)
    assert resumed.seats[0].head == pytest.approx(expected.seats[0].head, abs=1)
    assert resumed.seats[0].left_grip == GRIP_WORLD
    assert new.events() == []


def test_a_successor_heeds_a_sender_that_counts_its_packets_afresh():
    old = Client(start())
    old.sequence = 5000
    old.press(stick(UP))
    old.wait(30)
    new = Client(start(state=old.all(Handover)[-1].state), epoch=2, tick=30)
    new.press(stick(RIGHT))
    [seat] = new.wait(30).seats
    assert seat.left_x > seat.x + 100


def test_a_successor_seats_whoever_is_there_now():
    old = Client(start(seats=(0, 1)))
    old.wait()
    new = Client(start(seats=(0, 3), state=old.all(Handover)[-1].state), epoch=2, tick=1)
    assert [seat.seat for seat in new.wait().seats] == [0, 3]
    assert new.kinds() == [EventKind.LEAVE, EventKind.JOIN]


def test_a_clear_is_reported_once_by_each_host():
    old = Client(start(GOAL_AT_SPAWN, seats=(0, 1)))
    assert old.wait(60).phase is Phase.CLEARED
    [result] = old.all(Result)
    assert result == Result("run 1", "yard", old.events()[-1].tick, 0, ("a", "b"), (0, 1))
    new = Client(start(GOAL_AT_SPAWN, state=old.all(Handover)[-1].state), epoch=2, tick=60)
    new.wait(10)
    assert new.all(Result) == [result]


@pytest.mark.parametrize(
    "message",
    [
        start({"version": 1}),
        start(YARD | {"spawn": [point(-500, 0)]}),
        start(state=b"\x93nonsense"),
        Refused("not for a host"),
        Events(1, ()),
    ],
)
def test_a_bad_message_is_refused_and_play_goes_on(message):
    client = Client(start())
    client.wait(3)
    client.send(message)
    assert len(client.all(Refused)) == 1
    assert client.wait().clock == 4


def test_a_start_before_any_reign_is_refused():
    [(answer, _)] = Host().receive(start())
    assert isinstance(answer, Refused)
