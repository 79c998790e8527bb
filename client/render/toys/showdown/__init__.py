"""What turns a level into a round of Showdown."""

from client.render.toys.machines.lever import lever
from client.render.toys.picture import Picture, Pictures
from levels import levers

PICTURES: Pictures = {
    "handle": lambda toy, easel: lever(levers.of_handle(toy), easel),
    "referee": lambda toy, easel: Picture(),
}
