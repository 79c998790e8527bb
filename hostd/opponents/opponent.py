"""One computer player: where it wants to be, what it does there, and what it does when stuck."""

from random import Random

from hostd.opponents import antics
from hostd.opponents.atlas import LOST
from hostd.opponents.bearings import Bearings
from hostd.opponents.climber import Climber
from hostd.opponents.flight import Air
from hostd.opponents.strengths import Skill
from hostd.opponents.way import Way
from hostd.sim.toys.showdown.handle import Handle, spots
from hostd.sim.toys.showdown.referee import START
from hostd.sim.world import World
from hostd.workshop import moves
from hostd.workshop.fingers import BEAT, Fingers, Keys
from hostd.workshop.moves import Bot, Move
from levels.polygons import unit
from protocol.vocabulary import Button, Intent

HEADWAY = 40.0  # px nearer than it has been
STUCK_TICKS, STUCK_WAITING_TICKS = 170, 420  # with no headway, before it tries something at random
GIVE_UP_TICKS = 900
SET_BACK = 500.0  # px: after such a fall, headway is counted from where it landed
ARRIVED = 70.0  # px from a place at which it waits
SPITE_TICKS, SATED_TICKS = 30, 120  # between thoughts of a tackle, and more after one
LEVER_TICKS = 480  # between pulls of the arena's own levers
FLOUNDER_CELLS = (2, 5, 9)  # ahead, at one of which it aims when it is stuck


class Opponent:
    def __init__(
        self,
        world: World,
        seat: int,
        skill: Skill,
        bearings: Bearings,
        dice: Random,
        fingers: Fingers | None = None,
    ) -> None:
        self._world, self._seat, self._skill, self._bearings = world, seat, skill, bearings
        left, right = world.gripping(seat)  # as a new host finds it
        self._fingers = fingers or Fingers.resting_on(Intent(pulls=(float(left), float(right))))
        self._bot = Bot(world, seat, self._fingers, dice)
        self._climber: Climber | None = None
        self._move: Move | None = None
        self._thinks_at = START + dice.randint(*skill.reaction)
        self._handle: Handle | None = None  # that it has seen
        self._notices_at: int | None = None
        self._nearest, self._headway_at, self._tried_at = LOST, world.clock, world.clock
        self._spites_at = self._pulls_at = 0

    @property
    def is_at_ease(self) -> bool:
        """It has a firm hold, and is in the middle of nothing."""
        climber = self._climber
        return bool(climber and climber.anchor and not (climber.urgent or self._move))

    def intent(self, thinking: bool = True) -> Intent:
        """For the next tick. Without `thinking`, it keeps its keys as they are."""
        clock = self._world.clock
        if thinking and clock >= self._thinks_at:
            self._fingers.press(self._think(), clock)
            urgent = self._climber and self._climber.urgent and not self._move
            self._thinks_at = clock + (BEAT // 2 if urgent else BEAT)
        return self._fingers.intent()

    def _think(self) -> Keys:
        world, bot, referee = self._world, self._bot, self._world.referee
        if self._seat not in world.party.living:
            self._climber = self._move = None
            return Keys()
        way = self._way()
        if (referee and referee.decided) or not (way.complete or way.distance(bot.head) < LOST):
            self._headway_at = self._tried_at = world.clock
            return bot.keys(0j, *bot.holding())
        if self._climber is None:
            self._climber = Climber(bot, self._bearings.atlas, Air(world), self._skill)
            self._nearest = LOST
        self._note_headway(way)
        for _ in range(2):  # the move that is under way, and then one that may follow it
            if self._move and (keys := next(self._move, None)):
                return keys
            self._move = self._next_move(way, self._climber)
        if self._has_arrived(way):
            return antics.stand(bot, self._climber)
        return self._climber.keys(way)

    def _way(self) -> Way:
        world, every = self._world, self._world.stage.shared(spots)
        there = next((spot for spot in every if spot.there), None)
        if there is not self._handle:
            self._notices_at = self._notices_at or world.clock + self._reaction()
            if world.clock >= self._notices_at:
                self._handle, self._notices_at, self._nearest = there, None, LOST
        return self._bearings.ways[1 + every.index(self._handle) if self._handle else 0]

    def _reaction(self) -> int:
        return self._bot.dice.randint(*self._skill.reaction)

    def _has_arrived(self, way: Way) -> bool:
        bot, referee = self._bot, self._world.referee
        waits = not self._handle and referee and not referee.goal_wins
        return bool(waits and bot.holding() and way.distance(bot.head) < ARRIVED)

    def _note_headway(self, way: Way) -> None:
        left = way.distance(self._bot.head)
        fell = self._nearest + SET_BACK < left < LOST and self._bot.holding()
        if left < self._nearest - HEADWAY or fell or self._has_arrived(way):
            self._nearest, self._headway_at = left, self._world.clock

    def _next_move(self, way: Way, climber: Climber) -> Move | None:
        """Anything that it should do instead of climbing on."""
        world, bot, clock = self._world, self._bot, self._world.clock
        if not bot.body.tangible:
            return antics.fire(bot)
        handle = self._handle
        if handle and handle.there and (move := antics.pull(bot, climber, handle)):
            return move
        if move := antics.bounce(bot, way):
            return move
        if climber.anchor and not climber.urgent and clock >= self._spites_at:
            self._spites_at = clock + SPITE_TICKS
            if bot.dice.random() < self._skill.spite and (move := antics.tackle(bot, climber, way)):
                self._spites_at += SATED_TICKS
                return move
        if clock >= self._pulls_at and (move := antics.pull_any_lever(bot, climber)):
            self._pulls_at = clock + LEVER_TICKS
            return move
        if clock - self._headway_at > GIVE_UP_TICKS and not world.party.one_life:
            self._headway_at = clock
            return moves.tap(bot, frozenset({Button.RESPAWN}), 0j)
        patience = STUCK_WAITING_TICKS if climber.waiting else STUCK_TICKS
        if clock - max(self._headway_at, self._tried_at) > patience and not climber.airborne:
            self._tried_at = clock - patience // 2
            path = way.path(bot.head, bot.dice.choice(FLOUNDER_CELLS)) or [way.target.box.centre]
            return antics.flounder(bot, unit(path[-1] - bot.head))
        return None
