"""What a player picks up, uses and drops."""

from client.render.toys.items.keepsakes import key, lantern, relic
from client.render.toys.items.plate import plate
from client.render.toys.items.tools import camera, paperweight, stretch_ink, thruster
from client.render.toys.picture import Pictures

PICTURES: Pictures = {
    "plate": plate,
    "relic": relic,
    "key": key,
    "lantern": lantern,
    "camera": camera,
    "stretchInk": stretch_ink,
    "thruster": thruster,
    "paperweight": paperweight,
}
