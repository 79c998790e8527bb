"""What a real swing that tears sounds like, and who feels it."""

from client.audio.audio import Audio
from client.feel.responses import JOLT
from client.feel.senses import Senses
from client.render.stage import Stage
from client.settings import Settings
from levels.framing import Frame
from protocol.vocabulary import TICK_RATE
from tests.client.feel.ears import Ears
from tests.client.feel.strips import SAMPLES


def swing(ours):
    """Yields the ears, and the motors' orders so far: just before the tear, and at it."""
    film, tear = SAMPLES["tear"].play()
    audio, orders, stage = Audio(Settings()), [], Stage(film.level)
    ears, senses = Ears(audio), Senses(audio, lambda *order: orders.append(order), Settings())
    for tick in range(tear.tick + 1):
        figures, now = film.moment(tick).figures, tick / TICK_RATE
        for _, event in film.events(tick - 1, tick):
            stage.show(event, figures, now)
        senses.attend(stage, Frame(tear.at, 1), ours)
        senses.follow(figures, ours, now)
        senses.end_frame(now)
        audio.update(now)
        if tick >= tear.tick - 1:
            yield ears, orders


def test_a_tear_is_foretold_in_sound_and_in_its_own_players_pad():
    moments = swing({0: 2})
    ears, orders = next(moments)
    assert (ears.heard, ears.tension > 0.5, ears.whoosh > 0) == (["grab"], True, True)
    assert len(orders) > 1
    next(moments)
    assert ears.heard == ["grab", "tear"]
    assert orders[-1][:2] == (2, JOLT.strength)


def test_a_friends_tear_is_heard_but_not_felt():
    *_, (ears, orders) = swing({1: 0})
    assert (ears.heard, ears.tension, orders) == (["grab", "tear"], 0, [])
