"""Full garbage collections keep out of play, and memory is still given back."""

import gc
import weakref

import pytest

from client.collector import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.freeze()
    gc.collect()
    yield (collector := Collector())
    collector.follow(playing=False)
    gc.unfreeze()


def full_collections_while_keeping(objects):
    before = gc.get_stats()[2]["collections"]
    _kept = [[] for _ in range(objects)]
    return gc.get_stats()[2]["collections"] - before


def test_a_full_collection_waits_for_play_to_end(collector):
    collector.follow(playing=True)
    assert full_collections_while_keeping(200_000) == 0
    collector.follow(playing=False)
    assert full_collections_while_keeping(200_000) > 0


def test_play_that_piles_up_objects_without_end_is_collected_even_so(collector):
    collector.follow(playing=True)
    assert full_collections_while_keeping(1_800_000) > 0


def test_the_next_level_frees_the_last(collector):
    collector.follow(playing=True)
    gone = weakref.ref(knot := Knot())
    full_collections_while_keeping(20_000)
    del knot
    full_collections_while_keeping(20_000)
    assert gone()
    collector.open_level()
    assert not gone()
