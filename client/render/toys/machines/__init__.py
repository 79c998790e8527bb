"""What fires signals, and what they move."""

from client.render.toys.machines.button import button
from client.render.toys.machines.conveyor import conveyor
from client.render.toys.machines.door import door
from client.render.toys.machines.lever import lever
from client.render.toys.machines.platform import platform
from client.render.toys.machines.relay import relay
from client.render.toys.machines.trigger import trigger
from client.render.toys.picture import Pictures

PICTURES: Pictures = {
    "trigger": trigger,
    "signalRelay": relay,
    "conveyor": conveyor,
    "button": button,
    "door": door,
    "platformMoving": platform,
    "lever": lever,
}
