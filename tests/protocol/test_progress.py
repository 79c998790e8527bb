"""Merging two accounts of a profile."""

from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from protocol.control import Result
from protocol.outfits import HATS, Outfit
from protocol.progress import MAX_TOTAL, Chosen, Clear, Counts, Preferences, Progress, decoded

FEW, WHEN = st.integers(0, 3), st.integers(1, 3)
WORDS = st.sampled_from("abc")
SETS = st.frozensets(WORDS)
CLEARS = st.builds(
    Clear, WORDS, WORDS, st.integers(1, 2), FEW, st.none() | FEW, SETS, st.booleans(), st.booleans()
)
PROGRESS = st.builds(
    Progress,
    st.builds(Chosen, WORDS, WHEN),
    st.builds(Chosen, st.builds(Outfit, hat=st.sampled_from(HATS[:3])), WHEN),
    st.builds(Chosen, st.builds(Preferences, rumble=st.booleans()), WHEN),
    st.lists(CLEARS).map(tuple),
    *[SETS] * 3,
    st.dictionaries(WORDS, st.builds(Counts, FEW, FEW, FEW)),
).map(lambda it: it.merged(it))


@given(PROGRESS, PROGRESS, PROGRESS)
def test_order_grouping_and_repeats_make_no_difference(a, b, c):
    assert a.merged(b).digest() == b.merged(a).digest()
    assert a.merged(b).merged(c) == a.merged(b.merged(c))
    assert a.merged(b).merged(b).merged(a) == a.merged(b)


@given(PROGRESS)
def test_it_comes_back_whole_from_its_text_and_from_its_parts(progress):
    assert decoded(progress.encoded()) == progress
    assert decoded(progress.encoded()).merged(Progress()).digest() == progress.digest()
    assert reduce(Progress.merged, reversed(progress.parts())) == progress


def test_a_clear_keeps_the_best_of_each_run():
    def run(ticks, deaths, objectives, assists):
        result = Result("run", "w1-01", ticks, deaths, objectives, (0,), (), assists, "key")
        return Progress(clears=(Clear.of(result, "w1-01"),))

    (both,) = run(500, 3, ("a",), ("cat",)).merged(run(900, 0, ("b",), ())).clears
    assert both == Clear("w1-01", "key", 1, 500, 900, frozenset("ab"), False, True)
    (helped,) = run(500, 3, (), ("cat",)).merged(run(400, 1, (), ("cat", "beam"))).clears
    assert (helped.clean_ticks, helped.pawed, helped.flawless) == (None, True, False)


def test_counters_add_up_across_devices_that_have_merged_before():
    desk = Progress().counted("desk", Counts(deaths=5))
    lap = Progress().counted("lap", Counts(deaths=7)).merged(desk).counted("lap", Counts(deaths=1))
    assert desk.counted("desk", Counts(deaths=2)).merged(lap).totals.deaths == 15
    assert lap.counted("lap", Counts(deaths=2**51)).totals.deaths == MAX_TOTAL


def test_a_new_choice_wins_even_over_one_from_a_fast_clock():
    early = Chosen("tomorrow's", 2**50)
    assert early.later(early.then("mine")).value == "mine"
