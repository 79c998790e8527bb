"""Counts how many fewer grabs at moving holds land and hold over a slow link than with no lag."""

from tests.hostd import laggy

TRIES = 200


def measure() -> list[tuple[str, float, float, str]]:
    """Each figure's name, value, target and unit."""
    return [
        (
            f"grabs lost to 150 ms and 2% loss, {name}",
            laggy.success(scene, laggy.DIRECT, TRIES) - laggy.success(scene, laggy.DISTANT, TRIES),
            5,
            "pts",
        )
        for name, scene in laggy.SCENES.items()
    ]
