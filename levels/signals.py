"""Which toys fire which signals, and which wait for them."""

from levels import props
from levels.toys import Toy

_SENDERS = (props.Lever, props.Button, props.Trigger, props.Plate)


def fired_by(toy: Toy) -> list[str]:
    if isinstance(toy, props.Key):
        return [toy.lock_id]
    if isinstance(toy, props.SignalRelay):
        return [toy.out]
    return [toy.signal] if isinstance(toy, _SENDERS) and toy.signal else []


def awaited_by(toy: Toy) -> list[tuple[str, str]]:
    """Each with the key in the file that names it."""
    if isinstance(toy, props.SignalRelay):
        return [(f"inputs[{at}]", name) for at, name in enumerate(toy.inputs)]
    name = None if isinstance(toy, _SENDERS) else getattr(toy, "signal", None)
    return [("signal", name)] if name else []
