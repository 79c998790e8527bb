"""What this version of the game has, so that a level can be checked without loading any art."""

DOODLES = frozenset(
    {
        "anchor",
        "barrel",
        "bollard",
        "boot",
        "bunting",
        "buoy",
        "cat",
        "cloud",
        "cloud-grumpy",
        "crab",
        "fish",
        "fish-bones",
        "flock",
        "grass",
        "gull",
        "gull-flying",
        "gull-thief",
        "hook",
        "lamp-post",
        "lifebuoy",
        "lighthouse",
        "moon",
        "noughts-and-crosses",
        "octopus",
        "paper-boat",
        "sailing-boat",
        "seaweed",
        "shark-fin",
        "spiral",
        "star",
        "sum",
        "sun",
        "tugboat",
        "washing",
        "whale",
        "window",
    }
)
MUSIC = frozenset(f"w{world}" for world in range(1, 9))
POSES: frozenset[str] = frozenset()
PARCELS: frozenset[str] = frozenset()
