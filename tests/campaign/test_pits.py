"""The search for pits finds one, and passes over a hollow that can be left."""

import pytest

from hostd.workshop.proofs import keyframes, tape
from hostd.workshop.search import search
from tests.campaign.pits import pits
from tests.hostd.rig import box
from tests.workshop.courses import FLOOR, banks, course


@pytest.mark.parametrize(("material", "traps"), [("nogrip", 1), ("paper", 0)])
def test_a_well_is_a_pit_unless_its_walls_can_be_climbed(material, traps):
    walls = (box(x, FLOOR + 40, 40, 600, material=material) for x in (560, 800))
    level = course(*banks(200), *walls, box(600, FLOOR + 600, 200, 40, material=material))
    inputs = tape.of_inputs(search(level, level.plans[0], 300).inputs)
    clear = keyframes.unbroken(level, inputs, tape.ticks_of(inputs))
    found = list(pits(level, clear, seconds=1 if traps else 300))
    assert [600 < it.real < 800 and it.imag > 1500 for it in found] == [True] * traps
