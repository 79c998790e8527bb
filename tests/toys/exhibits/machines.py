"""Levers, buttons, triggers and relays, and the doors, belts and platforms that they work."""

import math

from protocol.vocabulary import Cause, Mode
from tests.hostd.rig import DOWN, LEFT, RIGHT, UP, box, crate, platform, stick
from tests.sample_levels import point
from tests.toys.exhibit import HEIGHT, IDLE, WIDTH, Exhibit, booth, steps

FLOOR = 500  # high enough for the badges and wires under it to show
ON_FLOOR = FLOOR - 27
GROUND = box(0, FLOOR, WIDTH, HEIGHT - FLOOR)
GATEHOUSE = [GROUND, box(730, 0, 120, FLOOR - 200)]


def prop(kind, x, y, size=None, id_=None, **more):
    sized = {"size": point(*size)} if size else {}
    return {"kind": kind, "id": id_ or kind, "at": point(x, y), **sized, **more}


def lever(x, y, signal="open", **more):
    return prop("lever", x, y, **{"length": 90, "threshold": 0.6, "signal": signal} | more)


def button(x, y, mass=1, signal="open", width=130, **more):
    return prop("button", x, y, (width, 16), minMass=mass, signal=signal, **more)


def door(x=760, y=FLOOR - 200, signal="open", **more):
    slide = {"openOffset": point(0, -180), "speed": 260, "signal": signal}
    return prop("door", x, y, **{"size": (60, 200)} | slide | more)


def relay(op, inputs, out="open", x=400, y=200, **more):
    return prop("signalRelay", x, y, id_=f"{op} {out}", op=op, inputs=inputs, out=out, **more)


def trigger(x, y, size=(200, 220), signal="open", **more):
    return prop("trigger", x, y, size, signal=signal, **more)


def conveyor(x, y, width=560, speed=160, **more):
    return prop("conveyor", x, y, (width, 40), speed=speed, **more)


def pull(way, after=0, hold=40):
    """One seat's moves: reaches up that way, takes the lever, and leans on."""
    reach = way + 0.45 * UP
    reach /= abs(reach)
    return [stick()] * after + [stick(reach)] * 20 + [stick(way, True)] * hold + [stick()]


def together(*seats):
    def script(take):
        for tick in range(max(map(len, seats))):
            yield [moves[min(tick, len(moves) - 1)] for moves in seats]

    return script


def opened(take):
    return any(take.pose("door", tick)[0].imag < FLOOR - 360 for tick in range(0, take.tick, 5))


def crawl(way):
    return [stick(way + 0.3j)] * 25 + [stick(way, True)] * 40 + [stick()]


def lift(**more):
    return platform(560, 400, 190, 30, to=(560, 160), speed=160) | more


EXHIBITS = [
    Exhibit(
        "lever",
        "Take hold and lean: it works what wears its badge",
        booth((230, ON_FLOOR), geometry=GATEHOUSE, props=[lever(340, FLOOR), door()]),
        script=together(pull(RIGHT, hold=70)),
        effect=opened,
        counter=steps((20, stick(RIGHT + 0.4 * UP)), (1, stick(RIGHT))),
        ticks=100,
        busiest=52,
    ),
    Exhibit(
        "lever",
        "On a wall, hanging from it is enough",
        booth(
            (215, 215),
            geometry=[*GATEHOUSE, box(0, 0, 110, FLOOR)],
            props=[lever(110, 200, angle=math.pi / 2, latching=True), door()],
        ),
        script=steps((1, stick(0j, True))),
        effect=lambda take: take.mark("lever").mode is Mode.DONE,
        counter=IDLE,
        ticks=80,
        busiest=45,
    ),
    Exhibit(
        "button",
        "It wants the weight of as many heads as it shows",
        booth(
            (395, FLOOR - 100),
            (220, ON_FLOOR),
            geometry=GATEHOUSE,
            props=[button(290, FLOOR - 8, mass=2.8, width=150), door()],
        ),
        script=together([stick()], [*crawl(RIGHT)[:44], stick()]),
        effect=opened,
        counter=IDLE,
        ticks=130,
        busiest=70,
    ),
    Exhibit(
        "door",
        "It rattles, and then it shuts on whoever dawdles",
        booth(
            (670, ON_FLOOR),
            geometry=GATEHOUSE,
            props=[
                trigger(520, FLOOR - 200, (170, 200), latching=False),
                door(740, size=(100, 200)),
            ],
        ),
        script=steps(
            (50, stick()),
            (25, stick(RIGHT + 0.3j)),
            (30, stick(DOWN, True)),
            (1, stick(DOWN, True)),
        ),
        effect=lambda take: take.died(Cause.CRUSHED),
        counter=IDLE,
        ticks=230,
        busiest=115,
    ),
    Exhibit(
        "signalRelay",
        "Both levers within two seconds",
        booth(
            (40, ON_FLOOR),
            (670, ON_FLOOR),
            geometry=GATEHOUSE,
            props=[
                lever(150, FLOOR, "left", id_="left"),
                lever(560, FLOOR, "right", id_="right"),
                relay("and", ["left", "right"], delayMs=2000, latching=True),
                door(),
            ],
        ),
        script=together(pull(RIGHT, hold=50), pull(LEFT, after=115)),
        effect=opened,
        counter=together(pull(RIGHT, hold=50), pull(LEFT, after=195)),
        ticks=290,
        busiest=143,
    ),
    Exhibit(
        "trigger",
        "It rings when everyone is inside",
        booth(
            (440, ON_FLOOR),
            (210, ON_FLOOR),
            geometry=GATEHOUSE,
            props=[trigger(290, FLOOR - 240, (240, 240), requires="all"), door()],
        ),
        script=together([stick()], crawl(RIGHT)),
        effect=opened,
        counter=IDLE,
        ticks=110,
        busiest=30,
    ),
    Exhibit(
        "conveyor",
        "It carries heads, crates and the hands that hold it",
        booth(
            (250, 413),
            (520, 250),
            props=[
                conveyor(160, 440, 640),
                conveyor(160, 110, 640, id_="overhead"),
                crate(400, 380, 60),
            ],
        ),
        script=steps((8, stick(), stick(UP, True)), (1, stick(), stick(0j, True))),
        effect=lambda take: (
            min(take.head(0).real, take.head(1).real - 270, take.pose("crate")[0].real - 150) > 400
            and take.head(1).imag < 320
        ),
        counter=IDLE,
        ticks=110,
        busiest=70,
    ),
    Exhibit(
        "conveyor",
        "A sign wags, and then it reverses",
        booth((400, 413), props=[conveyor(160, 440, 640, reverseMs=1500)]),
        script=steps((1, stick(DOWN, True))),
        effect=lambda take: take.head().real < max(head.real for head in take.heads()) - 100,
        counter=IDLE,
        counter_level=booth((250, 413), props=[conveyor(160, 440, 640)]),
        ticks=175,
        busiest=70,
    ),
    Exhibit(
        "platformMoving",
        "With a signal, it travels only while that is on",
        booth(
            (230, ON_FLOOR),
            (655, 373),
            geometry=[GROUND],
            props=[lever(340, FLOOR), lift(signal="open")],
        ),
        script=together(pull(RIGHT, hold=100), [stick()]),
        effect=lambda take: take.head(1).imag < 280,
        counter=IDLE,
        ticks=130,
        busiest=95,
    ),
    Exhibit(
        "platformMoving",
        "With beats, it keeps time to the music",
        booth((655, 373), bpm=120, props=[lift(beats=8, speed=0)]),
        script=IDLE,
        effect=lambda take: (
            abs(take.pose("lift", 120)[0].imag - 160) < 1 and take.head().imag < 150
        ),
        counter=IDLE,
        counter_level=booth((655, 373), bpm=90, props=[lift(beats=8, speed=0)]),
        ticks=120,
        busiest=62,
    ),
]
