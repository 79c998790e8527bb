"""What players call each pose."""

from client.words import N_, _
from levels.poses import MIRRORED

NAMES = {
    "candle": N_("Candle"),
    "liberty": N_("Statue of Liberty"),
    "plumb-line": N_("Plumb Line"),
    "lollipop": N_("Lollipop"),
    "conker": N_("Conker"),
    "handstand": N_("Handstand"),
    "victory": N_("Victory V"),
    "scarecrow": N_("Scarecrow"),
    "high-five": N_("High Five"),
    "daisy-chain": N_("Daisy Chain"),
    "crossed-swords": N_("Crossed Swords"),
    "ta-da": N_("Ta-Da"),
    "pyramid": N_("Human Pyramid"),
    "sunrise": N_("Sunrise"),
    "sleepwalker": N_("Sleepwalker"),
    "stargazer": N_("Stargazer"),
    "flag": N_("Human Flag"),
    "disco": N_("Disco Fever"),
    "swan-dive": N_("Swan Dive"),
    "windsock": N_("Windsock"),
    "figurehead": N_("Figurehead"),
    "water-ski": N_("Water-Skier"),
    "archer": N_("Archer"),
    "nine-o-clock": N_("Nine O'Clock"),
    "teapot": N_("Teapot"),
    "chorus-line": N_("Chorus Line"),
}


def pose_name(pose_id: str) -> str:
    return _(NAMES.get(pose_id.removesuffix(MIRRORED), N_("Mystery Pose")))
