"""Random play among every kind of toy at once."""

import random

import pytest
from msgspec.structs import replace

from client.session.vetting import Vet
from hostd.sim import saved, tuning, view
from hostd.sim.bodies import HOLDS
from hostd.sim.physics import probe
from hostd.sim.world import World
from levels.toys import KINDS
from protocol import wire
from protocol.assists import Assists
from protocol.vocabulary import HEAD_RADIUS, REACH, TICK_RATE, Button, EventKind
from tests.hostd.rig import Masher, box, build, play
from tests.sample_levels import point
from tests.toys.jumble import HALF_WIDTH, HEIGHT, PROPS, arena_jumble, jumble

SPAWNS = [(0, -30), (-500, -30), (690, -70), (-760, -160), (700, -500), (-860, -400)]
FIELDS = {"fan", "wind", "magnet", "zeroG"}


class Fiddler(Masher):
    """Presses Use and Drop far more often than a masher does."""

    def __init__(self, seed):
        super().__init__(seed, buttons=True)
        self._dice = random.Random(seed)

    def __call__(self):
        intent = super().__call__()
        odds = {Button.USE: 0.05, Button.DROP: 0.005}
        extra = {button for button, chance in odds.items() if self._dice.random() < chance}
        return intent._replace(buttons=intent.buttons | extra)


def party(level, seed):
    world = World(level)
    for seat in range(4):
        world.join(seat, Assists(extra_checkpoints=seat == 1, sticky_grip=seat == 2, cat_after=3))
    return world, [Fiddler(4 * seed + seat) for seat in range(4)]


def packed(world):
    return saved.encode(saved.save(world))


def test_the_jumbles_have_every_kind():
    toys = (toy for level in (jumble(), arena_jumble()) for toy in World(level).layout.toys)
    assert {toy.kind for toy in toys} == set(KINDS)


@pytest.mark.parametrize(
    ("make", "seed"), [*((jumble, seed) for seed in range(len(SPAWNS))), (arena_jumble, 0)]
)
def test_nothing_explodes_or_escapes_through_deaths_statues_and_new_hosts(make, seed):
    level, dice = make(SPAWNS[seed % len(SPAWNS)]), random.Random(seed)
    world, players = party(level, seed)
    vet = Vet(world.layout, level)
    for tick in range(25 * TICK_RATE):
        events = play(world, 1, *(player() for player in players))
        assert all(map(vet.event, events))
        for character in world.party.living.values():
            head = character.head.at
            assert abs(head.real) < HALF_WIDTH + 60 or not character.tangible
            assert -HEIGHT - 60 < head.imag < 60 or not character.tangible
            assert all(abs(arm.hand.at - head) < 3 * REACH for arm in character.arms)
        if tick % 10 == 0:
            snapshot = view.snapshot(world, 1, tick, 0, {}, False)
            assert vet.snapshot(wire.decode(wire.encode(snapshot)))
            assert all(level.bounds.holds(at) for at, _ in snapshot.moved.values())
            assert all(abs(body.velocity) < 2 * tuning.MAX_SPEED for body in world.physics.awake)
        if tick % 97 == 96:
            before = view.snapshot(world, 1, tick, 0, {}, False)
            world = saved.load(World(level), saved.decode(packed(world), saved.SavedWorld))
            assert wire.encode(view.snapshot(world, 1, tick, 0, {}, False)) == wire.encode(before)
        if tick % 131 == 130:
            world.set_frozen(3, dice.random() < 0.5)
        if tick % 419 == 418:
            world.leave(0)
            world.join(0)


@pytest.mark.parametrize("seed", range(3))
def test_a_player_who_touches_nothing_falls_as_a_stone_does(seed):
    level = jumble((500 * seed - 500, -800))
    still_air = [it for it in level.props if it.kind not in FIELDS]
    hazards = [it for it in level.hazards if it.kind not in FIELDS]
    world, players = party(replace(level, props=tuple(still_air), hazards=tuple(hazards)), seed)
    judged = 0
    for _ in range(20 * TICK_RATE):
        before = {it: momentum(it) for it in world.party.living.values() if is_alone(world, it)}
        events = play(world, 1, *(player() for player in players))
        for character, was in before.items():
            moved = any(
                event.kind >= EventKind.USE or event.seat == character.seat for event in events
            )
            if not moved and is_alone(world, character):
                gained = (momentum(character) - was) * TICK_RATE / tuning.BODY_MASS
                assert gained == pytest.approx(world.physics.gravity, abs=15)
                judged += 1
    assert judged > 30


def momentum(character):
    return sum(body.velocity * body.rigid.mass for body in character.bodies)


def is_alone(world, character):
    query = probe(HOLDS, character.seat + 1)
    held = character.linked or character.head.anchored or character.flying or not character.tangible
    near = (world.physics.nearest(body.at, HEAD_RADIUS + 16, query) for body in character.bodies)
    return not held and not any(near)


@pytest.mark.parametrize(
    "kinds", ["thruster", "paperweight thruster", "stretchInk lantern thruster"]
)
def test_no_handful_of_items_keeps_a_player_climbing_into_an_empty_sky(kinds):
    by_kind = {it["kind"]: it for it in PROPS}
    items = [by_kind[kind] | {"at": point(0, -30)} for kind in kinds.split()]
    world = build(box(-8000, 0, 16000, 100), props=items)
    world.join(0, Assists(no_fall_damage=True), at=-30j)
    fiddler, heights = Fiddler(0), []
    for _ in range(40 * TICK_RATE):
        intent = fiddler()
        play(world, 1, intent._replace(aims=(1j, 1j), buttons=intent.buttons & {Button.USE}))
        heights.append(-world.party.living[0].head.at.imag)
    assert 60 < max(heights) < 1500


def test_a_damaged_state_is_refused_or_plays_on():
    level = jumble()
    world, players = party(level, 1)
    for _ in range(5 * TICK_RATE):
        play(world, 1, *(player() for player in players))
    state, dice, outcomes = saved.save(world), random.Random(0), set()
    for _ in range(150):
        damaged = saved.decode(saved.encode(state), saved.SavedWorld)
        toy = dice.choice([it for it in damaged.toys.values() if len(it.memory) > 1])
        memory = bytearray(toy.memory)
        memory[dice.randrange(1, len(memory))] = dice.choice(
            (0, 1, 2, 3, 127, 0xC0, 0xC2, 0xC3, 0xFF)
        )
        toy.memory = bytes(memory)
        try:
            copy = saved.load(World(level), damaged)
        except saved.StateError:
            outcomes.add("refused")
        else:
            play(copy, 8, *(player() for player in players))
            wire.encode(view.snapshot(copy, 1, 0, 0, {}, False))
            saved.decode(packed(copy), saved.SavedWorld)
            outcomes.add("played")
    assert outcomes == {"refused", "played"}
