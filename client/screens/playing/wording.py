"""Puts an objective into plain words."""

from client.render.pose_names import pose_name
from client.render.toys.items.plate import TITLES
from client.screens.kit.writing import clock_text
from client.words import N_, _
from levels import poses, props, schema
from levels.items import STAPLE, look_of
from levels.schema import Level, Objective

LANDMARKS = {  # by the kind of prop that a photo must be taken near
    "crate": N_("by the crate"),
    "swing": N_("by the swing"),
    "rope": N_("by the rope"),
    "platformMoving": N_("by the moving platform"),
    "platformFalling": N_("by the loose platform"),
    "lever": N_("by the lever"),
    "button": N_("by the button"),
    "door": N_("by the door"),
    "key": N_("with the key"),
    "popCannon": N_("by the cannon"),
    "fan": N_("by the fan"),
    "conveyor": N_("by the conveyor"),
    "skiLift": N_("by the ski lift"),
    "trampoline": N_("by the trampoline"),
    "magnet": N_("by the magnet"),
    "zeroG": N_("where things float"),
    "thruster": N_("with the thruster"),
    "relic": N_("with the loot"),
    "parcel": N_("by the parcel"),
    "poseOutline": N_("by the dotted outline"),
    "stretchInk": N_("by the stretch ink"),
    "paperweight": N_("with the paperweight"),
    "rescueDrone": N_("by the drone"),
    "plate": N_("by the plate"),
    "catapult": N_("by the catapult"),
    "lantern": N_("with the lantern"),
    "darkness": N_("in the dark"),
}


def wording(objective: Objective, level: Level) -> str:
    match objective:
        case schema.Clock():
            return _("Finish within {par}").format(par=clock_text(level.par_seconds))
        case schema.Flawless():
            return _("Nobody splats")
        case schema.Haul():
            return _haul(set(objective.relic_ids), level)
        case schema.Pose():
            count = len(poses.POSES.get(objective.pose_id, poses.STAND_IN))
            text = _("Pose: {name}") if count == 1 else _("Pose for {count}: {name}")
            return text.format(name=pose_name(objective.pose_id), count=count)
        case schema.Recipe():
            dish = _(TITLES.get(objective.recipe_id, objective.recipe_id))
            return _("Serve {dish}").format(dish=dish)
        case schema.Snapshot():
            return _photo(objective.predicate, level)


def _haul(relic_ids: set[str], level: Level) -> str:
    relics = (prop for prop in level.props if isinstance(prop, props.Relic))
    staples = all(look_of(relic) == STAPLE for relic in relics if relic.relic_id in relic_ids)
    if len(relic_ids) == 1:
        return _("Bring the gold staple") if staples else _("Bring the snack")
    text = _("Bring {count} gold staples") if staples else _("Bring {count} snacks")
    return text.format(count=len(relic_ids))


def _photo(predicate: schema.Predicate, level: Level) -> str:
    seats, chained = predicate.min_seats or 1, predicate.chained_seats or 1
    if predicate.all_seats_in_frame:
        who = _("everyone ({count} or more)") if seats > 1 else _("everyone")
    else:
        who = _("{count} players") if seats > 1 else ""
    near = next((prop.kind for prop in level.props if prop.id == predicate.near_prop_id), "")
    clauses = [
        who.format(count=seats),
        _("a chain of {count}").format(count=chained) if chained > 1 else "",
        _("in mid-air") if predicate.all_airborne else "",
        _("someone upside down") if predicate.any_inverted else "",
        _(LANDMARKS.get(near, N_("at the right spot"))) if predicate.near_prop_id else "",
    ]
    subject = ", ".join(filter(None, clauses))
    return _("Photo: {subject}").format(subject=subject) if subject else _("Take a photo")
