"""The help that one seat has asked for."""

from typing import Annotated, Literal

import msgspec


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
        """Of those that are on, as they are written on the wire."""
        return tuple(msgspec.to_builtins(self))


NO_ASSISTS = Assists()
