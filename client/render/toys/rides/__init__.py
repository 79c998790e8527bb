"""What carries, throws or gives way under a player."""

from client.render.toys.picture import Pictures

PICTURES: Pictures = {}
