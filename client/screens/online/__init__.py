"""Finding a room, and being in one."""
