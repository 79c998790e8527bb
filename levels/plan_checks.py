"""The rules that a level's plans must keep: each names only what the level has."""

from collections.abc import Iterator

from levels import plans, poses, props, schema, signals
from levels.faults import Fault
from levels.parts import PARTS
from levels.schema import Level
from levels.toys import Toy, toys_of

_ITEMS = ("relic", "key", "camera", "lantern", "paperweight", "stretchInk", "thruster")
_NEVER_HELD = (*_ITEMS, "rescueDrone", "tilt", "tide")
SUITABLE = {  # by a step's kind, the kinds of toy that it can name
    "take": (*_ITEMS, "parcel", "popCannon"),
    "work": ("lever", "button", "trigger", "plate"),
    "hold": (
        *(kind for kind in PARTS if kind not in _NEVER_HELD),
        *("button", "trampoline", "crumble", "crumbly"),
    ),
    "drag": ("crate",),
    "strike": ("poseOutline",),
}


def errors(level: Level) -> Iterator[Fault]:
    toys = {toy.id: toy for toy in toys_of(level)}
    prizes = {each.id for each in level.objectives}
    prizes.update(it.parcel_id for it in level.props if isinstance(it, props.Parcel))
    first_use: dict[str, int] = {}
    for at, plan in enumerate(level.plans):
        where = f"$.plans[{at}]"
        if (first := first_use.setdefault(plan.id, at)) != at:
            yield Fault(f"{where}.id", f"the id {plan.id!r} repeats $.plans[{first}].id")
        if not level.min_players <= plan.players <= level.max_players:
            cause = f"the level is for {level.min_players} to {level.max_players} players"
            yield Fault(f"{where}.players", cause)
        for index, name in enumerate(plan.proves):
            if name not in prizes:
                cause = f"{name!r} is neither an objective's id nor a parcelId"
                yield Fault(f"{where}.proves[{index}]", cause)
        for index, step in enumerate(plan.steps):
            for key, cause in step_faults(level, toys, plan.players, step):
                yield Fault(f"{where}.steps[{index}]{key}", cause)


def step_faults(
    level: Level, toys: dict[str, Toy], players: int, step: plans.Step
) -> Iterator[tuple[str, str]]:
    """Each with the rest of its JSON path."""
    if max(step.seats, default=0) >= players:
        yield ".seats", f"names seat {max(step.seats)}, and the plan's last is {players - 1}"
    elif len(set(step.seats)) < len(step.seats):
        yield ".seats", "names a seat twice"
    party, name = len(step.seats) or players, getattr(step, "id", None)
    match step:
        case plans.Hold(id=None, at=None):
            yield "", "a hold step needs an id or an at"
        case plans.Link() if party < 2:
            yield "", "a link step needs two seats or more"
        case plans.Wait(signal=str(signal)) if signal not in signals.numbered(toys.values()):
            yield ".signal", f"nothing fires the signal {signal!r}"
        case plans.Photograph():
            if not any(it.id == name for it in level.objectives if isinstance(it, schema.Snapshot)):
                yield ".id", f"no snapshot objective has the id {name!r}"
            elif not any(isinstance(toy, props.Camera) for toy in level.props):
                yield "", "the level has no camera"
        case _ if name is not None and step.kind in SUITABLE:
            toy, kinds = toys.get(name), SUITABLE[step.kind]
            if toy is None:
                yield ".id", f"no prop or hazard has the id {name!r}"
            elif toy.kind not in kinds:
                yield ".id", f"{name!r} is a {toy.kind}, and {step.kind} is for {', '.join(kinds)}"
            elif isinstance(toy, props.PoseOutline) and len(poses.placed(toy)) > party:
                yield ".id", f"the pose needs {len(poses.placed(toy))} seats, not {party}"
