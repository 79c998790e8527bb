"""What a new level, and each new thing in it, starts out as."""

from typing import Any

from client.editor.tree import Node, point
from levels.schema import VERSION


def _box(size: complex) -> Node:
    return {"kind": "rect", "x": 0, "y": 0, "w": int(size.real), "h": int(size.imag)}


# By "kind.key", or else by "key", so that a new kind starts well if it uses the usual words.
# A "kind.key" is set even where the schema would let it be left out. The figures are those that
# docs/levels.md says to try.
STARTING: dict[str, Any] = {
    "w": 256,
    "h": 48,
    "r": 48,
    "thickness": 32,
    "size": point(96 + 96j),
    "radius": 320,
    "to": point(256),
    "path": [point(320)],
    "dir": point(-1j),
    "aim": point(1),
    "speed": 160,
    "force": 1.5,
    "length": 240,
    "seconds": 6,
    "delayMs": 700,
    "beats": 4,
    "cooldownMs": 3000,
    "pulseMs": 3000,
    "periodMs": 4000,
    "reverseMs": 4000,
    "bpm": 120,
    "poseId": "candle",
    "parcelId": "anchor",
    "relicId": "staple",
    "recipeId": "supper",
    "relicIds": ["staple"],
    "slots": ["staple"],
    "sprite": "star",
    "textKey": "Write here",
    "tint": "#dcb983",
    "material": "paper",
    "render": "drawn",
    "requires": "all",
    "paper": "#f4ead6",
    "ink": "#1e2430",
    "accent": "#2a7fbf",
    "flashSafe": True,
    "music": "w1",
    "parSeconds": 30,
    "contrastRatio": 13.0,
    "version": VERSION,
    "poly.points": [point(at) for at in (0, 256, 128 - 128j)],
    "chain.points": [point(0), point(256)],
    "goal.shape": _box(192 + 160j),
    "bounds.w": 3200,
    "bounds.h": 1600,
    "predicate.minSeats": 1,
    "rope.segments": 10,
    "platformMoving.size": point(192 + 32j),
    "platformFalling.size": point(192 + 32j),
    "conveyor.size": point(384 + 48j),
    "trampoline.size": point(192 + 32j),
    "trampoline.bounce": 1.2,
    "skiLift.path": [point(640 - 128j)],
    "skiLift.speed": 200,
    "skiLift.chairs": 4,
    "popCannon.power": 1200,
    "popCannon.arc": 1,
    "popCannon.angle": -0.7854,
    "catapult.power": 1500,
    "catapult.heading": -0.7854,
    "lever.length": 90,
    "lever.threshold": 0.6,
    "lever.latching": True,
    "button.size": point(96 + 16j),
    "button.minMass": 1,
    "trigger.size": point(128 + 256j),
    "door.size": point(64 + 208j),
    "door.openOffset": point(-208j),
    "door.speed": 260,
    "signalRelay.op": "and",
    "fan.size": point(160 + 480j),
    "magnet.force": 2,
    "magnet.polarity": 1,
    "zeroG.size": point(480 + 480j),
    "thruster.impulse": 500,
    "thruster.charges": 3,
    "poseOutline.tolerance": 40,
    "darkness.size": point(640 + 480j),
    "tilt.turn": 0.52,
    "tilt.seconds": 40,
    "surge.dir": point(1j),
    "surge.force": 0.5,
    "void.shape": _box(512 + 256j),
    "laser.onMs": 1200,
    "laser.offMs": 1500,
    "saw.speed": 200,
    "crusher.shape": _box(160 + 96j),
    "crusher.path": [point(256j)],
    "crusher.speed": 400,
    "heat.graceMs": 1200,
    "wind.shape": _box(512 + 320j),
    "wind.dir": point(1),
    "wind.force": 1,
    "tide.to": point(-640j),
    "tide.speed": 40,
    "backdrop.shape": _box(256 + 256j),
    "stain.r": 80,
    "wait.seconds": 1,
}

TIME_LIMITS = {"race": 90, "survive": 75, "handle": 45}  # s, for each kind of arena
UNTITLED = "untitled"


def new_level(id_: str, name: str) -> Node:
    """A floor from the spawns to the goal: it passes every check, and can be played at once."""
    floor = _box(2400 + 96j) | point(1008j)
    return {
        "version": VERSION,
        "id": id_,
        "world": 1,
        "index": 1,
        "name": name,
        "minPlayers": 1,
        "maxPlayers": 4,
        "parSeconds": 30,
        "music": "w1",
        "bounds": {"x": 0, "y": 0, "w": 2400, "h": 1408},
        "palette": {
            key: STARTING[key] for key in ("paper", "ink", "accent", "flashSafe", "contrastRatio")
        },
        "spawn": [point(x + 976j) for x in (512, 416, 320, 224)],
        "goal": {"shape": STARTING["goal.shape"] | point(2080 + 848j), "requires": "all"},
        "checkpoints": [],
        "objectives": [
            {"kind": "clock", "id": "clock"},
            {"kind": "flawless", "id": "flawless"},
            {"kind": "haul", "id": "staple", "relicIds": ["staple"]},
        ],
        "geometry": [{"material": "paper", "render": "drawn", "shape": floor}],
        "props": [{"kind": "relic", "id": "staple", "at": point(1856 + 960j), "relicId": "staple"}],
        "hazards": [],
        "assistBeams": [],
        "decorations": [],
    }
