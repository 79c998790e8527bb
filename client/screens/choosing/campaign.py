"""The shipped levels and their worlds, as menus know them."""

from functools import cache

from client.words import _
from levels import loader
from levels.schema import Level

shipped = cache(loader.load)


def first_level() -> Level:
    return shipped(loader.shipped_ids()[0])


def world_name(world: int) -> str:
    key = f"bums.world.{world}.name"
    return _(key)
