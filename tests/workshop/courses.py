"""Short courses, each of which needs one of the solver's abilities."""

from tests.hostd.rig import box, crate, hazard, peg, rope
from tests.sample_levels import level, point, rect

FLOOR = 1000
SHUTTER = [{"kind": "clock", "id": "a"}, {"kind": "flawless", "id": "b"}]


def course(*geometry, steps=(), players=1, proves=(), goal=(1750, 880), spawn=300, **changes):
    plan = {"id": "plan", "players": players, "proves": list(proves), "steps": list(steps)}
    return level(
        bounds={"x": 0, "y": 0, "w": 2000, "h": 1700},
        spawn=[point(spawn, FLOOR - 30)],
        goal={"shape": rect(*goal, 150, 120), "requires": "all"},
        geometry=list(geometry) or [box(0, FLOOR, 2000, 80)],
        plans=[plan],
        **changes,
    )


def step(kind, id_=None, at=None, **more):
    return {
        "kind": kind,
        **({"id": id_} if id_ else {}),
        **({"at": point(*at)} if at else {}),
        **more,
    }


def prop(kind, x, y, size=None, **more):
    sized = {"size": point(*size)} if size else {}
    return {"kind": kind, "id": kind, "at": point(x, y), **sized, **more}


def banks(gap, near=600, depth=40):
    return box(0, FLOOR, near, depth), box(near + gap, FLOOR, 2000 - near - gap, depth)


def gate(signal="open"):
    return prop("door", 1300, 800, (60, 200), signal=signal, openOffset=point(0, -190), speed=260)


WALLED = (box(0, FLOOR, 2000, 80), box(1280, 0, 100, 800))
CHAIN_OVER = [
    step("hold", at=(595, FLOOR), seats=[0]),
    step("link"),
    step("go", at=(1200, FLOOR - 30), radius=200, together=True),
]

COURSES = {
    "gap": course(*banks(320)),
    "pegs": course(*banks(1000), *(peg(760 + 250 * at, 800) for at in range(4))),
    "ropes": course(*banks(1000), props=[rope(800, 560, 14, "a"), rope(1300, 560, 14, "b")]),
    "overhang": course(
        box(0, FLOOR, 2000, 80), box(900, 400, 100, 600), box(650, 400, 400, 50), goal=(800, 280)
    ),
    "ferry": course(
        *banks(1000),
        props=[prop("platformMoving", 620, 1000, (140, 30), path=[point(1440, 1000)], speed=160)],
    ),
    "ski lift": course(
        *banks(1000),
        props=[prop("skiLift", 500, 820, path=[point(1700, 820)], speed=200, chairs=2)],
    ),
    "lasers and saws": course(
        hazards=[
            {
                "kind": "laser",
                "id": "l",
                "from": point(700, 0),
                "to": point(700, 1000),
                "onMs": 1500,
                "offMs": 700,
            },
            {
                "kind": "saw",
                "id": "s",
                "at": point(1100, 980),
                "r": 60,
                "path": [point(1100, 760)],
                "speed": 200,
            },
            {
                "kind": "crusher",
                "id": "c",
                "shape": rect(1350, 700, 200, 120),
                "path": [point(1350, 880)],
                "speed": 300,
            },
        ]
    ),
    "crumbling roof": course(
        *banks(1000),
        hazards=[
            hazard("crumble", 620 + 200 * at, 800, 150, 40) | {"delayMs": 700} for at in range(5)
        ],
    ),
    "lever": course(
        *WALLED,
        props=[
            prop("lever", 100, FLOOR, length=90, threshold=0.6, signal="open", latching=True),
            gate(),
        ],
        steps=[step("work", "lever")],
    ),
    "timed door": course(
        *WALLED,
        props=[
            prop("button", 60, FLOOR - 16, (130, 16), minMass=1, signal="down"),
            prop("signalRelay", 600, 600, op="or", inputs=["down"], out="open", delayMs=4000),
            gate(),
        ],
        steps=[step("work", "button")],
    ),
    "crate on a button": course(
        box(0, FLOOR, 900, 80),
        box(1060, FLOOR, 940, 80),
        WALLED[1],
        props=[
            crate(450, FLOOR - 60, 60),
            prop("button", 900, FLOOR, (160, 40), minMass=0.8, signal="open"),
            gate(),
        ],
        steps=[step("drag", "crate", at=(980, FLOOR - 30))],
    ),
    "key": course(
        *WALLED, props=[prop("key", 60, 900, lockId="open"), gate()], steps=[step("take", "key")]
    ),
    "cannon": course(
        *banks(650),
        props=[prop("popCannon", 540, FLOOR - 60, power=1600, cooldownMs=500, arc=1.2, angle=-0.8)],
        steps=[step("take", "popCannon")],
    ),
    "catapult": course(
        *banks(800, near=700),
        spawn=100,
        props=[prop("catapult", 640, FLOOR - 80, length=240, power=1400, heading=-0.78)],
        steps=[step("hold", "catapult")],
    ),
    "trampoline": course(
        box(0, FLOOR, 2000, 80),
        box(1000, 540, 1000, 460, "nogrip"),
        box(1000, 500, 1000, 40),
        props=[prop("trampoline", 780, FLOOR - 20, (220, 20), bounce=1.3)],
        goal=(1050, 380),
    ),
    "thruster": course(
        *banks(700),
        props=[prop("thruster", 450, 960, impulse=500, charges=3)],
        steps=[step("take", "thruster")],
    ),
    "weightless": course(*banks(1100), props=[prop("zeroG", 450, 500, (1400, 700), g=0)]),
    "lantern": course(
        box(0, FLOOR, 2000, 80),
        box(1000, 900, 200, 100),
        props=[prop("lantern", 450, 960)],
        steps=[step("take", "lantern")],
    ),
    "recipe and parcel": course(
        props=[
            prop("relic", 60, 900, relicId="egg"),
            prop("plate", 900, FLOOR, recipeId="breakfast", slots=["egg"]),
            prop("parcel", 1200, 820, parcelId="crab"),
        ],
        objectives=[*SHUTTER, {"kind": "recipe", "id": "c", "recipeId": "breakfast"}],
        steps=[step("take", "relic"), step("work", "plate"), step("take", "parcel")],
        proves=["a", "b", "c", "crab"],
    ),
    "photo": course(
        props=[prop("camera", 450, 960)],
        steps=[step("take", "camera"), step("photograph", "c")],
        proves=["c"],
    ),
    **{
        f"pose {name}": course(
            box(0, FLOOR, 2000, 80),
            *pegs,
            props=[prop("poseOutline", 900, FLOOR - above, poseId=name, tolerance=40)],
            objectives=[*SHUTTER, {"kind": "pose", "id": "c", "poseId": name}],
            steps=[step("strike", "poseOutline")],
            proves=["c"],
            players=players,
        )
        for name, above, pegs, players in [
            ("handstand", 93, [], 1),
            ("victory", 100, [peg(817, 817), peg(983, 817)], 1),
            ("crossed-swords", 93, [], 2),
            ("pyramid", 93, [], 3),
        ]
    },
    "four over a gap": course(*banks(300), players=4),
    "chain": course(*banks(480), players=2, steps=CHAIN_OVER),
    "high wall": course(
        box(0, FLOOR, 2000, 80),
        box(900, 660, 1100, 340, "nogrip"),
        box(900, 640, 1100, 20),
        players=2,
        goal=(1200, 520),
        steps=[
            step("go", at=(800, 970), radius=120),
            step("link"),
            step("go", at=(1000, 610), radius=150, together=True),
        ],
    ),
    "hold the door": course(
        *WALLED,
        props=[
            prop("lever", 700, FLOOR, length=90, threshold=0.6, signal="open"),
            prop("lever", 1600, FLOOR, length=90, threshold=0.6, signal="open") | {"id": "far"},
            gate(),
        ],
        players=2,
        steps=[
            step("work", "lever", seats=[0]),
            step("work", "far", seats=[1]),
            step("go", at=(1480, 970), seats=[0]),
        ],
    ),
    "gunner": course(
        *banks(900),
        props=[
            prop("popCannon", 540, FLOOR - 60, power=1250, cooldownMs=500, arc=1.2, angle=-0.8),
            prop("trigger", 1600, 800, (100, 200), signal="over"),
            prop(
                "platformMoving",
                1340,
                1000,
                (140, 30),
                path=[point(620, 1000)],
                speed=200,
                signal="over",
            ),
        ],
        players=2,
        steps=[
            step("take", "popCannon", seats=[1]),
            step("hold", "popCannon", seats=[0]),
            step("go", at=(1650, 960), seats=[1], together=True),
        ],
    ),
}
