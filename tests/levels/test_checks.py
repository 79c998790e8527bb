"""Each rule beyond the schema says where it is broken, and why."""

import pytest

from levels import checks
from levels.faults import LevelError
from levels.schema import Palette
from protocol import vocabulary
from tests.levels.every_kind import everything, hazard, objectives, prop
from tests.sample_levels import level, point, rect, solid, yard

PALETTE = yard()["palette"]


def clean(**changes):
    """Unlike the yard, every objective here can be scored."""
    changes["props"] = [*changes.get("props", []), prop("relic")]
    return level(**{"objectives": objectives("clock", "flawless", "haul")} | changes)


def poly(*corners):
    return {"kind": "poly", "x": 0, "y": 0, "points": [point(*corner) for corner in corners]}


def spanning(kind, start, end):
    return hazard(kind, **{"from": point(*start), "to": point(*end)})


# Only the leg that closes the loop passes through it.
ROUND_THE_SPAWN = {"at": point(0, 960), "r": 30, "path": [point(200, 400), point(400, 960)]}
ERRORS = [
    ({"palette": PALETTE | {"ink": "#777"}}, "$.palette", "contrast of 3.75:1, under 7:1"),
    ({"palette": PALETTE | {"flashSafe": False}}, "$.palette.flashSafe", "must be true"),
    ({"goal": {"shape": rect(3100, 0, 9, 9), "requires": "any"}}, "$.goal.shape", "out of bounds"),
    ({"spawn": [point(9, 9), point(9, -9)]}, "$.spawn[1]", "out of bounds"),
    ({"minPlayers": 2}, "$.spawn", "has 1 of the 2 points"),
    ({"minPlayers": 2, "maxPlayers": 1, "spawn": [point(9, 9)] * 2}, "$.maxPlayers", "less than"),
    ({"props": [prop("crate", at=point(180, 940))]}, "$.props[0]", "'crate' overlaps spawn[0]"),
    ({"props": [prop("door", at=point(210, 940))]}, "$.props[0]", "'door' overlaps spawn[0]"),
    ({"props": [prop("rope"), prop("key", id="rope")]}, "$.props[1].id", "repeats $.props[0].id"),
    ({"hazards": [hazard("saw", id="relic")]}, "$.hazards[0].id", "repeats $.props[0].id"),
    ({"objectives": objectives("haul", "clock", "clock")}, "$.objectives[2].id", "repeats"),
    ({"props": [prop("rope", segments=120)]}, "$.props", "121 moving bodies"),
    ({"props": [prop("skiLift", chairs=120)]}, "$.props", "over the limit of 120"),
    ({"assistBeams": [poly((0, 0), (9, 9), (9, 0), (0, 9))]}, "$.assistBeams[0].points", "crosses"),
    ({"geometry": [solid(poly(*[(1, 1)] * 3))]}, "$.geometry[0].shape.points", "encloses nothing"),
    ({"props": [prop("platformMoving", beats=4)]}, "$.props[0].beats", "no bpm"),
    ({"hazards": [hazard("laser", beats=2)]}, "$.hazards[0].beats", "no bpm"),
]
WARNINGS = [
    ({"palette": PALETTE | {"contrastRatio": 8}}, "$.palette.contrastRatio", "gives 13.0"),
    ({"objectives": objectives("clock", "haul", "pose")}, "$.objectives[2]", "no poseOutline"),
    ({"objectives": objectives("clock", "haul", "recipe")}, "$.objectives[2]", "no plate"),
    ({"objectives": objectives("snapshot", "haul", "clock")}, "$.objectives[0]", "camera, no prop"),
    ({"props": [prop("door")]}, "$.props[0].signal", "nothing fires the signal 'both'"),
    ({"props": [prop("signalRelay"), prop("lever")]}, "$.props[0].inputs[1]", "'pressed'"),
    ({"music": "polka"}, "$.music", "no music 'polka'"),
    (
        {"decorations": [{"kind": "doodle", "at": point(0, 0), "sprite": "yeti"}]},
        "$.decorations[0].sprite",
        "no doodle 'yeti'",
    ),
    ({"props": [prop("poseOutline", poseId="dab")]}, "$.props[0].poseId", "no pose 'dab'"),
    ({"props": [prop("parcel", parcelId="fez")]}, "$.props[0].parcelId", "no parcel 'fez'"),
    ({"hazards": [hazard("laser", signal="off")]}, "$.hazards[0].signal", "nothing fires"),
    ({"parSeconds": 90}, "$.checkpoints", "67 s between checkpoints"),
    ({"props": [prop("platformMoving", speed=301)]}, "$.props[0].speed", "riders tear off"),
    ({"hazards": [hazard("laser", onMs=99, offMs=99)]}, "$.hazards[0]", "flashes more often"),
    ({"spawn": [point(200, 1040)]}, "$.spawn[0]", "is inside geometry[0]"),
    ({"checkpoints": [{"at": point(-5, 0)}]}, "$.checkpoints[0].at", "out of bounds"),
    (
        {"checkpoints": [{"at": point(1550, 620)}], "hazards": [hazard("spikes")]},
        "$.checkpoints[0].at",
        "is inside the spikes",
    ),
    ({"props": [prop("conveyor", speed=-301)]}, "$.props[0].speed", "riders tear off"),
    ({"props": [prop("skiLift", speed=301)]}, "$.props[0].speed", "riders tear off"),
    ({"hazards": [hazard("crusher", speed=721)]}, "$.hazards[0].speed", "no faster than 720"),
    ({"props": [prop("fan", pulseMs=699)]}, "$.props[0]", "flashes more often"),
    ({"hazards": [hazard("wind", periodMs=699)]}, "$.hazards[0]", "flashes more often"),
    ({"bpm": 120, "hazards": [hazard("laser", beats=1)]}, "$.hazards[0]", "flashes more often"),
    ({"props": [prop("relic", id="r", look="kale")]}, "$.props[0].look", "no ingredient 'kale'"),
    ({"props": [prop("plate", slots=[])]}, "$.props[0].slots", "from 1 to 8 slots"),
    ({"props": [prop("plate", slots=["pearl"] * 9)]}, "$.props[0].slots", "from 1 to 8 slots"),
    ({"props": [prop("plate", slots=["pearl", "ham"])]}, "$.props[0].slots", "no relic 'ham'"),
    ({"hazards": [spanning("tide", (0, 0), (0, 0))]}, "$.hazards[0].to", "faces nowhere"),
    (
        {"hazards": [spanning("tide", (300, 0), (900, 0))]},
        "$.hazards[0].from",
        "a spawn lies behind",
    ),
    ({"hazards": [spanning("laser", (215, 0), (215, 999))]}, "$.spawn[0]", "is inside the laser"),
    ({"hazards": [hazard("heat", shape=rect(0, 900, 400, 99))]}, "$.spawn[0]", "inside the heat"),
    ({"hazards": [hazard("saw", **ROUND_THE_SPAWN, loop=True)]}, "$.spawn[0]", "inside the saw"),
]
# Each is just on the right side of a warning above.
NEAR_MISSES = [
    {"props": [prop("skiLift", speed=300), prop("fan", pulseMs=700)]},
    {"props": [prop("relic", id="r", look="tofu"), prop("plate", slots=["pearl"] * 8)]},
    {"hazards": [hazard("crusher", speed=720), hazard("wind", periodMs=700)]},
    {"bpm": 120, "hazards": [hazard("laser", beats=2)]},
    {"hazards": [spanning("tide", (100, 0), (900, 0)), spanning("laser", (225, 0), (225, 999))]},
    {"hazards": [hazard("saw", **ROUND_THE_SPAWN)]},
]


@pytest.mark.parametrize(("changes", "where", "cause"), ERRORS)
def test_an_error_stops_the_level_from_loading(changes, where, cause):
    with pytest.raises(LevelError) as caught:
        clean(**changes)
    [line] = str(caught.value).splitlines()
    assert line.startswith(f"yard: {where}: error: ")
    assert cause in line


@pytest.mark.parametrize(("changes", "where", "cause"), WARNINGS)
def test_a_level_with_a_warning_loads(changes, where, cause):
    lines = [fault.describe("yard") for fault in checks.warnings(clean(**changes))]
    assert any(line.startswith(f"yard: {where}: warning: ") and cause in line for line in lines)


@pytest.mark.parametrize("changes", NEAR_MISSES)
def test_a_near_miss_is_not_warned_of(changes):
    assert checks.warnings(clean(**changes)) == []


def test_a_sound_level_has_no_warnings():
    assert checks.warnings(clean(props=[prop("rope", segments=119)])) == []


def test_a_haul_needs_its_relic():
    [fault] = checks.warnings(level(objectives=objectives("clock", "flawless", "haul")))
    assert fault.cause == "nothing can score it: there is no relic 'pearl'"


def test_signals_and_objectives_that_are_provided_for_are_not_warned_of():
    causes = [fault.cause for fault in checks.warnings(level(**everything()))]
    assert not [cause for cause in causes if cause.startswith("nothing")]


def test_a_prop_that_is_not_solid_may_cover_a_spawn():
    assert clean(props=[prop("fan", at=point(180, 940))])


def test_every_error_is_reported_at_once():
    with pytest.raises(LevelError) as caught:
        clean(minPlayers=2, spawn=[point(-1, 0)], props=[prop("relic")])
    assert len(caught.value.faults) == 3


def test_black_on_white_has_the_greatest_contrast():
    assert checks.contrast(Palette("#fff", "#000000", "#f00", True, 21)) == pytest.approx(21)


def test_a_level_holds_as_many_bodies_as_a_snapshot():
    assert checks.MAX_BODIES == vocabulary.MAX_BODIES
