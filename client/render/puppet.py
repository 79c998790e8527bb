"""Draws one player: a face that reacts, two arms that whip, and a left and a right mitten."""

import cmath
import math
from functools import cache, lru_cache

from msgspec.structs import replace

from client.render import costume, entrance, sleeves
from client.render.canvas import Canvas
from client.render.colours import GRAPHITE, INK, SEATS, WHITE, Pens
from client.render.drawings import drawing, sketched
from client.render.inks import ink_of
from client.render.reflexes import Reflexes
from client.render.sketch import Drawing, Sketch
from client.render.spring import Spring, pop
from client.render.tension import Tensions
from client.session.moment import Figure
from client.words import N_, _
from levels.gaits import WHIRL
from levels.polygons import dot, unit
from protocol.outfits import PLAIN, Outfit
from protocol.packets import Hand
from protocol.vocabulary import (
    HEAD_RADIUS,
    LEFT,
    NO_GRIP,
    REACH,
    STRAIN_WARNING,
    STRETCHED_REACH,
    Condition,
    HandPose,
    SeatState,
    limit,
)

ELBOW_SPRING = (19.0, 0.33)  # rad/s and damping: loose enough to whip
SLACK_BOW = 0.3  # of the arm's spare length
WHIP = 26.0  # px that an elbow may lag
HAND_GAP = 22.0  # px that one player's hands are drawn apart, so that neither is hidden
POP_IN_S = 0.3
TREMBLE, TREMBLE_RATE = 7.0, 70.0  # px at the elbow of an arm about to tear, and rad/s
HOLD_FACE_S = 0.2  # or one on a threshold would flicker
GLEE_SPEED, FRIGHT_SPEED = 520.0, 800.0  # px/s
BLINK_EVERY_S, BLINK_S = 3.7, 0.11
STATUE = "statue"  # the expression of a player who has dropped out
SET_S = 10.0  # a spring that is run for this long has stopped
PERCH, PIGEON_FLIGHT = -13 - 22j, -150 - 190j  # px from a plain head, and from the perch
PIGEON_WAITS_S, PIGEON_FLIES_S = 2.0, 0.6
OPEN_EYED = frozenset({"calm", "keen", "strain", "glee", "fright", "lost", "burdened"})
HUB = -53j  # px from a plain head to the middle of its propeller
BURDEN = 0.88  # how a paperweight flattens a head
MITTENS = {
    HandPose.OPEN: "open",
    HandPose.REACHING: "reaching",
    HandPose.GRASPING: "grasping",
    HandPose.FIST: "fist",
}
# Translators: one letter each, written on the left and the right mitten.
INITIALS = (N_("L"), N_("R"))
CACHED = 512  # heads or mittens: outfits come from other players, so there is no end to them

# As plain ints, because a flag's own operators are slow.
_STRETCHED, _LEFT_GREASED, _RIGHT_GREASED, _ANCHORED, _CARRIED, _STRANDED, _SHIELDED, _SLIPPING = (
    map(int, Condition)
)


@lru_cache(maxsize=CACHED)
def head(seat: int, expression: str, outfit: Outfit = PLAIN) -> Drawing:
    """With its hat on, unless it is a statue: that is the pigeon's place."""
    outfit = outfit.known()
    if expression == STATUE:
        # Only its mark keeps the seat's colour.
        face = drawing("cast", STATUE, Pens(ink=GRAPHITE))
        mark = drawing("cast", f"mark-{seat}", Pens(ink=SEATS[seat].toward(INK, 0.22)))
        return costume.bust(seat, outfit.head) + face + mark
    return costume.faceless(seat, outfit) + costume.face(seat, expression, outfit.ink)


@cache
def pupils(expression: str) -> Drawing:
    name = "pupils-small" if expression == "fright" else "pupils"
    return drawing("cast", name, Pens()) if expression in OPEN_EYED else b""


@lru_cache(maxsize=CACHED)
def mitten(seat: int, side: int, pose: HandPose, outfit: Outfit = PLAIN) -> Drawing:
    """Points along +x. The left is white, and the right is the seat's colour whatever the ink."""
    pens = costume.glove_pens(seat, side)
    return sketched(costume.glove(outfit.known().gloves, MITTENS[pose]), MITTENS[pose], pens)


@lru_cache(maxsize=CACHED)
def stone_mitten(pose: HandPose, outfit: Outfit = PLAIN) -> Drawing:
    return costume.stone_glove(outfit.known().gloves, MITTENS[pose])


@cache
def initial(side: int) -> Drawing:
    sketch = Sketch()
    for weight in (-0.5, 0.5):
        sketch.text(_(INITIALS[side]), weight, 19, INK if side == LEFT else WHITE)
    return sketch.done()


def expression(figure: Figure) -> str:
    left, right = figure.hands
    held = left.grip != NO_GRIP or right.grip != NO_GRIP
    if figure.state == SeatState.FROZEN:
        return STATUE
    if figure.arrived:
        return "cheer"
    if figure.condition & _CARRIED:
        return "wheee"
    if figure.condition & _ANCHORED:
        return "burdened"
    if left.load > STRAIN_WARNING or right.load > STRAIN_WARNING:
        return "strain"
    if not held and figure.velocity.imag > FRIGHT_SPEED:
        return "fright"
    if abs(figure.velocity) > GLEE_SPEED:
        return "glee"
    if figure.condition & _STRANDED:
        return "lost"
    return "keen" if held or figure.state == SeatState.DRONE else "calm"


class Puppet:
    def __init__(self, figure: Figure, born: float, outfit: Outfit = PLAIN) -> None:
        self.outfit, self.reflexes = outfit, Reflexes()
        self._seat, self._born = figure.seat, born
        self._elbows = [Spring((hand.at - figure.head) / 2, *ELBOW_SPRING) for hand in figure.hands]
        self._fists: list[tuple[int, Hand, complex]] = []
        self._tilt = Spring(0, 12, 0.55)
        self._gaze = Spring(0, 22)
        self._expression, self._expression_until = "calm", 0.0
        self._frozen, self._frozen_at = False, born
        self._took_off_at = -math.inf
        self._condition, self._now, self._inked = 0, born, 1.0

    def paint(
        self,
        canvas: Canvas,
        figure: Figure,
        now: float,
        seconds: float,
        tensions: Tensions | None = None,
    ) -> None:
        """All but the fists. A loose hand passes behind the head, so the face stays in view."""
        self._condition, self._now = figure.condition, now
        if (held := self.reflexes.head(figure.head, now)) != figure.head:
            figure = replace(figure, head=held)
        opacity, self._inked = canvas.opacity, 1.0
        if sketching := (sketched_in := (now - self._born) / entrance.SKETCH_S) < 1:
            self._inked = entrance.inked(sketched_in)
            figure = _unfolding(figure, self._inked)
            canvas.opacity *= self._inked
        if figure.state != SeatState.DRONE:
            self._took_off_at = now
        if not self._frozen:
            self._frozen_at = now
        self._frozen = figure.state == SeatState.FROZEN
        boil = canvas.boil
        if self._frozen:
            canvas.boil, seconds = 0.0, SET_S
        self._fists.clear()
        mean = 0.0
        if tensions:
            links = [tension for tension in tensions if tension is not None]
            mean = sum(links) / len(links) if links else 0.0
            canvas.put(sleeves.halo(mean), figure.head)
        for side, hand in enumerate(parted(figure)):
            bones = self._bend_arm(figure, side, hand, seconds)
            tension = tensions[side] if tensions else None
            if tension is not None:
                canvas.put(sleeves.glow(bones, mean, tension), figure.head)
            canvas.put(self._sleeve(bones, side, hand.load, tension is not None), figure.head)
            *_, handle, wrist = bones[1]
            way = unit(wrist - handle) or _outward(side)
            if hand.pose == HandPose.FIST:
                self._fists.append((side, hand, way))
            else:
                self._paint_hand(canvas, side, hand, way)
        canvas.opacity = opacity
        if self._frozen:
            _paint_bust(canvas, figure, self.outfit, now - self._frozen_at)
        else:
            self._paint_head(canvas, figure, now, seconds)
        if sketching:
            entrance.paint_pencil(canvas, self._seat, figure.head, max(0.0, sketched_in))
        canvas.boil = boil

    def paint_fists(self, canvas: Canvas) -> None:
        """After everyone's `paint`, so that a fist lies over the friend whom it holds."""
        boil = canvas.boil
        canvas.boil = 0.0 if self._frozen else boil
        for fist in self._fists:
            self._paint_hand(canvas, *fist)
        canvas.boil = boil

    def _paint_hand(self, canvas: Canvas, side: int, hand: Hand, way: complex) -> None:
        along, across = way, 0j
        if size := self.reflexes.hand(side, self._now):
            along, across = way * (size.real + size.imag) / 2, way * (size.real - size.imag) / 2
        turn, mirror = (across, along) if side == LEFT else (along, across)
        if self._frozen:
            canvas.put(stone_mitten(hand.pose, self.outfit), hand.at, turn, skew=mirror)
            return
        canvas.put(mitten(self._seat, side, hand.pose, self.outfit), hand.at, turn, skew=mirror)
        if self._condition & (_LEFT_GREASED if side == LEFT else _RIGHT_GREASED):
            canvas.put(drawing("cast", "ketchup", Pens()), hand.at)
        if hand.load > STRAIN_WARNING:
            strain, creak = sleeves.strain_of(hand.load), drawing("flourishes", "creak", Pens())
            canvas.put(creak, hand.at, way * (0.8 + 0.5 * strain), min(1.0, 0.3 + 2 * strain))
        canvas.put(initial(side), hand.at)

    def _sleeve(self, bones: sleeves.Bones, side: int, load: float, linked: bool) -> Drawing:
        if self._frozen:
            return sleeves.stone_sleeve(bones)
        girth, coils = sleeves.CHAIN_GIRTH if linked else 1.0, b""
        if self._condition & _STRETCHED:
            girth, coils = girth * sleeves.STRETCHED_GIRTH, sleeves.coils(bones)
        ink = ink_of(self._seat, self.outfit.ink)
        return sleeves.sleeve(bones, ink, side, load, girth) + coils

    def _bend_arm(self, figure: Figure, side: int, hand: Hand, seconds: float) -> sleeves.Bones:
        span, outward = hand.at - figure.head, _outward(side)
        length = STRETCHED_REACH if figure.condition & _STRETCHED else REACH
        way = unit(span) or outward
        # A slack arm bows as far as its length lets it: outward, and up like a shrug.
        slack = math.sqrt(max(0.0, length**2 - abs(span) ** 2)) * SLACK_BOW
        sideways = way * 1j
        bow = sideways * math.tanh(3 * (sideways.real * outward.real - 0.8 * sideways.imag))
        rest = span / 2 + bow * slack + (way + outward) * slack * 0.3
        # The elbow is sprung in the head's frame, so steady flight does not drag it.
        elbow = self._elbows[side].trail(rest, seconds)
        elbow = rest + limit(elbow - rest, WHIP * max(0.1, 1 - hand.load * 8))
        if hand.load > STRAIN_WARNING and not self._frozen:
            tremble = TREMBLE * math.sin(TREMBLE_RATE * self._now + side)
            elbow += sideways * tremble * sleeves.strain_of(hand.load)
        shoulder = unit(unit(elbow) + 0.5 * outward) * (HEAD_RADIUS - 5)
        flow = way * (abs(span) + slack) * 0.2
        upper = (shoulder, shoulder + (elbow - flow - shoulder) * 0.55, elbow - flow, elbow)
        lower = (elbow, elbow + flow, span + (elbow + flow - span) * 0.45, span)
        return upper, lower

    def _paint_head(self, canvas: Canvas, figure: Figure, now: float, seconds: float) -> None:
        # It hangs from what it holds overhead, leans into its speed, and watches its free hands.
        lean, free = 0.0, 0j
        for hand in figure.hands:
            arm = hand.at - figure.head
            if hand.grip == NO_GRIP:
                free += arm
            elif arm.imag < -20:
                lean += unit(arm).real * 0.55
        if flying := figure.state == SeatState.DRONE:
            lean = WHIRL.lean(figure.velocity.real)
        else:
            lean += max(-0.3, min(0.3, figure.velocity.real / 2500))
        turn = cmath.rect(1, self._tilt.trail(lean, seconds).real)
        gaze = self._gaze.trail(limit(free / REACH + figure.velocity / 700), seconds)

        way, stretch = self.reflexes.stretch(figure.velocity, now)
        if figure.condition & _ANCHORED:
            way, stretch = 1j, BURDEN
        elif (trail := self.reflexes.trail(abs(figure.velocity), now)) > 0:
            lines = drawing("flourishes", "speed-lines", Pens())
            canvas.put(lines, figure.head, unit(figure.velocity), trail)
        even, skew = (stretch + 1 / stretch) / 2, (stretch - 1 / stretch) / 2 * way * way

        face = self._face(figure, now)
        placing = (turn * even, 1.0, skew * turn.conjugate())
        outfit = replace(self.outfit, hat=PLAIN.hat) if flying else self.outfit
        if self._inked < 1:
            so_far = entrance.so_far(head(self._seat, face, outfit), self._inked)
            canvas.put(so_far, figure.head, opacity=min(1.0, 2 * self._inked))
            return
        canvas.put(head(self._seat, face, outfit), figure.head, *placing)
        canvas.put(pupils(face), figure.head + gaze * 3, *placing)
        if flying:
            grown = pop((now - self._took_off_at) / POP_IN_S)
            _paint_propeller(canvas, figure, outfit, turn * grown, now)

    def _face(self, figure: Figure, now: float) -> str:
        wanted = expression(figure)
        if now < self.reflexes.face_until and wanted != "strain":  # a warning comes first
            return self.reflexes.face
        if wanted != self._expression and now >= self._expression_until:
            self._expression, self._expression_until = wanted, now + HOLD_FACE_S
        blinking = (now + self._seat * 1.3) % BLINK_EVERY_S < BLINK_S
        return "blink" if blinking and self._expression == "calm" else self._expression


def _paint_bust(canvas: Canvas, figure: Figure, outfit: Outfit, age: float) -> None:
    canvas.put(head(figure.seat, STATUE, outfit), figure.head)
    if (flown := min(1.0, (age - PIGEON_WAITS_S) / PIGEON_FLIES_S)) > 0:
        left = 1 - flown
        swoop = complex(PIGEON_FLIGHT.real * left**2, PIGEON_FLIGHT.imag * left**3)
        pigeon = drawing("cast", "pigeon", Pens(ink=GRAPHITE))
        perch = figure.head + PERCH + costume.rise(outfit.head)
        canvas.put(pigeon, perch + swoop, cmath.rect(1, -0.35), min(1, 4 * flown))


def _paint_propeller(
    canvas: Canvas, figure: Figure, outfit: Outfit, turn: complex, now: float
) -> None:
    pens, blade = Pens.of_seat(figure.seat), WHIRL.blade(now + figure.seat / 5)
    at = figure.head + costume.rise(outfit.head) * turn
    canvas.put(drawing("cast", "beanie", pens), at, turn)
    across, mirror = turn * (1 + blade) / 2, turn * (blade - 1) / 2
    canvas.put(drawing("cast", "propeller", pens), at + HUB * turn, across, skew=mirror)


def _unfolding(figure: Figure, share: float) -> Figure:
    left, right = (
        replace(it, at=it.at + (figure.head - it.at) * (1 - share) ** 2) for it in figure.hands
    )
    return replace(figure, hands=(left, right))


def _outward(side: int) -> complex:
    return -1 if side == LEFT else 1


def parted(figure: Figure) -> tuple[Hand, Hand]:
    """One stick sends both hands to the same place. A fist stays exactly where it holds."""
    left, right = figure.hands
    overlap = HAND_GAP - abs(right.at - left.at)
    if overlap <= 0:
        return left, right
    across = unit(left.at + right.at - 2 * figure.head) * 1j
    apart = across * overlap / 2 * math.tanh(dot(across, right.at - left.at + 4 + 2j))
    return (
        left if left.grip else replace(left, at=left.at - apart),
        right if right.grip else replace(right, at=right.at + apart),
    )
