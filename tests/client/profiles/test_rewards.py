"""The table of what earns what."""

from msgspec.structs import replace

from client.profiles import rewards
from client.profiles.career import Career
from client.profiles.rewards import ACHIEVEMENT, STICKER, Reward
from levels import loader, schema, stock
from levels.poses import MIRRORED
from protocol.outfits import PLAIN, SLOTS
from protocol.progress import Clear, Counts, Progress


def cleared(*ids, objectives="", players=1):
    return Progress(
        clears=tuple(
            Clear(it, "key", players, 1, 1, frozenset(objectives), False, True) for it in ids
        )
    )


def gained(progress):
    return set(rewards.earned(Career(progress))) - set(rewards.earned(Career(Progress())))


def test_everything_has_a_feat_and_every_feat_gives_something_that_exists():
    things = {Reward(slot, id_) for slot, ids in SLOTS.items() for id_ in ids}
    things |= {Reward(STICKER, it) for it in stock.PARCELS}
    things |= {Reward(ACHIEVEMENT, it) for it in rewards.ACHIEVEMENTS}
    given = [Reward(*it.split("/")) for _, some in rewards._table() for it in some.split()]
    assert sorted(given) == sorted(things)
    assert all(some.split() for _, some in rewards._table())
    assert all(
        "{" not in feat.text and "bums." not in feat.text for feat in rewards.feats().values()
    )


def test_the_campaign_and_its_counters_earn_it_all():
    objectives = [it for id_ in loader.shipped_ids() for it in loader.load(id_).objectives]
    whole = replace(
        cleared(*loader.shipped_ids(), objectives="abc"),
        parcels=stock.PARCELS,
        poses=frozenset(
            it.pose_id.removesuffix(MIRRORED) for it in objectives if isinstance(it, schema.Pose)
        ),
        recipes=frozenset(it.recipe_id for it in objectives if isinstance(it, schema.Recipe)),
    ).counted("here", Counts(deaths=500, chains=1, rescues=1, matches=25, wins=25))
    assert set(rewards.earned(Career(whole))) == set(rewards.feats())
    assert (len(rewards.ACHIEVEMENTS), rewards.coins(Career(whole))) == (12, 680)
    short = replace(whole, parcels=whole.parcels - {"carrot"})
    assert gained(whole) - gained(short) == {
        *(Reward("head", "inkblot"), Reward("ink", "gold")),
        *(Reward(STICKER, "carrot"), Reward(ACHIEVEMENT, "parcels-40")),
    }


def test_a_newcomer_has_three_heads_and_what_they_are_wearing():
    first = rewards.earned(Career(Progress()))
    assert sum(it.kind == "head" for it in first) == 3
    assert {Reward(slot, getattr(PLAIN, slot)) for slot in SLOTS} <= set(first)


def test_a_lone_player_earns_a_worlds_head_and_no_level_counts_twice():
    six = [f"w1-0{it}" for it in range(1, 7)]
    again = cleared(*six, "", "daily-2027-01-01").merged(cleared(*six, players=2))
    assert gained(again) == {Reward(ACHIEVEMENT, "first-clear")}
    assert gained(cleared(*six, "w1-09")) - gained(again) == {
        Reward("head", "staple"),
        Reward(ACHIEVEMENT, "world-1"),
    }
