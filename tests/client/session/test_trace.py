"""The trace tells each event once, and its reader cannot hold up play."""

import io
import json
import os
import threading

from client.session.run import PackedLevel, Run
from client.session.steering import Steering
from client.session.trace import MAX_BACKLOG, Trace
from protocol.packets import Event
from protocol.vocabulary import EventKind
from tests.client.session.rig import SOLO, Watched
from tests.client.session.snapshots import seat, snapshot
from tests.levels.every_kind import prop
from tests.sample_levels import level

RUN = Run("run", 1, PackedLevel(level(props=[prop("crate")])), Steering())


def test_an_event_goes_on_the_first_line_that_it_can():
    stream = io.BytesIO()
    trace = Trace(stream)
    trace.add_events(
        [Event(EventKind.GRAB, tick=1, run=0), Event(EventKind.WIPE, tick=2, run=1)], RUN
    )
    for tick in (1, 2, 3, 4):
        trace.add_snapshot(snapshot(tick), RUN)
        if tick == 2:
            trace.add_events([Event(EventKind.CLEAR, tick=2, run=1)], RUN)
    trace.close()
    lines = [json.loads(line) for line in stream.getvalue().splitlines()]
    assert [line["events"] for line in lines] == [[], [{"kind": "wipe"}], [{"kind": "clear"}], []]
    assert lines[0]["props"] == {"crate": [900, 300, 0]}


def test_a_reader_that_falls_behind_misses_states_but_no_event():
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as reader, os.fdopen(write_end, "wb") as writer:
        trace, lines, ticks = Trace(writer), [], 4 * MAX_BACKLOG
        for tick in range(ticks):
            trace.add_events([Event(EventKind.WIPE, tick=tick, run=1)], RUN)
            trace.add_snapshot(snapshot(tick, *[seat(0j)] * 4), RUN)
        lines += [reader.readline() for _ in range(MAX_BACKLOG // 2)]
        trace.add_snapshot(snapshot(ticks), RUN)
        draining = threading.Thread(target=lambda: lines.extend(reader))
        draining.start()
        trace.close()
        writer.close()
        draining.join()
    assert len(lines) < ticks
    assert sum(len(json.loads(line)["events"]) for line in lines) == ticks


def test_lines_come_unbuffered_and_a_closed_pipe_does_not_hurt_play():
    read_end, write_end = os.pipe()
    with os.fdopen(write_end, "wb", buffering=1 << 24) as writer, Watched(trace=writer) as session:
        session.start(level(), SOLO)
        with os.fdopen(read_end, "rb") as reader:
            assert json.loads(reader.readline())["epoch"] == 1
        assert session.play(20).snapshot.epoch == 1
