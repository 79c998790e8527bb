"""What a player picks up, uses and drops."""

from client.render.toys.items.relic import relic
from client.render.toys.picture import Pictures

PICTURES: Pictures = {"relic": relic}
