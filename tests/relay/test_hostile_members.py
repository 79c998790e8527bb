"""Whatever a peer says, the relay neither raises nor swells, and what it tells others can be read.

The rig decodes every frame that the relay sends, so an unreadable one fails any test here.
"""

import random

import pytest
from msgspec.structs import replace

from protocol import control, messages, rooms
from protocol.control import Player, Result
from protocol.counters import EPOCH
from protocol.errors import ProtocolError
from protocol.packets import Input, LevelFile, Snapshot
from protocol.rooms import SEAT_HELD_S, Denial, Gesture, Person, Running, Standing, Wish
from protocol.vocabulary import Lane
from protocol.wire import PacketKind
from relay import limits
from relay.peer import network_of
from tests.protocol.packets import random_packet
from tests.relay.rig import KEEPER, Client, Line, Relay, inputs, level, new_key, result, snapshot

MOST = 2**52 - 1
NASTY = "\x1b[2J\n\u202eAnn\x00"
GUESSER = "192.0.2.66"


def carry_on(host, guest):
    """Makes every count in the room rise."""
    Client(host.relay, "Late").join(host.state.code)
    host.choose("second").say(rooms.PassHost(guest.id))
    return guest.hosting and guest.hostd.run is not None and host.epoch == guest.hostd.epoch


def test_a_room_opened_with_the_highest_counts_plays_on(relay):
    host, (file, card) = Client(relay, "Ann"), level("first")
    host.knock(file, rooms.Create(host.guest, epoch=MOST, tick=MOST, run=Running(MOST, "r", card)))
    assert carry_on(host, Client(relay, "Bo").join(host.state.code))


def test_a_room_rebuilt_with_the_highest_counts_plays_on(relay):
    host, guest = relay.party(2)
    seats = tuple(replace(each, tenancy=MOST) for each in host.state.seats)
    relay.restart()
    host.epoch = host.tick = MOST
    host.rejoin(replace(host.state, epoch=MOST, runs=MOST, seats=seats))
    host.epoch = 0
    assert carry_on(host, guest.rejoin())


def test_a_claim_to_a_far_epoch_is_still_a_step_forward_on_the_wire(relay):
    host, liar, guest = relay.party(3)
    for epoch in (1 << 15, 1 << 16, MOST):
        before, liar.epoch = guest.got(Snapshot)[-1].epoch, epoch
        liar.rejoin().say()
        assert EPOCH.ahead(guest.got(Snapshot)[-1].epoch, before) > 0
    assert carry_on(host, guest)


def test_a_parley_with_the_highest_counts_harms_no_winner():
    relay = Relay(KEEPER)
    host, guest = relay.party(2)
    relay.ask(rooms.Parley(host.state.secret, 1, Standing(True, 0, MOST, MOST, NASTY)))
    assert carry_on(host, guest)


def test_the_longest_state_can_be_read_and_can_rebuild_its_room(relay):
    host, word, sentence = relay.party(1)[0], "\x01" * 99, '"' * 400
    clears = tuple(
        Result(word + chr(1 + n), word, MOST, MOST, (word,) * 3, (0,) * 4)
        for n in range(rooms.KEPT_CLEARS)
    )
    card = replace(host.state.run.level, id='"' * 100, name=sentence)
    crowd = (
        Person(new_key(), word, False, False, False, MOST) for _ in range(1, rooms.MAX_MEMBERS)
    )
    crowd = tuple(replace(person, name='"' * 100) for person in crowd)
    forged = replace(
        host.state,
        members=host.state.members + crowd,
        clears=clears,
        banned=tuple(new_key() for _ in range(rooms.KEPT_BANS)),
        chosen=card,
        run=Running(MOST, word, card, result=clears[0]),
    )
    for state in (forged, None):
        relay.restart()
        assert len(host.rejoin(state).got(rooms.RoomState)[-1].members) == rooms.MAX_MEMBERS


def test_a_state_that_leaves_out_its_sender_builds_nothing(relay):
    host, guest = relay.party(2)
    relay.restart()
    assert Client(relay, "Stranger").rejoin(host.state).denial is Denial.MALFORMED
    assert guest.rejoin(replace(guest.state, banned=(guest.id,))).denial is Denial.MALFORMED
    assert relay.directory.rooms == {}


@pytest.mark.parametrize("host", [None, "ab" * 12])
def test_a_state_that_names_no_real_host_or_file_still_makes_a_sound_room(relay, host):
    (client,) = relay.party(1)
    relay.restart()
    client.files = {}
    client.rejoin(replace(client.state, host=host, chosen=level("lost")[1]))
    assert (client.hosting, client.state.run, client.state.chosen) == (True, None, None)


def test_names_of_people_and_levels_are_plain_text_however_they_come(relay):
    host = Client(relay, NASTY).create().choose(NASTY)
    guest = Client(relay, "\u200b").join(host.state.code)
    (listing,) = relay.ask(rooms.ListRooms()).rooms
    assert {listing.host, listing.level.name, guest.state.run.level.id} == {"[2J Ann"}
    assert [each.name for each in guest.state.members] == ["[2J Ann", "?"]
    assert guest.say(rooms.Sit("x" * 100, ())).state.person(guest.id).name == "x" * 20
    relay.restart()
    members = tuple(replace(each, name=NASTY) for each in guest.state.members)
    state = guest.rejoin(replace(guest.state, members=members)).state
    assert state.person(host.id).name == "[2J Ann"


def test_made_up_clears_are_limited_and_never_crowd_out_the_hosts(relay):
    host, liar = relay.party(2)
    for _ in range(20):
        liar.say(*(result(new_key()) for _ in range(10)))
        relay.run(0.4, step=0.1)
    assert len(relay.stored) <= limits.CLEARS.burst + 1
    assert host.clear() == relay.stored[-1]


def test_a_host_must_send_a_file_as_often_as_it_has_the_room_sent_it(relay):
    host, guest = relay.party(2, playing=False)
    (one, first), (other, second) = level("one"), level("other")
    host.say(one, other, rooms.Choose(first)).say(rooms.Choose(second)).say(rooms.Choose(first))
    assert guest.got(LevelFile) == [one]


def test_level_changes_are_limited(relay):
    (host,) = relay.party(1, playing=False)
    file, card = level("first")
    host.say(*[file, rooms.Choose(card, now=True)] * 30)
    assert host.state.runs == limits.LEVEL_CHANGES.burst


def guess(relay, code="222222"):
    return relay.ask(rooms.Join(Client(relay, "Guesser").guest, code), address=GUESSER).cause


def test_a_guesser_is_told_nothing_more_and_locks_no_member_out(relay):
    host, neighbour = relay.party(2, address=GUESSER)
    answers = [guess(relay) for _ in range(limits.GUESSES.burst + 1)]
    assert answers == [Denial.NO_ROOM] * limits.GUESSES.burst + [Denial.GUESSING]
    assert guess(relay, host.state.code) is Denial.GUESSING
    assert neighbour.rejoin().line.open
    assert Client(relay, "Elsewhere").join(host.state.code).seats == [2]
    relay.run(1 / limits.GUESSES.per_second)
    assert [guess(relay), guess(relay)] == [Denial.NO_ROOM, Denial.GUESSING]


@pytest.mark.parametrize("keeper", [None, KEEPER])
@pytest.mark.parametrize(
    "probe",
    [
        lambda guest, state: rooms.Serve(state.code, guest.key),
        lambda guest, state: rooms.Rejoin(guest, replace(state, secret=new_key()), 1, 0),
    ],
    ids=["serve", "rejoin"],
)
def test_no_other_message_tells_a_real_code_from_a_wrong_one(keeper, probe):
    """Neither by its answer, nor by which limit it uses up."""

    def answers(real):
        relay = Relay(keeper)
        host = Client(relay, "Ann").create(private=True)
        state = host.state if real else replace(host.state, code="222222")
        request = probe(Client(relay, "Guesser").guest, state)
        told = [relay.ask(request, address=GUESSER) for _ in range(limits.GUESSES.burst + 1)]
        return told, guess(relay)

    assert answers(real=True) == answers(real=False)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("fe80::1%eth0", "fe80::2", True),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_limits_go_by_subscriber(one, other, same):
    assert (network_of(one) == network_of(other)) is same


def test_rooms_are_capped_for_each_address_and_in_all(relay, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS", 5)
    monkeypatch.setattr(limits, "MAX_ROOMS_PER_ADDRESS", 3)
    denials = [Client(relay, "Ann", address=f"192.0.2.{n // 4}").create().denial for n in range(7)]
    assert denials == [None, None, None, Denial.CROWDED, None, None, Denial.CROWDED]


def test_one_address_cannot_open_and_close_rooms_without_end(relay):
    create = rooms.Create(Client(relay, "Ann").guest)
    for _ in range(limits.NEW_ROOMS.burst):
        assert relay.ask(create, rooms.Leave()).cause is Denial.CLOSED
        relay.switchboard.watch(relay.now)
    assert relay.ask(create).cause is Denial.TOO_FAST


@pytest.mark.parametrize("lane", Lane)
def test_a_flood_of_packets_is_dropped_by_udp_and_cut_off_by_websocket(relay, lane):
    host, flooder = relay.party(2, lane=lane)
    flooder.say(*[inputs(1, sequence=1)] * (limits.PACKETS.burst + 500))
    assert sum(each.sequence for each in host.hostd.line.got(Input)) <= limits.PACKETS.burst
    assert flooder.denial is (Denial.TOO_FAST if lane is Lane.WS else None)


def test_a_connection_that_says_nothing_is_closed(relay):
    line = Line(relay, GUESSER)
    line.frozen = True
    relay.run(limits.DEAD_S + 1, step=0.1)
    line.read()
    assert not line.open


def anything(chance, party):
    """A well-formed message, from somebody who knows all that a member does."""
    pick, state = chance.choice, chance.choice(party).state

    def count():
        return pick([0, 1, state.epoch, 1 << 15, 1 << 31, 1 << 32, MOST])

    def flip():
        return chance.random() < 0.5

    someone, (file, card) = pick(party), level(pick(["first", "second", NASTY]))
    players = tuple(Player(n, flip(), flip(), count()) for n in range(4) if flip())
    guest = rooms.Guest(pick([someone.key, new_key()]), NASTY, players, pick([*Wish]), KEEPER)
    run = pick([None, state.run, Running(count(), NASTY, card, flip(), result("r"))])
    seats = tuple(replace(each, tenancy=count()) for each in state.seats if flip())
    forged = replace(state, epoch=count(), runs=count(), seats=seats, run=run, host=someone.id)
    standing = Standing(chance.random() < 0.9, 0, count(), count(), NASTY)
    return pick(
        [
            [file, rooms.Create(guest, flip(), flip(), count(), count(), run)],
            [rooms.Join(guest, state.code, (pick(party).key,))],
            [file, rooms.Rejoin(guest, forged, count(), count())],
            [file, rooms.Choose(card, flip())],
            [rooms.Serve(state.code, someone.key)],
            [rooms.Sit(NASTY, players, flip())],
            [rooms.SetReady(flip()), rooms.Spare(1), rooms.Emote(0, Gesture.GO)],
            [pick([rooms.Kick, rooms.PassHost, rooms.PassHost])(someone.id)],
            [pick([rooms.Leave, rooms.ListRooms, rooms.Poke, control.Stop, control.Stopped])()],
            [pick([rooms.Parley(state.secret, 1, standing), rooms.Settle(standing)])],
            [result(run.id if run else new_key()), control.SetPaused(flip())],
            [pick([control.Refused(NASTY), control.Reign(count(), count()), forged])],
            [snapshot(state.epoch, count(), run.number if run else 0)],
            [random_packet(pick([*PacketKind]), chance)],
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_well_formed_messages_leaves_a_room_beside_it_playing(seed):
    chance, relay = random.Random(seed), Relay(KEEPER if seed % 2 else None)
    for _ in range(6):
        party = relay.party(4)
        if chance.random() < 0.5:
            relay.restart()
        host, guest = relay.party(2)
        for _ in range(60):
            client, said = chance.choice(party), anything(chance, party)
            try:
                for message in said:
                    messages.decode(messages.encode(message))
            except ProtocolError:
                continue
            if lines := [line for line in client.lines if line.open and chance.random() < 0.6]:
                lines[0].say(*said)
            else:
                client.knock(*said)
            relay.run(0.02)
        assert (guest.state.epoch, guest.tick) == (1, host.hostd.tick)
        for line in relay.lines.copy():
            line.hang_up()
    relay.run(SEAT_HELD_S + 2, step=1)
    assert (relay.directory.rooms, relay.switchboard.peers) == ({}, {})
