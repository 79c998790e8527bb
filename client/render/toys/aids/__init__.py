"""What helps a party that is stuck."""

from client.render.toys.picture import Pictures

PICTURES: Pictures = {}
