"""A trace may hold many runs, one after another."""

from client.render.stage import Stage
from client.shot import _path
from client.trace_file import TracedSeat, TracedState
from tests.sample_levels import level


def test_no_line_or_splat_joins_the_end_of_one_run_to_the_start_of_the_next():
    run = [TracedState(clock, [TracedSeat(0, (200 + 50 * clock, 900))]) for clock in range(9)]
    stage = Stage(level())
    assert len(_path(stage, 0, run + run)) == 2 * len(_path(stage, 0, run)) > 0
    assert not stage.effects.splats
