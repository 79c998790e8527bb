"""The game as a player sees it: devices in, pictures out."""
