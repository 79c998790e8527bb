"""Crates, ropes, swings, spikes and voids."""

from client.render.toys.basics.crate import crate
from client.render.toys.basics.dangling import rope, swing
from client.render.toys.basics.pitfalls import pitfall
from client.render.toys.picture import Pictures

PICTURES: Pictures = {
    "spikes": pitfall,
    "void": pitfall,
    "crate": crate,
    "swing": swing,
    "rope": rope,
}
