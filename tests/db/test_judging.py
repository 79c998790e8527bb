"""Which ranked matches are believed, and how they move ratings."""

from random import Random

import pytest
from msgspec.structs import replace

from db import elo
from protocol.showdown import Entrant
from relay import scrutiny
from tests.db.matches import after, arena, begun, played, without


def with_round(match, **changes):
    return replace(match, rounds=(replace(match.rounds[0], **changes), *match.rounds[1:]))


def test_any_match_that_the_rules_can_produce_is_believed():
    dice = Random(7)
    for _ in range(300):
        people = dice.randint(2, 4)
        match = begun(people, partner=dice.randint(0, 3) if people == 4 else 0)
        draws = "-" * dice.choice((1, 20))
        while not match.over:
            if dice.random() < 0.05:
                match = without(match, *dice.sample(match.seats, dice.randint(1, 2)))
            else:
                match = after(match, dice.choice("".join(map(str, match.seats)) + draws))
        assert scrutiny.doubt(match) is None, match


def other_kind(match):
    return with_round(match, kind="race" if arena().arena != "race" else "handle")


FORGERIES = {
    "too few rounds": (lambda it: replace(it, rounds=it.rounds[1:]), "add up"),
    "a round after the end": (lambda it: replace(it, rounds=(*it.rounds, played(9, 1))), "add up"),
    "the wrong winner": (lambda it: replace(it, winners=(1,)), "add up"),
    "one round twice": (lambda it: with_round(it, run_id="run2"), "add up"),
    "two sides in one win": (lambda it: with_round(it, winners=(0, 1)), "add up"),
    "a stranger's forfeit": (lambda it: replace(it, forfeits=(3,)), "add up"),
    "a short round": (lambda it: with_round(it, ticks=179), "shorter than 3 s"),
    "a campaign level": (lambda it: with_round(it, level_id="w1-01"), "game's arenas"),
    "a path": (lambda it: with_round(it, level_id="../campaign/w1-01"), "game's arenas"),
    "an edit": (lambda it: with_round(it, level_key="0" * 24), "edited"),
    "another kind": (other_kind, "kind"),
    "alone": (lambda it: replace(it, entrants=it.entrants[:1]), "line-up"),
    "a computer": (
        lambda it: replace(it, entrants=(*it.entrants, Entrant(2, computer=True))),
        "line-up",
    ),
}


@pytest.mark.parametrize(("forge", "reason"), FORGERIES.values(), ids=FORGERIES)
def test_a_match_out_of_bounds_is_doubted_with_its_reason(forge, reason):
    fair = with_round(after(begun(), "010000"), ticks=180)
    assert scrutiny.doubt(fair) is None
    assert reason in scrutiny.doubt(forge(fair))


def test_each_leaver_excuses_one_short_round():
    match = without(begun(3), 2).after(played("a", 0, ticks=0))
    assert scrutiny.doubt(after(match, "0000")) is None
    assert "shorter" in scrutiny.doubt(after(match.after(played("b", 0, ticks=0)), "000"))


def test_a_host_is_doubted_only_above_the_share_and_over_a_whole_window():
    assert not scrutiny.wins_too_often([(5, 5)] * 19)
    assert not scrutiny.wins_too_often([(20, 17)] * 20)
    assert scrutiny.wins_too_often([(20, 17)] * 19 + [(20, 18)])


@pytest.mark.parametrize(
    ("play", "before", "changes"),
    [
        (lambda: after(begun(), "00000"), [1000, 1000], [12, -12]),
        (lambda: after(begun(), "11111"), [1400, 1000], [-22, 22]),
        (lambda: after(begun(), "-" * 25), [1400, 1000], [-10, 10]),
        (lambda: after(begun(4, partner=2), "00000"), [1200, 1000, 800, 1000], [12, -12, 12, -12]),
        (lambda: after(begun(4), "11200000"), [1000] * 4, [12, 4, -4, -12]),
        (lambda: after(begun(3), "00000"), [1000] * 3, [12, -6, -6]),
        (lambda: without(after(begun(), "0000"), 0), [1000, 1000], [-12, 12]),
        (lambda: after(without(begun(4, partner=1), 1), "00000"), [1000] * 4, [12, -12, -12, -12]),
        (lambda: after(begun(), "11111"), [5, 5], [-5, 12]),
    ],
    ids=["even", "upset", "draw", "teams", "four", "tie", "forfeit", "deserter", "floor"],
)
def test_ratings_move_by_the_surprise(play, before, changes):
    rated = elo.rated(play(), dict(enumerate(before)))
    assert [rated[seat] - was for seat, was in enumerate(before)] == changes
