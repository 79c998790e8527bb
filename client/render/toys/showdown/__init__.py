"""What turns a level into a round of Showdown."""

from client.render.toys.picture import Pictures
from client.render.toys.showdown.handle import handle
from client.render.toys.showdown.referee import referee

PICTURES: Pictures = {"handle": handle, "referee": referee}
