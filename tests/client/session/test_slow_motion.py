"""The picture follows a host that changes its speed, on a fake clock."""

from itertools import pairwise

import pytest

from client.session.timeline import Timeline
from levels.parts import Layout
from protocol.assists import SLOW_MOTION
from tests.client.session.snapshots import seat, snapshot
from tests.sample_levels import level


@pytest.mark.parametrize("hertz", [60, 144])
def test_every_frame_moves_as_far_as_the_last_into_slow_motion_and_out(hertz):
    timeline, tick, due, now = Timeline(Layout(level())), 0, 500.0, 500.004
    for number, speed in enumerate((1, SLOW_MOTION, 1)):
        timeline.set_speed(speed, now)
        starved, heads = timeline.starved_frames, []
        for _ in range(3 * hertz):
            while due <= now:
                timeline.add_snapshot(snapshot(tick, seat(complex(tick), 60)), due)
                tick, due = tick + 1, due + 1 / 60 / speed
            heads.append(timeline.moment(now).figures[0].head.real)
            now += 1 / hertz
        if number:
            strides = [(after - before) * hertz / 60 for before, after in pairwise(heads)]
            assert strides == pytest.approx([speed] * len(strides), rel=0.06)
            assert timeline.starved_frames - starved <= 1
