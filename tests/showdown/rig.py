"""Small arenas, and rounds in them."""

from hostd.sim import saved
from hostd.sim.bodies import Motion
from hostd.sim.toys.showdown.referee import START
from hostd.sim.world import World
from protocol.control import Bout
from tests.hostd.rig import box, play
from tests.sample_levels import level, point, rect

FLOOR = 1000
SPAWNS = [200, 400, 600, 800]
GOAL = 2750 + 970j
SPOTS = [1400, 1700, 2000]


def arena(kind="race", **changes):
    """A floor, with the spawns at one end and the goal at the other."""
    flood = {"kind": "tide", "id": "flood", "from": point(0, 1400), "to": point(0, 0), "speed": 100}
    handles = [{"kind": "handle", "id": f"at {x}", "at": point(x, FLOOR)} for x in SPOTS]
    defaults = {
        "arena": kind,
        "parSeconds": 45,
        "bounds": {"x": 0, "y": 0, "w": 3000, "h": 1400},
        "geometry": [box(0, FLOOR, 3000, 80)],
        "spawn": [point(x, FLOOR - 26) for x in SPAWNS],
        "goal": {"shape": rect(2700, FLOOR - 120, 150, 120), "requires": "any"},
        "checkpoints": [],
        "objectives": [],
        "hazards": [flood] if kind == "survive" else [],
        "props": handles if kind == "handle" else [],
    }
    return level(**defaults | changes)


def counting(level, players=2, **terms):
    world = World(level)
    world.referee.brief(Bout(**terms))
    for seat in range(players):
        world.join(seat)
    return world


def started(level, players=2, **terms):
    play(world := counting(level, players, **terms), START)
    return world


def put(world, seat, at):
    character = world.party.living[seat]
    for body, offset in zip(character.bodies, (0, -30, 30), strict=True):
        body.place(Motion(at + offset))


def winners(world):
    """None while the round goes on."""
    tally = world.progress.tally
    return None if tally.cleared_at is None else tally.cleared_by


def handed_over(world):
    state = saved.decode(saved.encode(saved.save(world)), saved.SavedWorld)
    return saved.load(World(world.level), state)
