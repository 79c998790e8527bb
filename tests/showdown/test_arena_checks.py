"""What `check` says of an arena."""

import pytest

from levels import checks
from levels.faults import LevelError
from tests.sample_levels import level, point
from tests.showdown.rig import arena

HANDLE = {"kind": "handle", "id": "a", "at": point(900, 1000)}


def tide(start, end, speed=40):
    ends = {"from": point(*start), "to": point(*end)}
    return {"kind": "tide", "id": str(start), "speed": speed, **ends}


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: level(objectives=[]), "a level needs three"),
        (lambda: level(props=[HANDLE]), "a handle needs"),
        (lambda: arena(objectives=[{"kind": "clock", "id": "a"}]), "an arena has none"),
        (lambda: arena(plans=[{"id": "a", "players": 1}]), "proved from each spawn"),
        (lambda: arena(spawn=[point(200, 970)]), "one for each of its 4 players"),
        (lambda: arena("handle", props=[]), "needs a handle"),
        (lambda: arena("survive", bounds={"x": 0, "y": 0, "w": 4000, "h": 1400}), "one screen"),
    ],
)
def test_an_error_names_its_cause(make, fault):
    with pytest.raises(LevelError, match=fault):
        make()


@pytest.mark.parametrize(
    ("tides", "covered"),
    [
        ([tide((0, 1400), (0, 0))], True),
        ([tide((0, 1400), (0, 100))], False),
        ([tide((0, 1400), (0, 0), speed=19)], False),
        ([tide((0, 0), (1500, 0)), tide((3000, 0), (1500, 0))], True),
        ([tide((0, 0), (1400, 0)), tide((3000, 0), (1500, 0))], False),
    ],
)
def test_the_tides_must_cover_a_survive_arena_in_time(tides, covered):
    found = checks.warnings(arena("survive", hazards=tides, parSeconds=75))
    assert any("no tide reaches" in it.cause for it in found) != covered
