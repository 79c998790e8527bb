"""What kills on a cycle or after a grace."""

from client.render.toys.dangers.crusher import crusher
from client.render.toys.dangers.heat import heat
from client.render.toys.dangers.laser import laser
from client.render.toys.dangers.saw import saw
from client.render.toys.picture import Pictures

PICTURES: Pictures = {"heat": heat, "laser": laser, "saw": saw, "crusher": crusher}
