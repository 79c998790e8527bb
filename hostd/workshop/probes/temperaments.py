"""How quick, exact and careful the probes are. A change here moves every level's figures."""

from typing import NamedTuple


class Temperament(NamedTuple):
    reaction: tuple[int, int]  # ticks, least and most, before it acts on what it sees
    error: int  # ticks by which a key may be early or late
    slips: float = 0.0  # odds that a change of keys is the wrong one
    hesitation: float = 0.0  # odds of a pause before it sets off
    choices: int = 1  # easy ways forward that it compares, to take the quickest
    tries: int = 24  # daring ways that it may picture in one look ahead


NOVICE = Temperament(reaction=(12, 18), error=5, slips=0.03, hesitation=0.25)
SKILLED = Temperament(reaction=(6, 9), error=1, choices=2, tries=48)
HESITATION = (20, 70)  # ticks

PRACTISED = {"novice": NOVICE, "skilled": SKILLED}
PROBES = ("idle", "naive", "taught", *PRACTISED)
