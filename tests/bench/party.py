"""A real room on loopback for the network benchmarks: a relay, a host and its guests."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import orjson

from client.session.session import Session
from protocol import capture_file, messages
from protocol.control import Player, Route
from protocol.invites import parse_address
from protocol.rooms import Leave
from protocol.vocabulary import TICK_RATE
from tests.hostd.rig import Masher, open_level, room, swing
from tests.sample_levels import point

LOOPBACK = "127.0.0.1"
RELAY = (sys.executable, "-m", "relay", "--host", LOOPBACK, "--port", "0", "--no-discovery")
PATIENCE_S = 30.0
MOVING_PROPS = 20
SETTLE_S = 3.0  # for every hostd to build the level, and for each link to find its lane


@contextmanager
def serving(*command, **options):
    """Yields a relay's process id, and the address that its first line gives."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            first_line = process.stdout.readline()
            assert first_line, f"{' '.join(command)} did not start"
            yield process.pid, parse_address(orjson.loads(first_line)["url"])
        finally:
            process.terminate()


@contextmanager
def party(relay, level, *guests):
    """Yields the host and then its guests, in play. Each guest is the options of a Session."""
    with ExitStack() as stack:
        sessions = []
        for options in ({}, *guests):
            session = stack.enter_context(Session(bind=LOOPBACK, **options))
            session.set_players((Player(0),))
            if sessions:
                session.online.join(sessions[0].online.room.invite)
            else:
                session.online.host(relay)
            wait_for(lambda online=session.online: online.room)
            sessions.append(session)
        host = sessions[0]
        wait_for(lambda: host.online.room.state.standby)
        host.online.choose(level, now=True)
        for session, options in zip(sessions, ({}, *guests), strict=True):
            lane = "udp" if options.get("route", Route()).udp else "ws"
            wait_for(lambda it=session: it.run and it.run.snapshot)
            wait_for(lambda it=session, lane=lane: it.online.link.lane == lane)
        epoch = host.online.room.state.epoch
        yield sessions
        assert host.online.room.state.epoch == epoch, "the host was lost: the machine is too busy"


def wait_for(outcome):
    deadline = time.perf_counter() + PATIENCE_S
    while not outcome():
        assert time.perf_counter() < deadline, "the room did not come together"
        time.sleep(0.01)


def frames(seconds):
    """Yields the time at each frame of a 60 Hz screen, which skips those that it is late for."""
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        time.sleep(-elapsed % (1 / TICK_RATE))
        yield time.perf_counter()


def romp(sessions, seconds):
    """Everybody aims, grabs and lets go at random."""
    players = [(session, Masher(seed)) for seed, session in enumerate(sessions)]
    for _ in frames(seconds):
        for session, masher in players:
            session.steer(0, masher())


def restless_level():
    """A closed room with swings that never stop, out of the players' reach."""
    props = [
        swing(200 * at - 1900, -700, 200, angle=1, damping=0, id=f"swing {at}")
        for at in range(MOVING_PROPS)
    ]
    return open_level(*room(2200, 1000), spawn=[point(0, -30)], props=props)


def final_play(capture, seconds):
    """A capture's records of the last seconds of play, short of the party's breaking up."""
    with capture.open("rb") as lines:
        records = list(capture_file.read(lines))
    assert all(isinstance(each, capture_file.Record) for each in records), "the capture has holes"
    end = next(each.time for each in records if each.frame == messages.encode(Leave()))
    return [each for each in records if end - seconds <= each.time < end]
