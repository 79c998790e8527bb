"""What helps a party that is stuck."""

from client.render.toys.aids.cat import cat
from client.render.toys.aids.drone import drone
from client.render.toys.aids.windmill import extra_checkpoint
from client.render.toys.picture import Pictures

PICTURES: Pictures = {"extraCheckpoint": extra_checkpoint, "rescueDrone": drone, "cat": cat}
