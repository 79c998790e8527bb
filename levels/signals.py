"""Which toys fire which signals, and which wait for them."""

from collections.abc import Iterable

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


def downstream(names: Iterable[str], toys: Iterable[Toy]) -> set[str]:
    """These signals, and all that they have a say in by way of relays."""
    onward: dict[str, list[str]] = {}
    for relay in toys:
        if isinstance(relay, props.SignalRelay):
            for name in relay.inputs:
                onward.setdefault(name, []).append(relay.out)
    reached, pending = set(), list(names)
    while pending:
        reached.add(name := pending.pop())
        pending += onward.pop(name, ())
    return reached


def numbered(toys: Iterable[Toy]) -> dict[str, int]:
    """Every signal that something fires, in the order of the file."""
    names = dict.fromkeys(name for toy in toys for name in fired_by(toy))
    return {name: number for number, name in enumerate(names)}
