"""The host, driven by real messages and read through the real wire."""

import zlib

import pytest
from msgspec.structs import replace

from hostd.estate import MAX_STATE_AGE
from hostd.host import HANDOVER_TICKS, SWERVE_TICKS, Host
from levels import loader
from levels.records import KEY_DIGITS
from protocol import messages, wire
from protocol.control import (
    Player,
    Refused,
    Reign,
    Result,
    SetPaused,
    SetPlayers,
    Start,
    Stop,
    Stopped,
)
from protocol.edges import EdgeWriter
from protocol.event_stream import HOT_AGES, RELIABLE_AGE, EventReceiver
from protocol.packets import Events, Handover, Input, LevelFile, Snapshot
from protocol.vocabulary import GRIP_WORLD, Button, EventKind, Intent, Phase, SeatState
from tests.hostd.rig import HOLD_LEFT, RIGHT, UP, stick
from tests.sample_levels import level, rect

YARD = loader.pack(level())
GOAL_AT_SPAWN = loader.pack(level(goal={"shape": rect(150, 990, 99, 9), "requires": "any"}))


def start(packed=YARD, seats=(0,), run=1, state=None, **options):
    """The messages that start a run, from a handover if there is one."""
    players = tuple(Player(seat) if isinstance(seat, int) else seat for seat in seats)
    return [LevelFile(packed), *filter(None, [state]), Start(run, f"run {run}", players, **options)]


class Client:
    def __init__(self, *messages, epoch=1, tick=0):
        self.host, self.epoch = Host(), epoch
        self.writer, self.sequence = EdgeWriter(0), 0
        self.reliable, self.hot = [], []
        self.send(Reign(epoch, tick), *messages)

    def send(self, *messages):
        for each in messages:
            for message in each if isinstance(each, list) else [each]:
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
        """As a guest who misses nothing would be shown them."""
        packets = [message for message in self.hot + self.reliable if isinstance(message, Events)]
        return EventReceiver().unseen(event for packet in packets for event in packet.events)

    def kinds(self):
        return [event.kind for event in self.events()]

    def _take(self, outgoing):
        for message, hot in outgoing:
            (self.hot if hot else self.reliable).append(over_the_wire(message))


def over_the_wire(message):
    return messages.decode(messages.encode(message))


def test_nothing_is_sent_while_there_is_no_run():
    idle, stopped = Client(), Client(start(), Stop())
    stopped.reliable.clear()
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
    assert [seat.seat for seat in client.wait(RELIABLE_AGE + 1).seats] == [0, 2]
    [join] = client.events()
    assert (join.kind, join.seat, join.tick, join.run) == (EventKind.JOIN, 2, 1, 1)
    repeats = [message.events for message in client.hot if isinstance(message, Events)]
    assert repeats == [(join,)] * len(HOT_AGES)
    assert client.reliable == [Events(1, (join,))]


def test_a_handover_follows_each_milestone_at_once_and_otherwise_keeps_its_rate():
    client = Client(start())
    client.wait(HANDOVER_TICKS + 2)
    client.send(SetPlayers((Player(1),)))
    client.wait(2)
    ticks = [handover.tick for handover in client.all(Handover)]
    assert ticks == [1, HANDOVER_TICKS + 1, HANDOVER_TICKS + 3]


def test_seats_beyond_the_levels_most_wait_for_a_place():
    client = Client(start(loader.pack(level(maxPlayers=2)), seats=(1, 2, 3)))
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
    new = Client(start(state=old.all(Handover)[-1]), epoch=2, tick=3)
    new.writer = old.writer
    new.sequence = old.sequence
    new.press(Intent())
    assert new.wait(RELIABLE_AGE).deaths == 1
    assert new.events() == old.events()  # told again in case they were lost, with the same stamps


def test_a_successor_steps_the_handover_forward_on_held_inputs_and_says_nothing_of_it():
    old = Client(start())
    old.wait(30)
    old.press(stick(UP, True))
    old.wait(10)
    state = old.all(Handover)[-1]
    seen = old.wait(5)
    new = Client(start(state=state), epoch=2, tick=seen.tick)
    expected, resumed = old.wait(), new.wait()
    assert (resumed.epoch, resumed.tick, resumed.clock) == (2, expected.tick, expected.clock)
    assert resumed.seats[0].head == pytest.approx(expected.seats[0].head, abs=1)
    assert resumed.seats[0].left_grip == GRIP_WORLD
    assert set(new.events()) <= set(old.events())


def test_a_seats_new_tenant_counts_its_packets_afresh():
    old = Client(start())
    old.sequence = 5000
    old.press(stick(UP))
    old.wait(30)
    restarted = start(seats=[Player(0, tenancy=1)], state=old.all(Handover)[-1])
    new = Client(restarted, epoch=2, tick=30)
    new.press(stick(RIGHT))
    [seat] = new.wait(30).seats
    assert seat.left_x > seat.x + 100


def test_a_successor_seats_whoever_is_there_now():
    old = Client(start(seats=(0, 1)))
    old.wait()
    new = Client(start(seats=(0, 3), state=old.all(Handover)[-1]), epoch=2, tick=1)
    assert [seat.seat for seat in new.wait().seats] == [0, 3]
    assert new.kinds() == [EventKind.LEAVE, EventKind.JOIN]


def test_a_clear_is_reported_once_by_each_host():
    old = Client(start(GOAL_AT_SPAWN, seats=(0, 1)))
    assert old.wait(60).phase is Phase.CLEARED
    [result] = old.all(Result)
    ticks, key = old.events()[-1].tick, result.level_key
    assert result == Result("run 1", "yard", ticks, 0, ("a", "b"), (0, 1), level_key=key)
    assert len(key) == KEY_DIGITS
    new = Client(start(GOAL_AT_SPAWN, state=old.all(Handover)[-1]), epoch=2, tick=60)
    new.wait(10)
    assert new.all(Result) == [result]


@pytest.mark.parametrize(
    "message",
    [
        start(zlib.compress(b'{"version": 1}'), run=2),
        start(loader.pack(replace(level(), min_players=3)), run=2),
        start(b"not packed", run=2),
        start(zlib.compress(b" " * 3_000_000), run=2),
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
    [(answer, _)] = Host().receive(start()[-1])
    assert isinstance(answer, Refused)


def holding(*seats):
    client = Client(start(seats=seats or (0,)))
    client.wait(30)
    client.press(HOLD_LEFT)
    assert client.wait(5).seats[0].left_grip == GRIP_WORLD
    return client


def test_a_handover_goes_ahead_of_the_event_and_the_snapshot_that_it_covers():
    client = Client(start())
    client.wait(32)
    client.press(HOLD_LEFT)
    assert [type(message) for message, _ in client.host.tick()] == [Handover, Events, Snapshot]


def test_a_swerve_of_the_stick_brings_the_next_handover_forward():
    client = Client(start())
    client.wait(5 * HANDOVER_TICKS + 1)
    client.press(stick(UP))
    client.wait(SWERVE_TICKS + 1)
    before, after = client.all(Handover)[-2:]
    assert after.tick - before.tick == SWERVE_TICKS + 1 < HANDOVER_TICKS


def test_a_host_that_is_stopped_sends_its_last_events_and_its_very_last_state():
    client = holding()
    client.send(Stop())
    events, handover, stopped = client.reliable
    assert ([event.kind for event in events.events], stopped) == ([EventKind.GRAB], Stopped())
    assert handover.tick == client.all(Snapshot)[-1].tick


def test_a_new_reign_in_the_same_run_carries_straight_on():
    client = holding()
    before = client.wait()
    client.send(Reign(2, before.tick + 100), start())
    after = client.wait()
    assert (after.epoch, after.tick, after.clock) == (2, before.tick + 101, before.clock + 1)
    assert after.seats[0].left_grip == GRIP_WORLD


def test_a_host_that_slept_through_another_reign_takes_up_that_ones_state():
    sleeper = holding()
    successor = Client(start(state=sleeper.all(Handover)[-1]), epoch=2, tick=35)
    seen = successor.wait(200)
    sleeper.send(Reign(3, seen.tick), start(state=successor.all(Handover)[-1]))
    assert sleeper.wait().clock == seen.clock + 1


def test_a_standby_keeps_the_latest_handover_in_whatever_order_they_come():
    old = holding()
    first, *_, last = old.all(Handover)
    new = Client(last, first, start(), epoch=2, tick=last.tick)
    assert new.wait().seats[0].left_grip == GRIP_WORLD


@pytest.mark.parametrize("fault", ["none sent", "damaged", "stale", "distrusted", "another run's"])
def test_with_no_usable_state_play_resumes_at_the_checkpoint_with_its_progress(fault):
    old = Client(start())
    old.press(Intent(buttons=frozenset({Button.RESPAWN})))
    old.wait(90)
    old.press(HOLD_LEFT)
    seen, handover = old.wait(5), old.all(Handover)[-1]
    assert (seen.deaths, seen.seats[0].left_grip) == (1, GRIP_WORLD)
    state = {
        "none sent": None,
        "damaged": handover._replace(state=handover.state[:-9]),
        "another run's": handover._replace(state=handover.state.replace(b"run 1", b"run 9")),
    }.get(fault, handover)
    tick = seen.tick + (MAX_STATE_AGE + 1) * (fault == "stale")
    new = Client(seen, start(state=state, trust_state=fault != "distrusted"), epoch=2, tick=tick)
    resumed = new.wait()
    assert (resumed.tick, resumed.clock, resumed.deaths) == (tick + 1, seen.clock + 1, 1)
    assert (resumed.seats[0].left_grip, new.events()) == (0, [])


def test_a_dropped_player_keeps_its_grip_and_lets_go_on_return_if_it_had_meanwhile():
    client = holding(0, 1)
    client.send(SetPlayers((Player(0, frozen=True), Player(1))))
    client.press(stick())
    statue = client.wait(30).seats[0]
    assert (statue.state, statue.left_grip) == (SeatState.FROZEN, GRIP_WORLD)
    client.send(SetPlayers((Player(0), Player(1))))
    assert client.wait(2).seats[0].left_grip == 0


def test_a_restarted_game_finds_its_grip_held_until_it_has_squeezed_that_hand():
    client = holding(0, 1)
    client.send(SetPlayers((Player(0, frozen=True), Player(1))))
    client.wait(5)
    client.send(SetPlayers((Player(0, tenancy=1), Player(1))))
    client.writer, client.sequence = EdgeWriter(0), 0
    client.press(stick())
    back = client.wait(30).seats[0]
    assert (back.state, back.left_grip) == (SeatState.ALIVE, GRIP_WORLD)
    client.press(HOLD_LEFT, stick())
    assert client.wait(3).seats[0].left_grip == 0


@pytest.mark.parametrize("meanwhile", [[], [Stop()]], ids=["played on", "was stopped"])
def test_events_that_no_relay_could_forward_are_told_to_the_next(meanwhile):
    client = holding()
    client.wait(200)
    client.host.lose_relay(0.0)
    client.press(stick())
    client.wait(200)
    client.send(meanwhile)
    client.reliable.clear()
    client.hot.clear()
    client.send(Reign(2), start())
    client.wait()
    assert client.kinds() == [EventKind.RELEASE]


def test_a_level_with_too_little_room_takes_turns_and_never_seats_a_statue_first():
    packed, client = loader.pack(level(maxPlayers=2)), Client()
    turns = []
    for run, seats in enumerate([(0, 1, 2)] * 3 + [(Player(0, frozen=True), 1, 2)], 1):
        client.send(start(packed, seats, run))
        turns.append([view.seat for view in client.wait().seats])
    assert turns == [[0, 1], [0, 2], [1, 2], [1, 2]]
