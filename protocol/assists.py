"""The help that one seat has asked for."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec

SLOW_MOTION = 0.75  # of full speed
# A player may start with these, or be given them by a room, so they leave a run clean. Once the
# cat has really stepped in, a result says "cat".
COMFORTS = frozenset({"grab", "aimSmoothing", "catAfter"})


class Assists(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    """With no argument, a seat has no help at all."""

    grab: bool = False
    sticky_grip: bool = False
    binary_triggers: bool = False
    auto_grab: bool = False
    slow_motion: bool = False
    extra_checkpoints: bool = False
    no_fall_damage: bool = False
    one_handed: bool = False
    aim_smoothing: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    cat_after: Literal[0, 3, 6] = 0  # wipes at one checkpoint before Inkblot steps in; 0 is never

    @property
    def names(self) -> tuple[str, ...]:
        """Of those that are on and make a run an assisted one, as they are written on the wire."""
        return tuple(name for name in msgspec.to_builtins(self) if name not in COMFORTS)

    def in_a_room(self) -> "Assists":
        """Slow motion would slow everybody else too."""
        return msgspec.structs.replace(self, slow_motion=False)


NO_ASSISTS = Assists()


def game_speed(seats: Iterable[Assists]) -> float:
    """Ticks are never skipped or shortened: there are only fewer of them in a second."""
    return SLOW_MOTION if any(assists.slow_motion for assists in seats) else 1.0
