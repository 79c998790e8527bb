"""One closed room with every kind of toy in it, near enough for random play to meet them."""

from tests.hostd.rig import box, room
from tests.sample_levels import level, point, rect

HALF_WIDTH, HEIGHT = 1100, 900


def _prop(kind, x, y, **fields):
    return {"kind": kind, "id": f"{kind} {x}", "at": point(x, y), **fields}


def _boxed(kind, x, y, w, h, **fields):
    return _prop(kind, x, y, size=point(w, h), **fields)


def _hazard(kind, **fields):
    return {"kind": kind, "id": kind, **fields}


PROPS = [
    _boxed("crate", -260, -50, 50, 50),
    _boxed("crate", 330, -70, 70, 70, mass=8),
    _boxed("crate", 600, -100, 40, 40, mass=0.3, material="crumbly"),
    _prop("rope", -60, -480, segments=12),
    _prop("swing", 250, -460, length=280),
    _boxed("platformMoving", 420, -300, 120, 24, path=[point(420, -30)], speed=120, beats=8),
    _boxed(
        "platformMoving", -520, -420, 120, 24, path=[point(-300, -420)], speed=90, signal="both"
    ),
    _boxed("platformFalling", -420, -170, 120, 24, delayMs=400),
    _prop("lever", 140, -4, length=90, threshold=0.5, signal="pulled", angle=3.14),
    _boxed("button", -190, -16, 70, 16, minMass=1, signal="pressed"),
    _prop("signalRelay", 0, -700, op="or", inputs=["pulled", "pressed"], out="either"),
    _prop("signalRelay", 100, -700, op="delay", inputs=["either"], out="lately", delayMs=600),
    _prop("signalRelay", 200, -700, op="not", inputs=["lately"], out="quiet"),
    _prop("signalRelay", 300, -700, op="and", inputs=["there", "quiet"], out="both"),
    _boxed("trigger", 0, -200, 200, 200, signal="there"),
    _boxed("door", -600, -200, 30, 200, signal="lately", openOffset=point(0, -190), speed=200),
    _boxed("door", 940, -200, 30, 200, signal="locked", openOffset=point(0, -190), speed=200),
    _prop("key", 60, -110, lockId="locked"),
    _prop("popCannon", -720, -60, power=1100, cooldownMs=900, arc=1.2),
    _prop("catapult", 780, -420, length=240, power=1100, heading=-2.4),
    _boxed("fan", -480, -500, 100, 500, dir=point(0, -1), force=1.4, pulseMs=1600),
    _boxed("conveyor", 560, -24, 260, 24, speed=120, reverseMs=3000),
    _prop("skiLift", -900, -700, path=[point(-200, -620)], speed=120, chairs=3),
    _boxed("trampoline", -380, -20, 100, 20, bounce=1.2),
    _prop("magnet", 700, -260, radius=220, force=1.2, polarity=1),
    _boxed("zeroG", -1000, -560, 300, 300, g=0),
    _prop("thruster", -40, -120, impulse=500, charges=3),
    _prop("relic", -120, -100, relicId="pearl"),
    _prop("plate", 260, -20, recipeId="stew", slots=["pearl"]),
    _prop("parcel", 20, -200, parcelId="hat"),
    _prop("poseOutline", 0, -60, poseId="star", tolerance=40),
    _prop("camera", 200, -110),
    _prop("stretchInk", -200, -130),
    _prop("paperweight", 100, -150, durationMs=1500),
    _prop("lantern", -330, -90),
    _prop("rescueDrone", 0, -820, cooldownMs=3000),
    _boxed("darkness", 500, -900, 600, 400),
    _prop("tilt", 0, -450, turn=0.2, seconds=8, signal="locked"),
    _prop("surge", 0, -600, dir=point(0, 1), force=0.3, seconds=5, signal="locked"),
]
HAZARDS = [
    _hazard("spikes", shape=rect(-1100, -20, 80, 20)),
    _hazard("void", shape=rect(1000, -900, 100, 100)),
    _hazard("laser", **{"from": point(-650, -600)}, to=point(-650, -230), onMs=500, offMs=900),
    _hazard("saw", at=point(500, -620), r=40, path=[point(900, -620)], speed=150),
    _hazard("crusher", shape=rect(840, -320, 80, 80), path=[point(840, -80)], speed=260),
    _hazard("heat", shape=rect(-980, -70, 160, 70), graceMs=1200),
    _hazard("wind", shape=rect(-200, -620, 600, 200), dir=point(1, 0), force=0.8, periodMs=4000),
    _hazard("crumble", shape=rect(20, -270, 120, 24), delayMs=500),
    _hazard("tide", **{"from": point(1200, 0)}, to=point(1040, 0), speed=20, look="tear"),
]
MATERIALS = ("rubber", "ice", "grease", "crumbly", "nogrip")


def arena_jumble(spawn=(0, -30)):
    """With a referee in place of the cat."""
    handles = [_prop("handle", x, 0) for x in (-20, 200, 480)]
    spawns = [point(spawn[0], spawn[1] - 60 * seat) for seat in range(4)]
    return _jumble(spawn=spawns, arena="handle", objectives=[], props=[*PROPS, *handles])


def jumble(spawn=(0, -30)):
    return _jumble(spawn=[point(*spawn)], props=PROPS)


def _jumble(**particulars):
    return level(
        id="jumble",
        bpm=120,
        bounds={"x": -1300, "y": -1100, "w": 2600, "h": 1300},
        goal={"shape": rect(1200, -1090, 50, 50), "requires": "all"},
        checkpoints=[{"at": point(-60, -30), "optional": True}],
        geometry=[
            *room(HALF_WIDTH, HEIGHT, thickness=60),
            *(box(-340 + 130 * at, -340, 60, 20, it) for at, it in enumerate(MATERIALS)),
        ],
        hazards=HAZARDS,
        assistBeams=[rect(-150, -230, 100, 16)],
        **particulars,
    )
