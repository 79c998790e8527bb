"""What fires signals, and what they move."""

from client.render.toys.machines.platform import platform
from client.render.toys.picture import Pictures

PICTURES: Pictures = {"platformMoving": platform}
