"""What kills on a cycle or after a grace."""

from client.render.toys.picture import Pictures

PICTURES: Pictures = {}
