"""What there is to earn, and how. It all follows from progress, so none of it is stored."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from client.profiles.career import OBJECTIVES_A_LEVEL, Career, campaign
from client.words import N_, _
from levels import stock, worlds

STICKER, ACHIEVEMENT = "sticker", "achievement"


class Reward(NamedTuple):
    kind: str  # one of an outfit's slots, or STICKER or ACHIEVEMENT
    id: str


class Feat(NamedTuple):
    wording: str  # with {count} and {world}
    measure: Callable[[Career], int]
    target: int
    world: int = 0

    @property
    def text(self) -> str:
        key = f"bums.world.{self.world}.name" if self.world else ""
        return _(self.wording).format(count=self.target, world=_(key))

    def so_far(self, career: Career) -> int:
        return min(self.target, self.measure(career))

    def done(self, career: Career) -> bool:
        return self.measure(career) >= self.target


class Achievement(NamedTuple):
    name: str
    tier: str
    coins: int
    feat: Feat


def _world(world: int) -> Feat:
    wording = N_("Clear {count} levels of {world}")
    return Feat(wording, partial(Career.cleared, world=world), worlds.CLEARS_TO_OPEN, world)


def _mastery(world: int) -> Feat:
    every = OBJECTIVES_A_LEVEL * len(worlds.ids_in(world))
    wording = N_("Win every objective in {world}")
    return Feat(wording, partial(Career.objectives, world=world), every, world)


def _parcel(world: int, parcel: str) -> Feat:
    return Feat(N_("Find a parcel in {world}"), lambda it: int(parcel in it.parcels), 1, world)


def _everything(career: Career) -> int:
    return career.cleared() + career.objectives() + len(career.parcels)


_levels = partial(Feat, N_("Clear {count} levels"), Career.cleared)
_parcels = partial(Feat, N_("Find {count} parcels"), lambda it: len(it.parcels))
_wins = partial(Feat, N_("Win {count} Showdown matches"), lambda it: it.totals.wins)

AT_FIRST = "head/biro head/eraser head/sharpener hat/none gloves/mitten ink/seat"
AT_FIRST += " ink/red ink/blue ink/green ink/orange"
WORLD_HEADS = "staple teacup balloon helm shuriken snowball helmet speaker"
WORLD_HATS = (
    "hat/souwester hat/snorkel hat/paper-boat head/paper-plane",
    "hat/colander hat/saucepan hat/cupcake",
    "hat/clown-wig hat/jester hat/feather-plume",
    "hat/viking hat/wizard hat/portcullis",
    "hat/topknot hat/lily-pad hat/noodle-bowl",
    "hat/antlers hat/earmuffs hat/icicles",
    "hat/satellite hat/bandage hat/planet-ring",
    "hat/mohawk hat/glitter-ball hat/lampshade",
)
# Every parcel holds its sticker, and these have something to wear as well.
IN_PARCELS = {
    "sailor-hat": "hat/sailor-hat",
    "crab": "gloves/claw",
    "bottle": "ink/invisible",
    "chef-hat": "hat/chef-hat",
    "fried-egg": "gloves/oven-mitt",
    "ketchup": "ink/correction",
    "sushi": "gloves/rubber",
    "top-hat": "hat/top-hat",
    "popcorn": "gloves/foam-finger",
    "balloon": "ink/crayon",
    "shield": "gloves/gauntlet",
    "sword": "ink/pencil",
    "ninja": "hat/headband",
    "shuriken": "gloves/tabi",
    "bobble-hat": "hat/bobble-hat",
    "snowman": "gloves/ski",
    "rocket": "gloves/space",
    "alien": "gloves/sock-puppet",
    "comet": "hat/sticky-note",
    "headphones": "hat/headphones",
    "highlighter": "ink/highlighter",
    "glitter-ball": "hat/party-hat",
}

# Their ids are for good.
ACHIEVEMENTS = {
    "first-clear": Achievement(
        N_("Get a Grip"), "bronze", 10, Feat(N_("Clear a level"), Career.cleared, 1)
    ),
    "world-1": Achievement(N_("Dockhand"), "bronze", 20, _world(1)),
    "levels-25": Achievement(N_("Handy"), "silver", 50, _levels(25)),
    "levels-72": Achievement(N_("All Hands"), "gold", 150, _levels(72)),
    "objectives-100": Achievement(
        N_("Completionist-ish"),
        "silver",
        60,
        Feat(N_("Win {count} objectives"), Career.objectives, 100),
    ),
    "parcels-40": Achievement(N_("Unwrapped"), "gold", 120, _parcels(40)),
    "flawless-10": Achievement(
        N_("Unsplattered"),
        "silver",
        60,
        Feat(
            N_("Clear {count} levels with no splat"),
            lambda it: sum(level.flawless for level in it.levels.values()),
            10,
        ),
    ),
    "chain-4": Achievement(
        N_("Human Rope"),
        "bronze",
        20,
        Feat(N_("Be in a chain of four"), lambda it: it.totals.chains, 1),
    ),
    "showdown-first": Achievement(
        N_("Et Tu"), "bronze", 20, _wins(1)._replace(wording=N_("Win a Showdown match"))
    ),
    "showdown-25": Achievement(N_("Nemesis"), "gold", 120, _wins(25)),
    "cat": Achievement(
        N_("Bad Cat"),
        "bronze",
        10,
        Feat(N_("Be helped out by Inkblot"), lambda it: it.totals.rescues, 1),
    ),
    "deaths-500": Achievement(
        N_("Splat Artist"),
        "silver",
        40,
        Feat(N_("Splat {count} times"), lambda it: it.totals.deaths, 500),
    ),
}


def _table() -> Iterator[tuple[Feat, str]]:
    yield Feat(N_("Yours from the start"), lambda it: 0, 0), AT_FIRST
    for world, head, hats in zip(worlds.WORLDS, WORLD_HEADS.split(), WORLD_HATS, strict=True):
        yield _world(world), f"head/{head}"
        yield _mastery(world), hats
        for parcel in stock.PARCELS_BY_WORLD[world]:
            yield _parcel(world, parcel), f"{STICKER}/{parcel} {IN_PARCELS.get(parcel, '')}"
    yield _levels(10), "hat/traffic-cone"
    yield _levels(25), "gloves/bubble-wrap"
    yield _levels(50), "ink/gel"
    yield _levels(72), "hat/halo"
    yield Feat(N_("Strike {count} poses"), lambda it: len(it.progress.poses), 20), "head/lightbulb"
    yield Feat(N_("Serve {count} recipes"), lambda it: len(it.progress.recipes), 12), "head/whisk"
    yield _parcels(30), "head/inkpot"
    whole = (1 + OBJECTIVES_A_LEVEL) * len(campaign()) + len(stock.PARCELS)
    yield Feat(N_("Every level, objective and parcel"), _everything, whole), "head/inkblot ink/gold"
    yield Feat(N_("Play a Showdown match"), lambda it: it.totals.matches, 1), "gloves/boxing"
    yield _wins(25), "hat/bent-crown"
    for id_, achievement in ACHIEVEMENTS.items():
        yield achievement.feat, f"{ACHIEVEMENT}/{id_}"


@cache
def feats() -> dict[Reward, Feat]:
    """What earns each."""
    return {Reward(*it.split("/")): feat for feat, rewards in _table() for it in rewards.split()}


def earned(career: Career) -> list[Reward]:
    return [reward for reward, feat in feats().items() if feat.done(career)]


def coins(career: Career) -> int:
    return sum(it.coins for it in ACHIEVEMENTS.values() if it.feat.done(career))
