"""What the fuzzer must know of toys and plans, or it tests nothing, or cries wolf."""

import zlib
from random import Random

from client.fuzz import decoders
from client.fuzz.inputs.hostile_levels import shipped_level
from client.fuzz.inputs.script import Script
from levels import loader
from levels.toys import toys_of


def test_a_packed_level_may_lose_its_plans():
    assert loader.load("w1-03").plans
    assert decoders.check("packed level", zlib.compress(loader.path_of("w1-03").read_bytes()))


def test_most_forged_marks_are_of_toys_that_the_level_has():
    script = Script(Random(0))
    script.level = shipped_level(script.chance)
    toys = len(toys_of(loader.unpack(script.level.packed)))
    marks = [mark for _ in range(100) for mark in script.snapshot().marks]
    assert sum(mark.toy < toys for mark in marks) > len(marks) / 2
