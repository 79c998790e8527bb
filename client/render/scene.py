"""What is on the page at one instant."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from client.session.moment import Figure, Moment
from levels.parts import Layout, Pose
from protocol.packets import Mark


class Scene(NamedTuple):
    figures: list[Figure]
    poses: list[Pose]
    marks: Mapping[int, Mark]  # of the toys that are not at rest, by their numbers
    seconds: float = 0.0  # on the run's clock
    checkpoint: int = 0
    use_keys: Mapping[int, str] = MappingProxyType({})  # what Use is called, for each seat here

    @classmethod
    def of(cls, moment: Moment) -> Self:
        snapshot = moment.snapshot
        marks = {mark.toy: mark for mark in snapshot.marks}
        return cls(moment.figures, moment.poses, marks, moment.seconds, snapshot.checkpoint)

    @classmethod
    def at_rest(cls, layout: Layout) -> Self:
        return cls([], layout.poses(0, {}), {})
