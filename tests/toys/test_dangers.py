"""The rules of lasers, saws, crushers and heat."""

import itertools

import pytest

from client.render.colours import Pens
from client.render.scene import Scene
from client.render.toys.dangers import PICTURES
from client.render.toys.picture import Easel, Sight
from hostd.sim import tuning
from hostd.sim.bodies import Motion
from hostd.sim.toys.dangers.laser import WARM_UP_TICKS
from levels.parts import Layout
from levels.patrols import MAX_CRUSHER_SPEED, crusher_route, saw_route
from protocol.packets import Mark
from protocol.vocabulary import TICK_RATE, Cause, EventKind, Mode
from tests.hostd.rig import DOWN, box, build, of_kind, open_level, place, play, stick
from tests.sample_levels import point, rect
from tests.toys.exhibits.dangers import crusher, heat, laser, saw

FLOOR = box(-2000, 26, 4000, 16)  # a head rests on it at y=0
TEMPO = {"bpm": 120, "beatOffsetMs": 250}  # beats fall on ticks 15, 45, 75 and so on
ACROSS = (0, -300), (0, 300)


def deaths(world, ticks, *intents):
    return [event.detail for event in of_kind(play(world, ticks, *intents), EventKind.DEATH)]


def dies_in_tick(world, clock, at=0j):
    world.clock = clock - 1
    place(world, at)
    died = bool(deaths(world, 1))
    world.leave(0)
    return died


def weightless(*hazards, **changes):
    world = build(hazards=list(hazards), **changes)
    world.physics.set_gravity(0j)
    return world


THIN = [laser(*ACROSS), saw((0, 0), 1), heat(rect(0, -300, 1, 600), 0)]
each_thin = pytest.mark.parametrize("danger", THIN, ids=lambda it: it["kind"])


@each_thin
def test_the_fastest_head_cannot_skip_through(danger):
    for start in range(-140, -100, 5):
        world = weightless(danger)
        place(world, start, velocity=tuning.MAX_SPEED)
        assert deaths(world, 8) == [Cause[danger["kind"].upper()]]


@each_thin
def test_a_graze_is_forgiven_and_hands_come_to_no_harm(danger):
    world = weightless(danger)
    place(world, -22, hands=(22, 50))
    assert not deaths(world, 10)


@each_thin
@pytest.mark.parametrize("spared", ["frozen", "flying", "intangible"])
def test_it_spares_whoever_cannot_be_hurt(danger, spared):
    world = weightless(danger)
    character = place(world, 0)
    world.set_frozen(0, spared == "frozen")
    character.flying = spared == "flying"
    world.grips.set_tangible(character, spared != "intangible", 0)
    world.cast.strike(1)
    world.party.suffer(set(), 1)
    assert world.party.living
    assert not world.stage.marks


def test_a_head_may_pass_the_end_of_a_beam():
    world = weightless(laser(*ACROSS))
    place(world, -100 + 323j, velocity=1500)
    assert not deaths(world, 10)


def test_the_fastest_saw_cannot_skip_over_a_head():
    for x in range(0, 160, 40):
        world = weightless(saw((-4000, 0), 5, (4000, 0), speed=10_000))
        place(world, x)
        assert deaths(world, 50) == [Cause.SAW]


@pytest.mark.parametrize(
    ("timing", "lit"),
    [
        ({"on_ms": 500, "off_ms": 1000}, range(30)),
        ({"on_ms": 500, "off_ms": 1000, "phaseMs": 250}, range(15, 45)),
        ({"on_ms": 1, "off_ms": 2, "beats": 3}, range(15, 45)),
        ({"on_ms": 1, "off_ms": 2, "beats": 3, "phase": 0.5}, range(60, 90)),
        ({"on_ms": 0, "off_ms": 500}, ()),
    ],
)
def test_a_laser_keeps_time_by_the_tick(timing, lit):
    world, an_hour = weightless(laser(*ACROSS, **timing), **TEMPO), 3600 * TICK_RATE
    assert [tick for tick in range(90) if dies_in_tick(world, an_hour + tick)] == list(lit)


def test_a_saw_reaches_each_end_on_the_beat():
    hazard = saw((0, 0), 10, (900, 0), speed=50, beats=4)
    level = open_level(hazards=[hazard], **TEMPO)
    route = saw_route(level.hazards[0], level)
    assert [route.at(tick / TICK_RATE) for tick in (15, 75, 135)] == pytest.approx([0, 900, 0])
    world = weightless(hazard, **TEMPO)
    assert [dies_in_tick(world, tick, 900) for tick in (15, 75, 135)] == [False, True, False]


def test_a_signal_gives_a_warning_before_the_beam_and_stops_it_at_once():
    world = weightless(laser(*ACROSS, signal="alarm"))
    place(world, 0)
    assert not deaths(world, 60)
    for ticks, died in ((WARM_UP_TICKS - 1, []), (WARM_UP_TICKS, [Cause.LASER])):
        world.stage.signals.fire("alarm", 9, True)
        assert deaths(world, ticks) == died
        assert world.stage.marks[0].mode == (Mode.ON if died else Mode.WARNING)
        world.stage.signals.fire("alarm", 9, False)
        assert not deaths(world, 1)
        assert not world.stage.marks


class Tracing(list):
    def put(self, *placed, **more):
        self.append((placed, more))


def frames_of(hazard, ticks):
    layout = Layout(open_level(hazards=[hazard]))
    picture = PICTURES[hazard["kind"]](layout.toys[0], Easel(layout, 0, Pens(), [], 1.0))
    for tick in ticks:
        scene, canvas = Scene([], [], {}, tick / TICK_RATE), Tracing()
        picture.under(canvas, Sight([], Mark(0), scene, picture.box, 0.0))
        yield canvas


def test_a_laser_that_cycles_too_fast_is_drawn_steady():
    (always,) = frames_of(laser(*ACROSS), [0])
    assert all(frame == always for frame in frames_of(laser(*ACROSS, 100, 100), range(30)))
    assert any(frame != always for frame in frames_of(laser(*ACROSS, 350, 350), range(30)))


def test_a_laser_is_seen_to_charge_before_it_fires():
    resting, still_resting, charging = frames_of(laser(*ACROSS, 500, 1500), [40, 70, 100])
    assert resting == still_resting != charging


@pytest.mark.parametrize("speed", [60, 300, 550, 10_000])
@pytest.mark.parametrize("thickness", [16, 120])
def test_a_crusher_kills_rather_than_push_a_head_through_a_floor(speed, thickness):
    for drop in (40, 55, 70) if speed < 300 else (90, 333, 700, 710):
        press = crusher(rect(-100, -drop - thickness, 200, thickness), (-100, 600), speed)
        world = build(FLOOR, hazards=[press])
        place(world, 0)
        events = (event for _ in range(200) for event in world.step({}))
        death = next(event for event in events if event.kind is EventKind.DEATH)
        assert death.detail == Cause.CRUSHED
        assert death.y < 26 + 16 / 2  # past the floor's middle, it would come out underneath


def test_a_crusher_shoves_and_carries_a_head_that_it_does_not_pin():
    world = build(FLOOR, hazards=[crusher(rect(-200, -80, 100, 104), (200, -80), 400)])
    shoved, rider = place(world, 0), place(world, -150 - 106j, seat=1)
    assert not deaths(world, 60)
    assert shoved.head.at.real > 200
    assert rider.head.at.real > -100


def test_a_crusher_cannot_be_held():
    world = build(hazards=[crusher(rect(-100, 26, 200, 100), (-100, 26), 100)])
    character = place(world, 0)
    play(world, 40, stick(DOWN, True, True))
    assert world.gripping(0) == (False, False)
    assert abs(character.head.at) < 5


@pytest.mark.parametrize(
    "shape",
    [
        rect(10, 20, 80, 80, angle=0.5),
        {"kind": "circle", "x": 10, "y": 20, "r": 40},
        {"kind": "poly", "x": 10, "y": 20, "points": [point(0, 0), point(80, 0), point(0, 80)]},
        {"kind": "chain", "points": [point(10, 20), point(90, 20)], "thickness": 30},
    ],
    ids=lambda it: it["kind"],
)
def test_a_crushers_anchor_reaches_its_path_on_the_beat(shape):
    world = build(hazards=[crusher(shape, (10, 320), 0, beats=4)], **TEMPO)
    body = world.cast.toys[0].bodies[0]
    for ticks, moved in ((15, 0), (60, 300j), (60, 0)):
        play(world, ticks)
        assert body.at == pytest.approx(moved, abs=0.01)


def test_a_crusher_with_too_few_beats_takes_a_multiple_of_them():
    level = open_level(hazards=[crusher(rect(0, 0, 80, 80), (0, 900), 0, beats=1)], **TEMPO)
    route = crusher_route(level.hazards[0], level)
    places = [route.at(tick / TICK_RATE) for tick in range(300)]
    stride = max(abs(b - a) for a, b in itertools.pairwise(places))
    assert 0 < round(stride * TICK_RATE) <= MAX_CRUSHER_SPEED
    assert route.cycle.seconds % 0.5 == 0
    assert route.at(0.25) == 0


def test_heat_kills_after_its_grace_and_each_seat_has_its_own():
    world = weightless(heat(rect(-200, -50, 400, 100), 1000))
    place(world, -100)
    assert not deaths(world, 30)
    place(world, 100, seat=2)
    assert not deaths(world, 29)
    assert world.stage.marks[0] == (0, Mode.WARNING, 0b101, pytest.approx(59 / 60))
    assert deaths(world, 1) == [Cause.HEAT]
    assert world.stage.marks[0] == (0, Mode.WARNING, 0b100, pytest.approx(30 / 60))
    world.leave(2)
    assert not world.stage.marks


@pytest.mark.parametrize(
    ("rest", "mode", "died"), [(10, Mode.RECOVERING, True), (110, None, False)]
)
def test_a_head_cools_off_slowly(rest, mode, died):
    world = weightless(heat(rect(-50, -50, 100, 100), 1000))
    character = place(world, 0)

    def go(to, ticks):
        for body in character.bodies:
            body.place(Motion(to))
        return deaths(world, ticks)

    assert not go(0j, 50)
    assert not go(300j, rest)
    assert getattr(world.stage.marks.get(0), "mode", None) == mode
    assert bool(go(0j, 50)) == died
