"""What scores or unlocks where it stands."""

from client.render.toys.picture import Pictures

PICTURES: Pictures = {}
