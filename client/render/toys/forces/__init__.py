"""What pushes without touching."""

from client.render.toys.forces.air import fan, wind
from client.render.toys.forces.magnet import magnet
from client.render.toys.forces.zero_g import zero_g
from client.render.toys.picture import Pictures

PICTURES: Pictures = {"zeroG": zero_g, "wind": wind, "fan": fan, "magnet": magnet}
