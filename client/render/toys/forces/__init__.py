"""What pushes without touching."""

from client.render.toys.picture import Pictures

PICTURES: Pictures = {}
