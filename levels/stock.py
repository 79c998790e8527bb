"""What this version of the game has, so that a level can be checked without loading any art."""

from pathlib import Path

from levels import poses

# Each doodle's book in assets/drawings. A list of its names has the book's name.
DOODLES = {
    sprite: names.stem
    for names in sorted((Path(__file__).parent / "doodles").glob("*.txt"))
    for sprite in names.read_text(encoding="utf-8").split()
}
MUSIC = frozenset({*(f"w{world}" for world in range(1, 9)), "showdown"})
POSES = frozenset(poses.POSES)
PARCELS_BY_WORLD = {
    1: ("anchor", "sailor-hat", "bottle", "crab", "lifebuoy"),
    2: ("chef-hat", "fried-egg", "ketchup", "sushi", "carrot"),
    3: ("top-hat", "balloon", "popcorn", "big-top", "bow-tie"),
    4: ("crown", "shield", "sword", "turret", "goblet"),
    5: ("shuriken", "ninja", "paper-lantern", "folding-fan", "bonsai"),
    6: ("bobble-hat", "snowman", "snowflake", "cocoa", "summit"),
    7: ("rocket", "planet", "saucer", "alien", "comet"),
    8: ("headphones", "glitter-ball", "cassette", "shades", "highlighter"),
}
PARCELS = frozenset(parcel for world in PARCELS_BY_WORLD.values() for parcel in world)
