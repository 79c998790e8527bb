"""What fires signals, and what they move."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.machines.button import Button
from hostd.sim.toys.machines.conveyor import Conveyor
from hostd.sim.toys.machines.crumbly_platform import platform
from hostd.sim.toys.machines.door import Door
from hostd.sim.toys.machines.lever import Lever
from hostd.sim.toys.machines.relay import Relay
from hostd.sim.toys.machines.trigger import Trigger

BEHAVIOURS: Makers = {
    "lever": Lever,
    "button": Button,
    "trigger": Trigger,
    "signalRelay": Relay,
    "door": Door,
    "conveyor": Conveyor,
    "platformMoving": platform,
}
