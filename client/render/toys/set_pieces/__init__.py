"""What happens to the whole level."""

from client.render.toys.picture import Pictures
from client.render.toys.set_pieces.darkness import darkness
from client.render.toys.set_pieces.surge import surge
from client.render.toys.set_pieces.tide import tide
from client.render.toys.set_pieces.tilt import tilt

PICTURES: Pictures = {"darkness": darkness, "tide": tide, "surge": surge, "tilt": tilt}
