"""What happens to the whole level."""

from client.render.toys.picture import Pictures

PICTURES: Pictures = {}
