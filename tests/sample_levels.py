"""Small levels for tests, as the JSON that an author would write."""

from levels import loader


def point(x, y):
    return {"x": x, "y": y}


def rect(x, y, w, h, **more):
    return {"kind": "rect", "x": x, "y": y, "w": w, "h": h, **more}


def solid(shape, material="paper", **more):
    return {"shape": shape, "material": material, "render": "drawn", **more}


def yard(**changes):
    """A flat floor at y=1000, with the spawn at its left end and the goal at its right."""
    return {
        "version": 1,
        "id": "yard",
        "world": 1,
        "index": 1,
        "name": "Yard",
        "minPlayers": 1,
        "parSeconds": 30,
        "bounds": {"x": 0, "y": 0, "w": 3000, "h": 1400},
        "palette": {
            "paper": "#f4ead6",
            "ink": "#1e2430",
            "accent": "#2a7fbf",
            "flashSafe": True,
            "contrastRatio": 13.0,
        },
        "spawn": [point(200, 960)],
        "goal": {"shape": rect(2700, 880, 150, 120), "requires": "all"},
        "checkpoints": [],
        "geometry": [solid(rect(0, 1000, 3000, 80))],
        "props": [],
        "hazards": [],
        "objectives": [
            {"kind": "clock", "id": "a"},
            {"kind": "flawless", "id": "b"},
            {"kind": "snapshot", "id": "c", "predicate": {"allAirborne": True}},
        ],
        "decorations": [],
        "assistBeams": [],
        "music": "w1",
    } | changes


def level(**changes):
    return loader.from_document(yard(**changes), "yard")
