"""One person's controls on every device, as a value. No change can leave a device unplayable."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from client.input import padmap
from client.input.actions import NEEDED, STICKS, Action, ActionMap, Input, action_of
from client.input.analog import DEAD_ZONE, SATURATION
from client.input.keymaps import HALVES, LAYOUTS, RESERVED

MOST_ALTERNATES = 3
MOST_PADS = 16  # models, which keeps a profile small: the one changed longest ago makes way
DEAD_ZONES, SATURATIONS = (0.05, 0.4), (0.6, 1.0)


class Scheme(msgspec.Struct, frozen=True, omit_defaults=True, rename="camel"):
    """What was changed for one keyboard layout, or for one model of pad."""

    inputs: dict[Action, tuple[Input, ...]] = {}
    split: bool = False  # a stick or a cluster of keys for each arm
    dead_zone: Annotated[float, msgspec.Meta(ge=DEAD_ZONES[0], le=DEAD_ZONES[1])] = DEAD_ZONE
    saturation: Annotated[float, msgspec.Meta(ge=SATURATIONS[0], le=SATURATIONS[1])] = SATURATION
    brand: str = ""  # a key of BRANDS, or else whichever is recognised


UNCHANGED = Scheme()


class Job(NamedTuple):
    device: str  # a key of LAYOUTS, or else a pad's model
    action: Action


def usual(device: str) -> ActionMap:
    return LAYOUTS[device].usual if device in LAYOUTS else padmap.USUAL


def is_needed(job: Job) -> bool:
    """A keyboard can spare its pause, since Esc always pauses."""
    return job.action in NEEDED or (job.action is Action.PAUSE and job.device not in LAYOUTS)


def suits(job: Job, pressed: Input) -> bool:
    if job.device in LAYOUTS:
        return isinstance(pressed, int) and pressed not in RESERVED
    return pressed in (padmap.STICKS if job.action in STICKS else padmap.BUTTONS)


def _beside(device: str) -> tuple[str, ...]:
    return LAYOUTS[device].beside if device in LAYOUTS else ()


class Bindings:
    def __init__(self, schemes: Mapping[str, Scheme] | None = None) -> None:
        self.schemes = {device: it for device, it in (schemes or {}).items() if it != UNCHANGED}
        self._maps = {device: {**usual(device), **it.inputs} for device, it in self.schemes.items()}

    def scheme(self, device: str) -> Scheme:
        return self.schemes.get(device, UNCHANGED)

    def actions(self, device: str) -> ActionMap:
        return self._maps.get(device) or usual(device)

    def inputs(self, job: Job) -> tuple[Input, ...]:
        return self.actions(job.device)[job.action]

    def rivals(self, job: Job, pressed: Input) -> list[Job]:
        """The other jobs that it has, on this device or on the other half of the keyboard."""
        devices = (job.device, *_beside(job.device))
        found = ((device, action_of(self.actions(device), pressed)) for device in devices)
        return [Job(device, it) for device, it in found if it and (device, it) != job]

    @property
    def sound(self) -> bool:
        return all(map(self._is_sound, self._jobs(self.schemes)))

    def tuned(self, device: str, **changes: object) -> "Bindings":
        others = {name: it for name, it in self.schemes.items() if name != device}
        pads = [name for name in (*others, device) if name not in LAYOUTS]
        kept = {name: it for name, it in others.items() if name not in pads[:-MOST_PADS]}
        return Bindings(kept | {device: replace(self.scheme(device), **changes)})

    def bound(self, job: Job, pressed: Input, old: Input | None) -> "Bindings | None":
        """In place of `old`, which its rivals get in return, or else as one more alternate.

        None if that would leave a needed action with nothing.
        """
        rivals, result = self.rivals(job, pressed), self
        if old is None:
            for rival in rivals:
                result = result._with(rival, [it for it in self.inputs(rival) if it != pressed])
            result = result._with(job, dict.fromkeys([*self.inputs(job), pressed]))
        else:
            across = any(rival.device != job.device for rival in rivals)
            swap = {old: pressed, pressed: old}
            for each in self._jobs(HALVES if across else [job.device]):
                if not swap.keys().isdisjoint(inputs := self.inputs(each)):
                    result = result._with(each, [swap.get(it, it) for it in inputs])
        return result if result.sound else None

    def unbound(self, job: Job, old: Input) -> "Bindings | None":
        result = self._with(job, [it for it in self.inputs(job) if it != old])
        return result if result.sound else None

    def reset(self, device: str) -> "Bindings":
        """The halves of a keyboard go back together, as each may hold the other's usual keys."""
        gone = HALVES if device in HALVES else [device]
        return Bindings({name: it for name, it in self.schemes.items() if name not in gone})

    def _jobs(self, devices: Iterable[str]) -> Iterator[Job]:
        return (Job(device, action) for device in devices for action in self.actions(device))

    def _with(self, job: Job, inputs: Iterable[Input]) -> "Bindings":
        wanted = self.scheme(job.device).inputs | {job.action: tuple(inputs)}
        changed = {action: it for action, it in wanted.items() if it != usual(job.device)[action]}
        return self.tuned(job.device, inputs=changed)

    def _is_sound(self, job: Job) -> bool:
        inputs = self.inputs(job)
        return (
            job.action in usual(job.device)
            and is_needed(job) <= len(set(inputs)) == len(inputs) <= MOST_ALTERNATES
            and all(suits(job, it) and it and not self.rivals(job, it) for it in inputs)
        )


USUAL = Bindings()
