"""Runs that are made up, and recorded as real ones are."""

from pathlib import Path

from client.replay.recorder import Recorder
from client.session.run import PackedLevel, Run
from client.session.steering import Steering
from protocol.control import Result
from protocol.packets import Event
from protocol.vocabulary import Cause, EventKind, Phase
from tests.client.session.snapshots import seat, snapshot
from tests.sample_levels import level

FIXTURE = Path(__file__).with_name("version-1.bumsreplay")


def stroll(ticks, players=1):
    """A head that goes right at 2 px a tick."""
    return [
        snapshot(tick, *(seat(200 + 2 * tick + 900j)._replace(seat=n) for n in range(players)))
        for tick in range(ticks)
    ]


def death(tick):
    return Event(EventKind.DEATH, 0, Cause.IMPACT, 200 + 2 * tick, 900, number=tick, tick=tick)


def record(packets, on=None, cleared=False, seated=True, recorder=None):
    """Returns the file's path."""
    keeper, run = recorder or Recorder(), Run.alone(PackedLevel(on or level()), Steering())
    if cleared:
        *packets, last = packets
        packets.append(last._replace(phase=Phase.CLEARED))
        seats = tuple(each.seat for each in last.seats)
        run.result = Result(run.id, run.level.id, last.clock, 0, (), seats)
    try:
        keeper.add(run, packets, seated)
        return keeper.finish(run.id).result()
    finally:
        keeper.close()
