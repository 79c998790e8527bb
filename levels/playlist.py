"""Which arena comes next in a match. The same seed and history always give the same one."""

from collections.abc import Collection, Sequence
from functools import cache
from random import Random

from levels import loader
from levels.schema import Level

shipped = cache(loader.load)


def next_arena(
    seed: int,
    played: Sequence[str],
    players: int,
    kinds: Sequence[str],
    own: Sequence[Level] = (),
    stale: Collection[str] = (),
) -> Level | None:
    """`played` has the ids of this match's arenas so far, and `stale` those of earlier matches.

    Each kind of round comes once before any comes again. The host's `own` arenas go ahead of the
    game's, and nothing is repeated while anything of its kind is left. None if nothing suits.
    """
    lap, place = divmod(len(played), len(kinds))
    kind = Random(f"{seed} lap {lap}").sample(sorted(kinds), len(kinds))[place]
    dice, ids = Random(seed), loader.arena_ids()
    entries: list[Level | str] = [*dice.sample(own, len(own)), *dice.sample(ids, len(ids))]
    last_played = {id_: at for at, id_ in enumerate(played)}

    def wear(entry: Level | str) -> tuple[int, bool]:
        if isinstance(entry, str):
            return last_played.get(entry, -1), entry in stale
        return last_played.get(entry.id, -1), False

    arenas = (shipped(it) if isinstance(it, str) else it for it in sorted(entries, key=wear))
    suited = (it for it in arenas if it.min_players <= players <= it.max_players)
    return next((it for it in suited if it.arena == kind), None)
