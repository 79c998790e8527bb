"""The move of a party that holds hands."""

from collections.abc import Iterator, Sequence
from itertools import tee

from hostd.workshop.moves.bot import TAP, Bot, Move
from hostd.workshop.moves.flight import pump
from levels.polygons import dot


def heave(bots: Sequence[Bot], way: complex) -> list[Move]:
    """A chain swings as one. Then its free hands close, or an end of it lets go."""
    dice = bots[0].dice
    pinned = [arm for bot in bots for arm in bot.holding() if arm.target and arm.target.anchored]
    trailing = min(pinned, key=lambda arm: dot(arm.hand.at, way), default=None)
    spare = trailing if len(pinned) > 1 and dice.random() < 0.7 else None
    thrown = dice.choice(pinned) if pinned and dice.random() < 0.25 else None
    close_at, throw_at = dice.randint(0, 14), dice.randint(2, 16)

    def move(bot: Bot, pushes: Iterator[tuple[complex, int]]) -> Move:
        closed = [arm for arm in bot.holding() if arm is not spare]
        reaches = dice.random() < 0.7
        for push, forward in pushes:
            if forward == throw_at and thrown in closed:
                closed.remove(thrown)
            if (reaches and forward == close_at) or (thrown and forward == throw_at + TAP + 2):
                closed = bot.hands()
            yield bot.keys(push, *closed)

    return list(map(move, bots, tee(_heave_stick(bots, way), len(bots))))


def _heave_stick(bots: Sequence[Bot], way: complex) -> Iterator[tuple[complex, int]]:
    """With the count of beats since the last swing forward began, or -1 before."""
    bot = bots[0]
    for push in pump(bots, way, bot.dice.choice((0, 0, 1, 1, 2, 3))):
        yield push, -1
    launch, climb = bot.veer(way, 0.4), bot.dice.choice((0, 0, 0.9))
    beats = bot.dice.randint(8, 30)
    for beat in range(beats):
        yield launch - bot.down * climb * (beat > beats / 2), beat
