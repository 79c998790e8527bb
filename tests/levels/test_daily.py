"""The daily challenge."""

from datetime import date, timedelta

import pytest

from levels import checks, daily, loader
from levels.records import record_key

DAYS = [date(2027, 1, 1) + timedelta(number) for number in range(40)]


def test_days_differ_and_each_is_a_sound_level_for_one():
    challenges = [daily.challenge(day) for day in DAYS]
    assert {it.twist for it in challenges} == set(daily.TWISTS)
    assert len({it.source for it in challenges}) > 20
    for day, source, _twist, level in challenges:
        assert (level.min_players, daily.day_of(level.id)) == (1, day)
        assert record_key(loader.unpack(loader.pack(level))) != record_key(loader.load(source))


@pytest.mark.parametrize("id_", [it for it in loader.shipped_ids() if it[-1] not in "78"])
def test_every_twist_suits_every_level(id_):
    level = loader.load(id_)
    for twist in daily.TWISTS.values():
        assert checks.errors(twist(level)) == []


@pytest.mark.parametrize(
    "id_", ["w1-01", "daily-", "2027-01-01", "daily-20270101", "daily-2027-02-30"]
)
def test_no_other_id_names_a_day(id_):
    assert daily.day_of(id_) is None
