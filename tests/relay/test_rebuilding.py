"""A room outlives its relay: rebuilt after a restart, moved to a spare, made one after a split."""

import pytest
from msgspec.structs import replace

from protocol import rooms
from protocol.control import Reign, SetPaused
from protocol.packets import Snapshot
from protocol.rooms import Denial, Moved, Parley, Standing, Verdict, Wish
from relay.directory import FORWARDING_S
from relay.founding import HOST_RETURNS_S
from tests.relay.rig import KEEPER, SPARE_PORT, Client, Relay, new_key, result

RIVAL = "192.0.2.9"
RIVAL_URL = f"ws://{RIVAL}:{SPARE_PORT}"


@pytest.fixture
def spawned():
    return Relay(KEEPER)


def kept_party(spawned, size):
    keeper = Client(spawned, "Keeper", keeper=KEEPER).create().choose("first")
    guests = [Client(spawned, f"P{n}").join(keeper.state.code) for n in range(1, size)]
    for guest in guests:
        guest.say(rooms.Spare(SPARE_PORT))
    return [keeper, *guests]


def parley(spawned, member, **standing):
    theirs = replace(Standing(False, 1, 1, 0, "0"), **standing)
    return spawned.ask(Parley(member.state.secret, SPARE_PORT, theirs), address=RIVAL)


def test_after_a_restart_any_member_rebuilds_the_room_as_it_was(relay):
    host, pest, *others = relay.party(7)
    host.say(rooms.Kick(pest.id), rooms.SetPrivate(True), SetPaused(True)).clear()
    before = host.choose("next", now=False).state
    relay.restart()
    for client in [*reversed(others), host]:
        client.rejoin()
    relay.run(0.5)
    after = others[0].state
    assert replace(after, epoch=1, members=before.members) == before
    assert [each.id for each in after.members] == [each.id for each in before.members]
    assert (after.epoch, others[0].got(Snapshot)[-1].clock) == (2, host.hostd.signature)
    assert relay.stored == [*before.clears] * 2  # once by each relay
    assert pest.rejoin().denial is Denial.KICKED


def test_a_rebuilt_room_waits_a_moment_for_its_host_and_holds_its_seat(relay):
    host, guest = relay.party(2)
    seen = guest.tick
    relay.restart()
    guest.rejoin()
    assert relay.until(lambda: guest.hostd.run) == pytest.approx(HOST_RETURNS_S, abs=0.1)
    assert guest.hostd.line.got(Reign)[0].tick == seen
    relay.run(1)
    assert [player.frozen for player in guest.hostd.players] == [True, False]
    assert (host.rejoin().seats, host.hosting) == ([0], False)


def test_a_rebuilt_room_does_not_start_without_those_who_are_on_their_way_back(relay):
    host, guest = relay.party(2, playing=False)
    host.choose("first", now=False).say(rooms.SetReady(True))
    relay.restart()
    host.rejoin()
    assert guest.rejoin().state.run is None


def test_an_epoch_that_the_rebuilder_never_heard_of_is_not_used_twice(relay):
    host, heir, asleep = relay.party(3)
    asleep.freeze()
    host.say(rooms.PassHost(heir.id))
    relay.restart()
    asleep.rejoin()
    assert (heir.hosting, heir.state.epoch) == (True, 2)
    assert (asleep.state.host, asleep.state.epoch) == (host.id, 2)
    assert heir.rejoin().state.epoch == 3
    heir.drop()
    assert heir.rejoin().state.epoch == 3


def test_the_last_stretch_of_a_host_that_played_on_alone_is_not_wound_back(relay):
    host, guest = relay.party(2)
    relay.restart()
    guest.rejoin()
    relay.until(lambda: guest.hostd.run)
    host.tick = 5000
    host.rejoin().say()
    assert host.got(Snapshot)[0].tick > 5000


@pytest.mark.parametrize("restarted", [False, True])
def test_nobody_outside_a_room_can_claim_it_by_its_code(relay, restarted):
    host, guest = relay.party(2)
    outsider = Client(relay, "Outsider").create()
    forged = replace(outsider.state, code=host.state.code)
    outsider.say(rooms.Leave())
    if restarted:
        relay.restart()
    assert outsider.rejoin(forged).denial is Denial.NO_ROOM
    assert outsider.rejoin(replace(host.state, secret=new_key())).denial is Denial.NO_ROOM
    assert [each.name for each in guest.rejoin().state.members] == ["P0", "P1"]


def test_a_rebuilt_room_keeps_its_seats_from_newcomers(relay):
    host, *guests = relay.party(4)
    relay.restart()
    host.rejoin()
    assert Client(relay, "P1").join(host.state.code).denial is Denial.FULL
    assert Client(relay, "P1").join(host.state.code, Wish.QUEUE).seats == []
    assert [guest.rejoin().seats for guest in guests] == [[1], [2], [3]]


def test_everyone_knows_the_heirs_of_a_spawned_relay_with_the_standby_first(spawned, relay):
    keeper, far, near = kept_party(spawned, 3)
    far.set_rtt(80)
    keeper.say(rooms.Spare(SPARE_PORT))
    spawned.run(3)
    expected = [rooms.Heir(each.id, f"ws://{each.address}:{SPARE_PORT}") for each in (near, far)]
    assert list(far.state.heirs) == expected
    assert relay.party(2)[1].say(rooms.Spare(SPARE_PORT)).state.heirs == ()


def test_a_spare_takes_the_room_only_from_its_keeper_who_then_hosts(spawned):
    keeper, heir, guest = kept_party(spawned, 3)
    heir.relay = guest.relay = Relay("the heir's secret")
    heir.keeper = "the heir's secret"
    assert guest.rejoin().denial is Denial.NO_ROOM
    heir.rejoin()
    after = guest.rejoin().say().state
    assert (after.code, after.seats, after.run) == (
        keeper.state.code,
        keeper.state.seats,
        keeper.state.run,
    )
    assert (after.host, after.epoch, heir.hostd.run) == (heir.id, 2, 1)


@pytest.mark.parametrize(
    ("stalled", "theirs", "we_win"),
    [
        (False, {"suspended": True, "seats": 4, "epoch": 9}, True),
        (True, {"seats": 1}, False),
        (True, {"suspended": True, "seats": 1, "epoch": 9}, True),
        (False, {"seats": 1, "epoch": 9}, True),
        (False, {"seats": 3}, False),
        (False, {"seats": 2, "epoch": 2}, False),
        (False, {"seats": 2, "epoch": 0}, True),
        (False, {"seats": 2, "keeper": "0"}, True),
        (False, {"seats": 2, "keeper": "z"}, False),
    ],
)
def test_the_suspended_side_yields_then_fewer_seats_then_the_lower_epoch(
    spawned, stalled, theirs, we_win
):
    keeper, guest, cut_off = kept_party(spawned, 3)
    cut_off.drop()
    if stalled:
        spawned.stall(3)
    verdict = parley(spawned, keeper, **theirs)
    assert (verdict.standing.seats, verdict.standing.suspended) == (2, stalled)
    assert guest.got(Moved) == ([] if we_win else [Moved(RIVAL_URL)])


def test_the_winner_moves_past_both_sides_and_keeps_both_sides_clears(spawned):
    keeper, guest, returning = kept_party(spawned, 3)
    returning.drop()
    ours, theirs = keeper.clear(), result("on the other side")
    assert isinstance(parley(spawned, keeper, epoch=7, tick=9000), Verdict)
    returning.epoch, returning.tick = 7, 9010
    returning.rejoin().say(theirs, ours)
    first = returning.got(Snapshot)[0]
    assert (first.epoch, first.tick > 9010, first.clock) == (8, True, keeper.hostd.signature)
    assert guest.state.clears == (ours, theirs)


def test_only_the_keeper_settles_a_parley_that_it_began(spawned):
    keeper, guest = kept_party(spawned, 2)
    other = Standing(False, 1, 5, 700, "0")
    assert guest.say(rooms.Settle(other, RIVAL_URL)).denial is Denial.NOT_ALLOWED
    keeper.say(rooms.Settle(other))
    assert (guest.state.epoch, guest.tick > 700) == (6, True)
    keeper.say(rooms.Settle(other, RIVAL_URL))
    assert (guest.got(Moved), spawned.directory.rooms) == ([Moved(RIVAL_URL)], {})


def test_a_relay_that_gave_way_forwards_latecomers_for_a_while(spawned):
    keeper, guest = kept_party(spawned, 2)
    parley(spawned, keeper, seats=4)
    join = rooms.Join(Client(spawned, "Late").guest, keeper.state.code)
    assert spawned.ask(join) == Moved(RIVAL_URL)
    assert guest.rejoin().got(Moved) == [Moved(RIVAL_URL)]
    assert guest.rejoin(replace(guest.state, secret=new_key())).denial is Denial.NO_ROOM
    spawned.run(FORWARDING_S + 1, step=1)
    assert spawned.ask(join).cause is Denial.NO_ROOM


def test_a_keeper_can_take_back_a_room_that_its_relay_gave_away(spawned):
    keeper, guest = kept_party(spawned, 2)
    parley(spawned, keeper, seats=4)
    assert keeper.rejoin().hosting
    assert guest.rejoin().seats == [1]


def test_no_parley_takes_a_room_without_its_secret_or_after_a_kick(spawned):
    keeper, guest = kept_party(spawned, 2)
    strong = Standing(False, 4, 99, 0, "z")
    assert spawned.ask(Parley(new_key(), SPARE_PORT, strong)).cause is Denial.NO_ROOM
    keeper.say(rooms.Kick(guest.id))
    grudge = Parley(guest.state.secret, SPARE_PORT, strong)
    assert spawned.ask(grudge, address=guest.address).cause is Denial.NO_ROOM
    assert keeper.line.open


def test_no_parley_takes_a_room_from_a_relay_that_stands_alone(relay):
    host, guest = relay.party(2)
    assert parley(relay, guest, seats=4, epoch=99).cause is Denial.NO_ROOM
    assert host.line.open
