"""The end of a match: the podium, what it earned, and what to do next."""

import cmath
from functools import cache
from random import Random

from client.feel.responses import RESPONSES, Occasion
from client.profiles.register import Profile
from client.profiles.rewards import Reward
from client.render import stationery, terrain
from client.render.canvas import SCREEN, Canvas
from client.render.colours import BLUE, CARD, GREEN, PENCIL, RED, SEATS, YELLOW, Colour, Pens
from client.render.effects import Effects
from client.render.flourishes import Spot, sunburst, throw
from client.render.lettering import Font
from client.render.page_turn import TURN_S
from client.render.sketch import Drawing, Sketch
from client.render.spring import pop
from client.screens.kit.menu import Entry, column, paint_checkbox
from client.screens.kit.screen import Game, Screen
from client.screens.kit.troupe import CHEERING, SLUMPED, WAVING, Poser, Troupe
from client.screens.kit.writing import (
    fitting,
    heading,
    paragraph,
    shortened,
    slip,
    taped_card,
    written,
)
from client.screens.online import people
from client.screens.playing import spoils
from client.screens.playing.cards import room_entries
from client.screens.showdown import line_up, terms
from client.screens.showdown.line_up import Contestant, Side
from client.screens.showdown.marks import paint_marks
from client.words import _
from levels.polygons import rectangle
from protocol.showdown import ROUNDS_A_WIN, Match
from protocol.vocabulary import HEAD_RADIUS

FLOOR, STEP_WIDTH, HEIGHTS = 770 + 960j, 280.0, (400.0, 320.0, 270.0, 230.0)
FROM_THE_LEFT = (1, 0, 2, 3)  # of the places
ZOOM = 2.0
MENU, ROW = 1625 + 190j, 440 + 72j
NOTES = 1625 + 690j
CONFETTI = 46
GLORY_S = 0.4  # for the rays to open


class PodiumScreen(Screen):
    name = "podium"

    def __init__(self, game: Game, match: Match) -> None:
        super().__init__(game)
        self._match, self._age, self._troupe = match, 0.0, Troupe(ZOOM)
        sides = line_up.sides_of(line_up.of_match(game, match).values())
        self._ranking = sorted(sides, key=self._merit, reverse=True)
        self._winner = next(filter(self._won, sides), None)
        self._effects, self._hailed = Effects(), False

    def back(self) -> None:
        self.menu.selected = len(self.menu.choices) - 1

    def refresh(self) -> None:
        game = self.game
        entries = people.readiness(game)
        if game.leading:
            entries = [
                Entry(_("Rematch"), self._rematch),
                Entry(_("Change the rules"), game.to_showdown),
                *[Entry(_("To the lobby"), game.session.stop)] * bool(game.room),
            ]
        entries += room_entries(game) or [Entry(_("Back to the title"), game.to_title)]
        self.menu.offer(column(MENU, ROW, entries))

    def _rematch(self) -> None:
        """Nobody is put into a ranked match unasked. With too few left, the lobby waits."""
        game, rules = self.game, self._match.rules
        if game.room and (rules.ranked or not rules.can_begin(len(game.room.state.seats))):
            game.propose_match(rules)
        else:
            game.to_match(rules)

    def _won(self, side: Side) -> bool:
        return any(it.seat in (self._match.winners or ()) for it in side.members)

    def _merit(self, side: Side) -> tuple[bool, bool, int]:
        stayed = any(it.seat not in self._match.forfeits for it in side.members)
        return self._won(side), stayed, self._match.wins(side.seat)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self._age += seconds
        self.lay_page(canvas)
        if self._winner and self._hailed:
            turning = 0.0 if self.game.senses.comfort.calm else 0.08 * self._age
            glory = cmath.rect(1.25 * pop((self._age - TURN_S) / GLORY_S), turning)
            canvas.put(sunburst(), self._champion_at(), glory)
            _paint_confetti(canvas, self._age - TURN_S)
        canvas.put(_set())
        title = shortened(self._winner.victory() if self._winner else _("A draw!"), 90, 1100)
        canvas.put(heading(title, 150, 1100), FLOOR.real + 130j, cmath.rect(1, -0.025))
        canvas.put(written(self._summary(), 46, BLUE, Font.HEADING, width=1100), FLOOR.real + 258j)
        self._troupe.paint(canvas, self._paint_steps(canvas), now, seconds)
        if not self._hailed and self._age >= TURN_S:
            self._hail()
        canvas.look(SCREEN)
        self._effects.paint_particles(canvas, self._age)
        self._paint_menu(canvas, now)
        self._paint_rewards(canvas)
        canvas.put(fitting(self._ladder_news(), 32, 1150, PENCIL), FLOOR + 62j)
        self.paint_prompts(canvas, MENU.real + 1035j, back=False)

    def _champion_at(self) -> complex:
        sides, width = len(self._ranking), STEP_WIDTH * len(self._ranking[0].members)
        step = [place for place in FROM_THE_LEFT if place < sides].index(0)
        return FLOOR + width * (step - (sides - 1) / 2) - 1j * (HEIGHTS[0] + ZOOM * HEAD_RADIUS)

    def _hail(self) -> None:
        """Once the page has turned."""
        self._hailed, senses = True, self.game.senses
        occasion = Occasion.MATCH_WON if self._winner else Occasion.ROUND_DRAWN
        senses.answer(occasion)
        self._effects.limit(senses.comfort.particles)
        spot = Spot(
            self._champion_at(), TURN_S, Random(self._match.id), SCREEN.box, self._ranking[0].seat
        )
        throw(RESPONSES[occasion].picture, self._effects, spot)

    def _summary(self) -> str:
        match = self._match
        stakes = _("Ranked") if match.rules.ranked else _("Casual")
        length = _("Rounds played: {count}").format(count=len(match.rounds))
        short = all(match.wins(seat) < match.rules.wins for seat in match.seats)
        if short and len(match.rounds) < match.rules.wins * ROUNDS_A_WIN:
            length = _("The others left")
        return "  ·  ".join([stakes, terms.first_to(match.rules), length])

    def _paint_steps(self, canvas: Canvas) -> list[Poser]:
        """Sides that are level stand as high as each other. Returns who stands where."""
        match, ranking, posers = self._match, self._ranking, []
        merits, width = list(map(self._merit, ranking)), STEP_WIDTH * len(ranking[0].members)
        shown = [ranking[place] for place in FROM_THE_LEFT if place < len(ranking)]
        for number, side in enumerate(shown):
            place = merits.index(self._merit(side))
            top = FLOOR + width * (number - (len(shown) - 1) / 2) - 1j * HEIGHTS[place]
            canvas.put(_step(width, place), top)
            if side.team:
                side.team.paint(canvas, top + width / 2 - 50 + 50j, 1.5)
            paint_marks(canvas, top + 34 + 52j, match.wins(side.seat), match.rules.wins, side.ink)
            for along, who in enumerate(side.members):
                at = top + STEP_WIDTH * (along - (len(side.members) - 1) / 2)
                mood = CHEERING if side is self._winner else WAVING if place < 2 else SLUMPED
                if who.seat in match.forfeits:
                    note = written(_("forfeited"), 50, RED, Font.HEADING, width=170)
                    canvas.put(slip(200 + 66j) + note, at - 46j, cmath.rect(1, -0.12))
                else:
                    posers.append(Poser(who.seat, who.outfit, at - 1j * ZOOM * HEAD_RADIUS, mood))
                self._paint_caption(canvas, who, at + 130j)
        return posers

    def _paint_caption(self, canvas: Canvas, who: Contestant, at: complex) -> None:
        width, room = STEP_WIDTH - 30, self.game.room
        canvas.put(fitting(who.name, 50, width, who.ink, Font.HEADING), at)
        canvas.put(written(*self._footnote(who), width=width), at + 52j)
        sitter = people.sitters(room.state).get(who.seat) if room else None
        if sitter and sitter.person.ready:
            paint_checkbox(canvas, at + 108 - 52j, "tick", 0.9)

    def _footnote(self, who: Contestant) -> tuple[str, float, Colour]:
        ratings = self.game.courier.ratings(self._match.id)
        if moved := {it.seat: it for it in (ratings.seats if ratings else ())}.get(who.seat):
            before, after = moved.before, moved.after
            text = _("{before} to {after} ({change:+})")
            text = text.format(before=before, after=after, change=after - before)
            return text, 34, GREEN if after >= before else RED
        return _("computer") * who.computer, 28, PENCIL

    def _ladder_news(self) -> str:
        ratings = self.game.courier.ratings(self._match.id)
        if ratings and ratings.unranked:
            return _("No ratings moved: {reason}").format(reason=ratings.unranked)
        return _(terms.TRUST) * self._match.rules.ranked

    def _paint_menu(self, canvas: Canvas, now: float) -> None:
        room = self.game.room
        waiting = room is not None and not room.hosting
        height = ROW.imag * (len(self.menu.choices) + 1 + waiting)
        top = MENU - 1j * ROW.imag
        canvas.put(taped_card(complex(490, height), angle=0.01), top + 0.5j * height)
        self.menu.paint(canvas, now)
        if room and waiting:
            text = _("{name} picks what comes next").format(name=people.host_name(room.state))
            canvas.put(paragraph(text, 32, 440, 2, BLUE), top + 1j * (height - 62))

    def _paint_rewards(self, canvas: Canvas) -> None:
        """A note for each player with something new, in turn."""
        takings = self.game.scorer.match_takings.get(self._match.id)
        won: dict[Profile, list[Reward]] = {}
        for profile, reward in takings.gains if takings else ():
            won.setdefault(profile, []).append(reward)
        if won:
            profile, rewards = list(won.items())[int(self._age / (2 * spoils.TURN_S)) % len(won)]
            seat = spoils.seats_here(self.game).get(profile, 0)
            spoils.paint_note(canvas, NOTES, profile.name, False, rewards, seat, self._age)


@cache
def _step(width: float, place: int) -> Drawing:
    """Its origin is the middle of its top."""
    sketch, size = Sketch(place), complex(width, HEIGHTS[place])
    corners = rectangle(complex(-width / 2), size)
    sketch.fill(corners, CARD.toward(YELLOW, 0.35 * (place == 0)))
    sketch.outline(corners)
    sketch.text(str(place + 1), 42 - width / 2 + 50j, 84, RED, Font.LOGO)
    return sketch.done()


def _paint_confetti(canvas: Canvas, age: float) -> None:
    dice = Random("confetti")
    for number in range(CONFETTI):
        across, speed, start = dice.uniform(200, 1340), dice.uniform(90, 190), dice.uniform(0, 960)
        flutter = cmath.rect(1, age * speed / 40 + number)
        at = complex(across + 22 * flutter.real, (start + speed * age) % FLOOR.imag)
        canvas.put(_scrap((*SEATS, YELLOW)[number % 5]), at, flutter, min(1.0, age), skew=0.4)


@cache
def _scrap(colour: Colour) -> Drawing:
    sketch = Sketch()
    sketch.fill(stationery.centred(0j, 16 + 9j), colour.faded(0.8))
    return sketch.done()


@cache
def _set() -> Drawing:
    sketch = Sketch("podium")
    stationery.punch_margin(sketch)
    terrain.block(sketch, rectangle(FLOOR - 590, 1180 + 26j), "paper", Pens())
    stationery.coffee_ring(sketch, 1700 + 850j, 95)
    return sketch.done()
