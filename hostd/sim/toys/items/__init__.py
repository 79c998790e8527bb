"""What a player picks up, uses and drops."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.items.camera import Camera
from hostd.sim.toys.items.key import Key
from hostd.sim.toys.items.lantern import Lantern
from hostd.sim.toys.items.paperweight import Paperweight
from hostd.sim.toys.items.plate import Plate
from hostd.sim.toys.items.relic import Relic
from hostd.sim.toys.items.stretch_ink import StretchInk
from hostd.sim.toys.items.thruster import Thruster

BEHAVIOURS: Makers = {
    "relic": Relic,
    "plate": Plate,
    "key": Key,
    "thruster": Thruster,
    "paperweight": Paperweight,
    "stretchInk": StretchInk,
    "lantern": Lantern,
    "camera": Camera,
}
