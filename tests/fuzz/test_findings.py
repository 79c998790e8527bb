"""What the fuzzer has found, each cut down to its cause."""

import json
import os
from types import SimpleNamespace

import pytest
import trio
from msgspec.structs import replace

from client.fuzz.inputs.script import CODE, IDS, room_state
from client.fuzz.live.decoy import open_decoy
from client.fuzz.live.fence import url_of
from client.fuzz.live.line import attempt
from client.fuzz.live.processes import Process
from client.session.session import Session
from hostd.sim.world import World
from levels import loader
from levels.faults import LevelError
from protocol import messages, rooms
from protocol.control import Player
from protocol.invites import Address, Invite, InviteError, parse_address
from tests.sample_levels import point, yard

PATIENCE_S = 60
TINY = 5e-324  # cmath.phase raises OverflowError for the angle of 108 + 5e-324j


def parse(**prop):
    document = yard(props=[{"id": "it", "at": point(900, 300), **prop}])
    return loader.parse(json.dumps(document).encode(), "yard")


def test_a_crate_too_thin_for_arithmetic_is_refused():
    with pytest.raises(LevelError, match=r"props\[0\].size.y: error: expected a number > 0"):
        parse(kind="crate", size=point(108, TINY))


def test_a_path_with_a_bend_too_slight_for_arithmetic_is_straight():
    path = [point(1000, 0), point(1100, TINY), point(1200, 0)]
    level = parse(kind="platformMoving", at=point(900, 0), size=point(80, 9), path=path, speed=90)
    World(level).step({})
    assert {each.y for each in level.props[0].path} == {0}


async def until(done):
    with trio.fail_after(PATIENCE_S):
        while not done():
            await trio.sleep(0.005)


class FalseRelay:
    """It lets a real session in whenever it is told to."""

    def __init__(self, decoy, session):
        self.decoy, self.calls, self.seated = decoy, [], []
        decoy.caller = Process("this test", SimpleNamespace(pid=os.getpid()), ())
        decoy.hear = self.hear
        session.online.join(Invite(Address("127.0.0.1", decoy.ports[0]), CODE))

    def hear(self, line, frame):
        match attempt(frame):
            case rooms.Join(guest=guest) | rooms.Rejoin(guest=guest):
                heirs = tuple(map(rooms.Heir, IDS, map(url_of, self.decoy.ports)))
                self.state = room_state([IDS[0], rooms.member_id(guest.key)], None, heirs=heirs)
                self.calls.append(line)
            case rooms.Sit():
                self.seated.append(line)

    async def admit(self, **changes):
        with trio.fail_after(PATIENCE_S):
            while True:  # on a busy machine it may have given up on one call, and made another
                await until(lambda: self.calls)
                line = self.calls.pop()
                await line.send(messages.encode(replace(self.state, **changes)))
                await until(lambda line=line: line in self.seated or not line.open)
                if line in self.seated:
                    return line


async def test_a_room_at_the_last_epoch_does_not_spoil_play_alone_afterwards():
    async with open_decoy() as decoy:
        with Session(bind="127.0.0.1") as session:
            line = await FalseRelay(decoy, session).admit(epoch=2**52 - 1)
            await line.send(messages.encode(rooms.Denied(rooms.Denial.KICKED)))
            await until(lambda: session.online.setback)
            session.start(loader.load("w1-01"), (Player(0),))
            await until(lambda: session.failure or session.run.snapshot)
            assert session.failure is None


async def test_a_state_from_a_relay_that_is_closing_is_no_admission(caplog):
    async with open_decoy() as decoy:
        with Session(bind="127.0.0.1") as session:
            relay, lines = FalseRelay(decoy, session), []
            for _ in range(2):
                lines.append(await relay.admit())
                await lines[-1].send(messages.encode(rooms.Closing()))
            await until(lambda: relay.calls)
            await lines[0].send(messages.encode(relay.state))
            await lines[0].settle()
            last = await relay.admit()
            assert not [record for record in caplog.records if record.exc_info]
            await last.send(messages.encode(rooms.Denied(rooms.Denial.KICKED)))
            await until(lambda: session.online.setback)


@pytest.mark.parametrize("text", ["fe80::1%et,h0", "fe80::1%eth0:#65536"])
def test_an_ipv6_zone_that_no_url_could_hold_is_refused(text):
    with pytest.raises(InviteError, match="IPv6"):
        parse_address(text)
