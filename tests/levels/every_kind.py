"""One entry of every kind that a level file can hold."""

from tests.sample_levels import point, rect, solid, yard

SIZE = point(80, 40)
PATH = [point(900, 300), point(1200, 300)]
AREA = rect(1500, 600, 100, 40)

PROPS = {
    "crate": {"size": SIZE, "mass": 2, "material": "rubber"},
    "swing": {"length": 200, "damping": 0.1},
    "rope": {"segments": 5, "stiffness": 0.7},
    "platformMoving": {"size": SIZE, "path": PATH, "speed": 90, "loop": True, "material": "ice"},
    "platformFalling": {"size": SIZE, "delayMs": 500, "material": "grease"},
    "lever": {"length": 90, "threshold": 0.6, "signal": "pulled", "latching": True},
    "button": {"size": SIZE, "minMass": 1, "signal": "pressed"},
    "door": {"size": SIZE, "signal": "both", "openOffset": point(0, -90), "speed": 100},
    "key": {"lockId": "both"},
    "popCannon": {"power": 3, "cooldownMs": 900, "arc": 1.2},
    "fan": {"size": SIZE, "dir": point(0, -1), "force": 2, "pulseMs": 800},
    "conveyor": {"size": SIZE, "speed": -120},
    "skiLift": {"path": PATH, "speed": 80, "chairs": 3},
    "trampoline": {"size": SIZE, "bounce": 1.2},
    "magnet": {"radius": 200, "force": 1, "polarity": -1},
    "zeroG": {"size": SIZE, "g": 0.2},
    "thruster": {"impulse": 2, "charges": 3},
    "relic": {"relicId": "pearl"},
    "parcel": {"parcelId": "hat"},
    "poseOutline": {"poseId": "star", "tolerance": 30},
    "camera": {},
    "stretchInk": {},
    "paperweight": {"durationMs": 4000},
    "rescueDrone": {"cooldownMs": 30000},
    "plate": {"recipeId": "stew", "slots": ["pearl"]},
    "signalRelay": {"op": "and", "inputs": ["pulled", "pressed"], "out": "both", "delayMs": 10},
    "trigger": {"size": SIZE, "signal": "there", "requires": "all", "latching": False},
    "catapult": {"length": 260, "power": 1200, "heading": -0.8, "signal": "there"},
    "lantern": {"radius": 300},
    "darkness": {"size": SIZE, "signal": "pressed"},
    "tilt": {"turn": 0.5, "seconds": 40, "signal": "there"},
    "surge": {"dir": point(0, 1), "force": 0.5, "seconds": 10},
}
ARENA_PROPS = {"handle": {}}
HAZARDS = {
    "spikes": {"shape": AREA},
    "void": {"shape": AREA, "look": "sea"},
    "laser": {"from": PATH[0], "to": PATH[1], "onMs": 900, "offMs": 900, "phaseMs": 100},
    "saw": {"at": PATH[0], "r": 40, "path": PATH, "speed": 100},
    "crusher": {"shape": AREA, "path": PATH, "speed": 200},
    "heat": {"shape": AREA, "graceMs": 1500},
    "wind": {"shape": AREA, "dir": point(1, 0), "force": 1, "periodMs": 2000},
    "crumble": {"shape": AREA, "delayMs": 600},
    "tide": {"from": point(0, 1400), "to": point(0, 1100), "speed": 40, "look": "avalanche"},
}
OBJECTIVES = {
    "clock": {},
    "flawless": {},
    "haul": {"relicIds": ["pearl"]},
    "pose": {"poseId": "star"},
    "recipe": {"recipeId": "stew"},
    "snapshot": {
        "predicate": {
            "minSeats": 2,
            "allSeatsInFrame": True,
            "allAirborne": True,
            "anyInverted": True,
            "nearPropId": "crate",
            "chainedSeats": 2,
        }
    },
}
DECORATIONS = {
    "note": {"at": PATH[0], "textKey": "Hold {left}", "width": 200},
    "doodle": {"at": PATH[0], "sprite": "star", "angle": 0.2, "scale": 2, "flip": True},
    "arrow": {"from": PATH[0], "to": PATH[1]},
    "stain": {"at": PATH[0], "r": 60},
    "label": {"at": PATH[0], "textKey": "Quay", "size": 30, "angle": 0.1, "tint": "#a33"},
    "backdrop": {"shape": AREA, "look": "bricks", "tint": "#aa3333"},
}
SHAPES = [
    rect(0, 1000, 3000, 80, angle=0.01),
    {"kind": "circle", "x": 600, "y": 600, "r": 50},
    {"kind": "poly", "x": 700, "y": 600, "points": [point(0, 0), *PATH], "angle": 0.1},
    {"kind": "chain", "points": PATH, "thickness": 16},
]


def prop(kind, **changes):
    return {
        "kind": kind,
        "id": kind,
        "at": point(900, 300),
        **(PROPS | ARENA_PROPS)[kind],
        **changes,
    }


def hazard(kind, **changes):
    return {"kind": kind, "id": kind, **HAZARDS[kind], **changes}


def objectives(*kinds):
    return [{"kind": kind, "id": kind, **OBJECTIVES[kind]} for kind in kinds]


def arena():
    handles = [prop("handle", id=f"spot-{at}", angle=0.1) for at in range(3)]
    flood = hazard("tide", look="flood", tint="#3f8fc4")
    return yard(arena="handle", maxPlayers=1, objectives=[], props=handles, hazards=[flood])


def everything(goals=("haul", "pose", "snapshot")):
    return yard(
        maxPlayers=3,
        minPlausibleSeconds=5,
        bpm=120,
        beatOffsetMs=40,
        authorNotes="A bit of everything.",
        checkpoints=[{"at": point(1000, 960), "optional": True}],
        geometry=[solid(shape, "nogrip", grabbable=False, tint="#abc") for shape in SHAPES],
        props=[prop(kind, angle=0.1) for kind in PROPS],
        hazards=[hazard(kind) for kind in HAZARDS],
        objectives=objectives(*goals),
        decorations=[{"kind": kind, **fields} for kind, fields in DECORATIONS.items()],
        assistBeams=SHAPES,
    )
