"""An event that is still waiting for its snapshot belongs to its own run alone."""

import io
import json

from client.session.feed import Feed
from client.session.run import PackedLevel, Run
from client.session.steering import Steering
from client.session.trace import Trace
from hostd.sim import view
from hostd.sim.world import World
from protocol.packets import Event, Events
from protocol.vocabulary import EventKind
from tests.sample_levels import level, point


def test_an_event_is_not_traced_in_another_run_with_the_same_number():
    relic = {"kind": "relic", "id": "pearl", "relicId": "pearl", "at": point(900, 300)}
    feed = Feed(trace := Trace(lines := io.BytesIO()))
    feed.run = Run("first", 1, PackedLevel(level(props=[relic])), Steering())
    feed.add_events(Events(0, (Event(EventKind.PICKUP, 0, 0, tick=5, run=1),)))
    feed.run = Run("second", 1, PackedLevel(level()), Steering())
    assert feed.add_snapshot(view.snapshot(World(level()), 0, 9, 1, {}, False))
    trace.close()
    assert json.loads(lines.getvalue())["events"] == []
