"""A plan may name only what its level has."""

import pytest

from levels import loader
from levels.faults import LevelError
from tests.sample_levels import level, point

PROPS = [
    {"kind": "rope", "id": "vine", "at": point(900, 300), "segments": 5},
    {"kind": "parcel", "id": "box", "at": point(700, 900), "parcelId": "crab"},
    {"kind": "poseOutline", "id": "x", "at": point(99, 900), "poseId": "pyramid", "tolerance": 40},
]


def plan(*steps, **changes):
    return {"id": "solo", "players": 1, "steps": list(steps)} | changes


@pytest.mark.parametrize(
    ("plans", "expected"),
    [
        ([plan(), plan()], "[1].id: error: the id 'solo' repeats $.plans[0].id"),
        ([plan(players=4)], "[0].players: error: the level is for 1 to 3 players"),
        ([plan(proves=["a", "box"])], "proves[1]: error: 'box' is neither"),
        ([plan({"kind": "take", "id": "egg"})], "steps[0].id: error: no prop or hazard has"),
        ([plan({"kind": "work", "id": "vine"})], "'vine' is a rope, and work is for lever"),
        ([plan({"kind": "use", "seats": [1]})], "names seat 1, and the plan's last is 0"),
        ([plan({"kind": "use", "seats": [0, 0]})], "names a seat twice"),
        ([plan({"kind": "hold"})], "needs an id or an at"),
        ([plan({"kind": "link"})], "needs two seats"),
        ([plan({"kind": "wait", "signal": "go"})], "nothing fires the signal 'go'"),
        ([plan({"kind": "photograph", "id": "a"})], "no snapshot objective"),
        ([plan({"kind": "photograph", "id": "c"})], "has no camera"),
        ([plan({"kind": "strike", "id": "x"}, players=2)], "needs 3 seats, not 2"),
    ],
)
def test_each_fault_is_named(plans, expected):
    with pytest.raises(LevelError) as caught:
        level(props=PROPS, plans=plans, maxPlayers=3)
    assert len(caught.value.faults) == 1
    assert expected in str(caught.value)


def test_a_sound_plan_loads_and_is_not_sent_to_guests():
    steps = {"kind": "hold", "id": "vine"}, {"kind": "take", "id": "box"}
    planned = level(props=PROPS, plans=[plan(*steps, proves=["a", "crab"])])
    assert planned.plans
    assert loader.unpack(loader.pack(planned)) == level(props=PROPS)
