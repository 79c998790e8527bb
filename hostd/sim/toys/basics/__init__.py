"""Crates, ropes, swings, spikes and voids."""

from hostd.sim.toys.basics.crate import crate
from hostd.sim.toys.basics.dangling import Rope, Swing
from hostd.sim.toys.basics.pitfalls import Pitfall
from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {
    "crate": crate,
    "rope": Rope,
    "swing": Swing,
    "spikes": Pitfall,
    "void": Pitfall,
}
