"""The one table of how the game answers each event and menu action. See docs/feel.md."""

from enum import Enum, auto
from typing import NamedTuple

from client.feel.rumble import Pulse
from client.input.menu import MenuAction
from client.render.flourishes import Burst, Cry, Dust, Flash, Flourish, Remains, Sunburst
from client.render.reflexes import NO_REFLEX, Reflex
from client.words import N_
from protocol.packets import Event
from protocol.vocabulary import NO_SEAT, Cause, EventKind


class Payoff(Enum):
    SMALL = auto()  # marks on the spot and a dry sound: it happens all the time
    MEDIUM = auto()  # also a word, a face, a hit-stop or something sent to the HUD
    PEAK = auto()  # rays and confetti over the page, the music ducks, and every pad shakes


class Occasion(Enum):
    """What the client tells apart, or notices, for itself."""

    FLING = auto()
    SNATCH = auto()
    SLAM = auto()
    SCRAPE = auto()
    NEAR_MISS = auto()
    ROUND_WON = auto()
    ROUND_DRAWN = auto()
    MATCH_WON = auto()
    TALLY = auto()
    CAT = auto()
    NOTICE = auto()
    HOLLER = auto()
    DELIVERY = auto()
    COUNT_UP = auto()
    TOTAL = auto()
    SWIPE = auto()
    UNLOCK = auto()
    PAGE_TURN = auto()
    SLIDE = auto()
    TYPING = auto()


Trigger = EventKind | MenuAction | Occasion


class Response(NamedTuple):
    payoff: Payoff
    sound: str  # in assets/sounds/effects.toml
    rumble: Pulse
    picture: tuple[Flourish, ...] = ()
    drawn_by: str = ""  # whatever else shows it, as module or module:name, under `client`
    reflex: Reflex = NO_REFLEX  # of the player whom it happens to
    onlookers: str = ""  # the face that the others pull
    shake: float = 0.0
    delivered: bool = False  # a token flies to its place on the HUD
    loudness: float = 1.0


SMALL, MEDIUM, PEAK = Payoff
STILL, TAP, NUDGE = Pulse(0, 0), Pulse(0.25, 0.015), Pulse(0.35, 0.05)
JOLT, CRASH, FANFARE = Pulse(0.5, 0.08), Pulse(0.6, 0.12), Pulse(0.7, 0.35)
STRAIN_RUMBLE = (0.1, 0.5)  # at the warning, and at the tear

SNAP, RING = Flash("snap", 0.16), Flash("ring", 0.35, 0.8, 3.2)
GRIP = (Flash("flash", 0.1, 1.0, 1.25, behind=True), Flash("snap", 0.18, 1.3))
KNOCK = (Dust(), Burst("scrap", 4, 320, 0.45))
TWINKLES = Burst("twinkle", 6, 520, 0.6, drag=4)
CELEBRATION: tuple[Flourish, ...] = (
    Sunburst(),
    Flash("ring", 0.6, 1.5, 9),
    *(
        Burst(name, count, 2300, 2.0, party=True, drag=3.2, start=start, lean=lean, fan=0.4)
        for name, count in (("confetti", 22), ("streamer", 6))
        for start, lean in ((-460 + 200j, 0.45), (460 + 200j, -0.45))
    ),
)
CLENCH = 1.45 + 1.45j
CHEER, PLEASED, RELIEF = Reflex("cheer", 2.0), Reflex("cheer", 0.7), Reflex("phew", 0.9)
ENTRANCE = Response(SMALL, "respawn", TAP, (RING,), reflex=Reflex(entrance=True))
MENU_STEP = Response(SMALL, "menu-move", STILL, drawn_by="screens.kit.menu:Menu.paint")
MENU_CHOICE = Response(SMALL, "menu-choose", TAP, drawn_by="game:NotebookGame.paint")

RESPONSES: dict[Trigger, Response] = {
    # Hands
    EventKind.GRAB: Response(SMALL, "grab", TAP, GRIP, reflex=Reflex(hand=CLENCH)),
    EventKind.RELEASE: Response(SMALL, "release", STILL, (Flash("snap", 0.1, 0.8, 1.3),)),
    Occasion.FLING: Response(
        SMALL, "release", TAP, (Flash("ring", 0.2, 0.4, 2.2),), reflex=Reflex(trail=True)
    ),
    EventKind.MISS: Response(
        SMALL, "miss", STILL, (Flash("whiff", 0.25, aimed=True),), reflex=Reflex(hand=1.15 + 1.7j)
    ),
    EventKind.TEAR: Response(
        MEDIUM,
        "tear",
        JOLT,
        (Flash("rip", 0.28, 0.8, 1.5, aimed=True), Burst("shred", 7, 520, 0.6), Cry(N_("rrrip!"))),
        reflex=Reflex("stunned", hold=0.07, hand=1.15 + 1.7j),
        onlookers="fright",
        shake=0.65,
    ),
    EventKind.SLIP: Response(
        MEDIUM, "slip", NUDGE, (Burst("sweat", 6, 420, 0.5, "showdown"), Cry(N_("slip!")))
    ),
    # Heads
    EventKind.IMPACT: Response(
        SMALL, "impact", NUDGE, KNOCK, reflex=Reflex("wince", 0.4, 0.75), loudness=0.55
    ),
    Occasion.SLAM: Response(
        MEDIUM,
        "impact",
        JOLT,
        (Dust(4), Burst("star", 4, 520, 0.55, "cast")),
        reflex=Reflex("stunned", 0.6, 0.62, hold=0.05),
        shake=0.5,
    ),
    EventKind.DEATH: Response(
        MEDIUM, "death", CRASH, (Remains(0.08),), "", NO_REFLEX, "fright", 0.9
    ),
    EventKind.WIPE: Response(SMALL, "wipe", STILL, (Flash("ripple", 0.4, 1.6, 3),), loudness=0.5),
    EventKind.RESPAWN: ENTRANCE,
    EventKind.JOIN: ENTRANCE._replace(sound="join"),
    EventKind.LEAVE: Response(SMALL, "leave", STILL, (Burst("shred", 12, 380, 0.8),)),
    Occasion.HOLLER: Response(SMALL, "holler", STILL, drawn_by="render.speech:Speech.paint"),
    # Near misses
    Occasion.NEAR_MISS: Response(
        MEDIUM,
        "near-miss",
        NUDGE,
        (Burst("sweat", 4, 380, 0.5, "showdown"), Cry(N_("phew!"), size=0.85)),
        reflex=RELIEF,
    ),
    Occasion.SNATCH: Response(
        MEDIUM,
        "grab",
        JOLT,
        (*GRIP, TWINKLES, Cry(N_("gotcha!"), size=0.85)),
        reflex=RELIEF._replace(hand=CLENCH, hold=0.05),
    ),
    Occasion.SCRAPE: Response(
        MEDIUM,
        "impact",
        CRASH,
        (Dust(6), Burst("star", 6, 620, 0.7, "cast"), Cry(N_("still alive!"), -110j, 0.85)),
        reflex=Reflex("stunned", 1.0, 0.5, hold=0.08),
        shake=0.8,
    ),
    # Toys
    EventKind.PICKUP: Response(MEDIUM, "pickup", TAP, (RING,), reflex=PLEASED, delivered=True),
    EventKind.DROP: Response(SMALL, "drop", TAP, (SNAP,)),
    EventKind.USE: Response(SMALL, "use", NUDGE, (RING,)),
    EventKind.PHOTO: Response(
        MEDIUM,
        "photo",
        TAP,
        drawn_by="screens.playing.polaroids:Polaroids.paint",
        onlookers="cheer",
    ),
    EventKind.SWITCH: Response(SMALL, "switch", TAP, (Flash("snap", 0.22, 1.5),)),
    EventKind.LAUNCH: Response(
        MEDIUM,
        "launch",
        JOLT,
        (Burst("dust", 6, 620, 0.5, drag=6, size=1.5),),
        reflex=Reflex("wheee", 0.8, trail=True),
        shake=0.55,
    ),
    EventKind.BOUNCE: Response(SMALL, "bounce", NUDGE, (Dust(),), reflex=Reflex(squash=0.7)),
    EventKind.CRUMBLE: Response(SMALL, "crumble", TAP, (Burst("dust", 4, 300, 0.5, drag=5),)),
    EventKind.RESCUE: Response(MEDIUM, "rescue", NUDGE, (RING, Cry(N_("yoink!"), -130 - 80j))),
    Occasion.CAT: Response(MEDIUM, "cat", TAP, (), "render.toys.aids.cat", onlookers="fright"),
    EventKind.SWAT: Response(
        MEDIUM,
        "swat",
        JOLT,
        (Burst("star", 7, 620, 0.7, "cast"), Cry(N_("bap!"), 120 - 80j)),
        reflex=Reflex("stunned", squash=0.65, hold=0.07),
        shake=0.6,
    ),
    # Rewards
    EventKind.CHECKPOINT: Response(
        MEDIUM,
        "checkpoint",
        NUDGE,
        (Burst("confetti", 12, 700, 0.9, party=True, drag=2), Cry(N_("checkpoint!"), -150j)),
        reflex=PLEASED,
    ),
    EventKind.SERVE: Response(MEDIUM, "serve", NUDGE, (TWINKLES,), reflex=PLEASED, delivered=True),
    EventKind.PARCEL: Response(
        MEDIUM, "parcel", NUDGE, (RING, TWINKLES), reflex=PLEASED, delivered=True
    ),
    EventKind.OBJECTIVE: Response(
        MEDIUM,
        "objective",
        NUDGE,
        (TWINKLES,),
        "screens.playing.objectives:Tray.paint",
        delivered=True,
    ),
    Occasion.DELIVERY: Response(
        SMALL, "tally-tick", STILL, drawn_by="screens.playing.deliveries:Deliveries.paint"
    ),
    EventKind.ARRIVE: Response(
        MEDIUM, "arrive", NUDGE, (Burst("confetti", 14, 900, 1.2, drag=2.5),), reflex=CHEER
    ),
    EventKind.CLEAR: Response(
        PEAK,
        "clear",
        FANFARE,
        (*CELEBRATION, Cry(N_("Hooray!"), -230j, 2.2, 1.9)),
        onlookers="cheer",
        shake=0.6,
    ),
    # Showdown
    EventKind.COUNT: Response(SMALL, "count", TAP, (), "screens.showdown.fanfare:paint_fanfare"),
    EventKind.GO: Response(
        MEDIUM, "go", JOLT, (), "screens.showdown.fanfare:paint_fanfare", onlookers="keen"
    ),
    Occasion.ROUND_WON: Response(
        PEAK,
        "round-won",
        FANFARE,
        (*CELEBRATION, Cry(N_("Winner!"), -150j, 2.0, 1.5)),
        reflex=CHEER._replace(hold=0.12),
        onlookers="lost",
        shake=0.7,
    ),
    Occasion.ROUND_DRAWN: Response(
        MEDIUM,
        "round-drawn",
        NUDGE,
        (),
        "screens.showdown.tally_card:paint_tally",
        onlookers="lost",
    ),
    Occasion.TALLY: Response(SMALL, "stamp", STILL, (), "screens.showdown.marks:paint_marks"),
    Occasion.MATCH_WON: Response(PEAK, "match-won", FANFARE, CELEBRATION),
    # Cards and pages
    Occasion.COUNT_UP: Response(
        SMALL, "tally-tick", STILL, (), "screens.kit.counting:CountUp.share"
    ),
    Occasion.TOTAL: Response(SMALL, "stamp", NUDGE, (), "screens.kit.counting:CountUp.swell"),
    Occasion.SWIPE: Response(
        SMALL, "objective", TAP, (), "screens.playing.objectives:Checklist.paint"
    ),
    Occasion.UNLOCK: Response(SMALL, "unlock", NUDGE, (), "screens.playing.spoils:paint_spoils"),
    Occasion.PAGE_TURN: Response(SMALL, "page-turn", STILL, (), "render.page_turn:PageTurn.paint"),
    Occasion.NOTICE: Response(SMALL, "menu-refuse", STILL, (), "screens.kit.overlay:Overlay.paint"),
    # Menus
    Occasion.SLIDE: Response(SMALL, "menu-slide", STILL, (), "screens.settings.form:Form"),
    Occasion.TYPING: Response(
        SMALL, "type", STILL, (), "screens.kit.text_entry:TextEntry.paint_body"
    ),
    MenuAction.UP: MENU_STEP,
    MenuAction.DOWN: MENU_STEP,
    MenuAction.LEFT: MENU_STEP,
    MenuAction.RIGHT: MENU_STEP,
    MenuAction.CONFIRM: MENU_CHOICE,
    MenuAction.SUBMIT: MENU_CHOICE,
    MenuAction.ACCEPT: MENU_CHOICE,
    MenuAction.FULLSCREEN: MENU_CHOICE._replace(rumble=STILL),
    MenuAction.LINK_FIGURES: MENU_CHOICE._replace(rumble=STILL),
    MenuAction.NAME_TAGS: MENU_CHOICE._replace(drawn_by="render.name_tags:paint_name_tags"),
    MenuAction.PAUSE: MENU_CHOICE._replace(drawn_by="screens.kit.card:Sheet.paint"),
    MenuAction.BACK: MENU_CHOICE._replace(sound="menu-back"),
    MenuAction.ERASE: MENU_CHOICE._replace(sound="menu-back", rumble=STILL),
}

DEATH_SOUNDS: dict[int, str] = {
    Cause.BOUNDS: "death-fall",
    Cause.VOID: "death-splash",
    Cause.TIDE: "death-splash",
    Cause.CRUSHED: "death-crush",
    Cause.LASER: "death-zap",
    Cause.SAW: "death-saw",
    Cause.HEAT: "death-sizzle",
}
# From these speeds up, in px/s, an event is something more. The fastest is first.
AT_SPEED = {
    EventKind.GRAB: ((1150, Occasion.SNATCH),),
    EventKind.RELEASE: ((450, Occasion.FLING),),
    EventKind.IMPACT: ((1650, Occasion.SCRAPE), (1050, Occasion.SLAM)),
}


def response_to(event: Event, in_arena: bool) -> Response:
    kind = event.kind
    if kind == EventKind.CLEAR and in_arena:
        return RESPONSES[Occasion.ROUND_DRAWN if event.seat == NO_SEAT else Occasion.ROUND_WON]
    if kind == EventKind.DEATH and event.detail in DEATH_SOUNDS:
        return RESPONSES[kind]._replace(sound=DEATH_SOUNDS[event.detail])
    return RESPONSES[
        next((it for least, it in AT_SPEED.get(kind, ()) if event.speed >= least), kind)
    ]
