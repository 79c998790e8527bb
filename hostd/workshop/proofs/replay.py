"""Checks a playthrough, by playing each piece from its keyframe in a fresh world."""

from collections.abc import Callable, Sequence

from hostd.sim import saved
from hostd.sim.saved import SavedWorld, StateError
from hostd.sim.world import World
from hostd.workshop.proofs import fair_play, keyframes, seams
from hostd.workshop.proofs.fair_play import when
from hostd.workshop.proofs.playthrough import Keyframe, Playthrough
from hostd.workshop.proofs.tape import Tick, spawn, ticks_of
from levels.plans import Plan
from levels.playthroughs import envelope
from levels.playthroughs.envelope import PlaythroughError
from levels.schema import Level
from protocol.packets import Event
from protocol.vocabulary import Cause, EventKind

SPAWN_ROOM = 0.01  # of a seam's tolerances: the first keyframe has only been rounded

Watcher = Callable[[World, Tick, Sequence[Event]], object]


def verify(level: Level, plan: Plan, run: Playthrough, watch: Watcher = lambda *_: None) -> None:
    """Raises PlaythroughError, with when and what. `watch` sees the spawn, and then each tick."""
    if not run.label.by_hand:
        fair_play.check_keyboard(run.tape)
    if not run.keyframes:
        raise PlaythroughError("it is a recording, which `bumsrush-hostd adopt` has yet to check")
    if len(run.keyframes) > keyframes.most_keyframes(run.label.ticks):
        raise PlaythroughError("it has too many keyframes for its length")
    try:
        world = _play(level, run, watch)
    except StateError as error:
        raise PlaythroughError(f"a keyframe no longer fits: {error}") from None
    tally = world.progress.tally
    if tally.cleared_at != run.label.ticks or not tally.cleared_by:
        raise PlaythroughError(f"at {when(world.clock)}, it ends without a clear")
    if (won := fair_play.winnings(world)) != run.label.proves:
        raise PlaythroughError(f"it wins {list(won)}, and its label says {list(run.label.proves)}")
    fair_play.check_meets(plan, run.label.players, won)


def _play(level: Level, run: Playthrough, watch: Watcher) -> World:
    ticks, world = ticks_of(run.tape), spawn(level, run.tape)
    state = keyframes.opened(level, run.keyframes[0])
    if fault := seams.mismatch(world, 0, saved.save(world), state, SPAWN_ROOM):
        raise PlaythroughError(f"the first keyframe is not the spawn: {fault}")
    watch(world, Tick({}, {}), [])
    for keyframe in run.keyframes[1:]:
        start, state = state, keyframes.opened(level, keyframe)
        if not start.clock < state.clock <= min(start.clock + keyframes.LONGEST_PIECE, len(ticks)):
            raise PlaythroughError(f"after {when(start.clock)}, a keyframe's clock is out of step")
        world = saved.load(World(level), start)
        fault = _play_piece(world, ticks[start.clock : state.clock], state, watch)
        if fault := fault or _seam_fault(world, start.clock, state, keyframe):
            raise PlaythroughError(f"at {when(world.clock)}, {fault}")
    return world


def _play_piece(world: World, ticks: Sequence[Tick], end: SavedWorld, watch: Watcher) -> str | None:
    for tick in ticks:
        events = world.step(*tick)
        watch(world, tick, events)
        fair_play.check_unaided(world)
        if world.progress.tally.deaths > end.tally.deaths:
            for death in (event for event in events if event.kind is EventKind.DEATH):
                place = seams.point(complex(death.x, death.y))
                return f"seat {death.seat} dies at {place}: {Cause(death.detail).name.lower()}"
    return None


def _seam_fault(world: World, since: int, kept: SavedWorld, keyframe: Keyframe) -> str | None:
    played = saved.save(world)
    if fault := seams.mismatch(world, since, played, kept):
        return fault
    if len(keyframe.landing) != len(kept.living):
        raise envelope.damaged()
    if (error := keyframes.landing_error(played, kept, keyframe)) > keyframes.LANDING:
        return f"a head ends {error:.2f} px from where it did: a rule or a surface has changed"
    return None
