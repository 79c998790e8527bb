"""For each pose: a place to strike it, and the eight-way input that gets there from lying down."""

import itertools

from levels.poses import MIRRORED, NE, NW, POSES, SE, SW, E, S, W
from tests.hostd.rig import box, eight_way, peg, stick
from tests.sample_levels import point
from tests.toys.exhibit import Exhibit, booth

TOLERANCE = 28  # px: tighter than a level should ask, so that the proofs have margin
BEAT = 40  # ticks for each move
PATIENCE = 150  # ticks after the last, in which to settle and hold still
LYING = 27  # px from the floor to the centre of a head on it

# A move is a way to push the stick, or the number of hands to close.
# By pose: how far below the anchor the floor is, and each player's start and moves.
ON_FLOOR = {
    "candle": (LYING, [(0,)]),
    "sleepwalker": (LYING, [(0,)]),
    "stargazer": (LYING, [(0,)]),
    "liberty": (128, [(-83, SE, 1)]),
    "lollipop": (128, [(-83, SE, 2)]),
    "disco": (93, [(0, SW, 1)]),
    "figurehead": (93, [(0, SW, 2)]),
    "handstand": (93, [(0, SW, 1, SE, 2)]),
    "high-five": (LYING, [(-93,), (93,)]),
    "crossed-swords": (93, [(-60, SW, 1), (60, SE, 1)]),
    "ta-da": (LYING, [(-160,), (83, SW, 1), (160,)]),
    "pyramid": (93, [(-83, SW, 2), (83, SE, 2), (0, 0, 0, 0, NW, 1, NE, 2)]),
    "sunrise": (LYING, [(-120,), (-40,), (40,), (120,)]),
    "chorus-line": (93, [(head, SW, 1) for head in (-195, -65, 65, 195)]),
}
# A peg is at each hand that holds on. The player starts on a stool, this way from the first.
ON_PEGS = {
    "plumb-line": [(W, E, 1)],
    "conker": [(W, E, 2)],
    "victory": [(NE, SW, 1, E, 2)],
    "scarecrow": [(W, E, 1, E, 2)],
    "flag": [(W, E, 1, S)],
    "swan-dive": [(W, E, 1, S)],
    "windsock": [(W, E, 2, S)],
    "water-ski": [(W, E, 2, S)],
    "archer": [(W, E, 1, SW, 2)],
    "nine-o-clock": [(E, W, 1, W, 2)],
    "teapot": [(E, W, 1, NW, 2)],
    "daisy-chain": [(W, E, 1), (E, W, 0, 0, 0, 1)],
}
ANCHOR = 480 + 280j


def outline(pose_id, at=ANCHOR, **more):
    where = {"at": point(at.real, at.imag), "tolerance": TOLERANCE}
    return {"kind": "poseOutline", "id": "outline", "poseId": pose_id, **where, **more}


def objectives(pose_id):
    pose = {"kind": "pose", "id": "pose", "poseId": pose_id}
    return [pose, {"kind": "clock", "id": "clock"}, {"kind": "flawless", "id": "flawless"}]


def posing(pose_id, title="", busiest=0):
    """Its counter-case makes the same moves, and then pushes the stick the wrong way."""
    name, pose = pose_id.removesuffix(MIRRORED), POSES[pose_id]

    def facing(way):
        return complex(way if name == pose_id else -way.conjugate())

    if name in ON_FLOOR:
        depth, parts = ON_FLOOR[name]
        starts = [facing(start) + 1j * (depth - LYING) for start, *_ in parts]
        geometry = [box(0, ANCHOR.imag + depth, 960, 80)]
    else:
        parts = ON_PEGS[name]
        starts = [it.hands[0] + facing(part[0]) for it, part in zip(pose, parts, strict=True)]
        pegs = {ANCHOR + hand for hand in pose[0].hands[: pose[0].grips]}
        geometry = [peg(at.real, at.imag) for at in sorted(pegs, key=abs)]
        for stool in (ANCHOR + start for start in starts):
            geometry.append(box(stool.real - 20, stool.imag + LYING, 40, 16, "nogrip"))

    def intents(moves, last):
        aim, closed = 0j, 0
        for move in moves:
            if isinstance(move, int):
                closed = move
            else:
                aim = eight_way(facing(move))
            yield stick(aim, closed > 0, closed > 1)
        yield from itertools.repeat(stick(last, closed > 0, closed > 1))

    beats = max(map(len, parts)) - 1

    def script(sign):
        def moves(take):
            players = [
                intents(part[1:], sign * it.stick) for part, it in zip(parts, pose, strict=True)
            ]
            for together in zip(*players, strict=True):
                yield from itertools.repeat(together, BEAT)

        return moves

    level = booth(
        *((at.real, at.imag) for at in (ANCHOR + start for start in starts)),
        geometry=geometry,
        props=[outline(pose_id)],
        objectives=objectives(pose_id),
        bounds={"x": 0, "y": 0, "w": 960, "h": 640 + 160 * (name == "daisy-chain")},
    )
    ticks = BEAT * beats + PATIENCE
    return Exhibit("poseOutline", title, level, script(1), scored, script(-1), ticks, busiest)


def scored(take):
    return bool(take.snapshots[-1].scored & 1)
